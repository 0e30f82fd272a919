package furrow.engine.io.csv;

import java.util.Arrays;

/**
 * Respells the dates that could as well be codes, such as {@code 16-07-88} or {@code 20250114}, with slashes and the
 * year last. They are read only on the user's word.
 */
final class OrderedDates {
    private static final int LONGEST = 64;

    /** The last date, and whatever followed it. */
    final byte[] text = new byte[LONGEST + 2];

    int length;

    /** Whether the last date had its year first, so that it now has its day first. */
    boolean turned;

    private final boolean ordered;
    private final boolean yearFirst;

    /** Takes whether the user gave an order, and whether that starts with the year. */
    OrderedDates(boolean ordered, boolean yearFirst) {
        this.ordered = ordered;
        this.yearFirst = yearFirst;
    }

    /** Returns whether the cell is such a date. Digits alone are one only in a column that is asked to be dates. */
    boolean respell(byte[] cell, int from, int to, boolean asked) {
        if (!(ordered || asked) || to - from > LONGEST) {
            return false;
        }
        turned = yearFirst || !ordered;
        int first = skip(cell, from, to, false);
        if (first == to) {
            int year = to - from - 4;
            int second = from + (turned ? year : 2);
            return asked
                    && (year == 4 || (year == 2 && ordered))
                    && join(cell, new int[] {from, second, second, second + 2, second + 2, to}, to);
        }
        byte mark = cell[first];
        int second = skip(cell, first + 1, to, true);
        if (!ordered || first - from > 2 || "-/.".indexOf(mark) < 0 || second == to || cell[second] != mark) {
            return false;
        }
        int third = skip(cell, second + 1, to, false);
        return third - second <= 3 && join(cell, new int[] {from, first, first + 1, second, second + 1, third}, to);
    }

    /** Takes where each of the three parts starts and ends. */
    private boolean join(byte[] cell, int[] parts, int to) {
        length = 0;
        for (int part = 0; part < 3; part++) {
            int taken = 2 * (turned ? 2 - part : part);
            append(cell, parts[taken], parts[taken + 1]);
            Arrays.fill(text, length, length += part < 2 ? 1 : 0, (byte) '/');
        }
        append(cell, parts[5], to);
        return true;
    }

    private void append(byte[] cell, int from, int to) {
        System.arraycopy(cell, from, text, length, to - from);
        length += to - from;
    }

    private static int skip(byte[] cell, int from, int to, boolean letters) {
        int at = from;
        while (at < to && (Character.isDigit(cell[at]) || (letters && Character.isLetter(cell[at])))) {
            at++;
        }
        return at;
    }
}
