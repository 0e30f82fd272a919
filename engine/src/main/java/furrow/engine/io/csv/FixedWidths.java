package furrow.engine.io.csv;

import furrow.engine.io.ImportOptions;
import java.util.List;
import java.util.Map;

/** Cuts after given numbers of characters, whatever stands there. What follows the last is one more cell. */
record FixedWidths(List<Integer> widths) implements LineCutter {

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        if (Lines.isRule(text, from, to)) {
            return;
        }
        int at = from;
        for (int width : widths) {
            int start = at;
            for (int left = width; left > 0 && at < to; left--) {
                do {
                    at++;
                } while (at < to && !Lines.startsCharacter(text[at]));
            }
            row.addStripped(text, start, at);
        }
        if (Lines.skipSpaces(text, at, to) < to) {
            row.addStripped(text, at, to);
        }
    }

    @Override
    public void describe(Map<String, String> settings) {
        settings.put(ImportOptions.LAYOUT, "fixed widths");
    }
}
