package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Nesting;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.plan.Formula;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one query into formulas on its table's columns, or throws {@link Unbound}. */
final class FormulaBinder {
    private static final List<String> SYMBOLS = List.of(".N", ".I", ".GRP", ".NGRP", ".SD", ".BY");

    private final Evaluator evaluator;
    private final Builder builder;
    private final Scope scope;
    private final Table schema;
    private final ToIntFunction<String> columns;

    /** {@code columns} gives the position of a name in the schema, or -1. */
    FormulaBinder(Evaluator evaluator, Node query, Scope scope, Table schema, ToIntFunction<String> columns) {
        builder = evaluator.builder("", query.place());
        this.evaluator = evaluator;
        this.scope = scope;
        this.schema = schema;
        this.columns = columns;
    }

    /** A formula whose value for each row comes from that row alone. */
    Formula ofRows(Node node) {
        return single(bind(node, false));
    }

    /** A formula with one value for each group, in which columns stand only inside aggregates. */
    Formula ofGroups(Node node) {
        return single(bind(node, true));
    }

    Formula.Reference reference(int position, Node node) {
        return new Formula.Reference(position, schema.column(position).type(), node.place());
    }

    /** Whether an aggregate or {@code .N} stands in it, outside any other query. */
    boolean summarizes(Node node) {
        return switch (node) {
            case Node.Name name -> name.name().equals(".N");
            case Node.Call call ->
                (reachOf(call) == Reach.GROUP && isOnOwnColumns(call))
                        || call.arguments().stream()
                                .anyMatch(argument -> argument.value() != null && summarizes(argument.value()));
            default -> false;
        };
    }

    /** The value of a node that turns out to use no column. */
    Value fixed(Node node) {
        Unbound.unless(isHarmless(node, scope));
        Value value = evaluator.evaluate(node, withoutColumns());
        // Types are found by another planner, which could not run an aggregate that waits in this one.
        return value instanceof Vector vector
                ? new Vector(evaluator.planner().resolve(vector.expression()), vector.groups(), vector.names())
                : value;
    }

    /** The scope of the query, in which to touch one of its columns or symbols is to give up. */
    Scope withoutColumns() {
        Frame guard = new Frame(scope, builder, Groups.single(schema.rows()), List.of(), name -> {
            Unbound.unless(columns.applyAsInt(name) < 0);
            return null;
        });
        SYMBOLS.forEach(symbol -> guard.define(symbol, () -> {
            throw new Unbound();
        }));
        return guard;
    }

    /** Whether a name stands for the built-in of that name when it is called. */
    static boolean isBuiltin(String function, Scope scope) {
        return !(scope.findVariable(function) instanceof Value.Callable);
    }

    /** Whether it would do no harm to evaluate it again, as the interpreter does if binding fails later. */
    static boolean isHarmless(Node node, Scope scope) {
        return node instanceof Node.Literal || (node.assigned().isEmpty() && hasNoEffect(node, scope, new HashSet<>()));
    }

    /** A function that calls itself does harm too: each level would double the work of those below it. */
    private static boolean hasNoEffect(Node node, Scope scope, Set<String> callers) {
        for (String name : node.names(true)) {
            Builtin function = Registry.function(name);
            if (name.equals(":=")
                    || name.equals("let")
                    || name.equals("do.call")
                    || (function != null && function.hasEffect())) {
                return false;
            }
            if (scope.findVariable(name) instanceof Closure closure) {
                if (!callers.add(name) || !hasNoEffect(closure.definition(), scope, callers)) {
                    return false;
                }
                callers.remove(name);
            }
        }
        return true;
    }

    private Formula bind(Node node, boolean summary) {
        if (node instanceof Node.Name name && name.name().equals(".N") && summary) {
            return new Formula.Count(node.place());
        }
        if (node instanceof Node.Name name && !SYMBOLS.contains(name.name()) && columns.applyAsInt(name.name()) >= 0) {
            Unbound.unless(!summary);
            return reference(columns.applyAsInt(name.name()), node);
        }
        Nesting.Path field = node instanceof Node.Name name ? fieldNamed(name.name()) : null;
        if (field != null) {
            Unbound.unless(!summary);
            return evaluator
                    .composer(scope)
                    .field(reference(columns.applyAsInt(field.column()), node), field.keys(), node.place());
        }
        Node inner = node.operandOf("(");
        if (inner != null) {
            return bind(inner, summary);
        }
        if (node instanceof Node.Call call && reachOf(call) != Reach.TABLE && isOnOwnColumns(call)) {
            return call(call, summary);
        }
        if (fixed(node) instanceof Vector value && value.groups().count() == 1) {
            return new Formula.Fixed(value, node.place());
        }
        throw new Unbound();
    }

    /** In {@code max(other[, px])} the name belongs to another table, even if this one has it too. */
    boolean isOnOwnColumns(Node node) {
        return switch (node) {
            case Node.Name name ->
                name.name().equals(".N") || columns.applyAsInt(name.name()) >= 0 || fieldNamed(name.name()) != null;
            case Node.Call call ->
                !call.calls("[[")
                        && call.arguments().stream()
                                .anyMatch(argument -> argument.value() != null && isOnOwnColumns(argument.value()));
            default -> false;
        };
    }

    private Nesting.@Nullable Path fieldNamed(String name) {
        return Frame.mayBeField(name, scope)
                ? Nesting.Path.in(
                        name,
                        own -> columns.applyAsInt(own) < 0
                                ? null
                                : schema.column(columns.applyAsInt(own)).type())
                : null;
    }

    private Reach reachOf(Node.Call call) {
        Builtin function = Registry.function(call.function());
        return function != null && isBuiltin(call.function(), scope) ? function.reach() : Reach.TABLE;
    }

    private Formula call(Node.Call call, boolean summary) {
        Builtin function = requireNonNull(Registry.function(call.function()));
        boolean aggregate = function.reach() == Reach.GROUP;
        Unbound.unless(summary || !aggregate);
        List<String> names = new ArrayList<>();
        List<Formula> arguments = new ArrayList<>();
        for (Node.Argument argument : call.arguments()) {
            Unbound.unless(argument.value() != null);
            Formula formula = bind(requireNonNull(argument.value()), summary && !aggregate);
            boolean isSet = function.reach() == Reach.LOOKUP && arguments.size() == 1;
            Unbound.unless(!isSet
                    || (formula instanceof Formula.Fixed && argument.name().isEmpty()));
            names.add(argument.name());
            arguments.add(isSet ? formula : single(formula));
        }
        Unbound.unless(!arguments.stream().allMatch(Formula.Fixed.class::isInstance));
        DataType type = evaluator.composer(scope).typeOf(function, names, arguments, call.place());
        Unbound.unless(type != null);
        return new Formula.Call(function, names, arguments, requireNonNull(type), call.place());
    }

    /** Several fixed values would line up with the rows by position, which a rule could shift. */
    private static Formula single(Formula formula) {
        Unbound.unless(
                !(formula instanceof Formula.Fixed fixed) || fixed.value().isScalar());
        return formula;
    }
}
