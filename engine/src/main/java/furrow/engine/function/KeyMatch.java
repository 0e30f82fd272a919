package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Join;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of a table y that have the keys of each row of a table x. A missing key matches nothing. */
final class KeyMatch {
    /** The parameters that say what matches. */
    static final String BY = "by, by.x, by.y, read.text = FALSE";

    final Table x;
    final Table y;
    final List<Integer> xKeys;
    final List<Integer> yKeys;

    private final Builder builder;
    private final Job job;

    /** The rows of y in which no key is missing. The conditions have only those. */
    private final Column complete;

    private final List<Condition> conditions;

    KeyMatch(Invocation call) {
        builder = call.quietly();
        job = call.job();
        x = call.table("x");
        y = call.table("y");
        xKeys = call.columnsOf(x, call.has("by.x") ? "by.x" : "by");
        yKeys = call.columnsOf(y, call.has("by.y") ? "by.y" : "by");
        if (xKeys.isEmpty() || xKeys.size() != yKeys.size()) {
            throw FurrowException.name(call.name() + " needs the same number of keys, at least one, on each side");
        }
        List<Condition> all = new ArrayList<>();
        for (int k = 0; k < xKeys.size(); k++) {
            all.add(condition(call, xKeys.get(k), yKeys.get(k)));
        }
        Groups rows = Groups.single(y.rows());
        List<Vector> keys = all.stream().map(key -> Vector.of(key.x(), rows)).toList();
        complete = Subset.of(builder, rows, Distinct.isComplete(builder, keys), false)
                .rowNumbers();
        conditions = complete.rows() == y.rows()
                ? all
                : all.stream()
                        .map(key -> new Condition(GatheredColumn.of(key.x(), complete), key.operator(), key.i()))
                        .toList();
    }

    /** The pairs in the order of x, whose rows are the {@code iRows}. */
    Join.Pairs pairs(Join.Matches matches, boolean keepUnmatched) {
        Join.Pairs pairs = new Join(conditions, null, matches, keepUnmatched, true, null).run(job);
        return complete.rows() == y.rows()
                ? pairs
                : new Join.Pairs(GatheredColumn.of(complete, pairs.xRows()), pairs.iRows());
    }

    boolean hasRepeatedKeys() {
        return equalKeys().count() < complete.rows();
    }

    /** How many matches each row of x has. No pair is made for it. */
    Vector counts() {
        Groups equal = equalKeys();
        Column sizes = equal.spread(job, builder.column(builder.sizes(equal)));
        Column first = new Join(conditions, null, Join.Matches.FIRST, true, true, null)
                .run(job)
                .xRows();
        return Choices.coalesce(
                builder, Vector.of(GatheredColumn.of(sizes, first), Groups.single(x.rows())), Vector.of(0L));
    }

    private Groups equalKeys() {
        return Grouping.of(job, conditions.stream().map(Condition::x).toList());
    }

    private Condition condition(Invocation call, int xKey, int yKey) {
        Column own = x.column(xKey);
        Column other = y.column(yKey);
        boolean alike = own.type().is(other.type().kind())
                || (Casts.isNumeric(own.type()) && Casts.isNumeric(other.type()))
                || (Casts.isMoment(own.type()) && Casts.isMoment(other.type()));
        if (alike) {
            return Combining.condition(builder, other, Condition.Operator.EQUAL, own);
        }
        String types = "the key " + Spelling.quote(x.names().get(xKey)) + " is of type " + own.type() + ", but "
                + Spelling.quote(y.names().get(yKey)) + " of the other table is of type " + other.type();
        boolean hasText = own.type().isText() || other.type().isText();
        boolean hasInteger = own.type().equals(DataType.INTEGER) || other.type().equals(DataType.INTEGER);
        if (hasText && hasInteger && !call.flag("read.text")) {
            // One stray word makes a column of numbers text, and the same digits are the same key in either.
            job.monitor().losses().warn(types + ", so only the same digits match: \"007\" is 7 with read.text = TRUE");
            return Combining.condition(builder, asSpelled(other), Condition.Operator.EQUAL, asSpelled(own));
        }
        if (!hasText || !call.flag("read.text")) {
            throw FurrowException.type(types + ", so no values are equal. Change the type of one"
                    + (hasText ? ", or add read.text = TRUE." : "."));
        }
        try {
            return Combining.condition(
                    builder, readLike(other, own.type()), Condition.Operator.EQUAL, readLike(own, other.type()));
        } catch (FurrowException unclear) {
            throw unclear.category() != FurrowException.Category.VALUE
                    ? unclear
                    : FurrowException.value(
                            types + ", and its text can be read in several ways. Change its type first.");
        }
    }

    /** The integers that are written just as these texts. */
    private Column asSpelled(Column key) {
        if (!key.type().isText()) {
            return key;
        }
        Vector texts = Vector.of(key, Groups.single(key.rows()));
        Vector numbers = Retyping.readOrMiss(builder, texts, Kind.INTEGER, Map.of("dec", List.of(".")));
        Vector same = Comparison.compare(builder, "==", Conversions.toText(builder, numbers), texts);
        return builder.column(Choices.choose(builder, same, numbers, Vector.missing(DataType.INTEGER)));
    }

    private Column readLike(Column key, DataType other) {
        Kind kind = switch (other.kind()) {
            case INSTANT -> Kind.CLOCK;
            case DECIMAL, DURATION -> Kind.DOUBLE;
            default -> other.kind();
        };
        return key.type().isText()
                ? builder.column(
                        Retyping.readOrMiss(builder, Vector.of(key, Groups.single(key.rows())), kind, Map.of()))
                : key;
    }
}
