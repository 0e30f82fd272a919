/** Typed values whose computing is put off, and the rules that make a naive query fast before it runs. */
@NullMarked
package furrow.engine.value;

import org.jspecify.annotations.NullMarked;
