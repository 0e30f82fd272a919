package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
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
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Lists, and applying a function to each of their items. */
public final class Lists {
    private static final Set<String> SYMBOLS = Set.of(".N", ".I", ".GRP", ".NGRP");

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
                "sapply(X, FUN, ...)", "lapply, with the results put end to end.", call -> unlist(call, lapply(call)));
        topic.add("unlist(x)", "The items of a list end to end.", call -> unlist(call, call.value("x")));
        topic.add(
                "Reduce(f, x)",
                "Combines the items of a list from the left: Reduce(`+`, .SD).",
                call -> elements(call, call.value("x")).stream()
                        .reduce((left, right) -> call.context()
                                .call(call.value("f"), List.of(Argument.of(left), Argument.of(right)), call.place()))
                        .orElse(Value.Nothing.NULL));
        topic.add("setNames(object, nm)", "A list with new names.", call -> {
            List<Value> values = Values.items(call.value("object")).values();
            List<String> names = call.texts("nm");
            if (names.size() != values.size()) {
                throw FurrowException.value("setNames needs " + values.size() + " names, not " + names.size());
            }
            return new Value.Items(names, values, false);
        });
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

    private static Value.Items lapply(Invocation call) {
        if (call.value("X") instanceof Vector) {
            call.known("X");
        }
        List<Value> results = new ArrayList<>();
        for (Value element : elements(call, call.value("X"))) {
            List<Argument> arguments = new ArrayList<>(call.rest());
            arguments.addFirst(Argument.of(element));
            results.add(call.context().call(call.value("FUN"), arguments, call.place()));
        }
        List<String> names = call.value("X") instanceof Vector
                ? Collections.nCopies(results.size(), "")
                : Values.items(call.value("X")).names();
        return new Value.Items(names, results, false);
    }

    private static Value unlist(Builder builder, Value list) {
        List<Vector> parts = Values.vectors(Values.items(list));
        return parts.isEmpty() ? Value.Nothing.NULL : Sequences.concatenate(builder, parts);
    }

    private static Vector among(Invocation call, boolean wanted) {
        Vector found = Membership.in(call);
        Vector x = call.vector("x");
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
