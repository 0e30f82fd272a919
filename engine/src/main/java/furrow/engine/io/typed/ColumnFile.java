package furrow.engine.io.typed;

import furrow.engine.column.DataType;
import furrow.engine.column.Pieces;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file that describes its columns and keeps them apart, so that each can be read by itself when it is needed. */
public interface ColumnFile {
    /** The names as the file has them, which may be empty or repeated. */
    List<String> names();

    Map<String, String> settings();

    /** Null if only all of a column's values can tell. */
    @Nullable
    DataType type(int column);

    /** The pieces of a column that has a {@link #type}. Loading a damaged one may throw anything. */
    Pieces pieces(int column);

    /** Adds a field for each of some columns without a type, and gives their cells. */
    Chunks chunks(List<Integer> columns, Fields fields);
}
