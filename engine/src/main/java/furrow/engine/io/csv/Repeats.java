package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** The lines around a table that are no rows when they come again, as where files were joined or a page begins. */
final class Repeats {
    static final Repeats NONE = new Repeats(new byte[0][], 0);

    private static final List<String> LEADS = List.of("", "\uFEFF", "\f");
    private static final int MOST_LINES = 48;

    private final byte[][] lines;

    /** A bit for each length modulo 64, which spares most rows the comparison. */
    private final long lengths;

    private Repeats(byte[][] lines, long lengths) {
        this.lines = lines;
        this.lengths = lengths;
    }

    Repeats with(byte[] line) {
        if (lines.length >= MOST_LINES || line.length == 0) {
            return this;
        }
        byte[][] more = Arrays.copyOf(lines, lines.length + LEADS.size());
        long all = lengths;
        for (int k = 0; k < LEADS.size(); k++) {
            byte[] lead = LEADS.get(k).getBytes(UTF_8);
            byte[] led = Arrays.copyOf(lead, lead.length + line.length);
            System.arraycopy(line, 0, led, lead.length, line.length);
            more[lines.length + k] = led;
            all |= 1L << led.length;
        }
        return new Repeats(more, all);
    }

    boolean has(byte[] text, int from, int to) {
        return (lengths >>> (to - from) & 1) != 0 && equalsAny(text, from, to);
    }

    private boolean equalsAny(byte[] text, int from, int to) {
        for (byte[] line : lines) {
            if (line[0] == text[from] && Arrays.equals(line, 0, line.length, text, from, to)) {
                return true;
            }
        }
        return false;
    }
}
