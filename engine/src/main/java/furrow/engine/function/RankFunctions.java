package furrow.engine.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Groups;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Node;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import furrow.engine.window.Ranks;
import furrow.engine.window.Window;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;

/** The ranks of values or of rows, within each group. */
final class RankFunctions {
    private static final List<String> SETTINGS = List.of("ties.method", "na.last");

    private RankFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Builtin.Nature.QUOTING,
                "frank(x, ..., ties.method = \"average\", na.last = TRUE)",
                "The rank; frank(DT, a, -b) ranks rows. Ties get their \"average\", \"min\", \"max\", \"first\", \"last\" or \"dense\" rank; na.last = \"keep\" leaves NA unranked.",
                RankFunctions::byWrittenColumns);
        topic.add(
                "frankv(x, cols = NULL, order = 1, na.last = TRUE, ties.method = \"average\")",
                "frank, with the names of the columns as text, and 1 or -1 for each.",
                call -> {
                    Value.Items keys = call.someColumns("x", "cols");
                    return rank(
                            call,
                            keys,
                            InPlaceFunctions.descending(call, keys.values().size()));
                });
        topic.add(
                "rank(x, na.last = TRUE, ties.method = \"average\")",
                "frank, but missing values are never tied.",
                call -> rank(call, Values.items(call.vector("x")), List.of(false)));
    }

    /** The ranks of the values that are not missing, with ties sharing their average. */
    static Vector average(Builder builder, Vector x) {
        List<SortKey> key = List.of(new SortKey(builder.column(x), false, true));
        Vector ranks = Vector.of(new Ranks(new Window(builder.job(), x.groups(), key)).average(), x.groups());
        Vector kept = Choices.choose(
                builder.quietly(), Distinct.isComplete(builder, List.of(x)), ranks, Vector.missing(ranks.type()));
        return Vector.of(builder.column(kept), x.groups());
    }

    /** After a table, arguments without a name are its columns. After a vector they are the settings, in their order. */
    private static Value byWrittenColumns(Invocation call) {
        List<Argument> passed = new ArrayList<>(List.of(Argument.of(call.value("x"))));
        SETTINGS.stream().filter(call::has).forEach(name -> passed.add(call.argument(name)));
        Iterator<String> free =
                SETTINGS.stream().filter(name -> !call.has(name)).iterator();
        List<String> columns = new ArrayList<>();
        LongStream.Builder order = LongStream.builder();
        for (Argument argument : call.rest()) {
            Node written = argument.node();
            Node column = written == null ? null : requireNonNullElse(written.operandOf("-", "+"), written);
            if (!argument.name().isEmpty()) {
                passed.add(argument);
            } else if (!(call.value("x") instanceof Vector) && column instanceof Node.Name name) {
                columns.add(name.name());
                order.add(requireNonNull(written).calls("-") ? -1 : 1);
            } else if (free.hasNext()) {
                passed.add(argument.as(free.next()));
            } else {
                throw Matching.unexpected(call.name(), argument, List.of("x", "...", "ties.method", "na.last"));
            }
        }
        if (!columns.isEmpty()) {
            passed.add(Argument.of(Vector.of(ArrayColumn.ofTexts(columns))).as("cols"));
            passed.add(Argument.of(Vector.of(
                            ArrayColumn.of(DataType.INTEGER, order.build().toArray())))
                    .as("order"));
        }
        return call.builtin("frankv", passed);
    }

    private static Vector rank(Invocation call, Value.Items columns, List<Boolean> descending) {
        Builder quiet = call.quietly();
        String ties = call.choice("ties.method", "average", "min", "max", "first", "last", "dense");
        boolean keepMissing = call.vector("na.last").type().isText()
                && call.choice("na.last", "keep").equals("keep");
        boolean missingLast = keepMissing || call.flag("na.last");
        List<Vector> keys = Alignment.align(call, Values.vectors(columns), false);
        Groups groups =
                keys.isEmpty() ? call.vector("x").groups() : keys.getFirst().groups();
        Vector complete = Distinct.isComplete(call, keys);
        List<SortKey> sortKeys = new ArrayList<>();
        if (keepMissing && keys.size() > 1) {
            sortKeys.add(new SortKey(call.column(complete), true, true));
        }
        List<Column> values = call.columns(keys);
        for (int k = 0; k < values.size(); k++) {
            sortKeys.add(new SortKey(values.get(k), descending.get(k), missingLast));
        }
        Column rows = new SequenceColumn(1, groups.rows());
        if (call.name().equals("rank")) {
            Vector apart = Choices.choose(quiet, complete, Vector.of(0L), Vector.of(rows, groups));
            sortKeys.add(new SortKey(call.column(apart), false, true));
        }
        if (ties.equals("last")) {
            sortKeys.add(new SortKey(rows, true, true));
        }
        Ranks ranks = new Ranks(new Window(call.job(), groups, sortKeys));
        Vector result = Vector.of(
                switch (ties) {
                    case "min" -> ranks.least();
                    case "max" -> ranks.greatest();
                    case "first", "last" -> ranks.rowNumber();
                    case "dense" -> ranks.dense();
                    default -> ranks.average();
                },
                groups);
        return keepMissing ? Choices.choose(quiet, complete, result, Vector.missing(result.type())) : result;
    }
}
