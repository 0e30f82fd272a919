package furrow.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.simd.Words;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Works on the bytes of a {@link TextBuffer} between two places, which spares making a string for each row. */
public final class Utf8 {
    private Utf8() {}

    public static int countCharacters(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += TextBuffer.startsCharacter(bytes[at]) ? 1 : 0;
        }
        return count;
    }

    /** Where an entry of another buffer first starts, or -1. */
    public static int find(byte[] bytes, int from, int to, TextBuffer parts, int part) {
        int length = parts.length(part);
        if (length == 0) {
            return from;
        }
        long start = parts.firstBytes(part);
        for (int at = from; at <= to - length; ) {
            int distance = Words.indexOf(Words.at(bytes, at), (int) start & 0xFF);
            at += distance;
            if (distance < Long.BYTES && at <= to - length) {
                if (Words.first(Words.at(bytes, at), length) == start
                        && (length <= Long.BYTES
                                || Arrays.equals(
                                        bytes, at, at + length, parts.bytes(), parts.start(part), parts.end(part)))) {
                    return at;
                }
                at++;
            }
        }
        return -1;
    }

    /** Appends an entry to another buffer, without the characters that pass a test at its start, its end or both. */
    public static void trim(
            TextBuffer texts, int entry, IntPredicate test, boolean left, boolean right, TextBuffer out) {
        byte[] bytes = texts.bytes();
        int from = texts.start(entry);
        int to = texts.end(entry);
        while (left && from < to && test.test(character(bytes, from, texts.nextCharacter(from, to)))) {
            from = texts.nextCharacter(from, to);
        }
        while (right && from < to) {
            int last = to - 1;
            while (last > from && !TextBuffer.startsCharacter(bytes[last])) {
                last--;
            }
            if (!test.test(character(bytes, last, to))) {
                break;
            }
            to = last;
        }
        out.append(bytes, from, to);
    }

    private static int character(byte[] bytes, int from, int to) {
        return to - from == 1 ? bytes[from] : new String(bytes, from, to - from, UTF_8).codePointAt(0);
    }
}
