package furrow.engine.edit;

import furrow.engine.api.Api;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.ValueText;
import furrow.engine.io.csv.TypedCell;
import furrow.engine.kernel.PatchedColumn;
import furrow.engine.kernel.PatchedColumn.Cell;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Edits of single cells. They are patches, so their cost does not depend on the length of the table. */
@Api
public final class Edits {
    private Edits() {}

    /**
     * The exact text of the value that a cell would get from what was typed, or null for a missing one. It throws a
     * {@link FurrowException} that says why the column cannot hold it. No row is read.
     */
    public static @Nullable String exact(Table table, int position, @Nullable String typed, ZoneId zone) {
        DataType type = typeFor(table, position, Collections.singletonList(typed));
        Cell cell = new TypedCell(table.names().get(position), type, zone).read(typed);
        return cell.missing() ? null : type.isText() ? cell.text() : ValueText.of(type, cell.bits(), zone);
    }

    /** A table with a text for each of some rows of one column. Of two for one row, the later counts. */
    public static Table set(
            Job job, Table table, int position, long[] rows, List<@Nullable String> texts, ZoneId zone) {
        String name = table.names().get(position);
        DataType type = typeFor(table, position, texts);
        TypedCell reader = new TypedCell(name, type, zone);
        Map<Long, Cell> edits = new HashMap<>();
        for (int k = 0; k < rows.length; k++) {
            edits.put(rows[k], reader.read(texts.get(k)));
        }
        Column before = table.column(position);
        List<Column> columns = new ArrayList<>(table.columns());
        columns.set(
                position,
                PatchedColumn.of(
                        job,
                        type.equals(before.type())
                                ? before
                                : ConstantColumn.missing(type).repeated(table.rows()),
                        edits));
        return new Table(table.names(), columns, table.indicesOn(other -> !other.equals(name)));
    }

    /** Whether two tables differ at most in edited cells, and so have the same rows in the same places. */
    public static boolean areSameRows(Table one, Table other) {
        return one.names().equals(other.names())
                && one.rows() == other.rows()
                && IntStream.range(0, one.width()).allMatch(position -> {
                    Column left = PatchedColumn.unpatched(one.column(position));
                    Column right = PatchedColumn.unpatched(other.column(position));
                    return left.equals(right) || becameText(left, right) || becameText(right, left);
                });
    }

    /** Whether every record surely stands where it stood: a table that shares a column with another, edited or not, has its rows. */
    public static boolean keepsRows(Table before, Table after) {
        Set<Column> old = Collections.newSetFromMap(new IdentityHashMap<>());
        before.columns().forEach(column -> old.add(PatchedColumn.unpatched(column)));
        return after.columns().stream().map(PatchedColumn::unpatched).anyMatch(old::contains)
                || areSameRows(before, after);
    }

    /**
     * For each row of a view, the row of a table that it shows, whose cells may have been edited since. Null if the
     * view does not tell.
     */
    public static @Nullable Column rowsShown(Table view, Table table) {
        if (areSameRows(view, table)) {
            return new SequenceColumn(0, table.rows());
        }
        for (int position = 0; view.names().equals(table.names()) && position < table.width(); position++) {
            if (view.column(position) instanceof GatheredColumn(Column source, Column rows)
                    && PatchedColumn.unpatched(source).equals(PatchedColumn.unpatched(table.column(position)))) {
                return rows;
            }
        }
        return null;
    }

    /** A table without its edits, and with a last column that numbers the rows from 0. */
    public static Table numbered(Table table) {
        String name = "row";
        while (table.position(name) >= 0) {
            name += "_";
        }
        return new Table(
                        table.names(),
                        table.columns().stream().map(PatchedColumn::unpatched).toList())
                .beside(new Table(List.of(name), List.of(new SequenceColumn(0, table.rows()))));
    }

    /** A view of some rows, which {@link #rowsShown} is sure to find again. */
    public static Table atRows(Table table, Column rows) {
        return new Table(
                table.names(),
                table.columns().stream()
                        .<Column>map(column -> new GatheredColumn(column, rows))
                        .toList());
    }

    /** A column that a file left empty is logical only for want of a value, so it takes any text. */
    private static DataType typeFor(Table table, int position, List<@Nullable String> texts) {
        Column column = table.column(position);
        boolean open = isBlank(column);
        return open && texts.stream().anyMatch(text -> text != null && !text.matches("TRUE|FALSE"))
                ? DataType.TEXT
                : column.type();
    }

    private static boolean becameText(Column before, Column after) {
        return after instanceof ConstantColumn blank
                && blank.missing()
                && blank.type().isText()
                && isBlank(before);
    }

    private static boolean isBlank(Column column) {
        Bounds bounds = column.type().equals(DataType.LOGICAL) ? column.bounds() : null;
        return bounds != null && bounds.isEmpty();
    }
}
