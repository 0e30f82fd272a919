package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.cache.Cells;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.io.Problems;
import furrow.engine.task.Monitor;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A last row that looks like a total. Only the sums above it can tell, since a firm may be called Total too. */
public final class Total {
    /** What adding doubles in another order may lose, as a share of their sizes. */
    private static final double NOISE = 1e-12;

    private static final List<Integer> MARKS = List.of(Readings.DOUBLE, Readings.DOUBLE << 8);

    private final List<String> cells;
    private final String label;
    private final boolean misplaced;
    private final CellReader reader;

    private static final class Sum {
        private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        double size;
        long terms;

        void add(double value) {
            values.accept(value);
            size += Math.abs(value);
            terms += value == 0 ? 0 : 1;
        }

        double value() {
            return values.getSum();
        }
    }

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
            List<Sum> sums = Shape.of(cells.get(k), reader) == Shape.NUMBER ? sums(above.get(k), monitor) : List.of();
            if (!sums.isEmpty()) {
                String cell = cells.get(k);
                Sum sum = sums.stream()
                        .filter(one -> states(cell, one))
                        .findFirst()
                        .orElse(sums.getFirst());
                boolean same = states(cell, sum);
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
        String digits = cell.replaceAll("\\D", "");
        for (int mark : MARKS) {
            double stated = number(cell, mark);
            double lastPlace = stated == 0 || digits.isEmpty() ? 0 : Math.abs(stated) / Double.parseDouble(digits);
            // A report adds its figures first and rounds them all afterwards.
            double places = label.isEmpty() ? 0 : lastPlace < 0.5 ? 1 + Math.sqrt((double) sum.terms) : 1;
            if (Double.isFinite(sum.size)
                    && Math.abs(stated - sum.value()) <= places * lastPlace / 2 + NOISE * sum.size) {
                return true;
            }
        }
        return false;
    }

    /** Amounts, and numbers whose mark is in doubt, are still text. They have a sum for each mark that suits them all. */
    private List<Sum> sums(Column column, Monitor monitor) {
        DataType type = column.type();
        if (type.isText()) {
            return MARKS.stream()
                    .map(mark -> sumOfTexts(column, mark, monitor))
                    .filter(sum -> !Double.isNaN(sum.size))
                    .toList();
        }
        Sum sum = new Sum();
        Batch batch = new Batch();
        for (long from = 0; type.isQuantity() && from < column.rows(); from += Batch.ROWS) {
            monitor.checkCancelled();
            column.read(from, (int) Math.min(Batch.ROWS, column.rows() - from), batch);
            for (int i = 0; i < batch.size; i++) {
                double value =
                        type.isDouble() ? batch.doubleAt(i) : DataType.decimalToDouble(batch.values[i], type.places());
                sum.add(batch.isMissing(i) || Double.isNaN(value) ? 0 : value);
            }
        }
        return type.isQuantity() ? List.of(sum) : List.of();
    }

    private Sum sumOfTexts(Column column, int mark, Monitor monitor) {
        Sum sum = new Sum();
        for (long from = 0; from < column.rows() && !Double.isNaN(sum.size); from += Batch.ROWS) {
            monitor.checkCancelled();
            for (String text :
                    ValueText.of(column, from, (int) Math.min(Batch.ROWS, column.rows() - from), ZoneOffset.UTC)) {
                sum.add(text == null ? 0 : number(text, mark));
            }
        }
        return sum;
    }

    /** 0 for a missing value, and NaN for what is no number under that decimal mark. */
    private double number(String cell, int mark) {
        byte[] text = cell.getBytes(UTF_8);
        int readings = reader.read(
                Arrays.copyOf(text, text.length + Cells.PADDING), 0, text.length, Readings.NUMBERS | Readings.FORCED);
        return CellReader.isMissing(readings)
                ? 0
                : Readings.has(readings, mark) ? Double.longBitsToDouble(reader.value(mark)) : Double.NaN;
    }
}
