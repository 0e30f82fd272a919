package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** {@code Reduce}. In a grouped query it takes one step in all groups at once. */
final class Reduction {
    private static final long MOST_VALUES = 1L << 28;

    private final Invocation call;
    private final boolean fromRight;
    private final boolean accumulates;

    private Reduction(Invocation call) {
        this.call = call;
        fromRight = call.flag("right");
        accumulates = call.flag("accumulate");
    }

    static Value of(Invocation call) {
        call.caller().requireKnown(call.value("x"));
        Reduction reduction = new Reduction(call);
        return call.value("x") instanceof Vector x && x.groups().count() != 1
                ? reduction.ofGroups(x)
                : reduction.ofItems();
    }

    private Value ofItems() {
        if (call.value("x") instanceof Vector x) {
            requireFew(x.rows(), 1);
        }
        List<Value> items = Lists.elements(call, call.value("x"));
        List<Value> steps = steps((fromRight ? items.reversed() : items).stream(), accumulates);
        if (!accumulates) {
            return steps.isEmpty() ? Value.Nothing.NULL : steps.getLast();
        }
        Value.Items all =
                new Value.Items(Collections.nCopies(steps.size(), ""), fromRight ? steps.reversed() : steps, false);
        return !steps.isEmpty() && Lists.holdsSingles(all) ? Lists.unlist(call, all) : all;
    }

    private Vector ofGroups(Vector x) {
        Job job = call.job();
        Groups groups = x.groups();
        long count = groups.count();
        Runs runs = groups.runs(job);
        long longest = Math.max(1, Columns.exactBounds(job, runs.sizes()).max());
        requireFew(longest, count);
        Stream<Value> items = LongStream.range(0, longest).mapToObj(step -> {
            Kernel position =
                    Loops.binary((first, size) -> step >= size ? -1 : first + (fromRight ? size - 1 - step : step));
            Column positions = DerivedColumn.of(DataType.INTEGER, position, runs.firstPositions(), runs.sizes());
            Column rows = runs.rowsAt(RowNumbers.missingOutside(positions, groups.rows()));
            return call.gather(x, Columns.copy(job, rows), Groups.each(count));
        });
        Column all = Combining.stack(
                call,
                steps(items, true).stream()
                        .map(step ->
                                Alignment.conform(call, Values.vector(call.name(), step), Groups.each(count), false))
                        .toList());
        long extra = call.has("init") ? 1 : 0;
        Column sizes = RelabelledColumn.plus(runs.sizes(), extra);
        Groups shape = !accumulates ? Groups.each(count) : extra == 0 ? groups : Groups.ofSizes(job, sizes);
        Kernel place = Loops.ternary(
                (group, size, rank) -> (accumulates && !fromRight ? rank : size - 1 - rank) * count + group);
        Column places =
                DerivedColumn.of(DataType.INTEGER, place, shape.ids(job), shape.spread(job, sizes), shape.ranks(job));
        return Vector.of(
                Columns.copy(job, new GatheredColumn(all, RowNumbers.missingOutside(places, all.rows()))), shape);
    }

    /** The result after each item, or only the last one. */
    private List<Value> steps(Stream<Value> items, boolean all) {
        List<Value> steps = new ArrayList<>(call.has("init") ? List.of(call.value("init")) : List.of());
        items.forEachOrdered(item -> {
            if (steps.isEmpty()) {
                steps.add(item);
                return;
            }
            List<Argument> pair = List.of(Argument.of(all ? steps.getLast() : steps.removeLast()), Argument.of(item));
            Value next = call.caller().call(call.value("f"), fromRight ? pair.reversed() : pair, call.place());
            // A step that was left uncomputed would be computed again for each later one.
            steps.add(all && next instanceof Vector values ? computed(values) : next);
        });
        return steps;
    }

    private Vector computed(Vector values) {
        return values.isScalar() ? Vector.of(call.scalar(values)) : Vector.of(call.column(values), values.groups());
    }

    private static void requireFew(long steps, long groups) {
        if (steps > Values.MOST_COLUMNS || steps * groups > MOST_VALUES) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "Reduce calls its function step by step: at most %,d times, on %,d values in all. cumsum, cummax,"
                            + " ema and the froll functions take columns of any length.",
                    Values.MOST_COLUMNS,
                    MOST_VALUES));
        }
    }
}
