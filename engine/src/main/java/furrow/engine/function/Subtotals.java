package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One query by several sets of its keys, stacked. A key that a set leaves out is missing in its rows. */
final class Subtotals {
    private static final int MOST_CUBED = 12;

    private Subtotals() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.QUOTING,
                "groupingsets(x, j, by, sets, .SDcols, id = FALSE)",
                "x[, j, by] for each of a list of sets of the columns in by. id = TRUE adds a number whose bits say which are left out.",
                call -> {
                    List<List<String>> sets = new ArrayList<>();
                    for (Value set : Values.items(call.value("sets")).values()) {
                        call.caller().requireKnown(set);
                        sets.add(
                                set == Value.Nothing.NULL ? List.of() : Values.texts(call, Values.vector("sets", set)));
                    }
                    return stacked(call, sets);
                });
        topic.add(
                Nature.QUOTING,
                "rollup(x, j, by, .SDcols, id = FALSE)",
                "x[, j, by], with subtotals for ever fewer of the first keys, and a total.",
                call -> {
                    List<String> by = call.texts("by");
                    return stacked(
                            call,
                            IntStream.rangeClosed(0, by.size())
                                    .mapToObj(fewer -> by.subList(0, by.size() - fewer))
                                    .toList());
                });
        topic.add(
                Nature.QUOTING,
                "cube(x, j, by, .SDcols, id = FALSE)",
                "x[, j, by], with subtotals for every choice of the keys.",
                call -> {
                    List<String> by = call.texts("by");
                    if (by.size() > MOST_CUBED) {
                        throw FurrowException.limit(
                                "cube takes at most " + MOST_CUBED + " keys. List the sets with groupingsets.");
                    }
                    return stacked(
                            call,
                            IntStream.range(0, 1 << by.size())
                                    .mapToObj(left -> by.stream()
                                            .filter(key -> (left & bitOf(key, by)) == 0)
                                            .toList())
                                    .toList());
                });
    }

    private static long bitOf(String key, List<String> by) {
        return 1L << (by.size() - 1 - by.indexOf(key));
    }

    private static Value stacked(Invocation call, List<List<String>> sets) {
        Table table = call.table("x");
        List<String> by = call.texts("by");
        List<Integer> keys = call.columnsOf(table, "by");
        Node j = call.argument("j").node();
        if (j == null || j.calls(":=", "let")) {
            throw FurrowException.type(call.name() + " needs a j that computes, such as .(total = sum(size))");
        }
        List<Table> parts =
                new ArrayList<>(List.of(numbered(call, table.withColumns(keys).slice(0, 0), 0)));
        for (List<String> set : sets) {
            if (!by.containsAll(set)) {
                throw FurrowException.name("each column in sets must also be in by");
            }
            Brackets brackets = new Brackets(call);
            Node subset = call.has(".SDcols")
                    ? brackets.written(call.argument(".SDcols"))
                    : brackets.variable(Vector.of(
                            ArrayColumn.ofTexts(table.withoutColumns(keys).names())));
            List<Node.Argument> grouping = set.stream()
                    .map(key -> brackets.clause("", new Node.Name(key, call.place())))
                    .toList();
            Table part = Values.table(
                    call,
                    brackets.query(
                            new Value.Rows(table),
                            null,
                            j,
                            brackets.clause("by", brackets.call("list", grouping)),
                            brackets.clause(".SDcols", subset)));
            if (part.names().stream().skip(set.size()).anyMatch(by::contains)) {
                throw FurrowException.name("j gives a column the name of a key. Name it otherwise.");
            }
            parts.add(numbered(
                    call,
                    part,
                    by.stream()
                            .filter(key -> !set.contains(key))
                            .mapToLong(key -> bitOf(key, by))
                            .sum()));
        }
        return new Value.Rows(Stacking.stack(call, parts, true, true));
    }

    private static Table numbered(Invocation call, Table part, long number) {
        return call.flag("id")
                ? new Table(
                                List.of("grouping"),
                                List.of(ConstantColumn.of(DataType.INTEGER, number)
                                        .repeated(part.rows())))
                        .beside(part)
                : part;
    }
}
