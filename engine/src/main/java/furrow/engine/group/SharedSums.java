package furrow.engine.group;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Lets counts and sums of small integers share one 64-bit total, so that a row updates its group once for all of them. */
final class SharedSums {
    private final List<Integer> members = new ArrayList<>();

    /** Where each member's bits start, and last, where they end. */
    private final List<Integer> shifts = new ArrayList<>(List.of(0));

    private final List<Aggregate> aggregates;
    private final long rows;

    private SharedSums(List<Aggregate> aggregates, long rows) {
        this.aggregates = aggregates;
        this.rows = rows;
    }

    /** The result of each aggregate over so many rows, from those of the fewer ones that {@code run} is given. */
    static List<Column> run(
            Job job, long rows, List<Aggregate> aggregates, Function<List<Aggregate>, List<Column>> run) {
        List<SharedSums> totals = new ArrayList<>();
        for (int k = 0; k < aggregates.size(); k++) {
            int bits = bits(aggregates.get(k), rows);
            SharedSums total = totals.stream()
                    .filter(one -> one.shifts.getLast() + bits < Long.SIZE)
                    .findFirst()
                    .orElse(null);
            if (total == null) {
                total = new SharedSums(aggregates, rows);
                totals.add(total);
            }
            total.members.add(k);
            total.shifts.add(total.shifts.getLast() + bits);
        }
        List<Column> shared =
                run.apply(totals.stream().map(SharedSums::aggregate).toList());
        Column[] results = new Column[aggregates.size()];
        for (int k = 0; k < totals.size(); k++) {
            totals.get(k).split(job, shared.get(k), results);
        }
        return List.of(results);
    }

    /** How many bits any total needs; all of them if it is no count or sum of numbers that are present and not negative. */
    private static int bits(Aggregate aggregate, long rows) {
        Accumulator kind = aggregate.accumulator().apply(1);
        Bounds bounds = kind instanceof Accumulators.Count && aggregate.inputs().isEmpty()
                ? new Bounds(1, 1, false)
                : kind instanceof Accumulators.IntegerSum
                        ? aggregate.inputs().getFirst().bounds()
                        : null;
        return bounds == null
                        || bounds.missing()
                        || bounds.isEmpty()
                        || bounds.min() < 0
                        || bounds.max() > Long.MAX_VALUE / rows
                ? Long.SIZE
                : Long.SIZE - Long.numberOfLeadingZeros((rows * bounds.max()) | 1);
    }

    private Aggregate aggregate() {
        if (members.size() == 1) {
            return aggregates.get(members.getFirst());
        }
        List<Column> inputs = new ArrayList<>();
        int[] places = new int[members.size()];
        long ones = 0;
        for (int k = 0; k < members.size(); k++) {
            List<Column> own = aggregates.get(members.get(k)).inputs();
            places[inputs.size()] = shifts.get(k);
            ones += own.isEmpty() ? 1L << shifts.get(k) : 0;
            inputs.addAll(own);
        }

        long counts = ones;
        Kernel packing = (in, out) -> {
            Arrays.fill(out.values, 0, out.size, counts);
            for (int k = 0; k < in.length; k++) {
                addShifted(in[k].values, places[k], out.values, out.size);
            }
        };
        Column packed = new DerivedColumn(DataType.INTEGER, rows, null, packing, inputs, Kernel::apply);
        return new Aggregate(
                DataType.INTEGER, List.of(packed), false, slots -> new Accumulators.IntegerSum(slots, false));
    }

    private static void addShifted(long[] values, int shift, long[] packed, int size) {
        for (int i = 0; i < size; i++) {
            packed[i] += values[i] << shift;
        }
    }

    private void split(Job job, Column totals, Column[] results) {
        for (int k = 0; k < members.size(); k++) {
            int shift = shifts.get(k);
            long mask = (1L << (shifts.get(k + 1) - shift)) - 1;
            Kernel part = (in, out) -> extract(in[0].values, shift, mask, out.values, out.size);
            DataType type = aggregates.get(members.get(k)).type();
            results[members.get(k)] =
                    members.size() == 1 ? totals : Columns.copy(job, DerivedColumn.of(type, part, totals));
        }
    }

    private static void extract(long[] packed, int shift, long mask, long[] values, int size) {
        for (int i = 0; i < size; i++) {
            values[i] = packed[i] >>> shift & mask;
        }
    }
}
