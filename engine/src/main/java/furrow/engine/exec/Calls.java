package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.function.Invocation;
import furrow.engine.function.Matching;
import furrow.engine.function.Registry;
import furrow.engine.function.Undecided;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls built-ins and users' functions. Equal calls of a pure built-in give the same vector, computed once. */
final class Calls {
    private static final int DEEPEST_RECURSION = 200;
    private static final int MOST_REMEMBERED = 10_000;

    /** The effects that stay inside the session. Any other, also a future one, is left out of a read-only run. */
    private static final Set<String> INNER_EFFECTS = Set.of("set.seed", "stopifnot");

    /** To call one of these is to ask for all rows, however many. */
    private static final Set<String> FETCHING_ALL = Set.of("copy", "fwrite", "replacePartition");

    private final Evaluator evaluator;
    private final Map<Signature, Value> remembered = new HashMap<>();
    private int recursion;

    private record Signature(Builtin function, List<String> names, List<Value> values) {}

    Calls(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    void forget() {
        remembered.clear();
    }

    Value evaluate(Node.Call call, Scope scope) {
        return switch (call.function()) {
            case "(" -> evaluator.evaluateDeferring(only(call), scope);
            case "&&", "||" -> Flow.shortCircuit(evaluator, call, scope);
            case "[[" -> Indexing.element(evaluator, call, scope);
            case "return" ->
                throw new Flow.Exit(
                        call.place(),
                        false,
                        call.arguments().isEmpty() ? Value.Nothing.NULL : evaluator.evaluate(only(call), scope));
            case ":=", "let" -> throw FurrowException.type(":= belongs in j, after a comma: DT[, column := value]");
            case "~" -> throw FurrowException.type("a formula belongs in dcast or lm. To match text, write %like%.");
            case "patterns" -> throw FurrowException.type("patterns() belongs in .SDcols or measure.vars");
            default -> applyWritten(find(call.function(), call.head(), scope), call, scope);
        };
    }

    private Value applyWritten(Value function, Node.Call call, Scope scope) {
        return apply(function, arguments(call, scope, value -> passed(value, function, call)), call.place(), scope);
    }

    /** A remote table is fetched only as far as a function needs it. */
    private Value passed(Value value, Value function, Node.Call call) {
        if (!(value instanceof RemoteTable remote && function instanceof Builtin builtin)) {
            return function instanceof Closure ? value : evaluator.read(value, call.place());
        }
        return builtin.nature() == Nature.SCHEMA
                ? new Value.Rows(remote.header())
                : FETCHING_ALL.contains(builtin.name())
                        ? new Value.Rows(remote.load(evaluator.job(), null))
                        : evaluator.read(value, call.place());
    }

    /** Calls a built-in by name, whatever the user has defined. */
    Value builtin(String name, Place place, Scope scope, Value... arguments) {
        return apply(
                requireNonNull(Registry.function(name)),
                Stream.of(arguments).map(Argument::of).toList(),
                place,
                scope);
    }

    Value apply(Value function, List<Argument> arguments, Place place, Scope scope) {
        return switch (function) {
            case Builtin builtin -> applyBuiltin(builtin, arguments, place, scope);
            case Closure closure -> applyClosure(closure, arguments);
            case Vector name
            when name.type().isText() && name.constant() != null ->
                apply(find(requireNonNull(name.constant()).text(), place, scope), arguments, place, scope);
            default -> throw FurrowException.type("a function is needed here, not " + function.describe());
        };
    }

    /** The function of a name. As in R, a column or a variable that is no function does not hide one. */
    Value find(String name, Place place, Scope scope) {
        Value function = scope.findVariable(name) instanceof Value.Callable own ? own : Registry.function(name);
        if (function != null) {
            return function;
        }
        String advice = Objects.requireNonNullElseGet(
                Hints.insteadOf(name),
                () -> Spelling.suggest(
                        name,
                        Stream.concat(
                                        Registry.functions().stream().map(Builtin::name),
                                        evaluator.globals().names())
                                .toList()));
        throw new QueryException(
                FurrowException.Category.NAME, "no function named " + Spelling.quote(name) + "." + advice, place);
    }

    private static Node only(Node.Call call) {
        if (call.arguments().size() != 1 || call.arguments().getFirst().value() == null) {
            throw FurrowException.type("exactly one value belongs between these parentheses");
        }
        return call.operand(0);
    }

    List<Argument> arguments(Node.Call call, Scope scope, UnaryOperator<Value> read) {
        List<Argument> arguments = new ArrayList<>();
        for (Node.Argument written : call.arguments()) {
            Node node = written.value();
            if (node == null) {
                throw new QueryException(
                        FurrowException.Category.SYNTAX,
                        "an argument is missing here. Remove the extra comma.",
                        written.place());
            }
            if (node instanceof Node.Name(String name, Place place)
                    && name.equals(Matching.REST)
                    && scope.find(name) instanceof Value.Items passed) {
                IntStream.range(0, passed.values().size())
                        .forEach(k -> arguments.add(new Argument(
                                passed.names().get(k),
                                null,
                                () -> read.apply(passed.values().get(k)))));
            } else {
                arguments.add(
                        new Argument(written.name(), node, () -> read.apply(evaluator.evaluateDeferring(node, scope))));
            }
        }
        return arguments;
    }

    private Value applyBuiltin(Builtin function, List<Argument> arguments, Place place, Scope scope) {
        Invocation invocation = new Invocation(new CallSite(evaluator, scope), function, arguments, place);
        Nature nature = function.nature();
        if (nature == Nature.DATA_SHAPED && evaluator.trial() != null) {
            throw new Undecided();
        }
        if (nature == Nature.QUOTING || nature == Nature.DATA_SHAPED) {
            return evaluator.classify(function.run(invocation), false);
        }
        List<Value> values = new ArrayList<>(arguments.size());
        List<String> names = new ArrayList<>(arguments.size());
        boolean vectors = true;
        for (Argument argument : arguments) {
            values.add(argument.value());
            names.add(argument.name());
            vectors &= values.getLast() instanceof Vector;
        }
        if (nature == Nature.EFFECT
                && (evaluator.trial() != null
                        || (evaluator.session().isReadOnly() && !INNER_EFFECTS.contains(function.name())))) {
            return Value.Nothing.NULL;
        }
        if (evaluator.globals() instanceof Trial trial) {
            trial.requireSettledTypes(values);
        }
        if (nature != Nature.PURE || evaluator.trial() != null || !vectors) {
            boolean real = nature == Nature.SCHEMA
                    || (nature == Nature.PURE && vectors && values.stream().allMatch(evaluator::isKnown));
            return evaluator.classify(function.run(invocation), real);
        }
        Signature signature = new Signature(function, names, values);
        Value result = remembered.get(signature);
        if (result == null) {
            result = function.run(invocation);
            if (result instanceof Vector && remembered.size() < MOST_REMEMBERED) {
                remembered.put(signature, result);
            }
        }
        return result;
    }

    private Value applyClosure(Closure closure, List<Argument> arguments) {
        Node.Lambda definition = closure.definition();
        Matching matching = Matching.of("this function", definition.parameters(), arguments);
        Locals locals = new Locals(
                Objects.requireNonNullElse(closure.home(), evaluator.globals()),
                new LinkedHashMap<>(closure.captured()));
        arguments.forEach(Argument::value);
        matching.named().forEach((name, argument) -> locals.assign(name, argument.value()));
        recursion++;
        try {
            if (recursion > DEEPEST_RECURSION) {
                throw FurrowException.limit("functions call each other more than " + DEEPEST_RECURSION
                        + " deep. Is the recursion endless?");
            }
            for (Node.Argument parameter : definition.parameters()) {
                if (!matching.named().containsKey(parameter.name())) {
                    locals.assign(parameter.name(), omitted(parameter, matching, locals));
                }
            }
            return evaluator.evaluateDeferring(EarlyReturns.remove(definition.body()), locals);
        } catch (Flow.Exit exit) {
            return exit.returned();
        } finally {
            recursion--;
        }
    }

    private Value omitted(Node.Argument parameter, Matching matching, Scope locals) {
        if (parameter.name().equals(Matching.REST)) {
            return new Value.Items(
                    matching.rest().stream().map(Argument::name).toList(),
                    matching.rest().stream().map(Argument::value).toList(),
                    false);
        }
        if (parameter.value() == null) {
            throw FurrowException.type("this call needs a value for " + Spelling.quote(parameter.name()));
        }
        return evaluator.evaluate(parameter.value(), locals);
    }
}
