package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Join;
import furrow.engine.join.PairTest;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Tables;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A join of two tables: which rows it pairs, in what order, and which columns it shows.
 *
 * @param keepsLeft whether a row on the left stays if it has no partner
 * @param allowsMany whether there may be more pairs than both tables have rows
 * @param layout where each column of the result comes from
 */
public record Pairing(
        List<Integer> leftKeys,
        List<Integer> rightKeys,
        boolean keepsLeft,
        boolean keepsRight,
        boolean allowsMany,
        Order order,
        List<Origin> layout,
        List<String> names) {

    /** A table of a join, or its keys, which are in a type that suits both. */
    public enum Side {
        LEFT,
        RIGHT,
        KEY
    }

    /** Pairs that tie are in the order of the left rows, and then of the right ones. */
    public enum Order {
        ANY,
        OF_LEFT,
        /** The keys lead the result, and become its key. */
        BY_KEY
    }

    /** A column of a side, or one of the keys. */
    public record Origin(Side side, int position) {}

    /** What a call of {@code merge} asks for. It reads no row. */
    public static Pairing ofMerge(Invocation call) {
        Table x = call.table("x");
        Table y = call.table("y");
        List<Integer> xKeys = mergeKeys(call, x, "by.x", x, y);
        List<Integer> yKeys = mergeKeys(call, y, "by.y", x, y);
        if (xKeys.isEmpty() || xKeys.size() != yKeys.size()) {
            throw FurrowException.name(
                    "merge needs the same number of key columns, at least one, on each side. Name them with by, or with by.x and by.y.");
        }
        List<Origin> layout = new ArrayList<>();
        IntStream.range(0, xKeys.size()).forEach(key -> layout.add(new Origin(Side.KEY, key)));
        x.otherPositions(xKeys).forEach(position -> layout.add(new Origin(Side.LEFT, position)));
        y.otherPositions(yKeys).forEach(position -> layout.add(new Origin(Side.RIGHT, position)));
        return new Pairing(
                xKeys,
                yKeys,
                call.flag(call.has("all.x") ? "all.x" : "all"),
                call.flag(call.has("all.y") ? "all.y" : "all"),
                call.flag("allow.cartesian"),
                call.flag("sort") ? Order.BY_KEY : Order.OF_LEFT,
                layout,
                mergedNames(
                        x.withColumns(xKeys),
                        x.withoutColumns(xKeys),
                        y.withoutColumns(yKeys),
                        call.texts("suffixes")));
    }

    /** A join without keys, which shows all columns of the left and then these of the right. An outer one keeps the order. */
    public static Pairing sideBySide(List<String> left, List<String> right, boolean keepsLeft, boolean keepsRight) {
        return new Pairing(
                List.of(),
                List.of(),
                keepsLeft,
                keepsRight,
                true,
                keepsLeft || keepsRight ? Order.OF_LEFT : Order.ANY,
                Stream.concat(
                                IntStream.range(0, left.size()).mapToObj(k -> new Origin(Side.LEFT, k)),
                                IntStream.range(0, right.size()).mapToObj(k -> new Origin(Side.RIGHT, k)))
                        .toList(),
                Stream.concat(left.stream(), right.stream()).toList());
    }

    public List<Integer> keys(Side side) {
        return side == Side.LEFT ? leftKeys : rightKeys;
    }

    public boolean isInner() {
        return !keepsLeft && !keepsRight;
    }

    public Pairing inAnyOrder() {
        return new Pairing(leftKeys, rightKeys, keepsLeft, keepsRight, allowsMany, Order.ANY, layout, names);
    }

    /** The type of each column. It reads no row. */
    public List<DataType> types(Builder builder, Table left, Table right) {
        return layout.stream()
                .map(origin -> switch (origin.side) {
                    case KEY ->
                        keyType(
                                builder,
                                left.column(leftKeys.get(origin.position)).type(),
                                right.column(rightKeys.get(origin.position)).type());
                    case LEFT -> left.column(origin.position).type();
                    case RIGHT -> right.column(origin.position).type();
                })
                .toList();
    }

    private static DataType keyType(Builder builder, DataType left, DataType right) {
        return left.equals(right)
                ? left
                : Combining.condition(
                                builder,
                                ConstantColumn.missing(right).repeated(0),
                                Condition.Operator.EQUAL,
                                ConstantColumn.missing(left).repeated(0))
                        .i()
                        .type();
    }

    public Table run(Builder builder, Table left, Table right) {
        List<Condition> conditions = IntStream.range(0, leftKeys.size())
                .mapToObj(k -> Combining.condition(
                        builder,
                        right.column(rightKeys.get(k)),
                        Condition.Operator.EQUAL,
                        left.column(leftKeys.get(k))))
                .toList();
        return run(
                builder.job(),
                left,
                right,
                new Join(conditions, null, Join.Matches.ALL, keepsLeft, allowsMany, null),
                null);
    }

    /** The pairs that a join finds, with the left table as its i, and that pass any test. Its first conditions are the keys. */
    public Table run(Job job, Table left, Table right, Join join, @Nullable PairTest test) {
        List<Condition> conditions = join.conditions().subList(0, leftKeys.size());
        // The other way round, the order of the left rows must be restored, which only a much shorter side repays.
        boolean turns = left.rows() < (order == Order.OF_LEFT ? right.rows() / 4 : 2 * right.rows());
        Join.Pairs turned = turns ? join.turnedRound(job, test) : null;
        Join.Pairs pairs = turned != null ? turned : join.run(job, test);
        boolean lacksRows = turned != null || test != null;
        Column leftRows = pairs.iRows();
        Column rightRows = pairs.xRows();
        if (keepsLeft && lacksRows) {
            Column alone = others(job, leftRows, left);
            leftRows = Columns.stack(job, List.of(leftRows, alone));
            rightRows = Columns.stack(job, List.of(rightRows, nowhere(alone)));
        }
        Column rowsOfKeys = leftRows;
        List<Column> keys = conditions.stream()
                .map(condition -> GatheredColumn.of(condition.i(), rowsOfKeys))
                .toList();
        if (keepsRight) {
            Column alone = others(job, rightRows, right);
            keys = conditions.stream()
                    .map(condition -> Columns.stack(
                            job,
                            List.of(
                                    GatheredColumn.of(condition.i(), rowsOfKeys),
                                    GatheredColumn.of(condition.x(), alone))))
                    .toList();
            leftRows = Columns.stack(job, List.of(leftRows, nowhere(alone)));
            rightRows = Columns.stack(job, List.of(rightRows, alone));
        }
        // Turned round, each left row has a key of its own, so the keys alone settle the order.
        Column sorted = order == Order.BY_KEY
                ? Sort.order(job, SortKey.ascending(keys))
                : order == Order.OF_LEFT && lacksRows
                        ? Sort.order(job, List.of(new SortKey(leftRows, false, true)))
                        : new SequenceColumn(0, leftRows.rows());
        Column leftInOrder = Columns.flatten(job, GatheredColumn.of(leftRows, sorted));
        // The keys come from the left rows too, and can share their numbers.
        Table withKeys = left.beside(new Table(
                Collections.nCopies(keys.size(), ""),
                conditions.stream().map(Condition::i).toList()));
        Table fromLeft = Tables.select(job, withKeys, leftInOrder);
        Table paired = laidOut(
                keepsRight
                        ? keys.stream()
                                .map(key -> GatheredColumn.of(key, sorted))
                                .toList()
                        : fromLeft.columns().subList(left.width(), fromLeft.width()),
                fromLeft,
                Tables.select(job, right, Columns.flatten(job, GatheredColumn.of(rightRows, sorted))));
        return order == Order.BY_KEY ? paired.keyedBy(names.subList(0, keys.size())) : paired;
    }

    /** The rows of a table that are not among these. */
    private static Column others(Job job, Column rows, Table table) {
        return new Subset(rows, Groups.single(rows.rows()))
                .complement(job, Groups.single(table.rows()))
                .rowNumbers();
    }

    private static Column nowhere(Column partners) {
        return ConstantColumn.missing(DataType.INTEGER).repeated(partners.rows());
    }

    private Table laidOut(List<Column> keys, Table left, Table right) {
        return new Table(
                names,
                layout.stream()
                        .map(origin -> switch (origin.side) {
                            case KEY -> keys.get(origin.position);
                            case LEFT -> left.column(origin.position);
                            case RIGHT -> right.column(origin.position);
                        })
                        .toList());
    }

    private static List<Integer> mergeKeys(Invocation call, Table side, String own, Table x, Table y) {
        if (call.has(own) || call.has("by")) {
            return call.columnsOf(side, call.has(own) ? own : "by");
        }
        // Which rows were chosen decides whether a table kept its key, so a trial may be wrong about it.
        if (call.caller().isTrial() && (!x.key().isEmpty() || x.rows() > 0)) {
            throw new Undecided();
        }
        List<String> shared = x.key().stream().filter(y.key()::contains).toList();
        if (shared.isEmpty()) {
            shared = x.key().isEmpty()
                    ? x.names().stream().filter(name -> y.position(name) >= 0).toList()
                    : x.key();
        }
        return shared.stream().map(name -> Values.position(side, name)).toList();
    }

    private static List<String> mergedNames(Table keys, Table x, Table y, List<String> suffixes) {
        if (suffixes.size() != 2) {
            throw FurrowException.type("suffixes must be two texts");
        }
        List<String> names = new ArrayList<>(keys.names());
        x.names().forEach(name -> names.add(y.position(name) < 0 ? name : name + suffixes.get(0)));
        y.names()
                .forEach(name ->
                        names.add(x.position(name) < 0 && keys.position(name) < 0 ? name : name + suffixes.get(1)));
        return names;
    }
}
