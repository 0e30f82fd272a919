package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.group.Leaders;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Value;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites {@code DT[order(x), head(y, n), by = g]} and its like, whose {@code j} looks only at the first few rows of
 * each group: rows that cannot be among those are dropped before sorting.
 */
final class TopRows {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private TopRows() {}

    /** The rows that the query needs, or the whole table if the rule does not apply. */
    static Table narrow(Evaluator evaluator, Clauses clauses, Table table, Scope scope) {
        Node j = clauses.get("j");
        Node by = clauses.grouping();
        if (!(clauses.get("i") instanceof Node.Call order && order.calls("order"))
                || j == null
                || clauses.get("which") != null
                || Stream.of("order", "head", "first", ".", "list", "-", ":")
                        .anyMatch(name -> scope.findVariable(name) instanceof Value.Callable)) {
            return table;
        }
        // Keys must be bare columns: a formula might depend on the rows that are dropped.
        List<Node> sortKeys = order.arguments().stream()
                .map(argument ->
                        argument.name().isEmpty() && argument.value() != null ? unsigned(argument.value()) : order)
                .toList();
        List<Node> groupKeys = by == null ? List.of() : parts(by);
        int count =
                parts(j).stream().mapToInt(part -> rowsUsed(part, table)).max().orElse(UNLIMITED);
        boolean plain = Stream.concat(sortKeys.stream(), groupKeys.stream()).allMatch(key -> position(key, table) >= 0);
        if (!plain
                || sortKeys.isEmpty()
                || count > Leaders.MOST
                || table.rows() <= evaluator.job().tuning().morselRows()) {
            return table;
        }
        Job job = evaluator.job();
        try (Job.Step step = job.step("keep the leading rows")) {
            List<Column> keys = groupKeys.stream()
                    .map(key -> table.column(position(key, table)))
                    .toList();
            Groups groups = keys.isEmpty() ? Groups.single(table.rows()) : Grouping.of(job, keys);
            SortKey first = new SortKey(
                    table.column(position(sortKeys.getFirst(), table)),
                    order.operand(0).calls("-"),
                    true);
            boolean pays = groups.count() * count <= table.rows() / 4;
            Table kept = pays ? Tables.select(job, table, Leaders.candidates(job, groups, first, count)) : table;
            step.rows(table.rows(), kept.rows());
            return kept;
        }
    }

    private static List<Node> parts(Node node) {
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
            Node rows = index.arguments().getFirst().value();
            return rows instanceof Node.Call range
                            && range.calls(":")
                            && range.arguments().size() == 2
                            && number(range.arguments().getFirst().value()) == 1
                    ? number(range.arguments().getLast().value())
                    : number(rows);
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

    private static boolean isData(@Nullable Node node, Table table) {
        return position(node, table) >= 0
                || (node instanceof Node.Name name && name.name().equals(".SD"));
    }

    private static int number(@Nullable Node node) {
        String text = node instanceof Node.Literal literal ? literal.place().text() : "";
        return text.matches("[1-9]\\d?L?") ? Integer.parseInt(text.replace("L", "")) : UNLIMITED;
    }
}
