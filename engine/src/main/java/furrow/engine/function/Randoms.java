package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Groups;
import furrow.engine.group.KeyTable;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowSet;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;

/** Random numbers. Each is a hash of a seed and its row, so they do not depend on the number of threads. */
public final class Randoms {
    /** A number from 0 up to 1 for each row of a plan's node. */
    public static final Builtin FOR_EACH_ROW = new Builtin(
            "random",
            "random()",
            "()",
            "",
            "",
            Nature.RANDOM,
            Builtin.Reach.ROW,
            call -> uniform(call, requireNonNull(call.caller().frame())));

    private Randoms() {}

    static void register(Registry.Topic topic) {
        topic.add(Nature.RANDOM, "runif(n, min = 0, max = 1)", "n random numbers, evenly spread.", call -> {
            Vector width = Arithmetic.apply(call.quietly(), "-", call.doubles("max"), call.doubles("min"));
            return scaled(call, uniform(call, shape(call, call.vector("n"))), width, call.doubles("min"));
        });
        topic.add(Nature.RANDOM, "rnorm(n, mean = 0, sd = 1)", "n random numbers, normally distributed.", call -> {
            Groups groups = shape(call, call.vector("n"));
            Kernel boxMuller =
                    Loops.binaryDouble((u, v) -> Math.sqrt(-2 * Math.log(1 - u)) * Math.cos(2 * Math.PI * v));
            return scaled(
                    call,
                    call.apply(DataType.DOUBLE, boxMuller, uniform(call, groups), uniform(call, groups)),
                    call.doubles("sd"),
                    call.doubles("mean"));
        });
        topic.add(
                Nature.RANDOM,
                "sample(x, size, replace = FALSE)",
                "Draws from the values x at random, or from 1 to x if that is a single number.",
                Randoms::sample);
        topic.add(
                Nature.EFFECT,
                "set.seed(seed)",
                "Makes the random numbers that follow repeatable. They are not R's.",
                call -> {
                    call.caller().random().setSeed(call.integer("seed"));
                    return Value.Nothing.NULL;
                });
    }

    /** Unlike other vectors, a random one differs from group to group. */
    private static Groups shape(Invocation call, Vector length) {
        Groups frame = call.caller().frame();
        return Sequences.ofLength(call, frame == null ? length : Subset.forEachGroup(call, length, frame.count()));
    }

    private static Vector uniform(Invocation call, Groups groups) {
        long seed = call.caller().random().nextLong();
        Kernel kernel = Loops.unary(row ->
                doubleToRawLongBits((double) (KeyTable.mix(KeyTable.mix(row) >>> 1 ^ seed) >>> 11) * 0x1p-53));
        return call.apply(DataType.DOUBLE, kernel, Vector.of(new SequenceColumn(0, groups.rows()), groups));
    }

    private static Vector scaled(Builder builder, Vector x, Vector factor, Vector offset) {
        return Arithmetic.apply(builder.quietly(), "+", Arithmetic.apply(builder.quietly(), "*", x, factor), offset);
    }

    private static Vector sample(Invocation call) {
        Job job = call.job();
        Vector given = call.vector("x");
        Groups frame = call.caller().frame();
        Vector population = given.type().isNumber() && given.groups().isOneRowEach()
                ? Windows.rowNumbers(call, Sequences.ofLength(call, given))
                : given;
        Vector sizes = call.sizes(population.groups());
        Vector wanted = call.has("size") ? call.vector("size") : sizes;
        if (call.flag("replace")) {
            Kernel position = Loops.binary((bits, size) -> 1 + (long) (longBitsToDouble(bits) * size));
            Vector positions =
                    call.quietly().apply(DataType.INTEGER, position, uniform(call, shape(call, wanted)), sizes);
            return Subset.of(call, population.groups(), positions, true).of(call, population);
        }
        if (new RowSet(job, call.lazy(Comparison.compare(call.quietly(), ">", wanted, sizes))).count() > 0) {
            throw FurrowException.value("cannot draw more values than there are. Add replace = TRUE.");
        }
        Vector own = frame == null ? population : Subset.forEachGroup(call, population, frame.count());
        Column order = leastFirst(call, uniform(call, own.groups()), wanted);
        Vector shuffled = Subset.ofRows(job, own.groups(), order).of(call, own);
        return Subset.of(call, shuffled.groups(), Windows.rowNumbers(call, shape(call, wanted)), true)
                .of(call, shuffled);
    }

    /** The rows in the order of their draws: all of them, or for a small sample, enough to take it from. */
    private static Column leastFirst(Invocation call, Vector draws, Vector wanted) {
        Column rows = new SequenceColumn(0, draws.rows());
        Constant size = wanted.constant();
        if (size != null && draws.groups().count() == 1 && size.number() < draws.rows() / 8.0) {
            Vector limit = Vector.of((2 * size.number() + 100) / draws.rows());
            Column low = RowSet.where(call.job(), call.lazy(Comparison.compare(call.quietly(), "<", draws, limit)));
            rows = low.rows() >= size.number() ? low : rows;
        }
        Column keys = Columns.copy(call.job(), GatheredColumn.of(call.lazy(draws), rows));
        return GatheredColumn.of(rows, Sort.order(call.job(), SortKey.ascending(List.of(keys))));
    }
}
