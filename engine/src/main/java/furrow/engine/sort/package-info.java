/** Sort keys, the parallel radix sort, and binary search. */
@NullMarked
package furrow.engine.sort;

import org.jspecify.annotations.NullMarked;
