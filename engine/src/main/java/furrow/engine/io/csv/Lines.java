package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Looks at single lines of UTF-8 text. */
final class Lines {
    private static final String STROKES = "-=_─━═";
    private static final String JOINTS = "+|: ";
    private static final int LEAST_STROKES = 3;

    private Lines() {}

    static int skipSpaces(byte[] text, int from, int to) {
        int at = from;
        while (at < to && (text[at] == ' ' || text[at] == '\t')) {
            at++;
        }
        return at;
    }

    static int dropSpaces(byte[] text, int from, int to) {
        int at = to;
        while (at > from && (text[at - 1] == ' ' || text[at - 1] == '\t')) {
            at--;
        }
        return at;
    }

    /** The first place of a byte, or the end. */
    static int find(byte[] text, int from, int to, char wanted) {
        int at = from;
        while (at < to && text[at] != wanted) {
            at++;
        }
        return at;
    }

    static boolean startsWith(byte[] text, int from, int to, byte[] start) {
        return to - from >= start.length && Arrays.equals(text, from, from + start.length, start, 0, start.length);
    }

    static boolean startsCharacter(byte unit) {
        return (unit & 0xC0) != 0x80;
    }

    static int characters(byte[] text, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += startsCharacter(text[at]) ? 1 : 0;
        }
        return count;
    }

    /** Whether a line is only drawn: dashes or the strokes of a box, and what joins them. */
    static boolean isRule(String line) {
        return strokes(line) >= LEAST_STROKES;
    }

    static boolean isRule(byte[] text, int from, int to) {
        return hasNoWords(text, from, to) && isRule(new String(text, from, to - from, UTF_8));
    }

    /** Whether no ASCII letter or digit is in a line, which a row of data shows within a few bytes. */
    static boolean hasNoWords(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] >= '0' && Character.isLetterOrDigit(text[at])) {
                return false;
            }
        }
        return true;
    }

    /** The longest run of strokes in a line that is only drawn, and else 0. */
    static int strokes(String line) {
        int longest = 0;
        for (int at = 0, run = 0; at < line.length(); at++) {
            char character = line.charAt(at);
            run = isStroke(character) ? run + 1 : 0;
            longest = Math.max(longest, run);
            if (run == 0 && JOINTS.indexOf(character) < 0 && !isBoxDrawing(character)) {
                return 0;
            }
        }
        return longest;
    }

    static boolean isStroke(char character) {
        return STROKES.indexOf(character) >= 0;
    }

    static boolean isBoxDrawing(int character) {
        return character >= '─' && character <= '╿';
    }

    /** Whether the lines before this one leave a quote open, so that it may be part of a cell. */
    static boolean isQuoted(List<String> lines, int index) {
        return lines.subList(0, index).stream()
                                .flatMapToInt(String::chars)
                                .filter(c -> c == '"')
                                .count()
                        % 2
                == 1;
    }
}
