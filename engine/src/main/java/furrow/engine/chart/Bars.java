package furrow.engine.chart;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.api.Api;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Loops;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bar for each value of a column, or for those with the highest bars. Texts come highest first, all else in order.
 *
 * @param values how many different values there are in all
 */
@Api
public record Bars(List<Bar> bars, long values) {
    /** What the height of a bar is. */
    public enum Measure {
        COUNT,
        SUM,
        MEAN
    }

    /** One bar. Its value is exact, or null for the missing ones; a mean of no values has the height NaN. */
    public record Bar(@Nullable String value, long rows, double height) {}

    /** Missing values of {@code y} are left out of sums and means, and a count does not look at it. */
    public static Bars of(Job job, Column x, Measure measure, Column y, int most, ZoneId zone) {
        if (!Frequencies.areAffordable(job, x)) {
            throw FurrowException.limit("this column has too many different values for bars. "
                    + (Range.suits(x.type())
                            ? "Choose Histogram, or filter the rows first."
                            : "Filter the rows first."));
        }
        Frequencies frequencies = Frequencies.of(job, x);
        Column heights = measure == Measure.COUNT
                ? asDoubles(frequencies.counts())
                : heights(job, frequencies.groups(), measure, asDoubles(y));
        Column shown = Frequencies.leaders(job, heights, most);
        if (!x.type().isText()) {
            SortKey byValue = new SortKey(GatheredColumn.of(frequencies.values(), shown), false, true);
            shown = GatheredColumn.of(shown, Sort.order(job, List.of(byValue)));
        }
        @Nullable
        String[] values = ValueText.of(GatheredColumn.of(frequencies.values(), shown), 0, (int) shown.rows(), zone);
        List<Bar> bars = new ArrayList<>();
        for (int bar = 0; bar < values.length; bar++) {
            long group = Columns.get(shown, bar);
            bars.add(new Bar(
                    values[bar],
                    Columns.get(frequencies.counts(), group),
                    longBitsToDouble(Columns.get(heights, group))));
        }
        return new Bars(bars, frequencies.groups().count());
    }

    /** A column of numbers or logicals as doubles. */
    public static Column asDoubles(Column numbers) {
        int places = numbers.type().places();
        return numbers.type().isDouble()
                ? numbers
                : DerivedColumn.of(
                        DataType.DOUBLE,
                        Loops.unary(value -> doubleToRawLongBits(
                                places == 0 ? (double) value : DataType.decimalToDouble(value, places))),
                        numbers);
    }

    private static Column heights(Job job, Groups groups, Measure measure, Column y) {
        try (Job.Step step = job.step("sum by value")) {
            step.rows(y.rows(), groups.count());
            Aggregate sum = new Aggregate(DataType.DOUBLE, List.of(y), true, Accumulators.DoubleSum::new);
            if (measure == Measure.SUM) {
                return Aggregation.run(job, groups, List.of(sum)).getFirst();
            }
            Aggregate count = new Aggregate(DataType.INTEGER, List.of(y), true, Accumulators.Count::new);
            List<Column> both = Aggregation.run(job, groups, List.of(sum, count));
            return DerivedColumn.of(
                    DataType.DOUBLE,
                    Loops.binaryDouble((total, rows) -> total / rows),
                    both.getFirst(),
                    asDoubles(both.getLast()));
        }
    }
}
