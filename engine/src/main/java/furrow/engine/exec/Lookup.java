package furrow.engine.exec;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Combining;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Condition.Operator;
import furrow.engine.join.Join;
import furrow.engine.join.Roll;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query whose {@code i} is a table: for each of its rows, the matching rows of x, the table before the bracket.
 *
 * @param x the columns of x, a row for each pair
 * @param i the columns of i, a row for each pair
 * @param keys the values that were looked up, under the names of the columns of x
 * @param iRows the row of i in each pair
 */
record Lookup(Table x, Table i, Table keys, Column iRows) {

    static RowChoice join(Query query, Value given) {
        Job job = query.builder.job();
        Table i = Values.table(query.builder, given);
        List<On> on = On.of(query, i, isUnnamed(given));
        List<Condition> conditions = conditions(query, i, on);
        boolean allowMany = query.flag("allow.cartesian", false)
                || query.clauses.isUpdate()
                || query.clauses.isEachI()
                || on.stream().anyMatch(part -> part.operator() != Operator.EQUAL);
        Join.Pairs pairs = new Join(
                        conditions,
                        roll(query, conditions),
                        matches(query),
                        !query.dropsUnmatched(),
                        allowMany,
                        index(query.table, on))
                .run(job);
        return rows(query, i, on, conditions, pairs);
    }

    /** What j sees of some pairs. */
    static RowChoice rows(Query query, Table i, List<On> on, List<Condition> conditions, Join.Pairs pairs) {
        Job job = query.builder.job();
        List<String> keyNames =
                on.stream().map(part -> query.table.names().get(part.x())).toList();
        Table keys = Tables.select(
                job, new Table(keyNames, conditions.stream().map(Condition::i).toList()), pairs.iRows());
        Lookup lookup = new Lookup(
                Values.rows(job, query.table, pairs.xRows()),
                Tables.select(job, i, pairs.iRows()),
                keys,
                pairs.iRows());
        // The looked-up values stand in for those of x, so its key holds only if they are the same.
        boolean exact =
                query.clauses.get("roll") == null && on.stream().allMatch(part -> part.operator() == Operator.EQUAL);
        Table view = lookup.view(on).keyedBy(exact ? lookup.x.key() : List.of());
        return new RowChoice(view, pairs.xRows(), lookup);
    }

