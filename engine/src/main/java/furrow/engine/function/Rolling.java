package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import furrow.engine.window.Picks;
import furrow.engine.window.WindowFunction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Statistics over a moving window of so many rows, or of so much time. */
final class Rolling {
    private static final String OPTIONS = "partial = FALSE, adaptive = FALSE, time = NULL, give.names = FALSE";
    private static final String FOR_NUMBERS =
            "n, fill = NA, align = \"right\", na.rm = FALSE, " + OPTIONS + ", algo, has.nf)";

    /** By the name of the aggregate that each repeats. */
    private static final Map<String, WindowFunction> STATISTICS = Map.of(
            "mean", WindowFunction.AVG,
            "sum", WindowFunction.SUM,
            "min", WindowFunction.MIN,
            "max", WindowFunction.MAX,
            "prod", WindowFunction.PRODUCT,
            "var", WindowFunction.VAR_SAMP,
            "sd", WindowFunction.STDDEV_SAMP,
            "median", WindowFunction.QUANTILE_CONT,
            "cor", WindowFunction.CORR,
            "cov", WindowFunction.COVAR_SAMP);

    /** As in data.table. Its other moving windows make NaN missing. */
    private static final Set<String> KEEPING_NAN = Set.of("min", "max", "var", "sd");
    /** As in R, when frollapply calls them. */
    private static final Set<String> KEEPING_NAN_IF_APPLIED = Set.of("min", "max", "sum", "mean", "prod");

    private final Invocation call;
    private final Series series;
    private final Series.Windowing windowing;
    private final FrameStatistics statistics;

    /** The rows that every full window has; 0 if that varies. */
    private final long fixedLength;

    private Rolling(Invocation call, String lengthParameter, Groups groups, Vector length) {
        this.call = call;
        series = Series.of(call, groups);
        double ahead = switch (call.choice("align", "right", "left", "center")) {
            case "left" -> 1;
            case "center" -> 0.5;
            default -> 0;
        };
        boolean adaptive = call.flag("adaptive");
        if (!call.isNull("time")) {
            if (ahead > 0 || adaptive) {
                throw FurrowException.type(
                        "a window by time has one length and ends at its row. For any other, join on its limits with by = .EACHI.");
            }
            fixedLength = 0;
            windowing = series.ofTime(series.length(call, lengthParameter, length));
        } else if (length.type().isText() || length.type().is(DataType.Kind.DURATION)) {
            throw FurrowException.type("a window of so much time needs the column of times, as in time = ts");
        } else if (adaptive || !length.isScalar()) {
            fixedLength = 0;
            windowing = series.ofRows(Casts.wholeNumber(call, length), ahead);
        } else {
            fixedLength = Values.bits(call, Casts.wholeNumber(call, length))[0];
            if (fixedLength < 1) {
                throw FurrowException.value("a window has 1 value or more");
            }
            windowing = series.ofRows(fixedLength, ahead);
        }
        statistics = new FrameStatistics(call, windowing.frames());
    }

    static void register(Registry.Topic topic) {
        add(
                topic,
                "mean",
                "The average of the last n values, or with time = ts, of the last stretch of time: frollmean(price, HOUR, time = ts). partial = TRUE lets windows start short. align may also be \"left\" or \"center\". With adaptive = TRUE, n has a length for each row.");
        add(topic, "sum", "The total of the last n values.");
        add(topic, "min", "The least of the last n values.");
        add(topic, "max", "The greatest of the last n values.");
        add(topic, "prod", "The product of the last n values.");
        add(topic, "median", "The middle one of the last n values.");
        add(topic, "var", "The sample variance of the last n values.");
        add(topic, "sd", "The sample standard deviation of the last n values.");
        addPaired(topic, "cov", "The sample covariance of the last n pairs.");
        addPaired(topic, "cor", "Pearson's correlation of the last n pairs.");
        topic.add(
                "frollcount(x, n, fill = NA, align = \"right\", " + OPTIONS + ")",
                "How many of the last n values are not missing: frollcount(price, MINUTE, time = ts).",
                call -> each(call, "x", "n", Rolling::count));
        topic.add(
                "frollapply(X, N, FUN, ..., fill = NA, align = \"right\", " + OPTIONS + ")",
                "A function of the last N values that gives one value. Unlike the others, a function of your own costs as much as the window is long.",
                call -> each(call, "X", "N", Rolling::apply));
        topic.add(
                "frolladapt(x, n, partial = FALSE)",
                "For rising times x, how many rows reach back over a time n: the lengths for adaptive = TRUE.",
                Rolling::lengths);
        topic.add(
                "ema(x, alpha, span, halflife, time = NULL)",
                "The exponential moving average. Give one of alpha, the weight of the newest value; span, for an alpha of 2 / (span + 1); and halflife, in rows or with time = ts in time.",
                ExponentialAverage::of);
    }

