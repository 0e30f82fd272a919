/** Parquet files. Flat pages are read and written here; footers, codecs and nested data go through Hardwood. */
@NullMarked
package furrow.engine.io.parquet;

import org.jspecify.annotations.NullMarked;