    /** The rows of x that match no row of i. */
    static Column unmatched(Query query, Value given) {
        Job job = query.builder.job();
        Table i = Values.table(query.builder, given);
        List<Condition> conditions = conditions(query, i, On.of(query, i, isUnnamed(given)));
        Roll roll = roll(query, conditions);
        if (matches(query) != Join.Matches.ALL) {
            throw FurrowException.type(
                    "mult chooses among matches, and after ! there are none. For one row of each key, use unique(by =).");
        }
        if (roll != null) {
            Column matched = new Join(conditions, roll, Join.Matches.ALL, false, true, null)
                    .run(job)
                    .xRows();
            return new Subset(matched, Groups.single(matched.rows()))
                    .complement(job, Groups.single(query.table.rows()))
                    .rowNumbers();
        }
        // Looking each row of x up in i takes one pair a row, however often keys repeat.
        Column found = new Join(
                        conditions.stream().map(Condition::reversed).toList(),
                        null,
                        Join.Matches.FIRST,
                        true,
                        true,
                        null)
                .run(job)
                .xRows();
        return RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), found));
    }

    /** The column that {@code x.name}, {@code i.name} or the bare name of a key of i stands for, or null. */
    @Nullable
    Column prefixed(String name) {
        Table side = name.startsWith("x.") && x.position(name.substring(2)) >= 0 ? x : i;
        int position = side.equals(x) || (name.startsWith("i.") && i.position(name) < 0)
                ? side.position(name.substring(2))
                : i.position(name);
        return position < 0 ? null : side.column(position);
    }

    /** Whether a name that j found stands for a column of i. */
    boolean isFromI(String name, Table view) {
        return view.position(name) >= x.width() || (view.position(name) < 0 && !name.startsWith("x."));
    }

    static boolean isUnnamed(Value i) {
        return Values.items(i).names().stream().allMatch(String::isEmpty);
    }

    /** The columns of x, with the looked-up values in its keys, then the others of i. */
    private Table view(List<On> on) {
        List<String> names = new ArrayList<>(x.names());
        List<Column> columns = new ArrayList<>(x.columns());
        for (int k = 0; k < on.size(); k++) {
            if (keys.position(keys.names().get(k)) == k) {
                columns.set(on.get(k).x(), keys.column(k));
            } else {
                names.add(keys.names().get(k));
                columns.add(keys.column(k));
            }
        }
        Table others = i.withoutColumns(on.stream().map(On::i).toList());
        others.names().forEach(name -> names.add(x.position(name) < 0 ? name : "i." + name));
        columns.addAll(others.columns());
        return new Table(Values.distinctNames(names), columns);
    }

    static List<Condition> conditions(Query query, Table i, List<On> on) {
        Map<Column, Column> converted = new HashMap<>();
        List<Condition> conditions = new ArrayList<>();
        for (On part : on) {
            Condition condition = Combining.condition(
                    query.builder, query.table.column(part.x()), part.operator(), i.column(part.i()));
            // Two limits on one column must see one object, for both to be applied by binary search.
            Column shared = converted.merge(
                    query.table.column(part.x()),
                    condition.x(),
                    (first, next) -> first.type().equals(next.type()) ? first : next);
            conditions.add(new Condition(shared, part.operator(), condition.i()));
        }
        return conditions;
    }

    /** An order of x by just these columns. The key serves for its first columns too, being the order of the rows. */
    private static @Nullable Column index(Table x, List<On> on) {
        List<String> names = on.stream().map(part -> x.names().get(part.x())).toList();
        if (x.key().size() >= names.size() && x.key().subList(0, names.size()).equals(names)) {
            return new SequenceColumn(0, x.rows());
        }
        return x.indices().stream()
                .filter(index -> index.columns().equals(names))
                .findFirst()
                .map(Table.Index::order)
                .orElse(null);
    }

    private static Join.Matches matches(Query query) {
        Constant mult = query.setting("mult");
        return switch (mult == null ? "all" : mult.text()) {
            case "all" -> Join.Matches.ALL;
            case "first" -> Join.Matches.FIRST;
            case "last" -> Join.Matches.LAST;
            default -> throw FurrowException.type("mult must be \"all\", \"first\" or \"last\"");
        };
    }

    private static @Nullable Roll roll(Query query, List<Condition> conditions) {
        Roll usual = usualRoll(query, conditions);
        Node written = query.clauses.get("rollends");
        if (usual == null || written == null) {
            return usual;
        }
        Vector given = Values.vector("rollends", query.evaluator.evaluateKnown(written, query.scope));
        boolean[] ends = Values.flags(query.builder, "rollends", given, 2);
        return new Roll(usual.direction(), usual.limit(), ends[0], ends[1]);
    }

    private static @Nullable Roll usualRoll(Query query, List<Condition> conditions) {
        Constant roll = query.setting("roll");
        if (roll == null || (!roll.type().isText() && !roll.missing() && roll.number() == 0)) {
            return null;
        }
        DataType type = conditions.getLast().x().type();
        if (type.isText() || conditions.stream().anyMatch(condition -> condition.operator() != Operator.EQUAL)) {
            throw FurrowException.type("roll needs a time or a number as the last column of on, and no inequality");
        }
        if (roll.text().equals("nearest")) {
            return new Roll(Roll.Direction.NEAREST, null);
        }
        if (roll.missing()
                || !(roll.type().isNumber()
                        || roll.type().is(DataType.Kind.LOGICAL)
                        || roll.type().is(DataType.Kind.DURATION))
                || Double.isNaN(roll.number())) {
            throw FurrowException.type(
                    "roll must be TRUE, -Inf, \"nearest\", or the greatest distance: positive to look back, negative to look ahead");
        }
        Roll.Direction direction = roll.number() > 0 ? Roll.Direction.PREVIOUS : Roll.Direction.NEXT;
        if (roll.type().is(DataType.Kind.LOGICAL) || Double.isInfinite(roll.number())) {
            return new Roll(direction, null);
        }
        BigDecimal distance = roll.ticksOf(type).abs();
        return new Roll(
                direction,
                type.isDouble()
                        ? doubleToRawLongBits(distance.doubleValue())
                        : distance.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
    }
}