    private static void add(Registry.Topic topic, String name, String help) {
        topic.add(
                "froll" + name + "(x, " + FOR_NUMBERS,
                help,
                call -> each(call, "x", "n", (rolling, x) -> rolling.statistic(name, call.flag("na.rm"), x)));
    }

    private static void addPaired(Registry.Topic topic, String name, String help) {
        topic.add(
                "froll" + name + "(x, y, " + FOR_NUMBERS,
                help,
                call -> each(
                        call,
                        "x",
                        "n",
                        (rolling, x) -> rolling.statistic(name, call.flag("na.rm"), x, call.vector("y"))));
    }

    /** Each column with each length. One vector with one length gives a vector. */
    private static Value each(
            Invocation call, String values, String length, BiFunction<Rolling, Vector, Vector> statistic) {
        boolean adaptive = call.flag("adaptive");
        if (!adaptive) {
            call.caller().requireKnown(call.value(length));
        }
        boolean varies = adaptive
                || (call.value(length) instanceof Vector n && n.groups().count() != 1);
        List<Value> lengths = Lists.elements(call, varies ? Values.items(call.value(length)) : call.value(length));
        boolean single = call.value(values) instanceof Vector;
        Value.Items columns = Values.items(call.value(values));
        List<String> columnNames = Values.columnNames(columns);
        List<String> names = new ArrayList<>();
        List<Value> results = new ArrayList<>();
        for (int column = 0; column < columns.values().size(); column++) {
            Vector x = Values.vector(call.name(), columns.values().get(column));
            for (int k = 0; k < lengths.size(); k++) {
                Vector n = Values.vector(call.name(), lengths.get(k));
                try (Job.Step step = call.job().step(call.name())) {
                    step.rows(x.rows(), x.rows());
                    Rolling rolling = new Rolling(call, length, x.groups(), n);
                    results.add(rolling.series.byRow(statistic.apply(rolling, x)));
                }
                names.add(
                        call.flag("give.names")
                                ? (single ? "" : columnNames.get(column) + "_")
                                        + (varies ? "a" : "")
                                        + call.name().substring(1)
                                        + (varies
                                                ? k + 1
                                                : call.scalar(Casts.to(call, n, DataType.TEXT))
                                                        .text())
                                : "");
            }
        }
        return single && results.size() == 1 ? results.getFirst() : new Value.Items(names, results, false);
    }

    private Vector statistic(String name, boolean skipMissing, Vector... values) {
        WindowFunction function = requireNonNull(STATISTICS.get(name));
        Vector[] inputs = Stream.of(values)
                .map(x -> Casts.to(call, Casts.number(call, series.byPosition(x)), DataType.DOUBLE))
                .toArray(Vector[]::new);
        if (function == WindowFunction.QUANTILE_CONT) {
            return filled(statistics.quantile(0.5, skipMissing, inputs[0]));
        }
        Set<String> keeping = call.has("FUN") ? KEEPING_NAN_IF_APPLIED : KEEPING_NAN;
        if (!skipMissing && keeping.contains(name) && statistics.hasNaN(inputs[0])) {
            return filled(statistics.keepingNaN(function, inputs[0]));
        }
        // One count then tells both whether a window is full and whether it has a gap.
        if (fixedLength > 1 && !skipMissing && !call.flag("partial")) {
            Vector result = statistics.atLeast(fixedLength, function, inputs);
            return call.has("fill") ? filled(result) : result;
        }
        // As in data.table, the extreme of no values is infinite.
        boolean extreme = function == WindowFunction.MIN || function == WindowFunction.MAX;
        return filled(
                extreme && skipMissing
                        ? statistics.atLeast(0, function, inputs)
                        : statistics.of(function, skipMissing, inputs));
    }

