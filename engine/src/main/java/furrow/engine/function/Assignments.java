package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The functions behind {@code x[i] <- value}, {@code x$name <- value} and {@code names(x) <- value}. Each gives a changed
 * copy, which the statement then assigns to x.
 */
final class Assignments {
    private Assignments() {}

    static void register(Registry.Topic topic) {
        topic.unlisted(
                Nature.QUOTING,
                "[<-(x, i = NULL, j = NULL, value)",
                call -> Values.isTable(call.value("x")) ? new Value.Rows(cells(call, call.table("x"))) : some(call));
        topic.unlisted(Nature.PURE, "[[<-(x, i, value)", Assignments::one);
        topic.unlisted(Nature.PURE, "names<-(x, value)", call -> {
            if (call.isNull("value")) {
                return Lists.withoutNames(call.value("x"));
            }
            // An argument that is not written out is no variable, so setnames changes nothing but its result.
            return call.builtin(
                    call.value("x") instanceof Value.Rows ? "setnames" : "setNames",
                    List.of(Argument.of(call.value("x")), Argument.of(call.value("value"))));
        });
        topic.unlisted(Nature.PURE, "[(x, i)", call -> {
            Brackets brackets = new Brackets(call);
            Node.Argument index = brackets.clause("", brackets.variable(call.value("i")));
            return brackets.evaluate(new Node.Index(brackets.variable(call.value("x")), List.of(index), call.place()));
        });
        topic.unlisted(Nature.PURE, "[[(x, i)", call -> {
            Brackets brackets = new Brackets(call);
            return brackets.evaluate(brackets.call(
                    "[[",
                    Stream.of("x", "i")
                            .map(name -> brackets.clause("", brackets.variable(call.value(name))))
                            .toList()));
        });
    }

    private static Table cells(Invocation call, Table table) {
        Node written = call.argument("i").node();
        Value rows = written == null ? call.value("i") : call.caller().evaluate(written, new Value.Rows(table));
        Value value = call.value("value");
        if (!Values.isTable(rows)) {
            List<String> all =
                    Values.isTable(value) && Values.items(value).names().containsAll(table.names())
                            ? Values.items(value).names()
                            : table.names();
            return new Brackets(call)
                    .update(table, rows, call.has("j") ? call.value("j") : Vector.of(ArrayColumn.ofTexts(all)), value);
        }
        List<Vector> tests = Values.vectors(Values.items(rows));
        if (call.has("j")
                || tests.size() != table.width()
                || !tests.stream().allMatch(test -> test.type().equals(DataType.LOGICAL))
                || !call.vector("value").isScalar()) {
            throw FurrowException.type(
                    "a table in the brackets must test each cell, as in DT[is.na(DT)] <- 0. To join, write DT[other, on = , column := value].");
        }
        Table changed = table;
        for (int k = 0; k < tests.size(); k++) {
            changed = new Brackets(call).update(changed, tests.get(k), Vector.of(k + 1L), value);
        }
        return changed;
    }

    private static Value one(Invocation call) {
        if (!call.known("i").isScalar()) {
            throw FurrowException.type("[[ ]] takes one name or number");
        }
        Value value = call.value("value");
        return switch (call.value("x")) {
            case Vector x -> values(call, x);
            case Value.Rows(Table table) ->
                new Value.Rows(new Brackets(call).update(table, Value.Nothing.NULL, call.value("i"), value));
            default -> items(call, List.of(value));
        };
    }

    private static Value some(Invocation call) {
        if (call.has("j") || !call.has("i")) {
            throw FurrowException.type(
                    "this is " + call.value("x").describe() + ", so it takes one index, as in x[1] <- 0");
        }
        if (call.isNull("x") && call.value("value") instanceof Vector value) {
            return values(call, Vector.of(ConstantColumn.missing(value.type()).repeated(0)));
        }
        return call.value("x") instanceof Vector x
                ? values(call, x)
                : items(
                        call,
                        call.isNull("value") ? List.of(Value.Nothing.NULL) : Lists.elements(call, call.value("value")));
    }

