package furrow.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.regex.Finder;
import furrow.engine.regex.Regex;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns that melt measures.
 *
 * @param names those of the value columns of the result
 * @param sets for each of these, the positions of the columns that it stacks, with -1 for a gap
 * @param variables what tells the stacked columns apart, in a row for each
 */
record Measures(List<String> names, List<List<Integer>> sets, Table variables) {
    private static final String VALUE = "value.name";

    static Measures of(Invocation call, Table table) {
        if (call.argument("measure.vars").node() instanceof Node.Call measure && measure.calls("measure")) {
            return fromNames(call, table, measure);
        }
        Value measures = listed(call, table);
        Value.Items given = Values.items(measures);
        List<List<Integer>> sets = Values.vectors(given).stream()
                .map(set -> Values.positions(call, table, set))
                .toList();
        int width = sets.stream().mapToInt(List::size).max().orElse(0);
        if (width == 0) {
            throw FurrowException.name("melt has no column to measure. Name some with measure.vars.");
        }
        List<String> variables = measures instanceof Vector
                ? table.withColumns(sets.getFirst()).names()
                : IntStream.rangeClosed(1, width).mapToObj(Integer::toString).toList();
        return new Measures(
                valueNames(call, given.names()),
                sets.stream()
                        .map(set -> Stream.concat(set.stream(), Stream.generate(() -> -1))
                                .limit(width)
                                .toList())
                        .toList(),
                new Table(List.of(call.text("variable.name")), List.of(ArrayColumn.ofTexts(variables))));
    }

    /** {@code measure(part, value.name, sep = "_")} takes the names of the columns apart. */
    private static Measures fromNames(Invocation call, Table table, Node.Call measure) {
        Map<String, Value> settings = new HashMap<>();
        List<String> parts = new ArrayList<>();
        for (Node.Argument argument : measure.arguments()) {
            Node node = argument.value();
            if (node == null || (argument.name().isEmpty() && !(node instanceof Node.Name))) {
                throw FurrowException.type(
                        "measure takes a bare name for each part of a column's name, as in measure(kind, year, sep = \"_\")");
            }
            if (!argument.name().isEmpty()) {
                settings.put(argument.name(), call.caller().evaluate(node));
            }
            if (!Set.of("sep", "pattern").contains(argument.name())) {
                parts.add(argument.name().isEmpty() ? ((Node.Name) node).name() : argument.name());
            }
        }
        int valuePart = parts.indexOf(VALUE);
        Map<String, Map<List<String>, Integer>> byValue = new LinkedHashMap<>();
        Set<List<String>> variables = new LinkedHashSet<>();
        splitNames(call, table, settings, parts.size()).forEach((position, pieces) -> {
            List<String> variable = new ArrayList<>(pieces);
            String value = valuePart < 0 ? call.text(VALUE) : variable.remove(valuePart);
            if (byValue.computeIfAbsent(value, _ -> new HashMap<>()).put(variable, position) != null) {
                throw FurrowException.name(
                        "measure cannot tell " + Spelling.quote(table.names().get(position)) + " from another column");
            }
            variables.add(variable);
        });
        parts.remove(VALUE);
        if (parts.isEmpty()) {
            throw FurrowException.type("measure needs a part besides value.name");
        }
        List<Column> columns = new ArrayList<>();
        for (String part : parts) {
            int at = columns.size();
            Vector texts = Vector.of(ArrayColumn.ofTexts(
                    variables.stream().map(variable -> variable.get(at)).toList()));
            Value convert = settings.get(part);
            Value values =
                    convert == null ? texts : call.caller().call(convert, List.of(Argument.of(texts)), call.place());
            columns.add(call.column(Alignment.conform(call, Values.vector("measure", values), texts.groups(), false)));
        }
        return new Measures(
                List.copyOf(byValue.keySet()),
                byValue.values().stream()
                        .map(set -> variables.stream()
                                .map(variable -> set.getOrDefault(variable, -1))
                                .toList())
                        .toList(),
                new Table(parts, columns));
    }

