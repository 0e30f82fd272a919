package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Groups;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.task.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A figure for some rows: how many they are, or the sum or the mean of a column's values that are not missing.
 *
 * @param doubles the column, or null for the count
 */
@Api
public record Measure(@Nullable Column doubles, boolean isMean) {
    public static final Measure COUNT = new Measure(null, false);

    public static Measure sum(Column numbers) {
        return new Measure(asDoubles(numbers), false);
    }

    public static Measure mean(Column numbers) {
        return new Measure(asDoubles(numbers), true);
    }

    /** A column of numbers, durations or logicals as doubles. */
    public static Column asDoubles(Column numbers) {
        int places = numbers.type().places();
        if (numbers.type().isDouble()) {
            return numbers;
        }
        Kernel convert = places == 0
                ? Loops.toDouble(value -> (double) value)
                : Loops.toDouble(value -> DataType.decimalToDouble(value, places));
        return DerivedColumn.of(DataType.DOUBLE, convert, numbers);
    }

    /** The figure of each group, however many they are. */
    Column byGroup(Job job, Groups groups) {
        if (doubles == null) {
            return Frequencies.counts(job, groups);
        }
        try (Job.Step step = job.step("sum by value")) {
            step.rows(doubles.rows(), groups.count());
            Aggregate sum = new Aggregate(DataType.DOUBLE, List.of(doubles), true, Accumulators.DoubleSum::new);
            if (!isMean) {
                return Aggregation.run(job, groups, List.of(sum)).getFirst();
            }
            Aggregate count = new Aggregate(DataType.INTEGER, List.of(doubles), true, Accumulators.Count::new);
            List<Column> both = Aggregation.run(job, groups, List.of(sum, count));
            return DerivedColumn.of(
                    DataType.DOUBLE,
                    Loops.binaryDouble((total, rows) -> total / rows),
                    both.getFirst(),
                    asDoubles(both.getLast()));
        }
    }
}
