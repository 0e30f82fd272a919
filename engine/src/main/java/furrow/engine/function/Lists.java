package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.kernel.RowSet;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** Lists, and applying a function to each of their items. */
public final class Lists {
    private static final Set<String> KEEPING_NAMES = Set.of("c", "list", "data.table", "cbind", "CJ");

    private Lists() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "list(...)",
                "A list. In j, the columns of the result; in i, values to look up; in by and on, the keys.",
                call -> of(call.rest()));
        topic.alias(".", "list");
        topic.alias("J", "list");
        topic.add(
                "lapply(X, FUN, ...)",
                "Calls a function on each column or item, and gives a list: lapply(.SD, mean).",
                Lists::lapply);
        topic.add(
                Nature.QUOTING,
                "sapply(X, FUN, ..., simplify = TRUE, USE.NAMES = TRUE)",
                "lapply, with the results put end to end if they are equally long.",
                Lists::sapply);
        topic.add(
                Nature.QUOTING,
                "unlist(x, recursive = TRUE, use.names = TRUE)",
                "The items of a list end to end. With recursive = FALSE, a list of lists gives one list.",
                call -> {
                    Splitting.Split split = Splitting.writtenAs(call, "x");
                    return split != null ? split.joined(call.job()) : Joining.join(call, Values.items(call.value("x")));
                });
        topic.add(
                "Reduce(f, x, init, right = FALSE, accumulate = FALSE)",
                "Combines the items of a list, or the values of a vector, from the left: Reduce(`+`, .SD). accumulate = TRUE gives the result of each step.",
                Reduction::of);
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
            long length = object instanceof Vector vector ? Joining.lengthInEachGroup(call, vector) : values.size();
            if (names.size() != length) {
                throw FurrowException.value(
                        length < 0
                                ? "setNames needs equally many values in each group"
                                : "setNames needs " + length + " names, not " + names.size());
            }
            return switch (object) {
                case Vector vector -> new Vector(vector.expression(), vector.groups(), names);
                case Value.Rows(Table table) -> new Value.Rows(new Table(names, table.columns()));
                default -> new Value.Items(names, values, Values.items(object).rectangular());
            };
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
            call.caller().print(Values.table(call, call.value("x")));
            return Value.Nothing.NULL;
        });
        topic.add(Nature.EFFECT, "stopifnot(...)", "Fails the script unless every value is true.", call -> {
            call.rest().forEach(condition -> require(call, condition));
            return Value.Nothing.NULL;
        });
    }

    /** The arguments as a list. */
    static Value.Items of(List<Argument> arguments) {
        return new Value.Items(
                arguments.stream().map(Argument::name).toList(),
                arguments.stream().map(Argument::value).toList(),
                false);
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

    /** Applies a function to the argument x, to each column if it is a table, or to the single values of a list. */
    static Value onColumns(Invocation call, UnaryOperator<Vector> function) {
        Value x = call.value("x");
        if (!(x instanceof Value.Rows || x instanceof Value.Items)) {
            return function.apply(call.vector("x"));
        }
        Value.Items items = Values.items(x);
        if (items.rectangular()) {
            return map(items, function);
        }
        if (!holdsSingles(items)) {
            throw FurrowException.value(
                    call.name()
                            + " takes a list only if each item is one value. To work on whole columns, use as.data.table or lapply.");
        }
        return unlist(call, map(items, function));
    }

    /** Whether each item is one value. */
    static boolean holdsSingles(Value.Items items) {
        return items.values().stream()
                .allMatch(
                        item -> item instanceof Vector vector && vector.groups().isOneRowEach());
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

    static Vector distinct(Builder builder, Vector x) {
        return Subset.ofRows(
                        builder.job(),
                        x.groups(),
                        Distinct.groups(builder, List.of(x)).firstRows(builder.job()))
                .of(builder, new Vector(x.expression(), x.groups()));
    }

    private static Vector named(Invocation call, String name) {
        return Values.vector(call.name(), call.caller().evaluate(new Node.Name(name, call.place())));
    }

    /** To a function of any number of values, such as pmax, a name that is none of its options is that of a column. */
    private static Value callWithItems(Invocation call) {
        Value.Items items = Values.items(call.value("args"));
        Value function = call.value("what") instanceof Vector
                ? call.caller().evaluate(new Node.Name(call.text("what"), call.place()))
                : call.value("what");
        List<Argument> arguments = new ArrayList<>();
        for (int k = 0; k < items.values().size(); k++) {
            String name = items.names().get(k);
            Value item = items.values().get(k);
            boolean column = function instanceof Builtin builtin
                    && item instanceof Vector
                    && !KEEPING_NAMES.contains(builtin.name())
                    && builtin.parameters().stream().map(Node.Argument::name).anyMatch(Matching.REST::equals)
                    && builtin.parameters().stream().map(Node.Argument::name).noneMatch(name::equals);
            arguments.add(new Argument(column ? "" : name, null, () -> item));
        }
        return call.caller().call(function, arguments, call.place());
    }

    private static Value asList(Invocation call) {
        if (!(call.value("x") instanceof Vector x)) {
            Value.Items items = Values.items(call.value("x"));
            return new Value.Items(items.names(), items.values(), false);
        }
        return apart(call, x);
    }

    /** A list with an item for each value. */
    static Value.Items apart(Invocation call, Vector x) {
        if (x.groups().isOneRowEach()) {
            return new Value.Items(Joining.namesOf(x, 1), List.of(withoutNames(x)), false);
        }
        call.caller().requireKnown(x);
        long count = Joining.lengthInEachGroup(call, x);
        if (count < 0) {
            throw FurrowException.value(
                    call.name()
                            + " makes an item of each value, so it needs equally many in each group. For a column, write list(x).");
        }
        Values.checkWidth(count);
        List<Value> items = LongStream.rangeClosed(1, count)
                .mapToObj(position -> withoutNames(
                        Subset.of(call, x.groups(), Vector.of(position), true).of(call, x)))
                .toList();
        return new Value.Items(Joining.namesOf(x, count), items, false);
    }

    static Value withoutNames(Value value) {
        return switch (value) {
            case Vector vector when !vector.names().isEmpty() -> new Vector(vector.expression(), vector.groups());
            case Value.Items items ->
                new Value.Items(Collections.nCopies(items.values().size(), ""), items.values(), false);
            default -> value;
        };
    }

    /** The elements of an argument. A trial cannot count those of a stand-in. */
    private static List<Value> knownElements(Invocation call, String parameter) {
        call.caller().requireKnown(call.value(parameter));
        return elements(call, call.value(parameter));
    }

    private static Value.Items lapply(Invocation call) {
        UnaryOperator<Value> function = element -> Functionals.callOn(call, element);
        // In a trial, all columns of one type are the same stand-in.
        Map<Value, Value> tried = new HashMap<>();
        List<Value> results = new ArrayList<>();
        for (Value element : knownElements(call, "X")) {
            results.add(call.caller().isTrial() ? tried.computeIfAbsent(element, function) : function.apply(element));
        }
        List<String> names = call.value("X") instanceof Vector x
                ? Joining.namesOf(x, results.size())
                : Values.items(call.value("X")).names();
        return new Value.Items(names, results, false);
    }

    private static Value sapply(Invocation call) {
        Splitting.Split split = Splitting.writtenAs(call, "X");
        if (split != null) {
            return Functionals.forEachRow(call, split.pieces(), split.texts());
        }
        Value.Items results = lapply(call);
        if (call.value("X") instanceof Vector x && results.values().isEmpty()) {
            return x;
        }
        if (call.flag("USE.NAMES")) {
            results = new Value.Items(namesFrom(call, call.value("X")), results.values(), false);
        }
        return call.flag("simplify") ? simplified(call, results) : results;
    }

    /** The names for the results of a function on each element: their own, or if they are texts without any, those. */
    static List<String> namesFrom(Builder builder, Value elements) {
        if (!(elements instanceof Vector x)) {
            return Values.items(elements).names();
        }
        return x.type().isText() && x.names().isEmpty()
                ? Reshaping.texts(builder, builder.column(x))
                : Joining.namesOf(x, x.rows());
    }

    /** The results end to end, if they are equally long. */
    static Value simplified(Invocation call, Value.Items results) {
        if (holdsSingles(results)) {
            return unlist(call, results);
        }
        // How long the results are decides what they become.
        results.values().forEach(call.caller()::requireKnown);
        List<Long> lengths = results.values().stream()
                .map(result -> result instanceof Vector vector
                        ? Joining.lengthInEachGroup(call, vector)
                        : (long) Values.items(result).values().size())
                .distinct()
                .toList();
        if (lengths.size() > 1 || lengths.getFirst() == 0) {
            return results;
        }
        if (results.values().stream().allMatch(Vector.class::isInstance)) {
            return lengths.getFirst() == 1 ? unlist(call, results) : withoutNames(unlist(call, results));
        }
        if (lengths.getFirst() > 1) {
            throw FurrowException.value(
                    "these results would make a matrix of lists. Use lapply, and rbindlist to stack them.");
        }
        return Joining.lists(call, results);
    }

    /** The items of a list end to end. */
    static Value unlist(Builder builder, Value.Items list) {
        return Joining.values(builder, list);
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
