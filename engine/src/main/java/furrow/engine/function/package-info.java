/** The built-in functions and operators, and the registry that the engine, the editor and the docs share. */
@NullMarked
package furrow.engine.function;

import org.jspecify.annotations.NullMarked;
