package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Kernel;
import furrow.engine.regex.Pieces;
import furrow.engine.regex.Regex;
import furrow.engine.syntax.Node;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Splitting text at a separator, into columns or into rows. */
final class Splitting {
    private static final String STRSPLIT = "strsplit";

    private Splitting() {}

    /**
     * The pieces of some texts.
     *
     * @param pieces with a group for each text
     * @param texts the rows and groups of the texts themselves
     */
    record Split(Vector pieces, Groups texts) {
        /** All pieces end to end, in the groups of their texts. */
        Vector joined(Job job) {
            return new Vector(
                    pieces.expression(), texts.subset(job, pieces.groups().ids(job)));
        }
    }

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.DATA_SHAPED,
                "tstrsplit(x, split, fixed = FALSE, fill = NA, keep = NULL, perl = FALSE, type.convert = FALSE, names = FALSE)",
                "Splits text at each match, and gives a list with a column for each piece. type.convert = TRUE makes numbers of those that are.",
                Splitting::intoColumns);
        topic.add(
                Nature.DATA_SHAPED,
                STRSPLIT + "(x, split, fixed = FALSE, perl = FALSE)",
                "A list with the pieces of each text. Written right inside unlist, lengths or sapply, it works on any number of rows, and by group.",
                Splitting::intoList);
    }

    /** What an argument gives if it is written as a call of strsplit, with no list made; else null. */
    static @Nullable Split writtenAs(Invocation call, String parameter) {
        if (!(call.argument(parameter).node() instanceof Node.Call written && written.calls(STRSPLIT))
                || written.arguments().stream().anyMatch(argument -> argument.value() == null)
                || written.names(false).contains(Matching.REST)) {
            return null;
        }
        List<Argument> arguments = written.arguments().stream()
                .map(one -> new Argument(
                        one.name(), one.value(), () -> call.caller().evaluate(requireNonNull(one.value()))))
                .toList();
        return split(
                new Invocation(call.caller(), requireNonNull(Registry.function(STRSPLIT)), arguments, written.place()));
    }

    /** A missing text is its own only piece. */
    private static Split split(Invocation call) {
        Job job = call.job();
        Regex separator = separator(call);
        Vector x = call.textVector("x");
        Vector counts = Choices.coalesce(call.quietly(), counts(call, separator, x), Vector.of(1L));
        Groups groups = x.rows() == 0 ? Groups.each(0) : Groups.ofSizes(job, call.column(counts));
        Vector texts = call.gather(x, groups.ids(job), groups);
        Vector pieces = pieces(call, separator, texts, Windows.rowNumbers(call, groups));
        return new Split(Vector.of(call.column(pieces), groups), x.groups());
    }

    private static Value intoList(Invocation call) {
        Split split = split(call);
        if (split.texts.isOneRowEach()) {
            return Values.items(split.joined(call.job()));
        }
        if (split.texts.count() != 1 || split.texts.rows() > Values.MOST_COLUMNS) {
            throw FurrowException.value(
                    "these pieces would make a column of lists. For rows, write unlist(strsplit(x, split)); for columns, tstrsplit.");
        }
        Column all = call.column(split.pieces);
        Column starts = split.pieces.groups().runs(call.job()).starts();
        List<Value> items = LongStream.range(0, split.texts.rows())
                .<Value>mapToObj(text -> Vector.of(GatheredColumn.slice(
                        all, Columns.get(starts, text), Columns.get(starts, text + 1) - Columns.get(starts, text))))
                .toList();
        return new Value.Items(Collections.nCopies(items.size(), ""), items, false);
    }

    private static Value intoColumns(Invocation call) {
        Regex separator = separator(call);
        Vector x = call.textVector("x");
        List<Value> columns = new ArrayList<>();
        for (long number : call.isNull("keep") ? allPieces(call, separator, x) : call.integers("keep")) {
            Vector piece = pieces(call, separator, x, Vector.of(number));
            Vector filled = call.has("fill") ? Choices.coalesce(call.quietly(), piece, call.vector("fill")) : piece;
            // A missing text is its own first piece.
            columns.add(converted(
                    call,
                    number == 1 && call.has("fill")
                            ? Choices.choose(call.quietly(), Logic.isMissing(call.quietly(), x), x, filled)
                            : filled));
        }
        List<String> none = Collections.nCopies(columns.size(), "");
        List<String> names = call.vector("names").type().isText()
                ? call.texts("names")
                : call.flag("names") ? Values.columnNames(none) : none;
        if (names.size() != columns.size()) {
            throw FurrowException.value("there are " + columns.size() + " pieces, but " + names.size() + " names");
        }
        return new Value.Items(names, columns, false);
    }

    private static Value converted(Invocation call, Vector texts) {
        if (call.value("type.convert") instanceof Value.Callable function) {
            return call.caller().call(function, List.of(Argument.of(texts)), call.place());
        }
        return call.flag("type.convert") ? call.builtin("type.convert", texts) : texts;
    }

    private static Regex separator(Invocation call) {
        Regex separator = new Regex(call.text("split"), false, call.flag("fixed"), call.flag("perl"));
        if (separator.mindsStart()) {
            throw FurrowException.type(
                    "R would match ^ again after each piece. Remove the start with sub() first, and split without ^.");
        }
        return separator;
    }

    /** The numbers from 1 to the most pieces that a text has. */
    private static long[] allPieces(Builder builder, Regex separator, Vector x) {
        long most = Math.max(
                1,
                Columns.exactBounds(builder.job(), builder.lazy(counts(builder, separator, x)))
                        .max());
        Values.checkWidth(most);
        return LongStream.rangeClosed(1, most).toArray();
    }

    private static Vector counts(Builder builder, Regex separator, Vector x) {
        Kernel counting = (in, out) -> {
            Pieces pieces = new Pieces(separator, in[0].texts(), builder.job().monitor());
            for (int i = 0; i < out.size; i++) {
                out.values[i] = pieces.skipTo(i, Long.MAX_VALUE);
            }
        };
        return builder.apply(DataType.INTEGER, counting, x);
    }

    private static Vector pieces(Builder builder, Regex separator, Vector x, Vector numbers) {
        Kernel kernel = (in, out) -> {
            Pieces pieces = new Pieces(separator, in[0].texts(), builder.job().monitor());
            TextBuffer results = out.newTexts();
            for (int i = 0; i < out.size; i++) {
                long number = in[1].values[i];
                if (number >= 1 && pieces.skipTo(i, number) == number) {
                    pieces.addTo(results);
                } else {
                    results.endEntry();
                    out.setMissing(i);
                }
            }
        };
        return builder.apply(DataType.TEXT, kernel, x, numbers);
    }
}
