package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Condition.Operator;
import furrow.engine.join.Join;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Matching values or intervals with a table of intervals, ends included. */
final class Overlaps {
    private Overlaps() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Builtin.Nature.DATA_SHAPED,
                "foverlaps(x, y, by.x, by.y, type = \"any\", mult = \"all\", nomatch = NA, which = FALSE)",
                "For each row of x, the rows of y whose interval overlaps its own. The last two columns of by.y, or of y's key, are the start and the end. type may be \"within\", \"start\", \"end\" or \"equal\".",
                Overlaps::join);
        topic.add(
                "inrange(x, lower, upper, incbounds = TRUE)",
                "Whether x lies in any of the intervals from lower to upper.",
                call -> inRange(call, call.vector("lower"), call.vector("upper"), call.flag("incbounds")));
        topic.operator(
                "%inrange%",
                "inrange, where y is list(lower, upper).", call -> {
                    List<Value> ends = Lists.elements(call, call.value("y"));
                    if (ends.size() != 2) {
                        throw FurrowException.value(
                                "%inrange% needs a list of two, as in x %inrange% list(lower, upper)");
                    }
                    return inRange(
                            call,
                            Values.vector(call.name(), ends.get(0)),
                            Values.vector(call.name(), ends.get(1)),
                            true);
                });
    }

    /** With the intervals in order of their starts, a value need only meet the farthest end among those begun. */
    private static Vector inRange(Invocation call, Vector lower, Vector upper, boolean inclusive) {
        Job job = call.job();
        Vector x = call.vector("x");
        Table given = Values.table(call, new Value.Items(List.of("lower", "upper"), List.of(lower, upper), false));
        Table intervals = Values.table(call, Distinct.complete(call, new Value.Rows(given)));
        intervals = InPlaceFunctions.withKey(job, intervals, List.of(0));
        Operator begun = inclusive ? Operator.LESS_OR_EQUAL : Operator.LESS;
        Condition started = Combining.condition(call, intervals.column(0), begun, call.column(x));
        Column latest = new Join(List.of(started), null, Join.Matches.NEAREST, true, true, null)
                .run(job)
                .xRows();
        Vector ends = Casts.comparable(call, x, Vector.of(intervals.column(1), Groups.single(intervals.rows())))
                .getLast();
        Vector farthest = call.gather(call.builtin("cummax", ends), latest, x.groups());
        return Logic.isTrue(call, Comparison.compare(call, inclusive ? "<=" : "<", x, farthest));
    }

    private static Value join(Invocation call) {
        Job job = call.job();
        Table x = call.table("x");
        Table y = call.table("y");
        List<Integer> inY = call.has("by.y") ? call.columnsOf(y, "by.y") : positions(y, y.key());
        List<Integer> inX = call.has("by.x")
                ? call.columnsOf(x, "by.x")
                : positions(x, x.key().isEmpty() ? y.withColumns(inY).names() : x.key());
        if (inY.size() < 2 || inX.size() != inY.size()) {
            throw FurrowException.type(
                    "foverlaps needs equally many columns of x and y, the last two being the start and the end. Call setkey(y, start, end), or give by.x and by.y.");
        }
        Table own = x.withColumns(inX);
        Table other = y.withColumns(inY);
        requireIntervals(call, own, "x");
        requireIntervals(call, other, "y");
        boolean dropping =
                call.isNull("nomatch") || !call.scalar(call.vector("nomatch")).missing();
        Join.Matches matches =
                Join.Matches.valueOf(call.choice("mult", "all", "first", "last").toUpperCase(Locale.ROOT));
        Join.Pairs pairs = new Join(conditions(call, own, other), null, matches, !dropping, true, null).run(job);
        if (call.flag("which")) {
            Column found = RelabelledColumn.plus(pairs.xRows(), 1);
            return matches == Join.Matches.ALL
                    ? new Value.Rows(
                            new Table(List.of("xid", "yid"), List.of(RelabelledColumn.plus(pairs.iRows(), 1), found)))
                    : Vector.of(found);
        }
        Table fromY = Tables.select(job, y.withoutColumns(inY.subList(0, inY.size() - 2)), pairs.xRows());
        List<String> names = x.names().stream()
                .map(name -> fromY.position(name) < 0 ? name : "i." + name)
                .toList();
        Table fromX = Tables.select(job, new Table(names, x.columns()), pairs.iRows());
        List<Integer> keys = inX.subList(0, inX.size() - 2);
        return new Value.Rows(fromX.withColumns(keys).beside(fromY).beside(fromX.withoutColumns(keys)));
    }

    private static List<Integer> positions(Table table, List<String> names) {
        return names.stream().map(name -> Values.position(table, name)).toList();
    }

    private static void requireIntervals(Builder builder, Table keys, String side) {
        Vector start = Vector.of(keys.column(keys.width() - 2), Groups.single(keys.rows()));
        Vector end = Vector.of(keys.column(keys.width() - 1), start.groups());
        if (start.type().isText()
                || new RowSet(builder.job(), builder.lazy(Comparison.compare(builder.quietly(), "<=", start, end)))
                                .count()
                        < keys.rows()) {
            throw FurrowException.value(
                    "each interval of " + side + " needs a start and an end, numbers or times, with "
                            + Spelling.quote(keys.names().get(keys.width() - 2)) + " no later than "
                            + Spelling.quote(keys.names().getLast()));
        }
    }

    private static List<Condition> conditions(Invocation call, Table x, Table y) {
        int start = x.width() - 2;
        int end = start + 1;
        List<Condition> conditions = new ArrayList<>();
        for (int k = 0; k < start; k++) {
            conditions.add(Combining.condition(call, y.column(k), Operator.EQUAL, x.column(k)));
        }
        String type = call.choice("type", "any", "within", "start", "end", "equal");
        boolean any = type.equals("any");
        boolean ranged = any || type.equals("within");
        if (!type.equals("end")) {
            conditions.add(Combining.condition(
                    call,
                    y.column(start),
                    ranged ? Operator.LESS_OR_EQUAL : Operator.EQUAL,
                    x.column(any ? end : start)));
        }
        if (!type.equals("start")) {
            conditions.add(Combining.condition(
                    call,
                    y.column(end),
                    ranged ? Operator.GREATER_OR_EQUAL : Operator.EQUAL,
                    x.column(any ? start : end)));
        }
        return conditions;
    }
}
