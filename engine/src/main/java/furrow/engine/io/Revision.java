package furrow.engine.io;

import furrow.engine.column.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a table means for the file that it came from.
 *
 * @param file the import of that file, with all its columns in their places
 * @param rows for each row of the table, its row in the file; missing for a new one
 * @param fields the columns that the file is to have
 */
public record Revision(Imported file, Column rows, List<Field> fields) {
    /** What parts the cells of a file that had only one column. */
    public static final char NEW_SEPARATOR = ',';

    /**
     * A column of the file to be.
     *
     * @param place where the file has it now, or -1
     * @param position where the table has it, or -1 if the import left it out
     * @param values the table's
     * @param name null where the file's stays
     */
    public record Field(
            int place,
            int position,
            @Nullable Column values,
            @Nullable String name) {}

    /** Whether the file keeps its columns in their places. */
    public boolean keepsColumns() {
        return fields.size() == file.table().width()
                && IntStream.range(0, fields.size()).allMatch(place -> fields.get(place).place == place);
    }
}