    /** By position, the pieces of the names that the pattern matches, or that have the most separators. */
    private static Map<Integer, List<String>> splitNames(
            Invocation call, Table table, Map<String, Value> settings, int count) {
        boolean byPattern = settings.containsKey("pattern");
        Value given = settings.get(byPattern ? "pattern" : "sep");
        if (given != null) {
            call.caller().requireKnown(given);
        }
        String text = given == null ? "_" : String.join("", Values.texts(call, Values.vector("measure", given)));
        Regex regex = new Regex(text, false, !byPattern, byPattern);
        List<List<String>> all = table.names().stream()
                .map(name -> byPattern ? groups(call, regex, name) : List.of(name.split(Pattern.quote(text), 0)))
                .toList();
        int most = all.stream().mapToInt(List::size).max().orElse(0);
        if (most != count || (!byPattern && most == 1)) {
            throw FurrowException.name("measure names " + count + " parts, but "
                    + (most <= (byPattern ? 0 : 1)
                            ? "no column's name has any"
                            : "the names of the columns have " + most));
        }
        Map<Integer, List<String>> pieces = new LinkedHashMap<>();
        IntStream.range(0, all.size()).filter(k -> all.get(k).size() == most).forEach(k -> pieces.put(k, all.get(k)));
        return pieces;
    }

    private static List<String> groups(Builder builder, Regex regex, String name) {
        TextBuffer text = new TextBuffer();
        text.add(name);
        Finder finder = regex.finder(text, true, builder.job().monitor());
        finder.enter(0);
        return IntStream.rangeClosed(1, finder.find(text.start(0)) ? regex.groupCount() : 0)
                .mapToObj(group -> finder.start(group) < 0
                        ? ""
                        : new String(text.bytes(), finder.start(group), finder.end(group) - finder.start(group), UTF_8))
                .toList();
    }

    /** The names or numbers of the measured columns, or a list with those for each value column of the result. */
    private static Value listed(Invocation call, Table table) {
        if (call.argument("measure.vars").node() instanceof Node.Call patterns && patterns.calls("patterns")) {
            List<Value> sets = patterns.arguments().stream()
                    .<Value>map(one -> numbers(Patterns.columns(
                            call,
                            call.caller(),
                            table,
                            new Node.Call("patterns", List.of(one), patterns.head(), patterns.place()))))
                    .toList();
            return sets.size() == 1
                    ? sets.getFirst()
                    : new Value.Items(
                            patterns.arguments().stream()
                                    .map(Node.Argument::name)
                                    .toList(),
                            sets,
                            false);
        }
        if (!call.isNull("measure.vars")) {
            Values.items(call.value("measure.vars")).values().forEach(call.caller()::requireKnown);
            return call.value("measure.vars");
        }
        if (!call.isNull("id.vars")) {
            return numbers(table.otherPositions(call.columnsOf(table, "id.vars")));
        }
        if (table.columns().stream().anyMatch(column -> !column.type().isText() && !Casts.isNumeric(column.type()))) {
            throw FurrowException.type(
                    "melt cannot tell whether dates and times are measured. Give id.vars or measure.vars.");
        }
        return numbers(IntStream.range(0, table.width())
                .filter(k -> !table.column(k).type().isText())
                .boxed()
                .toList());
    }

    private static Vector numbers(List<Integer> positions) {
        return Vector.of(ArrayColumn.of(
                DataType.INTEGER,
                positions.stream().mapToLong(position -> position + 1L).toArray()));
    }

    private static List<String> valueNames(Invocation call, List<String> ofSets) {
        List<String> given = call.texts("value.name");
        if (!ofSets.contains("") || given.size() == ofSets.size()) {
            return ofSets.contains("") ? given : ofSets;
        }
        if (given.size() != 1) {
            throw FurrowException.value("value.name needs one name, or one for each set of measured columns");
        }
        return IntStream.rangeClosed(1, ofSets.size())
                .mapToObj(k -> given.getFirst() + k)
                .toList();
    }
}
