package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Carrying;
import furrow.engine.group.Groups;
import furrow.engine.group.Running;
import furrow.engine.group.Runs;
import furrow.engine.kernel.IsMissing;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Planner;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import furrow.engine.window.Picks;
import furrow.engine.window.Window;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Functions that give each row a value from the other rows of its group, taken in their order. */
final class Windows {
    private Windows() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "shift(x, n = 1, fill = NA, type = \"lag\", give.names = FALSE)",
                "The value n rows earlier, or with type = \"lead\", later; \"cyclic\" wraps around. Several columns or n give a list.",
                Shifts::apply);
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
        addRunning(
                topic,
                "cumsum(x)",
                "The running total. It is missing from the first missing value on.",
                call -> running(call, Casts.amount(call, call.vector("x")), Running.Step.SUM));
        addRunning(
                topic,
                "cumprod(x)",
                "The running product.",
                call -> running(call, call.doubles("x"), Running.Step.PRODUCT));
        addRunning(topic, "cummin(x)", "The least value so far.", call -> runningExtreme(call, Running.Step.MIN));
        addRunning(topic, "cummax(x)", "The greatest value so far.", call -> runningExtreme(call, Running.Step.MAX));
        topic.add("rleid(...)", "Numbers the runs of equal values.", call -> runNumbers(call, call.restVectors()));
        topic.add(
                "rleidv(x, cols = NULL)", "rleid of some columns of a table.", call -> runNumbers(call, chosen(call)));
        topic.add("rowid(..., prefix = NULL)", "Numbers the rows among those with equal values.", call -> {
            Vector numbers = repeatNumbers(call, call.restVectors());
            return call.isNull("prefix") ? numbers : call.builtin("paste0", call.vector("prefix"), numbers);
        });
        topic.add(
                "rowidv(x, cols = NULL)",
                "rowid of some columns of a table.",
                call -> repeatNumbers(call, chosen(call)));
        topic.add(
                "duplicated(x, by = NULL, fromLast = FALSE)",
                "Whether a value or a row has appeared before.",
                Distinct::isRepeat);
        topic.add(
                "nafill(x, type = \"const\", fill = NA)",
                "Replaces missing values by fill, by the last value before (\"locf\") or by the next one (\"nocb\").",
                call -> call.value("x") instanceof Vector x
                        ? fill(call, x)
                        : Lists.map(Values.items(call.value("x")), x -> fill(call, x)));
        topic.add(
                "anyDuplicated(x, by = NULL, fromLast = FALSE)",
                "The position of the first repeated value or row, or 0.",
                call -> {
                    Vector repeats = call.builtin("which", Distinct.isRepeat(call));
                    return Choices.coalesce(
                            call, Aggregates.extreme(call, repeats, call.flag("fromLast"), true), Vector.of(0L));
                });
    }

    private static void addRunning(Registry.Topic topic, String usage, String help, Function<Invocation, Value> body) {
        topic.add(usage, help, call -> Columnwise.apply(call, body));
    }

    private static List<Vector> chosen(Invocation call) {
        List<Vector> keys = Values.vectors(call.someColumns("x", "cols"));
        if (keys.isEmpty()) {
            throw FurrowException.value(call.name() + " needs at least one column");
        }
        return keys;
    }

    private static Vector runNumbers(Builder builder, List<Vector> values) {
        List<Vector> keys = Alignment.align(builder, values, false);
        Vector ids = Vector.of(
                Distinct.groups(builder, keys).ids(builder.job()),
                keys.getFirst().groups());
        Vector changes = Comparison.compare(builder.quietly(), "!=", ids, shift(builder, ids, 1, Vector.of(-1L)));
        return running(builder, Casts.number(builder, changes), Running.Step.SUM);
    }

    private static Vector repeatNumbers(Builder builder, List<Vector> values) {
        List<Vector> keys = Alignment.align(builder, values, false);
        return new Vector(
                rowNumbers(builder, Distinct.groups(builder, keys)).expression(),
                keys.getFirst().groups());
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
    private static Vector scan(Builder builder, Vector x, boolean backward, Supplier<Runs.GroupScan> newScan) {
        Job job = builder.job();
        try (Job.Step step = job.step(builder.name())) {
            step.rows(x.rows(), x.rows());
            Runs runs = x.groups().runs(job);
            Column values = builder.lazy(x);
            Column results = backward ? runs.scanBackward(job, values, newScan) : runs.scan(job, values, newScan);
            return Vector.of(GatheredColumn.of(results, x.groups().positions(job)), x.groups());
        }
    }

    private static Vector runningExtreme(Invocation call, Running.Step step) {
        Vector x = call.vector("x").type().isText() || call.vector("x").type().equals(DataType.LOGICAL)
                ? call.number("x")
                : call.vector("x");
        return running(call, x, step);
    }

    private static Vector running(Builder builder, Vector x, Running.Step step) {
        return scan(builder, x, false, () -> new Running(step, x.type().isDouble()));
    }

    static Vector fill(Invocation call, Vector values) {
        Builder quiet = call.quietly();
        boolean mayBeNaN = values.type().isDouble() && IsMissing.allowsNaN(Planner.knownBounds(values.expression()));
        Vector x = mayBeNaN ? Choices.coalesce(quiet, values, Vector.missing(values.type())) : values;
        String type = call.choice("type", "const", "locf", "nocb");
        if (!type.equals("const")) {
            Vector coded = x.type().isText() ? Vector.of(call.column(x), x.groups()) : x;
            x = scan(call, coded, type.equals("nocb"), Carrying::new);
        }
        return call.has("fill") ? Choices.coalesce(quiet, x, Fitting.into(call, call.vector("fill"), x.type())) : x;
    }
}
