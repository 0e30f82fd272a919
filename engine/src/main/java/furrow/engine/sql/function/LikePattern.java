package furrow.engine.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Batch;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.regex.Regex;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A pattern of {@code LIKE}, matched against UTF-8. */
final class LikePattern {
    private static final int ONE = 256;
    private static final int ANY = 257;
    private static final int UNFILTERED_BATCHES = 64;

    /** Bytes and wildcards. */
    private final int[] symbols;

    /** The texts around the wildcards. */
    private final List<String> parts;

    private final boolean hasOne;
    private final @Nullable Regex longest;

    /** How many batches are still to go straight to the regular expression. */
    private final AtomicInteger unfiltered = new AtomicInteger();

    private @Nullable Regex expression;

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
        String most = Collections.max(parts, Comparator.comparingInt(String::length));
        longest = most.isEmpty() ? null : new Regex(most, false, true, false);
    }

    /** The texts around the {@code %} signs; none if it has a {@code _}. */
    List<String> plainParts() {
        return hasOne ? List.of() : parts;
    }

    /**
     * Writes 1 for each text that matches, and 0 for the others. A plain search for the longest part rules most texts
     * out. While it leaves many, a regular expression is quicker.
     */
    void match(TextBuffer texts, long[] found, Monitor monitor) {
        if (unfiltered.getAndUpdate(batches -> Math.max(0, batches - 1)) > 0) {
            expression().findIn(texts, found, monitor);
            return;
        }
        if (longest != null) {
            longest.findIn(texts, found, monitor);
        }
        int left = 0;
        for (int row = 0; row < texts.size(); row++) {
            if (longest == null || found[row] != 0) {
                found[row] = matches(texts, row) ? 1 : 0;
                left++;
            }
        }
        if (left > Batch.ROWS / 3 && !hasOne) {
            unfiltered.set(UNFILTERED_BATCHES);
        }
    }

    private synchronized Regex expression() {
        if (expression == null) {
            String whole = parts.stream()
                    .map(part -> part.isEmpty() ? "" : Pattern.quote(part))
                    .collect(Collectors.joining(".*", "^", "\\z"));
            expression = new Regex(
                    "(?s)" + whole.replaceFirst("^\\^\\.\\*", "").replaceFirst("\\.\\*\\\\z$", ""), false, false, true);
        }
        return expression;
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
