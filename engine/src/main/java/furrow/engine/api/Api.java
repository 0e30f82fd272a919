package furrow.engine.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * A type that programs may use, together with the types nested in it. So are all in {@code furrow.engine} itself. Any
 * other is public only for the engine's own packages, and may change in any release.
 */
@Documented
@Target(ElementType.TYPE)
public @interface Api {}