    /** A list with some items replaced or added. NULL removes them. */
    private static Value items(Invocation call, List<Value> fresh) {
        if (call.value("x") instanceof Value.Callable) {
            throw FurrowException.name("a function has no parts to change. Is the name of the variable right?");
        }
        Value.Items list = Values.items(call.value("x"));
        List<String> names = new ArrayList<>(list.names());
        long[] positions = call.known("i").type().isText() ? positionsOf(call.texts("i"), names) : call.integers("i");
        if (fresh.size() != 1 && fresh.size() != positions.length) {
            throw FurrowException.value(positions.length + " items cannot be replaced by " + fresh.size());
        }
        List<Value> values = new ArrayList<>(list.values());
        Set<Integer> removed = new HashSet<>();
        for (int k = 0; k < positions.length; k++) {
            if (positions[k] < 1 || call.vector("i").type().equals(DataType.LOGICAL)) {
                throw FurrowException.value("the items to change are given by name, or by number from 1");
            }
            Values.checkWidth(positions[k]);
            int at = (int) positions[k] - 1;
            values.addAll(Collections.nCopies(Math.max(0, at + 1 - values.size()), Value.Nothing.NULL));
            values.set(at, fresh.get(k % fresh.size()));
            if (call.isNull("value")) {
                removed.add(at);
            }
        }
        names.addAll(Collections.nCopies(values.size() - names.size(), ""));
        Value.Items changed = new Value.Items(names, values, false)
                .select(Values.header(names).otherPositions(removed));
        return list.rectangular()
                ? new Value.Items(
                        changed.names(), List.copyOf(Alignment.align(call, Values.vectors(changed), false)), true)
                : changed;
    }

    /** A vector with some values replaced, in each group. As in R, it grows to reach a position past its end. */
    private static Vector values(Invocation call, Vector given) {
        Job job = call.job();
        Vector index = call.vector("i").type().equals(DataType.LOGICAL) ? call.vector("i") : call.known("i");
        List<String> names = new ArrayList<>(given.names());
        if (index.type().isText()) {
            names = new ArrayList<>(Joining.namesOf(given, Math.max(0, Joining.lengthInEachGroup(call, given))));
            index = Vector.of(ArrayColumn.of(DataType.INTEGER, positionsOf(call.texts("i"), names)));
        }
        Vector x = index.groups().count() == 1
                ? given
                : Subset.forEachGroup(call, given, index.groups().count());
        long last = index.type().isNumber() && x.groups().count() == 1
                ? Columns.exactBounds(job, call.column(Casts.wholeNumber(call, index)))
                        .max()
                : 0;
        if (last > x.rows()) {
            Column rows = new SequenceColumn(0, RowNumbers.checked(last));
            x = call.gather(x, RowNumbers.missingOutside(rows, x.rows()), Groups.single(last));
            names.addAll(Collections.nCopies(names.isEmpty() ? 0 : (int) last - names.size(), ""));
        }
        Subset chosen = Subset.of(call, x.groups(), index, false);
        if (IsMissing.presentRows(job, chosen.rowNumbers()).rows()
                < chosen.rowNumbers().rows()) {
            throw FurrowException.value("a position to change is missing, or lies past the end of its group");
        }
        Vector fresh =
                Alignment.conform(call, Fitting.into(call, call.vector("value"), x.type()), chosen.groups(), false);
        Column positions = RowNumbers.positions(job, chosen.rowNumbers(), x.rows());
        Vector changed = Choices.choose(
                call,
                Logic.isMissing(call.quietly(), Vector.of(positions, x.groups())),
                x,
                call.gather(fresh, positions, x.groups()));
        return new Vector(changed.expression(), changed.groups(), names);
    }

    /** The numbers of some names among others, to which those that are new are added. */
    private static long[] positionsOf(List<String> wanted, List<String> names) {
        wanted.stream().distinct().filter(name -> !names.contains(name)).forEachOrdered(names::add);
        return wanted.stream().mapToLong(name -> names.indexOf(name) + 1L).toArray();
    }
}
