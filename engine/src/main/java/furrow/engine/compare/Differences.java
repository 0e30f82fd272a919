package furrow.engine.compare;

import furrow.engine.api.Api;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How two tables differ, in counts of rows.
 *
 * @param repeatedKeys how many keys occur more than once in either table
 * @param columns those of the new table, and then those that only the old one has
 */
@Api
public record Differences(long added, long removed, long changed, long same, long repeatedKeys, List<Field> columns) {
    /**
     * A column of either table, with no type where that table lacks it.
     *
     * @param cells in how many rows it has changed
     */
    public record Field(
            String name,
            boolean isKey,
            @Nullable DataType oldType,
            @Nullable DataType newType,
            long cells) {
        /** Whether both tables have it, with different kinds of value. Units and decimal places are not kinds. */
        public boolean isRetyped() {
            return oldType != null && newType != null && oldType.kind() != newType.kind();
        }

        /** Whole numbers become doubles in a file as soon as one has a fraction, so that is no change of its own. */
        boolean differsInSchema() {
            return oldType == null
                    || newType == null
                    || (isRetyped() && !(oldType.isQuantity() && newType.isQuantity()));
        }
    }

    /** What a comparison found, if a table is its result. The rows are not read. */
    public static Optional<Differences> of(Table result) {
        return result.columns().stream()
                .flatMap(column -> Stream.ofNullable(column instanceof MarkedColumn marked ? marked.found() : null))
                .findFirst();
    }

    /** Whether the tables are the same, but for the order of their rows and columns. */
    public boolean isEmpty() {
        return added + removed + changed == 0 && columns.stream().noneMatch(Field::differsInSchema);
    }
}
