package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Casts;
import furrow.engine.function.Choices;
import furrow.engine.function.Lists;
import furrow.engine.function.Undecided;
import furrow.engine.function.Values;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Conditions and loops. */
final class Flow {
    private Flow() {}

    /** Carries {@code break}, {@code next} or {@code return} out to whatever it leaves. */
    static final class Exit extends RuntimeException {
        private static final long serialVersionUID = 1;

        final transient Place place;
        private final boolean leavesLoop;
        private final transient @Nullable Value value;

        /** Only a return has a value. */
        Exit(Place place, boolean leavesLoop, @Nullable Value value) {
            super(null, null, false, false);
            this.place = place;
            this.leavesLoop = leavesLoop;
            this.value = value;
        }

        Value returned() {
            if (value == null) {
                throw new QueryException(FurrowException.Category.SYNTAX, "break and next belong in a loop", place);
            }
            return value;
        }
    }

    static Value choose(Evaluator evaluator, Node.If choice, Scope scope) {
        Builder builder = evaluator.builder("", choice.place());
        Vector test = single(builder, evaluator.evaluateKnown(choice.condition(), scope), "fifelse(test, yes, no)");
        if (!test.isScalar()) {
            return chooseByGroup(evaluator, choice, test, scope);
        }
        Constant answer = builder.scalar(test);
        if (answer.missing()) {
            throw new QueryException(
                    FurrowException.Category.VALUE,
                    "this is missing, so neither TRUE nor FALSE. Use isTRUE().",
                    choice.condition().place());
        }
        Node branch = answer.bits() != 0 ? choice.then() : choice.otherwise();
        return branch == null ? Value.Nothing.NULL : evaluator.evaluateDeferring(branch, scope);
    }

    static Value shortCircuit(Evaluator evaluator, Node.Call call, Scope scope) {
        Builder builder = evaluator.builder("", call.place());
        if (call.arguments().size() != 2 || call.arguments().stream().anyMatch(argument -> argument.value() == null)) {
            throw FurrowException.type(call.function() + " stands between two conditions");
        }
        String symbol = call.function().substring(1);
        Value left = evaluator.evaluateKnown(call.operand(0), scope);
        Vector test = single(builder, left, symbol);
        Constant answer = test.isScalar() ? builder.scalar(test) : null;
        if (answer != null && !answer.missing() && (answer.bits() != 0) == symbol.equals("|")) {
            return evaluator.classify(test, true);
        }
        Value right = evaluator.evaluate(call.operand(1), scope);
        // Where the left differs between groups, it may spare some of them a right side that has no value.
        return evaluator
                .calls()
                .builtin(symbol, call.place(), scope, left, answer == null ? right : single(builder, right, symbol));
    }

    static Value loop(Evaluator evaluator, Node.For loop, Scope scope) {
        Value values = evaluator.evaluate(loop.values(), scope);
        if (values instanceof Vector vector && !evaluator.isKnown(values)) {
            turn(evaluator, loop, Trial.unknown(vector.type(), 1), scope);
            throw new Undecided();
        }
        Builder builder = evaluator.builder("for", loop.place());
        Column column = values instanceof Vector vector && vector.groups().count() == 1 ? builder.column(vector) : null;
        List<Value> items = column == null ? Lists.elements(builder, values) : List.of();
        AtomicBoolean going = new AtomicBoolean(true);
        for (long index = 0; going.get() && index < (column == null ? items.size() : column.rows()); index++) {
            Value item = column == null
                    ? items.get((int) index)
                    : evaluator.classify(Vector.of(Constant.at(column, index)), true);
            Runnable turn = () -> going.set(turn(evaluator, loop, item, scope));
            // Local variables hold no lease, so only a loop among the session's variables can free as it goes.
            if (scope instanceof Globals) {
                evaluator.isolated(turn);
            } else {
                turn.run();
            }
        }
        return Value.Nothing.NULL;
    }

