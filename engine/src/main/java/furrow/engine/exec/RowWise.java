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
    /** The functions that are known to make each row's value of that row's arguments. No other lets a row be dropped. */
    private static final Set<String> BY_ROW = Set.of("""
            ( + - * / ^ %/% %% == != < <= > >= & | ! xor between
            abs sign sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh atan2
            floor ceiling trunc round signif fifelse ifelse fcase fcoalesce pmin pmax
            is.na is.nan is.finite is.infinite as.numeric as.double as.integer as.character as.logical
            paste paste0 nchar nzchar substr substring toupper tolower trimws startsWith endsWith sprintf
            %like% %ilike% %flike% like grepl sub gsub
            year quarter month mday wday yday isoweek hour minute second weekdays months lowerBin upperBin difftime
            as.IDate as.Date as.ITime as.POSIXct convertDateTime isBusinessDay""".split("\\s"));

    private static final Set<String> LOOKUPS = Set.of("%in%", "%chin%", "%notin%");

    /** These reach columns and functions that the query does not name, or change a table. */
    private static final Set<String> INDIRECT = Set.of(":=", "let", "get", "mget", "do.call");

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
                && choosesColumnsBlindly(clauses.get(".SDcols"))
                && holdsOf(i);
    }

    /** A function in {@code .SDcols} sees all rows, also those that {@code i} drops. */
    private boolean choosesColumnsBlindly(@Nullable Node choice) {
        if (choice instanceof Node.Call call) {
            return call.arguments().stream().allMatch(argument -> choosesColumnsBlindly(argument.value()))
                    && isBuiltin(call.function());
        }
        if (choice instanceof Node.Name name) {
            return isBuiltin(name.name())
                    && (Registry.function(name.name()) == null
                            || name.name().matches("is\\.(numeric|integer|double|character|logical)")
                            || scope.findVariable(name.name()) != null);
        }
        return choice == null || choice instanceof Node.Literal;
    }

    /** Whether each row's value comes from that row alone. */
    boolean holdsOf(Node node) {
        if (isFixed(node)) {
            return hasValues(node, 1);
        }
        if (node instanceof Node.Name name && isColumn.test(name.name())) {
            return true;
        }
        if (!(node instanceof Node.Call call)
                || !isBuiltin(call.function())
                || call.arguments().stream().anyMatch(argument -> argument.value() == null)) {
            return false;
        }
        List<Node.Argument> arguments = call.arguments();
        boolean unnamed =
                arguments.stream().allMatch(argument -> argument.name().isEmpty());
        if (LOOKUPS.contains(call.function()) || call.calls("%between%")) {
            return arguments.size() == 2
                    && unnamed
                    && holdsOf(call.operand(0))
                    && (call.calls("%between%") ? isRange(call.operand(1)) : isFixed(call.operand(1)));
        }
        // With a single test, ifelse takes the first row's value for all.
        boolean firstOnly = call.calls("ifelse")
                && arguments.stream()
                        .filter(argument -> !Set.of("yes", "no").contains(argument.name()))
                        .limit(unnamed ? 1 : arguments.size())
                        .anyMatch(argument -> isFixed(requireNonNull(argument.value())));
        return BY_ROW.contains(call.function())
                && !firstOnly
                && arguments.stream()
                        .allMatch(argument ->
                                !argument.name().equals("collapse") && holdsOf(requireNonNull(argument.value())));
    }

    private boolean isRange(Node ends) {
        if (ends instanceof Node.Call list && list.calls("list", ".") && isBuiltin(list.function())) {
            return list.arguments().stream().allMatch(end -> end.value() != null && holdsOf(end.value()));
        }
        return isFixed(ends) && hasValues(ends, 2);
    }

    /** Several fixed values line up with the rows by position, which dropping rows would shift. */
    private boolean hasValues(Node fixed, int count) {
        try {
            Vector value = constant(fixed);
            return value != null && value.rows() == count;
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
                    && (INDIRECT.contains(name)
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
