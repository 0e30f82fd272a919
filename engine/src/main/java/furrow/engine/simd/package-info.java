/** Loops written with vector instructions, each tested against a plain loop. */
@NullMarked
package furrow.engine.simd;

import org.jspecify.annotations.NullMarked;
