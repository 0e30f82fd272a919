package furrow.app.tables;

import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.text.CellFormat;
import furrow.app.text.Figures;
import furrow.app.text.NumberStyle;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Has the engine sum up cells of a table. It reads rows. */
record Totals(Session session, Table table, Monitor monitor) {
    private static final long HALF_A_LONG = 1L << 32;

    // The last two digits of a sum of doubles are only the noise of binary fractions.
    private static final MathContext SUM_DIGITS = new MathContext(15);
    private static final MathContext MEAN_DIGITS = new MathContext(10);

    /** The sum and the mean of the numbers among these cells, and the count of all that are not missing. */
    String describe(CellRange rows, List<Integer> positions) {
        String present = "sum(!is.na(x))";
        long numbers =
                sum(each(rows, of(positions, DataType::isQuantity), present)).longValue();
        long others = sum(each(rows, of(positions, type -> !type.isQuantity()), present))
                .longValue();
        String count = "Count " + Figures.count(numbers + others);
        if (numbers == 0) {
            return count;
        }
        List<String> doubles = each(rows, of(positions, DataType::isDouble), "sum(x, na.rm = TRUE)");
        List<String> infinite = doubles.stream()
                .filter(sum -> !CellFormat.isFiniteNumber(DataType.DOUBLE, sum))
                .distinct()
                .toList();
        if (!infinite.isEmpty()) {
            return "Sum " + (infinite.size() == 1 ? infinite.getFirst() : "NaN") + " · " + count;
        }
        // In two halves, so that a sum beyond 64 bits is still exact.
        List<Integer> integers = of(positions, type -> type.is(DataType.Kind.INTEGER));
        BigDecimal total = sum(each(rows, integers, "sum(x %/% " + HALF_A_LONG + ", na.rm = TRUE)"))
                .multiply(BigDecimal.valueOf(HALF_A_LONG))
                .add(sum(each(rows, integers, "sum(x %% " + HALF_A_LONG + " - " + HALF_A_LONG / 2 + ", na.rm = TRUE)")))
                .add(sum(each(rows, integers, present)).multiply(BigDecimal.valueOf(HALF_A_LONG / 2)))
                .add(sum(each(rows, of(positions, DataType::isDecimal), "sum(x, na.rm = TRUE)")))
                .add(sum(doubles).round(SUM_DIGITS));
        BigDecimal size = BigDecimal.valueOf(numbers);
        BigDecimal mean = total.divide(size, MEAN_DIGITS);
        boolean rounded = mean.multiply(size).compareTo(total) != 0;
        return "Sum " + written(total) + " · Mean " + (rounded ? "≈" : "") + written(mean) + " · " + count;
    }

    /** The span of each of these columns that has finite numbers. */
    Map<Integer, GridModel.Span> spans(List<Integer> positions) {
        CellRange all = new CellRange(0, table.rows(), 0, 0);
        List<Integer> numeric = table.rows() == 0 ? List.of() : of(positions, DataType::isQuantity);
        List<String> least = each(all, numeric, "min(x[is.finite(x)])");
        List<String> greatest = each(all, numeric, "max(x[is.finite(x)])");
        Map<Integer, GridModel.Span> spans = new HashMap<>();
        for (int i = 0; i < numeric.size(); i++) {
            if (CellFormat.isFiniteNumber(DataType.DOUBLE, least.get(i))) {
                spans.put(
                        numeric.get(i),
                        new GridModel.Span(Double.parseDouble(least.get(i)), Double.parseDouble(greatest.get(i))));
            }
        }
        return spans;
    }

    private List<Integer> of(List<Integer> positions, Predicate<DataType> wanted) {
        return positions.stream()
                .filter(position -> wanted.test(table.column(position).type()))
                .toList();
    }

    /** The exact text of a figure of {@code x} for each column. */
    private List<String> each(CellRange rows, List<Integer> positions, String figure) {
        List<String> figures = new ArrayList<>();
        if (positions.isEmpty()) {
            return figures;
        }
        Table columns = new Table(
                IntStream.range(0, positions.size()).mapToObj(i -> "c" + i).toList(),
                positions.stream().map(table::column).toList());
        String chosen = rows.rows() == table.rows() ? "" : (rows.firstRow() + 1) + ":" + rows.endRow();
        try (Snapshot answer =
                session.ask(columns, "DT[" + chosen + ", lapply(.SD, function(x) " + figure + ")]", monitor)) {
            for (int column = 0; column < positions.size(); column++) {
                @Nullable
                String text = answer.cells(column, 0, 1, session.settings().zone())[0];
                figures.add(text == null ? CellFormat.MISSING : text);
            }
        }
        return figures;
    }

    private static BigDecimal sum(List<String> numbers) {
        return numbers.stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static String written(BigDecimal number) {
        BigDecimal plain = number.stripTrailingZeros();
        return Math.abs(plain.scale()) > 20
                ? plain.toString().replace('E', 'e')
                : NumberStyle.THOUSANDS.write(plain.toPlainString());
    }
}
