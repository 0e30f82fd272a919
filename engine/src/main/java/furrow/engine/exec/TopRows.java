package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.group.Leaders;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Constant;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites {@code DT[order(x), head(y, n), by = g]} and its like, whose {@code j} looks only at the first few rows of
 * each group: rows that cannot be among those are dropped before sorting. So they are for
 * {@code head(DT[order(x)], n)} and {@code DT[order(x)][1:n]}.
 */
final class TopRows {
    static final int UNLIMITED = Integer.MAX_VALUE;

    static final int HEAD_ROWS = 6;

    private TopRows() {}

    /** How many leading rows of its target a call of {@code head} or an index can see. */
    static int rowsUsedOfTarget(Node outer, Scope scope) {
        if (isRedefined(scope)) {
            return UNLIMITED;
        }
        return switch (outer) {
            case Node.Index index
            when !index.arguments().isEmpty()
                    && index.arguments().getFirst().name().isEmpty()
                    && index.arguments().size() == 1 ->
                lastRow(index.arguments().getFirst().value());
            case Node.Call call
            when call.calls("head")
                    && !call.arguments().isEmpty()
                    && call.arguments().getFirst().name().isEmpty() ->
                call.arguments().size() == 1
                        ? HEAD_ROWS
                        : call.arguments().size() == 2
                                ? number(call.arguments().getLast().value())
                                : UNLIMITED;
            default -> UNLIMITED;
        };
    }

    private static boolean isRedefined(Scope scope) {
        return Stream.of("order", "head", "first", ".", "list", "-", ":")
                .anyMatch(name -> scope.findVariable(name) instanceof Value.Callable);
    }

    /**
     * The rows that the query needs, or the whole table if the rule does not apply.
     *
     * @param wanted how many leading rows of the result are looked at
     */
    static Table narrow(Evaluator evaluator, Clauses clauses, Table table, Scope scope, int wanted) {
        Node j = clauses.get("j");
        Node by = clauses.grouping();
        if (!(clauses.get("i") instanceof Node.Call order && order.calls("order"))
                || clauses.get("which") != null
                || clauses.get("with") != null
                || isRedefined(scope)) {
            return table;
        }
        // Keys must be bare columns: a formula might depend on the rows that are dropped.
        List<Node> sortKeys = order.arguments().stream()
                .map(argument ->
                        argument.name().isEmpty() && argument.value() != null ? unsigned(argument.value()) : order)
                .toList();
        List<Node> groupKeys = by == null ? List.of() : parts(by);
        boolean onlyColumns = j == null || parts(j).stream().allMatch(part -> position(part, table) >= 0);
        int count = j == null || onlyColumns
                ? (by == null ? wanted : UNLIMITED)
                : parts(j).stream()
                        .mapToInt(part -> rowsUsed(part, table))
                        .max()
                        .orElse(UNLIMITED);
        boolean plain = Stream.concat(sortKeys.stream(), groupKeys.stream()).allMatch(key -> position(key, table) >= 0);
        if (!plain
                || sortKeys.isEmpty()
                || count > (groupKeys.isEmpty() ? table.rows() / 8 : Leaders.MOST)
                || table.rows() <= evaluator.job().tuning().morselRows()) {
            return table;
        }
        Job job = evaluator.job();
        try (Job.Step step = job.step("keep the leading rows")) {
            List<Column> keys = groupKeys.stream()
                    .map(key -> table.column(position(key, table)))
                    .toList();
            SortKey first = new SortKey(
                    table.column(position(sortKeys.getFirst(), table)),
                    order.operand(0).calls("-"),
                    true);
            Column rows = keys.isEmpty()
                    ? leading(evaluator, first, count, order.place(), scope)
                    : leadingInGroups(job, keys, first, count);
            Table kept = rows == null ? table : Tables.select(job, table, rows);
            step.rows(table.rows(), kept.rows());
            return kept;
        }
    }

    private static @Nullable Column leadingInGroups(Job job, List<Column> keys, SortKey key, int count) {
        Groups groups = Grouping.of(job, keys);
        return groups.count() * count <= groups.rows() / 4 ? Leaders.candidates(job, groups, key, count) : null;
    }

    /** Filters by the tightest limit that lets enough rows pass. Null in the rare case that none does. */
    private static @Nullable Column leading(Evaluator evaluator, SortKey key, int count, Place place, Scope scope) {
        Builder builder = evaluator.builder("", place);
        for (Constant limit : Cutoffs.of(evaluator.job(), key, count)) {
            Vector test = (Vector) evaluator
                    .calls()
                    .builtin(key.descending() ? ">=" : "<=", place, scope, Vector.of(key.column()), Vector.of(limit));
            Column rows = RowSet.where(evaluator.job(), builder.lazy(test));
            if (rows.rows() >= count) {
                return rows;
            }
        }
        return null;
    }

    static List<Node> parts(Node node) {
        return node instanceof Node.Call list && list.calls(".", "list")
                ? list.arguments().stream()
                        .map(argument -> Objects.requireNonNullElse(argument.value(), node))
                        .toList()
                : List.of(node);
    }

    private static Node unsigned(Node key) {
        return Objects.requireNonNullElse(key.operandOf("-"), key);
    }

    private static int position(@Nullable Node node, Table table) {
        return node instanceof Node.Name name ? table.position(name.name()) : -1;
    }

    /** How many rows of each group a part of j can see. */
    private static int rowsUsed(Node part, Table table) {
        if (part instanceof Node.Index index && index.arguments().size() == 1 && isData(index.target(), table)) {
            return lastRow(index.arguments().getFirst().value());
        }
        if (!(part instanceof Node.Call call)
                || call.arguments().isEmpty()
                || !isData(call.arguments().getFirst().value(), table)) {
            return UNLIMITED;
        }
        if (call.calls("head") && call.arguments().size() == 2) {
            return number(call.arguments().getLast().value());
        }
        return call.calls("first") ? 1 : UNLIMITED;
    }

    private static int lastRow(@Nullable Node rows) {
        return rows instanceof Node.Call range
                        && range.calls(":")
                        && range.arguments().size() == 2
                        && number(range.arguments().getFirst().value()) == 1
                ? number(range.arguments().getLast().value())
                : number(rows);
    }

    private static boolean isData(@Nullable Node node, Table table) {
        return position(node, table) >= 0
                || (node instanceof Node.Name name && name.name().equals(".SD"));
    }

    private static int number(@Nullable Node node) {
        String text = node instanceof Node.Literal literal ? literal.place().text() : "";
        return text.matches("[1-9]\\d{0,7}L?") ? Integer.parseInt(text.replace("L", "")) : UNLIMITED;
    }
}
