package furrow.engine.function;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is done to the texts of an untidy export. An empty text counts as a gap. */
final class Tidying {
    private Tidying() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        "trimSpaces(x, inner = FALSE)",
                        "Without any kind of space at its ends, also those that do not break or do not show. With inner, each run of spaces inside becomes one. Other types stay as they are.",
                        call -> {
                            boolean inner = call.flag("inner");
                            Vector x = call.vector("x");
                            return x.type().isText() ? TextKernels.map(call, x, text -> trim(text, inner)) : x;
                        });
        topic.of(Reach.ROW)
                .add(
                        "capitalize(x)",
                        "Each word with a capital, and then small letters.",
                        call -> TextKernels.map(call, call.textVector("x"), Tidying::capitalize));
        topic.of(Reach.ROW)
                .add(
                        "joinText(..., sep = \" \")",
                        "Joins the values that are neither missing nor empty; NA if there are none.",
                        Tidying::join);
        topic.add(
                "splitText(x, sep, n = 2, fromEnd = FALSE)",
                "A list of n columns: the pieces between the first separators, and all the rest; with fromEnd, between the last. An empty piece is NA.",
                Tidying::split);
        topic.add(
                "fillDown(x)",
                "Replaces missing values and blank texts by the value above.",
                call -> fill(call, "locf"));
        topic.add(
                "fillUp(x)", "Replaces missing values and blank texts by the value below.", call -> fill(call, "nocb"));
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || (c >= 0x85 && (Character.isSpaceChar(c) || "\u0085\u200B\u2060\uFEFF".indexOf(c) >= 0));
    }

    private static String trim(String text, boolean inner) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
        }
        if (!inner) {
            return text.substring(from, to);
        }
        StringBuilder single = new StringBuilder(to - from);
        for (int at = from; at < to; at++) {
            if (!isSpace(text.charAt(at))) {
                single.append(text.charAt(at));
            } else if (!isSpace(text.charAt(at - 1))) {
                single.append(' ');
            }
        }
        return single.toString();
    }

    /** An apostrophe starts a word only after a single letter and before three: O'Brien, but Mary's and I'll. */
    private static String capitalize(String text) {
        StringBuilder result = new StringBuilder(text.length());
        int letters = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            result.appendCodePoint(letters == 0 ? Character.toTitleCase(c) : Character.toLowerCase(c));
            if (c == '\'' || c == '’') {
                boolean startsName = letters == 1
                        && text.substring(at)
                                        .codePoints()
                                        .limit(3)
                                        .filter(Tidying::isInWord)
                                        .count()
                                == 3;
                letters = startsName ? 0 : letters;
            } else {
                letters = isInWord(c) ? letters + 1 : 0;
            }
        }
        return result.toString();
    }

    private static boolean isInWord(int c) {
        return Character.isLetterOrDigit(c) || Character.getType(c) == Character.NON_SPACING_MARK;
    }

    private static Vector join(Invocation call) {
        byte[] between = call.text("sep").getBytes(StandardCharsets.UTF_8);
        Kernel.SeeingMissing kernel = (in, out) -> {
            TextBuffer[] parts = new TextBuffer[in.length];
            for (int k = 0; k < in.length; k++) {
                parts[k] = in[k].texts();
            }
            TextBuffer joined = out.newTexts();
            for (int i = 0; i < out.size; i++) {
                boolean started = false;
                for (int k = 0; k < in.length; k++) {
                    if (!in[k].isMissing(i) && parts[k].length(i) > 0) {
                        joined.append(between, 0, started ? between.length : 0);
                        joined.append(parts[k].bytes(), parts[k].start(i), parts[k].end(i));
                        started = true;
                    }
                }
                endEntry(joined, out, i, started);
            }
        };
        return call.apply(
                DataType.TEXT,
                kernel,
                call.restVectors().stream()
                        .map(part -> Casts.to(call, part, DataType.TEXT))
                        .toArray(Vector[]::new));
    }

    private static void endEntry(TextBuffer texts, Batch out, int row, boolean present) {
        texts.endEntry();
        if (!present) {
            out.setMissing(row);
        }
    }

    private static Value split(Invocation call) {
        String separator = call.text("sep");
        long wanted = call.integer("n");
        if (separator.isEmpty() || wanted < 1) {
            throw FurrowException.value("splitText needs a separator that is not empty, and an n of 1 or more");
        }
        Values.checkWidth(wanted);
        int count = (int) wanted;
        boolean fromEnd = call.flag("fromEnd");
        Vector x = call.textVector("x");
        List<Value> pieces = IntStream.range(0, count)
                .<Value>mapToObj(k -> TextKernels.map(
                        call,
                        x,
                        text -> fromEnd
                                ? pieceFromEnd(text, separator, count - 1 - k, k == 0)
                                : piece(text, separator, k, k == count - 1)))
                .toList();
        return new Value.Items(Collections.nCopies(count, ""), pieces, false);
    }

    private static @Nullable String piece(String text, String separator, int skipped, boolean withRest) {
        int from = 0;
        for (int k = 0; k < skipped; k++) {
            int found = text.indexOf(separator, from);
            if (found < 0) {
                return null;
            }
            from = found + separator.length();
        }
        int found = withRest ? -1 : text.indexOf(separator, from);
        int to = found < 0 ? text.length() : found;
        return from == to ? null : text.substring(from, to);
    }

    private static @Nullable String pieceFromEnd(String text, String separator, int skipped, boolean withRest) {
        int to = text.length();
        for (int k = 0; k < skipped && to >= 0; k++) {
            to = text.lastIndexOf(separator, to - separator.length());
        }
        int found = withRest ? -1 : text.lastIndexOf(separator, to - separator.length());
        int from = found < 0 ? 0 : found + separator.length();
        return from >= to ? null : text.substring(from, to);
    }

    /** A blank with nothing to take stays as it is. */
    private static Vector fill(Invocation call, String direction) {
        Vector x = call.vector("x");
        if (!x.type().isText()) {
            return call.builtin("nafill", x, Vector.of(direction));
        }
        Vector trimmed = TextKernels.map(call.quietly(), x, text -> trim(text, false));
        Vector blank = Comparison.compare(call.quietly(), "==", trimmed, Vector.of(""));
        Vector gaps = Choices.choose(call.quietly(), blank, Vector.missing(DataType.TEXT), x);
        return Choices.coalesce(call.quietly(), call.builtin("nafill", gaps, Vector.of(direction)), x);
    }
}
