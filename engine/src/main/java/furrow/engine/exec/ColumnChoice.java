package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Builtin;
import furrow.engine.function.Casts;
import furrow.engine.function.Nesting;
import furrow.engine.function.Patterns;
import furrow.engine.function.Registry;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways of choosing columns: names, numbers, ranges, patterns, type tests, and all but those. */
final class ColumnChoice {
    private ColumnChoice() {}

    /** Whether a {@code j} chooses columns rather than computes, as it does when it names none of them bare. */
    static boolean isSelection(Node j, Table table) {
        Node inner = j.operandOf("!", "-", "(");
        if (inner != null) {
            return isSelection(inner, table);
        }
        if (j instanceof Node.Literal literal) {
            return literal.token().kind() != Token.Kind.CONSTANT;
        }
        if (j.calls(":")) {
            return isRange(j, table)
                    || (!j.names(true).contains("get")
                            && j.names(false).stream()
                                    .noneMatch(name ->
                                            Nesting.isIn(name, table) || name.matches("\\.(N|I|N?GRP|BY)|[ix]\\..+")));
        }
        boolean onlyOutsiders = j.names(false).stream().allMatch(name -> name.startsWith(".."));
        return onlyOutsiders && (j instanceof Node.Name || j.calls("c", "paste", "paste0"));
    }

    /** Whether this is {@code first:last}, between two columns. */
    static boolean isRange(Node node, Table table) {
        return node instanceof Node.Call call
                && call.calls(":")
                && call.arguments().size() == 2
                && call.arguments().stream()
                        .allMatch(end -> end.value() instanceof Node.Name || end.value() instanceof Node.Literal)
                && call.names(false).stream().anyMatch(name -> table.position(name) >= 0)
                && !call.names(false).contains(".N");
    }

    /** What is left out, if this chooses all columns but some; else null. */
    static @Nullable Node excluded(Node node) {
        Node inner = node.operandOf("(");
        return inner != null ? excluded(inner) : node.operandOf("!", "-");
    }

    static List<Integer> of(Evaluator evaluator, Node node, Table table, Scope scope) {
        return of(evaluator, node, table, scope, false);
    }

    /** The columns of {@code .SD}. Those that the keys are made from are left out, unless {@code .SDcols} lists them. */
    static List<Integer> ofSubset(
            Evaluator evaluator, @Nullable Node written, Table table, Set<String> inKeys, Scope scope) {
        List<Integer> wanted = written == null ? table.otherPositions(List.of()) : of(evaluator, written, table, scope);
        Node excluded = written == null ? null : excluded(written);
        boolean listed = written != null && (excluded == null || isFunction(excluded, scope));
        return wanted.stream()
                .filter(position -> listed || !inKeys.contains(table.names().get(position)))
                .toList();
    }

    /** Whether a choice of columns goes by their names, numbers or types, and not by a test of their values. */
    static boolean isBlind(@Nullable Node choice, Scope scope) {
        if (choice instanceof Node.Name name) {
            Builtin test = scope.find(name.name()) == null ? Registry.function(name.name()) : null;
            return test != null ? test.nature() == Builtin.Nature.SCHEMA : !isFunction(name, scope);
        }
        return choice instanceof Node.Call call
                ? !call.calls("[[", "get")
                        && FormulaBinder.isBuiltin(call.function(), scope)
                        && FormulaBinder.isHarmless(call, scope)
                        && call.arguments().stream().allMatch(argument -> isBlind(argument.value(), scope))
                : choice == null || choice instanceof Node.Literal;
    }

    private static boolean isFunction(Node node, Scope scope) {
        if (!(node instanceof Node.Name name)) {
            return node instanceof Node.Lambda;
        }
        Value own = scope.find(name.name());
        return own == null ? Registry.function(name.name()) != null : own instanceof Value.Callable;
    }

    /** A name that several columns have chooses the first of them, but leaves out all. */
    private static List<Integer> of(Evaluator evaluator, Node node, Table table, Scope scope, boolean leftOut) {
        Builder builder = evaluator.builder("", node.place());
        Node operand = node.operandOf("!", "-", "(");
        if (operand != null) {
            List<Integer> inner = of(evaluator, operand, table, scope, leftOut || !node.calls("("));
            return node.calls("(") ? inner : table.otherPositions(inner);
        }
        if (node instanceof Node.Call range && isRange(range, table)) {
            int first = end(evaluator, range.operand(0), table, scope);
            int last = end(evaluator, range.operand(1), table, scope);
            return IntStream.rangeClosed(0, Math.abs(last - first))
                    .mapToObj(k -> first <= last ? first + k : first - k)
                    .toList();
        }
        try {
            // A frame without columns, so that `..name` is understood.
            Scope outside = new Frame(scope, builder, Groups.single(0), List.of(), _ -> null);
            if (node instanceof Node.Call patterns && patterns.calls("patterns")) {
                return Patterns.columns(builder, new CallSite(evaluator, outside), table, patterns);
            }
            Value which = evaluator.evaluateKnown(node, outside);
            if (which instanceof Value.Callable test) {
                return table.otherPositions(List.of()).stream()
                        .filter(position -> passes(evaluator, test, table.column(position), node, scope))
                        .toList();
            }
            if (which == Value.Nothing.NULL) {
                return List.of();
            }
            Vector chosen = Values.vector("choosing columns", which);
            List<Integer> positions = positions(builder, table, chosen);
            if (!leftOut || !chosen.type().isText()) {
                return positions;
            }
            Set<Integer> firsts = Set.copyOf(positions);
            return table.otherPositions(List.of()).stream()
                    .filter(position ->
                            firsts.contains(table.position(table.names().get(position))))
                    .toList();
        } catch (FurrowException e) {
            throw QueryException.at(node.place(), e);
        }
    }

    static List<Integer> positions(Builder builder, Table table, Vector which) {
        if (which.type().isText()
                || (which.type().isNumber()
                        && Columns.bounds(builder.job(), builder.column(Casts.wholeNumber(builder, which)))
                                        .min()
                                > 0)) {
            return Values.positions(builder, table, which);
        }
        Column numbers = RelabelledColumn.plus(
                Subset.of(builder, Groups.single(table.width()), which, false).rowNumbers(), 1);
        return Values.positions(builder, table, Vector.of(numbers));
    }

    private static int end(Evaluator evaluator, Node end, Table table, Scope scope) {
        if (end instanceof Node.Name name && table.position(name.name()) >= 0) {
            return table.position(name.name());
        }
        List<Integer> positions = of(evaluator, end, table, scope);
        if (positions.size() != 1) {
            throw new QueryException(
                    FurrowException.Category.TYPE, "a range of columns ends at one column", end.place());
        }
        return positions.getFirst();
    }

    private static boolean passes(Evaluator evaluator, Value test, Column column, Node node, Scope scope) {
        Value answer = evaluator
                .calls()
                .apply(
                        test,
                        List.of(Argument.of(Vector.of(column, Groups.single(column.rows())))),
                        node.place(),
                        scope);
        evaluator.requireKnown(answer);
        if (!(answer instanceof Vector flag && flag.isScalar() && flag.type().equals(DataType.LOGICAL))) {
            throw FurrowException.type("a function that chooses columns must give one TRUE or FALSE for each");
        }
        Constant constant = evaluator.builder("", node.place()).scalar(flag);
        return !constant.missing() && constant.bits() != 0;
    }
}
