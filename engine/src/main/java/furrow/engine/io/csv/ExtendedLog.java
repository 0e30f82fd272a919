package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the W3C's Extended Log File Format, as IIS and CloudFront write it. A line {@code #Fields:} names the columns. */
final class ExtendedLog implements ServerLog {
    private static final String FIELDS = "#Fields:";

    private final LineCutter atSpaces = new LongSeparator(" ", '"');
    private final LineCutter atTabs = new LongSeparator("\t", '"');
    private final byte[] mark = FIELDS.getBytes(UTF_8);
    private final byte[] fields;

    private ExtendedLog(String fields) {
        this.fields = fields.stripTrailing().getBytes(UTF_8);
    }

    /** Null unless the directives with which the lines start name fields. */
    static @Nullable ExtendedLog of(List<String> lines) {
        for (int at = 0; at < lines.size() && lines.get(at).startsWith("#"); at++) {
            if (lines.get(at).startsWith(FIELDS) && !lines.get(at).contains(",")) {
                return new ExtendedLog(lines.get(at));
            }
        }
        return null;
    }

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        int end = to > from && text[to - 1] == ' ' ? to - 1 : to;
        if (text[from] != '#') {
            (Lines.find(text, from, to, '\t') < to ? atTabs : atSpaces).cut(text, from, end, row);
        } else if (Arrays.equals(text, from, end, fields, 0, fields.length)) {
            atSpaces.cut(text, Lines.skipSpaces(text, from + mark.length, end), end, row);
        } else if (Lines.startsWith(text, from, to, mark)) {
            row.doubt(
                    "the fields change here, so the rows below may be in the wrong columns; skip = reads from here on");
        }
    }
}
