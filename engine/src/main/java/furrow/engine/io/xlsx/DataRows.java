package furrow.engine.io.xlsx;

import furrow.engine.column.Column;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problems;
import furrow.engine.io.csv.Aside;
import furrow.engine.io.csv.Asides;
import furrow.engine.io.csv.Total;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows below a sheet's header one by one, and passes on those that {@link Asides} leaves in its table. */
final class DataRows {
    /** So many rows are held back, since only the sheet's end shows which stand below the table. */
    private static final int LAST_ROWS = 64;

    private final SheetLayout layout;
    private final Asides asides;
    private final List<Aside> leading;
    private final boolean headerMayRepeat;
    private final List<List<Cell>> held = new ArrayList<>();
    private final Problems problems;
    private final Consumer<List<Cell>> table;
    private final BitSet linesAside = new BitSet();
    private long seen;
    private @Nullable Total total;
    private List<Cell> totalRow = List.of();

    DataRows(SheetLayout layout, ImportOptions options, Problems problems, Consumer<List<Cell>> table) {
        this.layout = layout;
        this.problems = problems;
        this.table = table;
        asides = layout.asides(options);
        leading = asides.leading();
        headerMayRepeat = asides.headerMayRepeat();
    }

    /** Takes a row that has cells. */
    void add(List<Cell> row) {
        if (seen < leading.size()) {
            report(leading.get((int) seen), row);
        } else if (headerMayRepeat
                && row.stream().allMatch(Cell::isText)
                && layout.texts(row).equals(layout.firstCells())) {
            report(Aside.REPEAT, row);
        } else {
            held.add(row);
        }
        seen++;
        if (held.size() == 2 * LAST_ROWS) {
            List<List<Cell>> early = held.subList(0, LAST_ROWS);
            early.forEach(table);
            early.clear();
        }
    }

    /** Passes on the last rows. One that may be a total is held back, unless the sums have shown that it is none. */
    void end(boolean keepsTotal) {
        List<List<Cell>> rows = new ArrayList<>();
        for (List<Cell> row : held) {
            if (!rows.isEmpty() && line(row) > line(rows.getLast()) + 1) {
                rows.add(List.of());
            }
            rows.add(row);
        }
        List<List<String>> texts = rows.stream().map(layout::texts).toList();
        int first = rows.size() - asides.footers(texts);
        int last = first - 1;
        while (last >= 0 && rows.get(last).isEmpty()) {
            last--;
        }
        total = last < 0 ? null : asides.total(texts.get(last));
        if (total != null) {
            totalRow = rows.get(last);
            first = last - asides.footers(texts.subList(0, last));
        }
        for (int at = 0; at < rows.size(); at++) {
            List<Cell> row = rows.get(at);
            boolean isTotal = total != null && at == last;
            if (!row.isEmpty() && (isTotal ? keepsTotal : at < first)) {
                table.accept(row);
            } else if (!row.isEmpty() && !isTotal) {
                report(Aside.FOOTER, row);
            }
        }
    }

    /** Judges the row that was held back by the columns above it. False if it must be read after all. */
    boolean setsTotalAside(List<? extends Column> above, Monitor monitor) {
        Aside kind = total == null ? null : total.judge(above, monitor);
        if (kind != null) {
            report(kind, totalRow);
        }
        return total == null || kind != null;
    }

    boolean isAside(int line) {
        return linesAside.get(line);
    }

    private void report(Aside kind, List<Cell> row) {
        linesAside.set(line(row));
        kind.report(line(row), SheetLayout.text(row), problems);
    }

    private static int line(List<Cell> row) {
        return row.getFirst().line();
    }
}
