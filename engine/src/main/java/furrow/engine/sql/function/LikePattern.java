package furrow.engine.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.regex.Regex;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of {@code LIKE}, matched against UTF-8.
 *
 * @param symbols bytes and wildcards
 * @param plainParts the texts around the {@code %} signs; none if it has a {@code _}
 * @param longest finds its longest plain stretch, which rules out most texts at the speed of a plain search
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record LikePattern(
        int[] symbols, List<String> plainParts, @Nullable Regex longest) {
    private static final int ONE = 256;
    private static final int ANY = 257;

    static LikePattern of(String pattern, String escape) {
        IntStream.Builder symbols = IntStream.builder();
        List<StringBuilder> parts = new ArrayList<>(List.of(new StringBuilder()));
        boolean plain = true;
        boolean escaped = false;
        for (int c : pattern.codePoints().toArray()) {
            if (!escaped && escape.indexOf(c) >= 0) {
                escaped = true;
            } else if (!escaped && (c == '%' || c == '_')) {
                symbols.add(c == '%' ? ANY : ONE);
                parts.add(new StringBuilder());
                plain &= c == '%';
            } else {
                for (byte part : Character.toString(c).getBytes(UTF_8)) {
                    symbols.add(part);
                }
                parts.getLast().appendCodePoint(c);
                escaped = false;
            }
        }
        if (escaped) {
            throw FurrowException.value("a pattern must not end in its escape character");
        }
        List<String> texts = parts.stream().map(StringBuilder::toString).toList();
        String longest = Collections.max(texts, Comparator.comparingInt(String::length));
        return new LikePattern(
                symbols.build().toArray(),
                plain ? texts : List.of(),
                longest.isEmpty() ? null : new Regex(longest, false, true, false));
    }

    /** Writes 1 for each text that matches, and 0 for the others. */
    void match(TextBuffer texts, long[] found, Monitor monitor) {
        if (longest != null) {
            longest.findIn(texts, found, monitor);
        }
        for (int row = 0; row < texts.size(); row++) {
            if (longest == null || found[row] != 0) {
                found[row] = matches(texts, row) ? 1 : 0;
            }
        }
    }

    /** On a mismatch, the last {@code %} takes one more character. Earlier ones never need to. */
    private boolean matches(TextBuffer texts, int row) {
        byte[] bytes = texts.bytes();
        int end = texts.end(row);
        int next = 0;
        int afterAny = -1;
        int retry = 0;
        for (int at = texts.start(row); at < end; ) {
            int symbol = next < symbols.length ? symbols[next] : Integer.MIN_VALUE;
            if (symbol == ANY) {
                afterAny = ++next;
                retry = at;
            } else if (symbol == ONE || symbol == bytes[at]) {
                at = symbol == ONE ? texts.nextCharacter(at, end) : at + 1;
                next++;
            } else if (afterAny < 0 || afterAny == symbols.length) {
                return afterAny >= 0;
            } else {
                retry = texts.nextCharacter(retry, end);
                at = retry;
                next = afterAny;
            }
        }
        while (next < symbols.length && symbols[next] == ANY) {
            next++;
        }
        return next == symbols.length;
    }
}
