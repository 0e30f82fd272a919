package furrow.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.Utf8;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Morsels;
import furrow.engine.simd.Words;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Joining, measuring and cutting text. Positions count characters, from 1. */
public final class TextFunctions {
    private static final byte[] MISSING = "NA".getBytes(UTF_8);

    private TextFunctions() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        "paste(..., sep = \" \", collapse = NULL)",
                        "Joins values as text; a missing one reads NA. With collapse, it also joins the rows of each group.",
                        call -> paste(call, call.text("sep")));
        topic.of(Reach.ROW)
                .add("paste0(..., collapse = NULL)", "paste with nothing between the values.", call -> paste(call, ""));
        topic.add(
                "toString(x)",
                "The values of each group as one text, with commas between them.",
                call -> collapse(
                        call,
                        Choices.coalesce(call.quietly(), call.textVector("x"), Vector.of("NA")),
                        ", ".getBytes(UTF_8)));
        topic.of(Reach.ROW)
                .add(
                        "nchar(x)",
                        "The number of characters.",
                        call -> call.apply(DataType.INTEGER, TextFunctions::countCharacters, call.textVector("x")));
        topic.of(Reach.ROW)
                .add(
                        "nzchar(x)",
                        "Whether the text is not empty. As in R, it is TRUE for missing text.",
                        call -> Choices.coalesce(
                                call.quietly(),
                                Comparison.compare(call, "!=", call.textVector("x"), Vector.of("")),
                                Vector.of(true)));
        topic.of(Reach.ROW)
                .add(
                        "substr(x, start, stop)",
                        "The characters from start to stop.",
                        call -> substring(call, "x", "start", "stop"));
        topic.of(Reach.ROW)
                .add(
                        "substring(text, first, last = 1000000000)",
                        "The characters from first on, or up to last.",
                        call -> substring(call, "text", "first", "last"));
        topic.of(Reach.ROW).add("toupper(x)", "In capitals.", call -> changeCase(call, 'a', Character::toUpperCase));
        topic.of(Reach.ROW)
                .add("tolower(x)", "In small letters.", call -> changeCase(call, 'A', Character::toLowerCase));
        topic.of(Reach.ROW)
                .add(
                        "trimws(x, which = \"both\")",
                        "Without spaces, tabs and line breaks at the \"left\" end, the \"right\" end or \"both\".",
                        TextFunctions::trim);
        topic.of(Reach.ROW)
                .add(
                        "startsWith(x, prefix)",
                        "Whether the text starts with the prefix.",
                        call -> hasEdge(call, "prefix", false));
        topic.of(Reach.ROW)
                .add(
                        "endsWith(x, suffix)",
                        "Whether the text ends with the suffix.",
                        call -> hasEdge(call, "suffix", true));
    }

    private static Vector trim(Invocation call) {
        String which = call.choice("which", "both", "left", "right");
        boolean left = !which.equals("right");
        boolean right = !which.equals("left");
        Kernel kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            TextBuffer results = out.newTexts();
            for (int i = 0; i < out.size; i++) {
                Utf8.trim(texts, i, c -> c == ' ' || c == '\t' || c == '\r' || c == '\n', left, right, results);
                results.endEntry();
            }
        };
        return call.apply(DataType.TEXT, kernel, call.textVector("x"));
    }

    private static Vector paste(Invocation call, String separator) {
        byte[] between = separator.getBytes(UTF_8);
        Kernel.SeeingMissing kernel = (in, out) -> {
            TextBuffer separators = new TextBuffer();
            separators.append(between, 0, between.length);
            separators.endRepeatedEntry(between.length == 0 ? 0 : out.size);
            List<TextBuffer> parts = new ArrayList<>();
            for (Batch part : in) {
                if (between.length > 0 && !parts.isEmpty()) {
                    parts.add(separators);
                }
                parts.add(part.hasMissing ? withMissingSpelled(part) : part.texts());
            }
            out.newTexts().addJoined(parts.toArray(TextBuffer[]::new), out.size);
        };
        Vector pasted = call.apply(
                DataType.TEXT,
                kernel,
                call.positionalRest().stream()
                        .map(Argument::value)
                        .map(part -> part == Value.Nothing.NULL
                                ? Vector.of("")
                                : Casts.to(call, Values.vector(call.name(), part), DataType.TEXT))
                        .toArray(Vector[]::new));
        return call.isNull("collapse")
                ? pasted
                : collapse(call, pasted, call.text("collapse").getBytes(UTF_8));
    }

    private static TextBuffer withMissingSpelled(Batch batch) {
        TextBuffer texts = batch.texts();
        TextBuffer spelled = batch.child(0).newTexts();
        for (int i = 0; i < batch.size; i++) {
            if (batch.isMissing(i)) {
                spelled.add(MISSING, 0, MISSING.length);
            } else {
                spelled.add(texts.bytes(), texts.start(i), texts.end(i));
            }
        }
        return spelled;
    }

    public static Vector collapse(Builder builder, Vector texts, byte[] between) {
        Runs runs = texts.groups().runs(builder.job());
        Column arranged = runs.arrange(builder.column(texts));
        Kernel kernel = (in, out) -> {
            TextBuffer joined = out.newTexts();
            Batch scratch = new Batch();
            for (int group = 0; group < out.size; group++) {
                long first = in[0].values[group];
                Morsels.scan(builder.job(), arranged, first, first + in[1].values[group], scratch, (at, batch) -> {
                    TextBuffer parts = batch.texts();
                    for (int i = 0; i < batch.size; i++) {
                        joined.append(between, 0, at + i == first ? 0 : between.length);
                        joined.append(parts.bytes(), parts.start(i), parts.end(i));
                    }
                });
                joined.endEntry();
            }
        };
        Column joined = DerivedColumn.of(DataType.TEXT, kernel, runs.firstPositions(), runs.sizes());
        return Vector.of(Columns.copy(builder.job(), joined), Groups.each(runs.count()));
    }

    private static void countCharacters(Batch[] in, Batch out) {
        TextBuffer texts = in[0].texts();
        byte[] bytes = texts.bytes();
        for (int i = 0; i < out.size; i++) {
            out.values[i] = texts.length(i);
        }
        for (int i = texts.nextBeyondAscii(0); i < out.size; i = texts.nextBeyondAscii(i + 1)) {
            out.values[i] = Utf8.countCharacters(bytes, texts.start(i), texts.end(i));
        }
    }

    private static Vector substring(Invocation call, String text, String first, String last) {
        Kernel kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            TextBuffer parts = out.newTexts();
            for (int i = 0, other = -1; i < out.size; i++) {
                other = other < i ? texts.nextBeyondAscii(i) : other;
                boolean ascii = i < other;
                long skipped = Math.max(1, in[1].values[i]) - 1;
                int from = skip(texts, texts.start(i), texts.end(i), skipped, ascii);
                parts.add(
                        texts.bytes(),
                        from,
                        skip(texts, from, texts.end(i), Math.max(0, in[2].values[i]) - skipped, ascii));
            }
        };
        return call.apply(
                DataType.TEXT,
                kernel,
                call.textVector(text),
                Casts.wholeNumber(call, call.vector(first)),
                Casts.wholeNumber(call, call.vector(last)));
    }

    private static int skip(TextBuffer texts, int from, int end, long characters, boolean ascii) {
        if (ascii) {
            return from + Math.clamp(characters, 0, end - from);
        }
        int at = from;
        for (long left = characters; left > 0 && at < end; left--) {
            at = texts.nextCharacter(at, end);
        }
        return at;
    }

    private static Vector changeCase(Invocation call, char firstChanged, IntUnaryOperator mapping) {
        Kernel kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            TextBuffer results = out.newTexts();
            for (int from = 0, other; from < out.size; from = other + 1) {
                other = texts.nextBeyondAscii(from);
                results.addAll(texts, from, other);
                if (other < out.size) {
                    results.add(mapCharacters(texts.string(other), mapping));
                }
            }
            Words.flipCase(results.bytes(), results.start(out.size), firstChanged);
        };
        return call.apply(DataType.TEXT, kernel, call.textVector("x"));
    }

    /** One character for one, as R does, so that the length stays. */
    private static String mapCharacters(String text, IntUnaryOperator mapping) {
        StringBuilder mapped = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            mapped.appendCodePoint(mapping.applyAsInt(text.codePointAt(at)));
        }
        return mapped.toString();
    }

    private static Vector hasEdge(Invocation call, String parameter, boolean atEnd) {
        Vector edge = call.textVector(parameter);
        Constant fixed = edge.constant();
        if (fixed == null) {
            Kernel kernel = (in, out) -> {
                TextBuffer texts = in[0].texts();
                TextBuffer edges = in[1].texts();
                for (int i = 0; i < out.size; i++) {
                    out.values[i] = hasEdge(texts, i, edges, i, edges.firstBytes(i), atEnd) ? 1 : 0;
                }
            };
            return call.apply(DataType.LOGICAL, kernel, call.textVector("x"), edge);
        }
        TextBuffer wanted = new TextBuffer();
        wanted.add(fixed.text());
        Kernel kernel = (in, out) -> findEdge(in[0].texts(), wanted, atEnd, out.values, out.size);
        return call.apply(DataType.LOGICAL, kernel, call.textVector("x"));
    }

    private static void findEdge(TextBuffer texts, TextBuffer edge, boolean atEnd, long[] found, int size) {
        long start = edge.firstBytes(0);
        for (int i = 0; i < size; i++) {
            found[i] = hasEdge(texts, i, edge, 0, start, atEnd) ? 1 : 0;
        }
    }

    /** The first bytes of the edge tell most texts apart. */
    private static boolean hasEdge(TextBuffer texts, int row, TextBuffer edges, int edge, long start, boolean atEnd) {
        int length = edges.length(edge);
        int from = atEnd ? Math.max(0, texts.end(row) - length) : texts.start(row);
        return Words.first(Words.at(texts.bytes(), from), length) == start
                && length <= texts.length(row)
                && Arrays.equals(texts.bytes(), from, from + length, edges.bytes(), edges.start(edge), edges.end(edge));
    }
}
