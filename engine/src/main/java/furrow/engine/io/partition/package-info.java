/** Stores of key=value folders: finding, replacing and sorting their partitions. */
@NullMarked
package furrow.engine.io.partition;

import org.jspecify.annotations.NullMarked;