    /** Returns whether the loop goes on. */
    private static boolean turn(Evaluator evaluator, Node.For loop, Value item, Scope scope) {
        try {
            evaluator.assign(loop.variable(), item, scope);
            evaluator.evaluateDeferring(loop.body(), scope);
            return true;
        } catch (Exit exit) {
            if (exit.value != null) {
                throw exit;
            }
            return !exit.leavesLoop;
        }
    }

    private static Vector single(Builder builder, Value value, String forRows) {
        Vector test = Alignment.oneEachIfSo(builder, Casts.logical(builder, Values.vector("a condition", value)));
        if (!test.groups().isOneRowEach()) {
            throw FurrowException.value(String.format(
                    Locale.ROOT,
                    "one TRUE or FALSE is needed here, not %,d. To decide row by row, write %s.",
                    test.rows(),
                    forRows));
        }
        return test;
    }

    /** Both branches are evaluated for all groups, and each group keeps the values of its own. */
    private static Value chooseByGroup(Evaluator evaluator, Node.If choice, Vector test, Scope scope) {
        Locals ifSo = new Locals(scope);
        Locals ifNot = new Locals(scope);
        Value yes = branch(evaluator, choice.then(), ifSo);
        Value no = choice.otherwise() == null ? Value.Nothing.NULL : branch(evaluator, choice.otherwise(), ifNot);
        Set<String> assigned = new LinkedHashSet<>(ifSo.values().keySet());
        assigned.addAll(ifNot.values().keySet());
        for (String name : assigned) {
            Value first = ifSo.find(name);
            Value second = ifNot.find(name);
            if (first != null && second != null) {
                scope.assign(name, either(evaluator, choice, test, first, second));
            }
        }
        return either(evaluator, choice, test, yes, no);
    }

    private static Value either(Evaluator evaluator, Node.If choice, Vector test, Value yes, Value no) {
        Builder builder = evaluator.builder("", choice.place());
        Scope scope = evaluator.globals();
        if (yes instanceof Vector x
                && no instanceof Vector y
                && x.groups().isOneRowEach()
                && y.groups().isOneRowEach()) {
            return Choices.choose(builder, test, x, y);
        }
        Value.Items first = keep(builder, yes, test);
        Value.Items second = keep(builder, no, (Vector) evaluator.calls().builtin("!", choice.place(), scope, test));
        if (first.values().isEmpty() || second.values().isEmpty()) {
            first = first.values().isEmpty() ? second : first;
        } else if (first.values().size() == second.values().size()) {
            Iterator<Value> others = second.values().iterator();
            first = new Value.Items(
                    first.names(),
                    first.values().stream()
                            .map(item -> evaluator.calls().builtin("c", choice.place(), scope, item, others.next()))
                            .toList(),
                    true);
        } else {
            throw FurrowException.type("both branches must give the same number of columns");
        }
        return yes instanceof Vector || no instanceof Vector ? first.values().getFirst() : first;
    }

    private static Value branch(Evaluator evaluator, Node branch, Scope scope) {
        try {
            return evaluator.evaluate(branch, scope);
        } catch (Exit exit) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    "when the condition differs between groups, write if (test) a else b, without leaving early",
                    exit.place);
        }
    }

    /** The values of the groups that pass a test, and none for the others. */
    static Value.Items keep(Builder builder, Value value, Vector test) {
        Value.Items items = Values.items(value);
        if (items.values().isEmpty()) {
            return items;
        }
        List<Vector> columns = Alignment.align(
                builder,
                Values.vectors(items).stream()
                        .map(item -> Subset.forEachGroup(builder, item, test.rows()))
                        .toList(),
                true);
        Subset kept = Subset.of(builder, columns.getFirst().groups(), test, false);
        return (Value.Items) Values.subset(builder, new Value.Items(items.names(), List.copyOf(columns), true), kept);
    }
}
