package furrow.engine.function;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.group.Accumulators;
import furrow.engine.group.DistinctCounts;
import furrow.engine.group.Extreme;
import furrow.engine.group.Groups;
import furrow.engine.group.Moments;
import furrow.engine.group.Quantiles;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.DoubleLoop;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.sort.TextSort;
import furrow.engine.task.Job;
import furrow.engine.time.Unit;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Planner;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Functions that give one value for each group. Most are arithmetic on a few accumulators that share one pass. */
public final class Aggregates {
    private Aggregates() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.GROUP)
                .add(
                        "sum(..., na.rm = FALSE)",
                        "The total; of logicals, the number that are true.",
                        call -> sum(call, all(call), call.flag("na.rm")));
        topic.of(Reach.GROUP)
                .add(
                        "mean(x, na.rm = FALSE, trim = 0)",
                        "The average. trim leaves out that share of the values at each end.",
                        call -> call.has("trim")
                                ? TrimmedMean.of(call)
                                : hasSmallSum(call.vector("x"))
                                        ? mean(call, call.vector("x"), call.flag("na.rm"))
                                        : onNumbers(call, call.vector("x"), x -> mean(call, x, call.flag("na.rm"))));
        topic.of(Reach.GROUP)
                .add(
                        "weighted.mean(x, w, na.rm = FALSE)",
                        "The average of x with weights w.",
                        Aggregates::weightedMean);
        topic.of(Reach.GROUP)
                .add(
                        "min(..., na.rm = FALSE)",
                        "The least value, or NA if there is none.",
                        call -> extreme(call, false));
        topic.of(Reach.GROUP)
                .add(
                        "max(..., na.rm = FALSE)",
                        "The greatest value, or NA if there is none.",
                        call -> extreme(call, true));
        topic.add(
                "range(..., na.rm = FALSE)",
                "The least and the greatest value.",
                call -> Sequences.concatenate(call, List.of(extreme(call, false), extreme(call, true))));
        topic.of(Reach.GROUP)
                .add(
                        "median(x, na.rm = FALSE)",
                        "The middle value.",
                        call -> quantiles(call, call.vector("x"), new double[] {0.5}, call.flag("na.rm")));
        topic.add(
                "quantile(x, probs = c(0, 0.25, 0.5, 0.75, 1), na.rm = FALSE, names = TRUE)",
                "The values below which these shares lie, interpolated.",
                call -> {
                    double[] shares = call.numbers("probs");
                    Vector values = quantiles(call, call.vector("x"), shares, call.flag("na.rm"));
                    List<String> names = Arrays.stream(shares)
                            .mapToObj(share -> Sprintf.general(100 * share, 7) + "%")
                            .toList();
                    return call.flag("names") ? new Vector(values.expression(), values.groups(), names) : values;
                });
        topic.of(Reach.GROUP)
                .add(
                        "var(x, na.rm = FALSE)",
                        "The sample variance.",
                        call -> Overflow.avoid(call, call.doubles("x"), 2, x -> variance(call, x, call.flag("na.rm"))));
        topic.of(Reach.GROUP)
                .add(
                        "sd(x, na.rm = FALSE)",
                        "The sample standard deviation.",
                        call -> deviation(call, call.doubles("x"), call.flag("na.rm")));
        topic.of(Reach.GROUP)
                .add(
                        "prod(..., na.rm = FALSE)",
                        "The product.",
                        call -> call.aggregate(
                                "product",
                                DataType.DOUBLE,
                                call.flag("na.rm"),
                                Accumulators.Product::new,
                                Casts.to(call, Casts.number(call, all(call)), DataType.DOUBLE)));
        topic.of(Reach.GROUP)
                .add(
                        "any(..., na.rm = FALSE)",
                        "Whether some value is true.",
                        call -> any(call, Casts.logical(call, all(call))));
        topic.of(Reach.GROUP)
                .add(
                        "all(..., na.rm = FALSE)",
                        "Whether every value is true.",
                        call -> Logic.not(call.quietly(), any(call, Logic.not(call.quietly(), all(call)))));
        topic.of(Reach.GROUP)
                .add(
                        "anyNA(x)",
                        "Whether some value is missing.",
                        call -> Comparison.compare(
                                call.quietly(),
                                ">",
                                sum(call, Logic.not(call.quietly(), Distinct.isComplete(call, call.value("x"))), false),
                                Vector.of(0L)));
        topic.add(
                "first(x, n = 1)",
                "The first value, or the first row of a table; with n, as head.",
                call -> edge(call, false));
        topic.add(
                "last(x, n = 1)",
                "The last value, or the last row of a table; with n, as tail.",
                call -> edge(call, true));
        topic.add(
                "length(x)",
                "The number of values, or of the items of a list.",
                call -> call.value("x") instanceof Vector x
                        ? call.sizes(x.groups())
                        : Vector.of(
                                (long) Values.items(call.value("x")).values().size()));
        topic.of(Reach.GROUP)
                .add("uniqueN(x, by = NULL, na.rm = FALSE)", "The number of different values or rows.", call -> {
                    Value x = call.value("x");
                    if (call.flag("na.rm") && !(x instanceof Vector whole && !mayBeMissing(whole))) {
                        Value.Items columns = Values.items(x);
                        x = Distinct.complete(
                                call,
                                call.isNull("by") ? x : columns.select(call.columnsOf(Values.header(columns), "by")));
                    }
                    Groups groups = Values.groups(call, x);
                    Column counts = x instanceof Vector values && groups.count() > 1 && call.isNull("by")
                            ? DistinctCounts.of(call.job(), groups, call.column(values))
                            : null;
                    if (counts != null) {
                        return Vector.of(counts, Groups.each(groups.count()));
                    }
                    Groups equal = call.flag("na.rm") && !call.isNull("by")
                            ? Distinct.groups(call, Values.vectors(Values.items(x)))
                            : Distinct.groups(call, x);
                    return call.sizes(groups.subset(call.job(), equal.firstRows(call.job())));
                });
        topic.add("which.min(x)", "The position of the first least value.", call -> which(call, false));
        topic.add("which.max(x)", "The position of the first greatest value.", call -> which(call, true));
    }

    static Vector sum(Builder builder, Vector values, boolean skipMissing) {
        return values.type().isDouble()
                ? Overflow.avoid(builder, values, 1, x -> plainSum(builder, x, skipMissing))
                : plainSum(builder, values, skipMissing);
    }

    static Vector mean(Builder builder, Vector x, boolean skipMissing) {
        Vector count = skipMissing && mayBeMissing(x)
                ? builder.aggregate("count", DataType.INTEGER, true, Accumulators.Count::new, x)
                : builder.sizes(x.groups());
        UnaryOperator<Vector> mean =
                values -> Arithmetic.apply(builder.quietly(), "/", plainSum(builder, values, skipMissing), count);
        return !x.type().isDouble()
                ? mean.apply(x)
                : Overflow.avoid(
                        builder,
                        plainSum(builder, x, skipMissing),
                        mean.apply(x),
                        List.of(new Overflow.Input(x, 1)),
                        in -> mean.apply(in.getFirst()));
    }

    static Vector deviation(Builder builder, Vector doubles, boolean skipMissing) {
        return Overflow.avoid(
                builder,
                doubles,
                1,
                x -> builder.quietly()
                        .apply(DataType.DOUBLE, DoubleLoop.SQUARE_ROOT, variance(builder, x, skipMissing)));
    }

    public static Vector extreme(Builder builder, Vector x, boolean greatest, boolean skipMissing) {
        if (x.type().isText()) {
            Vector few = textsThatMayWin(builder, x, greatest, skipMissing);
            return builder.gather(
                    few,
                    rowOfExtreme(builder, few, greatest, skipMissing),
                    Groups.each(x.groups().count()));
        }
        boolean doubles = x.type().isDouble();
        return builder.aggregate(
                greatest ? "max" : "min", x.type(), skipMissing, slots -> new Extreme(slots, greatest, doubles), x);
    }

    public static Vector quantiles(Builder builder, Vector values, double[] probabilities, boolean skipMissing) {
        if (!Arrays.stream(probabilities).allMatch(probability -> probability >= 0 && probability <= 1)) {
            throw FurrowException.value("probs must be from 0 to 1");
        }
        return onNumbers(builder, values, x -> {
            try (Job.Step step = builder.job().step(builder.name())) {
                long groups = x.groups().count();
                step.rows(x.rows(), groups);
                Column sizes = ConstantColumn.of(DataType.INTEGER, probabilities.length)
                        .repeated(groups);
                Column result = Quantiles.of(builder.job(), x.groups(), builder.lazy(x), probabilities, skipMissing);
                return Vector.of(
                        result, probabilities.length == 1 ? Groups.each(groups) : Groups.ofSizes(builder.job(), sizes));
            }
        });
    }

    public static Vector plainSum(Builder builder, Vector values, boolean skipMissing) {
        Vector x = values.type().is(Kind.LOGICAL) ? values : Casts.amount(builder, values);
        DataType type = x.type().is(Kind.LOGICAL) ? DataType.INTEGER : x.type();
        boolean mayOverflow = !hasSmallSum(x);
        return builder.aggregate(
                "sum",
                type,
                skipMissing,
                type.isDouble()
                        ? Accumulators.DoubleSum::new
                        : slots -> new Accumulators.IntegerSum(slots, mayOverflow),
                x);
    }

    /** The values and the weights of a weighted mean. A value that is left out is 0, and weighs nothing. */
    static List<Vector> withWeights(Invocation call) {
        Builder quiet = call.quietly();
        Vector x = call.doubles("x");
        Vector w = call.doubles("w");
        if (call.flag("na.rm")) {
            w = Choices.choose(quiet, Logic.isMissing(quiet, x), Vector.of(0.0), w);
            x = Choices.coalesce(quiet, x, Vector.of(0.0));
        }
        return Alignment.align(call, List.of(x, w), false);
    }

    private static Vector weightedMean(Invocation call) {
        Builder quiet = call.quietly();
        List<Vector> pair = withWeights(call);
        Function<List<Vector>, Vector> weighted =
                in -> plainSum(call, Arithmetic.apply(quiet, "*", in.get(0), in.get(1)), false);
        Vector total = weighted.apply(pair);
        Vector weight = plainSum(call, pair.get(1), false);
        return Overflow.avoid(
                call,
                Arithmetic.apply(quiet, "+", total, weight),
                Arithmetic.apply(quiet, "/", total, weight),
                List.of(new Overflow.Input(pair.get(0), 1), new Overflow.Input(pair.get(1), 0)),
                in -> Arithmetic.apply(quiet, "/", weighted.apply(in), plainSum(call, in.get(1), false)));
    }

    private static Vector extreme(Invocation call, boolean greatest) {
        Vector result = extreme(call, all(call), greatest, call.flag("na.rm"));
        return result.type().is(Kind.LOGICAL) ? Casts.number(call, result) : result;
    }

    /** Applies an average to numbers, or to times as distances from the earliest, which doubles hold more exactly. */
    private static Vector onNumbers(Builder builder, Vector x, UnaryOperator<Vector> average) {
        if (!x.type().hasUnit() && !x.type().is(Kind.DATE)) {
            return average.apply(Casts.to(builder, Casts.number(builder, x), DataType.DOUBLE));
        }
        Builder quiet = builder.quietly();
        Vector fine = x.type().hasUnit()
                ? Casts.to(builder, x, x.type().in(x.type().unit().finer(Unit.MICROSECONDS)))
                : x;
        Vector origin = extreme(quiet, fine, false, true);
        Vector distances = Arithmetic.onIntegers(quiet, "-", DataType.INTEGER, fine, origin);
        Vector result = Choices.coalesce(
                quiet, average.apply(Casts.to(builder, distances, DataType.DOUBLE)), Vector.missing(DataType.DOUBLE));
        boolean date = x.type().is(Kind.DATE);
        Kernel add = Loops.binary((start, bits) -> start + (long) (longBitsToDouble(bits) + (date ? 0 : 0.5)));
        return quiet.apply(fine.type(), add, origin, result);
    }

    static boolean mayBeMissing(Vector vector) {
        Bounds bounds = Planner.knownBounds(vector.expression());
        return bounds == null || bounds.missing() || (vector.type().isDouble() && IsMissing.allowsNaN(bounds));
    }

    /** Whether these are integers whose sum cannot overflow. */
    public static boolean hasSmallSum(Vector x) {
        if (x.type().is(Kind.LOGICAL)) {
            return true;
        }
        Bounds bounds = Casts.isNumeric(x.type()) && !x.type().isDouble() ? Planner.knownBounds(x.expression()) : null;
        return bounds != null && Math.max(-(double) bounds.min(), (double) bounds.max()) * (double) x.rows() < 0x1p62;
    }

    /** All the values of all the arguments. */
    private static Vector all(Invocation call) {
        List<Vector> parts = new ArrayList<>();
        for (Argument argument : call.positionalRest()) {
            parts.addAll(
                    argument.value() instanceof Value.Callable
                            ? List.of(Values.vector(call.name(), argument.value()))
                            : Values.vectors(Values.items(argument.value())));
        }
        return parts.isEmpty() ? Vector.of(new SequenceColumn(0, 0)) : Sequences.concatenate(call, parts);
    }

    private static Vector variance(Builder builder, Vector x, boolean skipMissing) {
        return builder.aggregate("var", DataType.DOUBLE, skipMissing, slots -> new Moments(slots, 1, false), x);
    }

    private static Vector any(Invocation call, Vector x) {
        Builder quiet = call.quietly();
        Vector some = Comparison.compare(quiet, ">", sum(call, x, true), Vector.of(0L));
        // The second count is missing if any value is, which matters only when none is true.
        return call.flag("na.rm") ? some : Logic.or(quiet, some, sum(call, x, false));
    }

    private static Value edge(Invocation call, boolean last) {
        Value x = call.value("x");
        Groups groups = Values.groups(call, x);
        return Values.subset(
                call,
                x,
                groups.count() == 1 || call.has("n")
                        ? Subset.edge(call, groups, call.integer("n"), last)
                        : oneEachAtMost(call.job(), last ? groups.lastRows(call.job()) : groups.firstRows(call.job())));
    }

    private static Vector which(Invocation call, boolean greatest) {
        Vector x = call.vector("x");
        return oneEachAtMost(call.job(), rowOfExtreme(call, x, greatest, true))
                .of(call, Windows.rowNumbers(call, x.groups()));
    }

    /** A row for each group, and none where its number is missing. */
    private static Subset oneEachAtMost(Job job, Column rows) {
        Groups each = Groups.each(rows.rows());
        Column found = IsMissing.presentRows(job, rows);
        return found.rows() == rows.rows()
                ? new Subset(rows, each)
                : new Subset(GatheredColumn.of(rows, found), each.subset(job, found));
    }

    /** Ranking texts means sorting them, so where they are many, only those with their group's best start are kept. */
    private static Vector textsThatMayWin(Builder builder, Vector x, boolean greatest, boolean skipMissing) {
        Column texts = builder.column(x);
        TextPool pool = texts.pool();
        if (pool != null && pool.size() < texts.rows() / 8) {
            return x;
        }
        Builder quiet = builder.quietly();
        Kernel leadingBytes = (in, out) -> {
            TextBuffer buffer = in[0].texts();
            for (int i = 0; i < out.size; i++) {
                out.values[i] = Long.reverseBytes(buffer.firstBytes(i)) ^ Long.MIN_VALUE;
            }
        };
        Vector starts = Vector.of(
                Columns.copy(builder.job(), DerivedColumn.of(DataType.INTEGER, leadingBytes, texts)), x.groups());
        Vector best = Comparison.compare(quiet, "==", starts, extreme(quiet, starts, greatest, skipMissing));
        return Subset.of(quiet, x.groups(), best, false).of(quiet, x);
    }

    public static Column rowOfExtreme(Builder builder, Vector x, boolean greatest, boolean skipMissing) {
        Builder quiet = builder.quietly();
        Column values = builder.column(x);
        Vector ordered = Vector.of(x.type().isText() ? TextSort.ranks(builder.job(), values) : values, x.groups());
        Subset best = Subset.of(
                quiet,
                x.groups(),
                Comparison.compare(quiet, "==", ordered, extreme(quiet, ordered, greatest, skipMissing)),
                false);
        return GatheredColumn.of(best.rowNumbers(), best.groups().firstRows(builder.job()));
    }
}
