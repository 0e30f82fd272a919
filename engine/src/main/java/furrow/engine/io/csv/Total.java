package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.io.Problems;
import furrow.engine.task.Monitor;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A last row that looks like a total. Only the sums above it can tell, since a firm may be called Total too. */
public final class Total {
    /** What adding doubles in another order may lose, as a share of their sizes. */
    private static final double NOISE = 1e-12;

    private final List<String> cells;
    private final String label;
    private final boolean misplaced;
    private final CellReader reader;

    private record Sum(double value, double size, long terms) {}

    /** The label is empty if the row has none, and misplaced if it stands in a column of values. */
    Total(List<String> cells, String label, boolean misplaced, CellReader reader) {
        this.cells = cells;
        this.label = label;
        this.misplaced = misplaced;
        this.reader = reader;
    }

    /** Why the row is set aside, given the columns of all rows above it; null if it is a row like them. */
    public @Nullable Aside judge(List<? extends Column> above, Monitor monitor) {
        int figures = 0;
        int equal = 0;
        long terms = 0;
        for (int k = 0; k < Math.min(cells.size(), above.size()); k++) {
            if (above.get(k).type().isQuantity() && Shape.of(cells.get(k), reader) == Shape.NUMBER) {
                Sum sum = sum(above.get(k), monitor);
                boolean same = states(cells.get(k), sum);
                // Nothing but zeros shows nothing.
                figures += same && sum.terms == 0 ? 0 : 1;
                equal += same && sum.terms > 0 ? 1 : 0;
                terms += same && sum.terms > 1 ? sum.terms : 0;
            }
        }
        // A labelled row may have means or shares too. One without a label must be beyond chance.
        boolean holds = label.isEmpty() ? equal == figures && terms > 3 : equal > 0 && 3 * equal >= figures;
        return holds ? Aside.TOTAL : misplaced ? Aside.UNEQUAL_TOTAL : null;
    }

    /** Lists a row that stays in the table, if it calls itself a total. */
    public void reportKept(long line, Problems problems) {
        problems.addIfTotal(line, label);
    }

    /** Either decimal mark will do: a wrong one would hardly give the sum. */
    private boolean states(String cell, Sum sum) {
        byte[] text = cell.getBytes(UTF_8);
        int readings = reader.read(
                Arrays.copyOf(text, text.length + Cells.PADDING), 0, text.length, Readings.NUMBERS | Readings.FORCED);
        String digits = cell.replaceAll("\\D", "");
        for (int reading : new int[] {Readings.DOUBLE, Readings.DOUBLE << 8}) {
            if (Readings.has(readings, reading)) {
                double stated = Double.longBitsToDouble(reader.value(reading));
                double lastPlace = stated == 0 || digits.isEmpty() ? 0 : Math.abs(stated) / Double.parseDouble(digits);
                // A report adds its figures first and rounds them all afterwards.
                double rounding =
                        label.isEmpty() ? 0 : lastPlace / 2 * (lastPlace < 0.5 ? 1 + Math.sqrt((double) sum.terms) : 1);
                if (Math.abs(stated - sum.value) <= rounding + NOISE * sum.size) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Sum sum(Column column, Monitor monitor) {
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        double size = 0;
        Batch batch = new Batch();
        for (long from = 0; from < column.rows(); from += Batch.ROWS) {
            monitor.checkCancelled();
            column.read(from, (int) Math.min(Batch.ROWS, column.rows() - from), batch);
            for (int i = 0; i < batch.size; i++) {
                double value = column.type().isDouble()
                        ? batch.doubleAt(i)
                        : DataType.decimalToDouble(
                                batch.values[i], column.type().places());
                if (!batch.isMissing(i) && value != 0 && Double.isFinite(value)) {
                    values.accept(value);
                    size += Math.abs(value);
                }
            }
        }
        return new Sum(values.getSum(), size, values.getCount());
    }
}
