package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Cursor;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;
import furrow.engine.window.Picks;
import furrow.engine.window.Ranks;
import furrow.engine.window.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;

/** Functions that give each row a value from the other rows of its group, taken in their order. */
final class Windows {
    private Windows() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "shift(x, n = 1, fill = NA, type = \"lag\")",
                "The value n rows earlier, or with type = \"lead\", later. Several columns or n give a list.",
                call -> {
                    long sign = call.choice("type", "lag", "lead", "shift").equals("lead") ? -1 : 1;
                    return Lists.eachWithEach(
                            call,
                            call.value("x"),
                            call.integers("n"),
                            (x, n) -> shift(call, x, sign * n, Fitting.into(call, call.vector("fill"), x.type())));
                });
        topic.add(
                "diff(x, lag = 1)",
                "The differences between values lag rows apart; that many fewer than x has.",
                call -> {
                    Vector x = call.vector("x");
                    long lag = call.integer("lag");
                    if (lag < 1) {
                        throw FurrowException.value("diff needs a lag of 1 or more");
                    }
                    return Subset.edge(call, x.groups(), -lag, true)
                            .of(call, Arithmetic.apply(call, "-", x, shift(call, x, lag, Vector.missing(x.type()))));
                });
        topic.add("cumsum(x)", "The running total. It is missing from the first missing value on.", call -> {
            Vector x = Casts.amount(call, call.vector("x"));
            return x.type().isDouble() ? runningDouble(call, x, Double::sum) : running(call, x, Windows::add);
        });
        topic.add(
                "cumprod(x)", "The running product.", call -> runningDouble(call, call.doubles("x"), (x, y) -> x * y));
        topic.add("cummin(x)", "The least value so far.", call -> runningExtreme(call, Math::min, Math::min));
        topic.add("cummax(x)", "The greatest value so far.", call -> runningExtreme(call, Math::max, Math::max));
        topic.add(
                "frank(x, ties.method = \"average\", na.last = TRUE)",
                "The rank. Ties get their \"average\", \"min\", \"max\", \"first\" or \"dense\" rank; na.last = \"keep\" leaves NA unranked.",
                Windows::rank);
        topic.add(
                "rank(x, na.last = TRUE, ties.method = \"average\")",
                "frank, but missing values are never tied.",
                Windows::rank);
        topic.add("rleid(...)", "Numbers the runs of equal values.", call -> {
            List<Vector> keys = Alignment.align(call, call.restVectors(), false);
            Vector ids = Vector.of(
                    Distinct.groups(call, keys).ids(call.job()), keys.getFirst().groups());
            return running(
                    call,
                    Casts.number(
                            call, Comparison.compare(call.quietly(), "!=", ids, shift(call, ids, 1, Vector.of(-1L)))),
                    Long::sum);
        });
        topic.add("rowid(...)", "Numbers the rows among those with equal values.", call -> {
            List<Vector> keys = Alignment.align(call, call.restVectors(), false);
            return new Vector(
                    rowNumbers(call, Distinct.groups(call, keys)).expression(),
                    keys.getFirst().groups());
        });
        topic.add(
                "duplicated(x, by = NULL, fromLast = FALSE)",
                "Whether a value or a row has appeared before.",
                Distinct::isRepeat);
        topic.add(
                "nafill(x, type = \"const\", fill = NA)",
                "Replaces missing values by fill, by the last value before (\"locf\") or by the next one (\"nocb\").",
                Windows::fill);
    }

    /** 1, 2, 3 and so on in each group. */
    static Vector rowNumbers(Builder builder, Groups groups) {
        return Vector.of(RelabelledColumn.plus(groups.ranks(builder.job()), 1), groups);
    }

    static Window asTheyCome(Builder builder, Groups groups) {
        return new Window(builder.job(), groups, List.of());
    }

    /** The value so many rows earlier in the group; later, for a negative distance. */
    static Vector shift(Builder builder, Vector x, long distance, Vector fill) {
        Groups groups = x.groups();
        Column rows = Picks.earlier(asTheyCome(builder, groups), distance);
        Vector shifted = builder.gather(x, rows, groups);
        if (fill.expression() instanceof Constant constant && constant.missing()) {
            return shifted;
        }
        Builder quiet = builder.quietly();
        return Choices.choose(quiet, Logic.isMissing(quiet, Vector.of(rows, groups)), fill, shifted);
    }

    /** Goes through each group in order, and hands the results back in the order of the rows. */
    private static Vector scan(Builder builder, Vector x, DataType type, Supplier<Runs.GroupScan> newScan) {
        Job job = builder.job();
        try (Job.Step step = job.step(builder.name())) {
            step.rows(x.rows(), x.rows());
            Column results = x.groups().runs(job).scan(job, type, null, builder.lazy(x), newScan);
            return Vector.of(GatheredColumn.of(results, x.groups().positions(job)), x.groups());
        }
    }

    private static long add(long total, long value) {
        long sum = total + value;
        if (((total ^ sum) & (value ^ sum)) < 0) {
            throw FurrowException.value("the running total does not fit a 64-bit integer. Use as.numeric() first.");
        }
        return sum;
    }

    private static Vector runningExtreme(
            Invocation call, LongBinaryOperator onIntegers, DoubleBinaryOperator onDoubles) {
        Vector x = call.vector("x").type().isText() || call.vector("x").type().equals(DataType.LOGICAL)
                ? call.number("x")
                : call.vector("x");
        return x.type().isDouble() ? runningDouble(call, x, onDoubles) : running(call, x, onIntegers);
    }

    private static Vector runningDouble(Builder builder, Vector x, DoubleBinaryOperator step) {
        return running(
                builder,
                x,
                (state, value) ->
                        doubleToRawLongBits(step.applyAsDouble(longBitsToDouble(state), longBitsToDouble(value))));
    }

    private static Vector running(Builder builder, Vector x, LongBinaryOperator step) {
        return scan(builder, x, x.type(), () -> (in, size, out) -> {
            long state = 0;
            boolean broken = false;
            for (long row = 0; row < size; row++) {
                long value = in.next();
                broken |= in.wasMissing();
                if (broken) {
                    out.addMissing();
                } else {
                    state = row == 0 ? value : step.applyAsLong(state, value);
                    out.add(state);
                }
            }
        });
    }

    private static Vector rank(Invocation call) {
        String ties = call.choice("ties.method", "average", "min", "max", "first", "dense");
        boolean keepMissing = call.vector("na.last").type().isText()
                && call.choice("na.last", "keep").equals("keep");
        boolean missingLast = keepMissing || call.flag("na.last");
        List<Vector> keys = Alignment.align(call, Values.vectors(Values.items(call.value("x"))), false);
        Groups groups =
                keys.isEmpty() ? call.vector("x").groups() : keys.getFirst().groups();
        Vector complete = Distinct.isComplete(call, keys);
        List<SortKey> sortKeys = new ArrayList<>();
        if (keepMissing && keys.size() > 1) {
            sortKeys.add(new SortKey(call.column(complete), true, true));
        }
        call.columns(keys).forEach(column -> sortKeys.add(new SortKey(column, false, missingLast)));
        if (call.name().equals("rank")) {
            Builder quiet = call.quietly();
            Vector apart = Choices.choose(
                    quiet,
                    Logic.isMissing(quiet, call.vector("x")),
                    Vector.of(new SequenceColumn(1, groups.rows()), groups),
                    Vector.of(0L));
            sortKeys.add(new SortKey(call.column(apart), false, true));
        }
        Ranks ranks = new Ranks(new Window(call.job(), groups, sortKeys));
        Vector result = Vector.of(
                switch (ties) {
                    case "min" -> ranks.least();
                    case "max" -> ranks.greatest();
                    case "first" -> ranks.rowNumber();
                    case "dense" -> ranks.dense();
                    default -> ranks.average();
                },
                groups);
        return keepMissing ? Choices.choose(call.quietly(), complete, result, Vector.missing(result.type())) : result;
    }

    private static Vector fill(Invocation call) {
        Builder quiet = call.quietly();
        Vector x = Choices.coalesce(
                quiet, call.vector("x"), Vector.missing(call.vector("x").type()));
        String type = call.choice("type", "const", "locf", "nocb");
        if (!type.equals("const")) {
            Vector coded = x.type().isText() ? Vector.of(call.column(x), x.groups()) : x;
            x = scan(call, coded, x.type(), () -> type.equals("locf") ? Windows::carryForward : Windows::carryBack);
        }
        return call.has("fill") ? Choices.coalesce(quiet, x, Fitting.into(call, call.vector("fill"), x.type())) : x;
    }

    private static void carryForward(Cursor in, long size, ColumnWriter.Appender out) {
        long last = 0;
        boolean seen = false;
        for (long row = 0; row < size; row++) {
            long value = in.next();
            last = in.wasMissing() ? last : value;
            seen |= !in.wasMissing();
            if (seen) {
                out.add(last);
            } else {
                out.addMissing();
            }
        }
    }

    private static void carryBack(Cursor in, long size, ColumnWriter.Appender out) {
        long written = 0;
        for (long row = 1; row <= size; row++) {
            for (long value = in.next(); !in.wasMissing() && written < row; written++) {
                out.add(value);
            }
        }
        for (; written < size; written++) {
            out.addMissing();
        }
    }
}
