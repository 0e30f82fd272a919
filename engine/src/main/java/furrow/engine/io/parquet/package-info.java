/** Parquet files, through the Hardwood library. */
@NullMarked
package furrow.engine.io.parquet;

import org.jspecify.annotations.NullMarked;
