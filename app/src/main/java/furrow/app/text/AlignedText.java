package furrow.app.text;

import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.table.Table;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a table as lines of aligned text, with names and types on top. */
public final class AlignedText {
    /** A row limit that leaves nothing out. */
    public static final long ALL_ROWS = Long.MAX_VALUE;

    private static final int MOST_PADDING = 60;

    private final Snapshot snapshot;
    private final ZoneId zone;
    private final Appendable out;
    private final CellFormat[] formats;
    private final int[] widths;

    private AlignedText(Snapshot snapshot, ZoneId zone, Appendable out) {
        this.snapshot = snapshot;
        this.zone = zone;
        this.out = out;
        formats = new CellFormat[snapshot.table().width()];
        widths = new int[formats.length];
    }

    /** A table longer than the limit shows its first and last rows and its size. */
    public static void write(Snapshot snapshot, ZoneId zone, long rowLimit, Appendable out) throws IOException {
        new AlignedText(snapshot, zone, out).write(rowLimit);
    }

    private void write(long rowLimit) throws IOException {
        Table table = snapshot.table();
        long rows = table.rows();
        long headEnd = rows > rowLimit ? rowLimit / 2 : rows;
        long tailStart = rows > rowLimit ? rows - headEnd : rows;
        List<RowBlock> head = RowBlock.covering(0, headEnd, table.width());
        List<RowBlock> tail = RowBlock.covering(tailStart, rows, table.width());
        for (int column = 0; column < formats.length; column++) {
            measure(column, Stream.concat(head.stream(), tail.stream()).toList());
        }
        line(column -> Visible.of(table.names().get(column)));
        line(column -> typeLabel(table.column(column)));
        rows(head);
        if (headEnd < rows) {
            line(_ -> Visible.ELLIPSIS);
            rows(tail);
            out.append(Figures.size(rows, table.width())).append('\n');
        }
    }

    private void measure(int column, List<RowBlock> blocks) {
        Table table = snapshot.table();
        CellFormat format = new CellFormat(table.column(column).type(), 0, NumberStyle.EXACT);
        for (RowBlock block : format.isNumeric() ? blocks : List.<RowBlock>of()) {
            format = format.widenedFor(block.cells(snapshot, column, zone));
        }
        int width = Math.max(
                Visible.width(Visible.of(table.names().get(column))),
                typeLabel(table.column(column)).length());
        for (RowBlock block : blocks) {
            width = Math.max(width, Math.min(MOST_PADDING, format.width(block.cells(snapshot, column, zone))));
        }
        formats[column] = format;
        widths[column] = width;
    }

    private void rows(List<RowBlock> blocks) throws IOException {
        for (RowBlock block : blocks) {
            for (@Nullable String[] row : block.rows(snapshot, 0, formats.length, zone)) {
                line(column -> formats[column].show(row[column]));
            }
        }
    }

    private void line(IntFunction<String> cells) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < formats.length; column++) {
            String cell = cells.apply(column);
            String padding = " ".repeat(Math.max(0, widths[column] - Visible.width(cell)));
            line.append(formats[column].isNumeric() ? padding + cell : cell + padding)
                    .append("  ");
        }
        out.append(line.toString().stripTrailing()).append('\n');
    }

    private static String typeLabel(Column column) {
        return "<" + column.type() + ">";
    }
}
