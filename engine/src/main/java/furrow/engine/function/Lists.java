package furrow.engine.function;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.RowSet;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Constant;
import furrow.engine.plan.Subset;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Lists, and applying a function to each of their items. */
public final class Lists {
    private static final Set<String> SYMBOLS = Set.of(".N", ".I", ".GRP", ".NGRP");

    private static final Set<String> KEEPING_NAMES = Set.of("c", "list", "data.table", "cbind", "CJ");

    private Lists() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "list(...)",
                "A list. In j, the columns of the result; in i, values to look up; in by and on, the keys.",
                call -> new Value.Items(
                        call.rest().stream().map(Argument::label).toList(),
                        call.rest().stream().map(Argument::value).toList(),
                        false));
        topic.alias(".", "list");
        topic.alias("J", "list");
        topic.add(
                "lapply(X, FUN, ...)",
                "Calls a function on each column or item, and gives a list: lapply(.SD, mean).",
                Lists::lapply);
        topic.add(
                "sapply(X, FUN, ...)",
                "lapply, with the results put end to end.",
                call -> call.value("X") instanceof Vector x
                                && call.known("X").rows() == 0
                                && x.groups().count() == 1
                        ? x
                        : unlist(call, lapply(call)));
        topic.add(
                "unlist(x, recursive = TRUE, use.names = TRUE)",
                "The items of a list end to end. With recursive = FALSE, a list of lists gives one list.",
                call -> call.flag("recursive")
                                || Values.items(call.value("x")).values().stream()
                                        .allMatch(Vector.class::isInstance)
                        ? unlist(call, call.value("x"))
                        : flatten(Values.items(call.value("x"))));
        topic.add(
                "Reduce(f, x)",
                "Combines the items of a list from the left: Reduce(`+`, .SD).",
                call -> elements(call, call.value("x")).stream()
                        .reduce((left, right) -> call.context()
                                .call(call.value("f"), List.of(Argument.of(left), Argument.of(right)), call.place()))
                        .orElse(Value.Nothing.NULL));
        topic.add(
                "do.call(what, args)",
                "Calls a function with the items of a list: do.call(pmax, .SD).",
                Lists::callWithItems);
        topic.add(
                Nature.DATA_SHAPED,
                "as.list(x)",
                "An item for each value, so that j gives a column for each: as.list(range(x)).",
                Lists::asList);
        topic.add("setNames(object, nm)", "A list or a vector with new names.", call -> {
            Value object = call.value("object");
            List<Value> values = Values.items(object).values();
            List<String> names = call.texts("nm");
            long length = object instanceof Vector vector ? vector.rows() : values.size();
            if (names.size() != length) {
                throw FurrowException.value("setNames needs " + length + " names, not " + names.size());
            }
            return object instanceof Vector vector
                    ? new Vector(vector.expression(), vector.groups(), names)
                    : new Value.Items(names, values, false);
        });
        topic.add(
                Nature.QUOTING, "get(x)", "The column whose name is the text x.", call -> named(call, call.text("x")));
        topic.add(
                Nature.QUOTING,
                "mget(x)",
                "A list of the columns with these names.",
                call -> new Value.Items(
                        call.texts("x"),
                        call.texts("x").stream()
                                .<Value>map(name -> named(call, name))
                                .toList(),
                        false));
        topic.add("setdiff(x, y)", "The different values of x that are not in y.", call -> among(call, false));
        topic.add("intersect(x, y)", "The different values of x that are also in y.", call -> among(call, true));
        topic.add(
                "union(x, y)",
                "The different values of x and y.",
                call -> distinct(call, Sequences.concatenate(call, List.of(call.vector("x"), call.vector("y")))));
        topic.add(Nature.EFFECT, "print(x)", "Shows a value without ending the script.", call -> {
            call.context().print(Values.table(call, call.value("x")));
            return Value.Nothing.NULL;
        });
        topic.add(Nature.EFFECT, "stopifnot(...)", "Fails the script unless every value is true.", call -> {
            call.rest().forEach(condition -> require(call, condition));
            return Value.Nothing.NULL;
        });
    }

    /** The name of a column made from a bare name, else empty. */
    public static String labelOf(Node node) {
        if (!(node instanceof Node.Name(String name, Place place)) || name.equals(".SD")) {
            return "";
        }
        return SYMBOLS.contains(name) ? name.substring(1) : name;
    }

    /** The items of a list, the columns of a table, or the single values of a short vector. */
    public static List<Value> elements(Builder builder, Value value) {
        if (!(value instanceof Vector vector)) {
            return Values.items(value).values();
        }
        if (vector.groups().count() != 1) {
            throw FurrowException.type(builder.name()
                    + " cannot take a column of a grouped query apart. Use .(a, b) for a list of columns.");
        }
        if (vector.rows() > Values.MOST_COLUMNS) {
            throw FurrowException.limit(
                    "at most 100,000 values can be handled one by one. Functions work on whole columns: call yours directly.");
        }
        Column column = builder.column(vector);
        return LongStream.range(0, column.rows())
                .<Value>mapToObj(row -> Vector.of(Constant.at(column, row)))
                .toList();
    }

    static Value.Items map(Value.Items items, UnaryOperator<Vector> function) {
        return new Value.Items(
                items.names(),
                Values.vectors(items).stream().<Value>map(function).toList(),
                items.rectangular());
    }

    /** Applies a function to the argument x, or if that is a table or a list, to each of its columns. */
    static Value onColumns(Invocation call, UnaryOperator<Vector> function) {
        Value x = call.value("x");
        return x instanceof Value.Rows || x instanceof Value.Items
                ? map(Values.items(x), function)
                : function.apply(call.vector("x"));
    }

    /** Applies a function to each column with each setting. One vector with one setting gives a vector. */
    static Value eachWithEach(
            Builder builder, Value columns, long[] settings, BiFunction<Vector, Long, Vector> function) {
        List<Value> results = new ArrayList<>();
        for (Value column : Values.items(columns).values()) {
            Arrays.stream(settings)
                    .forEach(setting -> results.add(function.apply(Values.vector(builder.name(), column), setting)));
        }
        return columns instanceof Vector && results.size() == 1
                ? results.getFirst()
                : new Value.Items(Collections.nCopies(results.size(), ""), results, false);
    }

    /** One list of all the arguments, in which those that are lists or tables give their items. */
    static Value.Items splice(List<Argument> arguments) {
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (Argument argument : arguments) {
            Value.Items items = Values.items(argument.value());
            String prefix = argument.name().isEmpty() ? "" : argument.name() + ".";
            items.names()
                    .forEach(name -> names.add(
                            argument.value() instanceof Vector
                                    ? argument.label()
                                    : name.isEmpty() ? argument.name() : prefix + name));
            values.addAll(items.values());
        }
        return new Value.Items(names, values, false);
    }

    static Vector distinct(Builder builder, Vector x) {
        return Subset.ofRows(
                        builder.job(),
                        x.groups(),
                        Distinct.groups(builder, List.of(x)).firstRows(builder.job()))
                .of(builder, x);
    }

    private static Vector named(Invocation call, String name) {
        return Values.vector(call.name(), call.context().evaluate(new Node.Name(name, call.place())));
    }

    /** An item is passed by name only if the function has such an option, since the others are names of columns. */
    private static Value callWithItems(Invocation call) {
        Value.Items items = Values.items(call.value("args"));
        Value function = call.value("what") instanceof Vector
                ? call.context().evaluate(new Node.Name(call.text("what"), call.place()))
                : call.value("what");
        List<Argument> arguments = new ArrayList<>();
        for (int k = 0; k < items.values().size(); k++) {
            String name = items.names().get(k);
            Value item = items.values().get(k);
            boolean column = function instanceof Builtin builtin
                    && item instanceof Vector
                    && !KEEPING_NAMES.contains(builtin.name())
                    && builtin.parameters().stream().map(Node.Argument::name).noneMatch(name::equals);
            arguments.add(new Argument(column ? "" : name, null, () -> item));
        }
        return call.context().call(function, arguments, call.place());
    }

    private static Value asList(Invocation call) {
        if (!(call.value("x") instanceof Vector x)) {
            Value.Items items = Values.items(call.value("x"));
            return new Value.Items(items.names(), items.values(), false);
        }
        Bounds sizes = Columns.exactBounds(call.job(), call.column(call.sizes(x.groups())));
        if (sizes.min() < sizes.max()) {
            throw FurrowException.value("as.list needs equally many values in each group");
        }
        long count = sizes.isEmpty() ? x.names().size() : sizes.max();
        Values.checkWidth(count);
        List<Value> items = LongStream.rangeClosed(1, count)
                .<Value>mapToObj(position ->
                        Subset.of(call, x.groups(), Vector.of(position), true).of(call, x))
                .toList();
        return new Value.Items(x.names().isEmpty() ? Collections.nCopies(items.size(), "") : x.names(), items, false);
    }

    private static Value.Items lapply(Invocation call) {
        if (call.value("X") instanceof Vector) {
            call.known("X");
        }
        UnaryOperator<Value> function = element -> {
            List<Argument> arguments = new ArrayList<>(call.rest());
            arguments.addFirst(Argument.of(element));
            return call.context().call(call.value("FUN"), arguments, call.place());
        };
        // In a trial, all columns of one type are the same stand-in.
        Map<Value, Value> tried = new HashMap<>();
        List<Value> results = new ArrayList<>();
        for (Value element : elements(call, call.value("X"))) {
            results.add(call.context().isTrial() ? tried.computeIfAbsent(element, function) : function.apply(element));
        }
        List<String> names = call.value("X") instanceof Vector
                ? Collections.nCopies(results.size(), "")
                : Values.items(call.value("X")).names();
        return new Value.Items(names, results, false);
    }

    private static Value.Items flatten(Value.Items lists) {
        return splice(IntStream.range(0, lists.values().size())
                .mapToObj(k -> new Argument(
                        lists.names().get(k), null, () -> lists.values().get(k)))
                .toList());
    }

    static Value unlist(Builder builder, Value list) {
        Value.Items flat = flatten(Values.items(list));
        List<Vector> parts = Values.vectors(flat);
        if (parts.isEmpty()) {
            return Value.Nothing.NULL;
        }
        Vector all = Sequences.concatenate(builder, parts);
        List<String> names = flat.names();
        boolean named = !names.contains("")
                && parts.stream().allMatch(part -> part.groups().isOneRowEach());
        return new Vector(all.expression(), all.groups(), named ? names : List.of());
    }

    private static Vector among(Invocation call, boolean wanted) {
        Vector found = Membership.in(call);
        Vector x = Membership.sought(call, "y");
        return distinct(
                call,
                Subset.of(call, x.groups(), wanted ? found : Logic.not(call, found), false)
                        .of(call, x));
    }

    private static void require(Invocation call, Argument condition) {
        Column values = call.lazy(Casts.logical(call, Values.vector(call.name(), condition.value())));
        if (new RowSet(call.job(), values).count() < values.rows()) {
            Node node = condition.node();
            String written = node == null ? "a condition" : node.place().summary();
            throw FurrowException.value(
                    condition.name().isEmpty() ? written + " is not always TRUE" : condition.name());
        }
    }
}
