package furrow.engine.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.simd.Needle;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A pattern of {@code LIKE}, matched against UTF-8. */
final class LikePattern {
    private static final int ONE = 256;
    private static final int ANY = 257;

    /** Bytes and wildcards. */
    private final int[] symbols;

    /** The texts around the wildcards. */
    private final List<String> parts;

    private final boolean hasOne;
    private final byte[][] needles;

    LikePattern(String pattern, String escape) {
        IntStream.Builder read = IntStream.builder();
        List<StringBuilder> texts = new ArrayList<>(List.of(new StringBuilder()));
        boolean escaped = false;
        for (int c : pattern.codePoints().toArray()) {
            if (!escaped && escape.indexOf(c) >= 0) {
                escaped = true;
            } else if (!escaped && (c == '%' || c == '_')) {
                read.add(c == '%' ? ANY : ONE);
                texts.add(new StringBuilder());
            } else {
                for (byte part : Character.toString(c).getBytes(UTF_8)) {
                    read.add(part);
                }
                texts.getLast().appendCodePoint(c);
                escaped = false;
            }
        }
        if (escaped) {
            throw FurrowException.value("a pattern must not end in its escape character");
        }
        symbols = read.build().toArray();
        parts = texts.stream().map(StringBuilder::toString).toList();
        hasOne = IntStream.of(symbols).anyMatch(symbol -> symbol == ONE);
        needles = parts.stream().map(part -> part.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    /** The texts around the {@code %} signs; none if it has a {@code _}. */
    List<String> plainParts() {
        return hasOne ? List.of() : parts;
    }

    /** Writes 1 for each text that matches, and 0 for the others. One search of all for the longest part rules most out. */
    void match(TextBuffer texts, long[] found, Monitor monitor) {
        byte[] longest = Collections.max(List.of(needles), Comparator.comparingInt(part -> part.length));
        Needle sieve = texts.needle(longest);
        List<Needle> inner = IntStream.range(1, hasOne ? 1 : needles.length - 1)
                .mapToObj(k -> Arrays.equals(needles[k], longest) ? sieve : texts.needle(needles[k]))
                .toList();
        int length = texts.start(texts.size());
        Arrays.fill(found, 0, texts.size(), 0);
        for (int row = 0, at; row < texts.size() && (at = sieve.find(texts.start(row), length)) >= 0; row++) {
            while (texts.end(row) < at + longest.length) {
                row++;
            }
            if (hasOne) {
                monitor.checkCancelled();
            }
            found[row] = (hasOne ? matches(texts, row) : hasParts(texts, row, inner)) ? 1 : 0;
        }
    }

    /** Without a {@code _}, each part may take the first place that it fits. */
    private boolean hasParts(TextBuffer texts, int row, List<Needle> inner) {
        byte[] last = needles[needles.length - 1];
        int at = texts.start(row) + needles[0].length;
        int end = texts.end(row) - last.length;
        if ((needles.length == 1 ? at != texts.end(row) : at > end)
                || !Arrays.equals(texts.bytes(), texts.start(row), at, needles[0], 0, needles[0].length)
                || !Arrays.equals(texts.bytes(), end, texts.end(row), last, 0, last.length)) {
            return false;
        }
        for (int k = 0; k < inner.size(); k++) {
            at = inner.get(k).find(at, end);
            if (at < 0) {
                return false;
            }
            at += inner.get(k).length();
        }
        return true;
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
