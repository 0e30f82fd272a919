package furrow.engine.io.csv;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts single lines into cells, in a layout that one separating byte cannot describe. All workers share it. */
interface LineCutter {

    /** Takes the cells of one line. */
    interface Row {
        /** Adds a cell as it is. */
        void add(byte[] text, int from, int to);

        /** Makes the last cell longer. */
        void extend(byte[] text, int from, int to);

        /** Lists a problem of the line. */
        void doubt(String reason);

        /** Room for so many numbers, until the line is cut. */
        int[] scratch(int size);

        default void addStripped(byte[] text, int from, int to) {
            int start = Lines.skipSpaces(text, from, to);
            add(text, start, Lines.dropSpaces(text, start, to));
        }
    }

    /** Adds the cells of a line that is not blank, or none if the line only draws the table. */
    void cut(byte[] text, int from, int to, Row row);

    /** Adds the settings that an import reports for it. */
    void describe(Map<String, String> settings);

    /** Whether the table has a header, if the layout settles that. */
    default @Nullable Boolean header() {
        return null;
    }

    /** The names of the first columns, if the layout has its own. */
    default List<String> names() {
        return List.of();
    }
}
