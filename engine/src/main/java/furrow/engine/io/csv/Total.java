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

    /** A row of data seldom equals the sum of more values than these, or any sum in three significant digits. */
    private static final int FEW_TERMS = 3;

    private static final List<Integer> MARKS = List.of(Readings.DOUBLE, Readings.DOUBLE << 8);

    private final List<String> cells;
    private final String label;
    private final Claim claim;
    private final CellReader reader;

    /** How plainly a row says that it is a total. The less it does, the more its figures must show. */
    enum Claim {
        /** Its label stands in a column of numbers or dates. */
        MISPLACED,
        PLAIN,
        /** Its label has other words too, as in Total Gym. */
        LOOSE,
        /** It has other cells that a row of data would have. */
        FAINT,
        UNLABELLED
    }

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

    Total(List<String> cells, String label, Claim claim, CellReader reader) {
        this.cells = cells;
        this.label = label;
        this.claim = claim;
        this.reader = reader;
    }

    /** Why the row is set aside, given the columns of all rows above it; null if it is a row like them. */
    public @Nullable Aside judge(List<? extends Column> above, Monitor monitor) {
        int figures = 0;
        int equal = 0;
        long terms = 0;
        boolean large = false;
        boolean telling = false;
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
                if (same && sum.terms > 1) {
                    terms += sum.terms;
                    String digits = cell.replaceAll("\\D", "");
                    large |= digits.length() > 1;
                    telling |= digits.length() > 1 && (sum.terms > FEW_TERMS || digits.matches("0*[1-9].+[1-9]0*"));
                }
            }
        }
        // A labelled row may have means or shares too, but a small count is often a sum by chance.
        boolean all = equal > 0 && equal == figures;
        boolean holds = switch (claim) {
            case MISPLACED, PLAIN -> all || telling || (large && 3 * equal >= figures);
            case LOOSE -> telling || (all && terms > 0);
            case FAINT -> telling;
            case UNLABELLED -> all && terms > FEW_TERMS && (large || equal > 1);
        };
        return holds ? Aside.TOTAL : claim == Claim.MISPLACED ? Aside.UNEQUAL_TOTAL : null;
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
