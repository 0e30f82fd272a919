package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.CycleColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.value.Alignment;
import furrow.engine.value.Expression;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Calling a function on each row of a table, or on the items of several lists side by side. */
final class Functionals {
    private Functionals() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "apply(X, MARGIN, FUN, ...)",
                "Calls a function on the values of each row of a table (1), or on each column (2): apply(.SD, 1, median).",
                call -> {
                    long margin = call.integer("MARGIN");
                    if (!Values.isTable(call.value("X")) || (margin != 1 && margin != 2)) {
                        throw FurrowException.type("apply needs a table, and 1 for its rows or 2 for its columns");
                    }
                    return margin == 1 ? acrossRows(call) : sapply(call);
                });
        topic.add(
                Builtin.Nature.QUOTING,
                "vapply(X, FUN, FUN.VALUE, ...)",
                "sapply. FUN.VALUE is not looked at.",
                Functionals::sapply);
        topic.add(
                "Map(f, ...)",
                "Calls a function on the first items of some lists, then on the second, and so on.",
                call -> map(call, "f"));
        topic.add(
                "mapply(FUN, ..., SIMPLIFY = TRUE)",
                "Map, with the results put end to end if they are equally long.",
                call -> call.flag("SIMPLIFY") ? Lists.simplified(call, map(call, "FUN")) : map(call, "FUN"));
        topic.add(
                "Filter(f, x)", "The items or columns that pass a test: Filter(is.numeric, DT).", Functionals::filter);
    }

    /** What the argument FUN gives for a value, followed by the further arguments. */
    static Value callOn(Invocation call, Value value) {
        List<Argument> arguments = new ArrayList<>(call.rest());
        arguments.addFirst(Argument.of(value));
        return call.caller().call(call.value("FUN"), arguments, call.place());
    }

    /** Calls FUN once, on values that have a group for each of some rows, and gives its one answer for each row. */
    static Vector forEachRow(Invocation call, Vector byRow, Groups rows) {
        Vector answers = Values.vector(call.name(), callOn(call, byRow));
        if (!answers.groups().isOneRowEach()
                && Columns.exactBounds(call.job(), call.column(call.sizes(answers.groups())))
                                .max()
                        > 1) {
            throw FurrowException.value(
                    "several values for each row would make a matrix. Call " + call.name() + " once for each of them.");
        }
        return new Vector(
                Alignment.conform(call, answers, Groups.each(rows.rows()), true).expression(), rows);
    }

    private static Value acrossRows(Invocation call) {
        Value.Items table = Values.items(call.value("X"));
        Groups rows = Values.groups(call, table);
        if (table.values().isEmpty()) {
            throw FurrowException.value("apply needs a table with columns");
        }
        Column cells = Combining.stack(call, Values.vectors(table));
        Column ids = rows.rows() == 0 ? new SequenceColumn(0, 0) : new CycleColumn(rows.rows(), cells.rows());
        return forEachRow(
                call, new Vector(new Expression.Data(cells), Groups.ofIds(ids, rows.rows()), table.names()), rows);
    }

    private static Value sapply(Invocation call) {
        List<Argument> arguments = new ArrayList<>(
                List.of(call.argument("X").as("X"), call.argument("FUN").as("FUN")));
        arguments.addAll(call.rest());
        return call.builtin("sapply", arguments);
    }

    private static Value.Items map(Invocation call, String function) {
        List<List<Value>> lists = new ArrayList<>();
        for (Argument argument : call.rest()) {
            call.caller().requireKnown(argument.value());
            lists.add(Lists.elements(call, argument.value()));
        }
        int length = lists.stream().anyMatch(List::isEmpty)
                ? 0
                : lists.stream().mapToInt(List::size).max().orElse(0);
        if (lists.stream().anyMatch(list -> list.size() > 1 && length > 0 && list.size() != length)) {
            throw FurrowException.value(call.name() + " needs lists of one length, or single values");
        }
        List<Value> results = new ArrayList<>();
        for (int item = 0; item < length; item++) {
            List<Argument> arguments = new ArrayList<>();
            for (int k = 0; k < lists.size(); k++) {
                arguments.add(Argument.of(lists.get(k).get(item % lists.get(k).size()))
                        .as(call.rest().get(k).name()));
            }
            results.add(call.caller().call(call.value(function), arguments, call.place()));
        }
        List<String> names = length == 0
                ? List.of()
                : Lists.namesFrom(call, call.rest().getFirst().value());
        return new Value.Items(names.size() == length ? names : Collections.nCopies(length, ""), results, false);
    }

    private static Value filter(Invocation call) {
        Value x = call.value("x");
        call.caller().requireKnown(x);
        List<Value> items = Lists.elements(call, x);
        List<Integer> kept = new ArrayList<>();
        for (int k = 0; k < items.size(); k++) {
            Value answer = call.caller().call(call.value("f"), List.of(Argument.of(items.get(k))), call.place());
            call.caller().requireKnown(answer);
            if (!(answer instanceof Vector test && test.isScalar())) {
                throw FurrowException.value("Filter needs one TRUE or FALSE for each item, the same in all groups");
            }
            if (call.scalar(Logic.isTrue(call, test)).bits() != 0) {
                kept.add(k);
            }
        }
        if (x instanceof Vector values) {
            Column rows = ArrayColumn.of(
                    DataType.INTEGER, kept.stream().mapToLong(k -> k).toArray());
            return Subset.ofRows(call.job(), values.groups(), rows).of(call, values);
        }
        return Values.like(call, x, Values.items(x).select(kept));
    }
}