    private Vector count(Vector x) {
        Vector counted =
                x.type().isText() ? Casts.relabel(call, Vector.of(call.column(x), x.groups()), DataType.INTEGER) : x;
        return filled(statistics.of(WindowFunction.COUNT, true, series.byPosition(counted)));
    }

    private Vector apply(Vector x) {
        if (call.value("FUN") instanceof Builtin known
                && STATISTICS.containsKey(known.name())
                && !known.name().startsWith("co")
                && call.rest().isEmpty()
                && x.type().isDouble()) {
            return statistic(known.name(), false, x);
        }
        Picks.Members members = Picks.members(windowing.frames());
        List<Argument> arguments = new ArrayList<>(call.rest());
        arguments.addFirst(Argument.of(call.gather(series.byPosition(x), members.rows(), members.groups())));
        Vector results = Values.vector(call.name(), call.caller().call(call.value("FUN"), arguments, call.place()));
        if (Columns.exactBounds(call.job(), call.lazy(call.sizes(results.groups())))
                        .max()
                > 1) {
            throw FurrowException.value("frollapply needs a function that gives one value for each window");
        }
        Column one = call.column(Alignment.conform(call, results, Groups.each(x.rows()), true));
        return filled(Vector.of(one, Groups.single(x.rows())));
    }

    /** The values by position, with {@code fill} for each row that has no window or, unless those count, a short one. */
    private Vector filled(Vector values) {
        Builder quiet = call.quietly();
        Vector fill =
                Fitting.into(call, values.type().isNumber() ? call.number("fill") : call.vector("fill"), values.type());
        Vector result = call.flag("partial")
                ? values
                : Choices.choose(quiet, windowing.cutShort().get(), fill, values);
        return !call.isNull("time") && Aggregates.mayBeMissing(series.times())
                ? Choices.choose(quiet, Logic.isMissing(quiet, series.times()), fill, result)
                : result;
    }

    private static Vector lengths(Invocation call) {
        Builder quiet = call.quietly();
        Vector x = call.vector("x");
        Series series = Series.of(call, x.groups(), x);
        Vector rises = Comparison.compare(quiet, ">=", x, Windows.shift(quiet, x, 1, x));
        if (new RowSet(call.job(), call.lazy(rises)).count() < x.rows()) {
            throw FurrowException.value(
                    "frolladapt needs times that never fall and are not missing. Sort first, or give the function time = instead.");
        }
        BigDecimal length = series.length(call, "n", call.known("n"));
        Series.Windowing windowing = series.ofTime(length);
        Groups positions = Groups.single(x.rows());
        Vector own = Vector.of(new SequenceColumn(1, x.rows()), positions);
        Vector rows = Arithmetic.apply(
                quiet, "-", own, Vector.of(windowing.frames().edges().getFirst(), positions));
        if (call.flag("partial")) {
            return series.byRow(rows);
        }
        // A window that starts too early gets more rows than there are: as in data.table n, if that is enough.
        long asked = (long) Math.ceil(length.movePointLeft(x.type().places()).doubleValue());
        Vector tooMany = quiet.apply(DataType.INTEGER, Loops.unary(count -> Math.max(asked, count + 1)), rows);
        return series.byRow(Choices.choose(quiet, windowing.cutShort().get(), tooMany, rows));
    }
}
