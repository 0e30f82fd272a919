package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.pushdown.Surroundings;
import furrow.engine.syntax.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells from how a part of a query is written what its value depends on. In doubt it says that it depends on more. */
record RowWise(Evaluator evaluator, Scope scope, Predicate<String> isColumn, Builder builder) implements Surroundings {
    private static final Set<String> TOPICS = Set.of("Operators", "Values", "Text", "Time");

    /** The functions of those topics that look at other rows. */
    private static final Set<String> EXCEPTIONS = Set.of(
            "colSums", "replace", "toString", "grep", "tstrsplit", "businessDays", "match", "as.decimal", "format");

    private static final Set<String> LOOKUPS = Set.of("%in%", "%chin%", "%notin%", "%between%");

    /** The parts of a condition that must all hold. */
    static List<Node> conjuncts(Node condition) {
        return condition instanceof Node.Call call
                        && (call.calls("&") || call.operandOf("(") != null)
                        && call.arguments().stream().allMatch(argument -> argument.value() != null)
                ? call.arguments().stream()
                        .flatMap(argument -> conjuncts(requireNonNull(argument.value())).stream())
                        .toList()
                : List.of(condition);
    }

    /** Whether a query gives the same on a table that lacks some rows which its {@code i} drops anyway. */
    boolean canDropRowsFirst(Clauses clauses, Node.Index query) {
        Node i = clauses.get("i");
        return i != null
                && !clauses.isUpdate()
                && clauses.get("which") == null
                && clauses.get("on") == null
                && !query.names(false).contains(".I")
                && isBuiltin("&")
                && holdsOf(i);
    }

    /** Whether each row's value comes from that row alone. */
    boolean holdsOf(Node node) {
        if (isFixed(node)) {
            return isSameForEachRow(node);
        }
        if (node instanceof Node.Name name && isColumn.test(name.name())) {
            return true;
        }
        if (!(node instanceof Node.Call call) || !isBuiltin(call.function())) {
            return false;
        }
        Builtin function = Registry.function(call.function());
        List<Node.Argument> arguments = call.arguments();
        if (LOOKUPS.contains(call.function())) {
            return arguments.size() == 2
                    && arguments.stream()
                            .allMatch(argument ->
                                    argument.value() != null && argument.name().isEmpty())
                    && holdsOf(call.operand(0))
                    && isFixed(call.operand(1));
        }
        return (call.calls("(")
                        || (function != null
                                && TOPICS.contains(function.topic())
                                && !EXCEPTIONS.contains(function.name())))
                && arguments.stream()
                        .allMatch(argument -> argument.value() != null
                                && !argument.name().equals("collapse")
                                && holdsOf(argument.value()));
    }

    /** Several fixed values line up with the rows by position, which dropping rows would shift. */
    private boolean isSameForEachRow(Node fixed) {
        try {
            Vector value = constant(fixed);
            return value == null || value.rows() == 1;
        } catch (FurrowException e) {
            // If the mistake is real, the query meets it again.
            builder.job().monitor().checkCancelled();
            return false;
        }
    }

    @Override
    public @Nullable Vector constant(Node node) {
        return isFixed(node)
                        && evaluator.evaluate(node, new Frame(scope, builder, Groups.single(0), List.of(), _ -> null))
                                instanceof Vector value
                        && value.groups().count() == 1
                ? value
                : null;
    }

    @Override
    public boolean isBuiltin(String function) {
        return !(scope.findVariable(function) instanceof Value.Callable);
    }

    /** Whether it uses no column, and gives the same each time. */
    private boolean isFixed(Node node) {
        return node.assigned().isEmpty()
                && node.names(false).stream().noneMatch(name -> isColumn.test(name) || name.matches("\\.[A-Z]+"))
                && isRepeatable(node, new HashSet<>());
    }

    private boolean isRepeatable(Node node, Set<String> seen) {
        for (String name : node.names(true)) {
            Builtin function = Registry.function(name);
            if (seen.add(name)
                    && (name.equals(":=")
                            || name.equals("get")
                            || name.equals("mget")
                            || (function != null
                                    && (function.nature() == Builtin.Nature.RANDOM
                                            || function.nature() == Builtin.Nature.EFFECT))
                            || (scope.findVariable(name) instanceof Closure closure
                                    && !isRepeatable(closure.definition(), seen)))) {
                return false;
            }
        }
        return true;
    }
}
