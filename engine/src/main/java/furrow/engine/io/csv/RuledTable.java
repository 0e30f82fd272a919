package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.ImportOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a table that is drawn with bars and rules, as database shells and Markdown draw it. */
final class RuledTable implements LineCutter {
    private static final String BARS = "|│┃┆║";
    private static final String ELLIPSES = " ·…⋮" + BARS;

    private final byte[] rule;
    private final boolean boxed;
    private final boolean markdown;
    private final boolean drawn;

    /** The places of the rule's joints, by which a bar between cells is told from one inside a cell. */
    private final int[] joints;

    /** Whether rules stand between the rows, as sqlite3 draws them once some cell takes several lines. */
    private final boolean banded;

    private RuledTable(String rule, String header, List<String> body) {
        int again = body.indexOf(rule);
        banded = again > 0 && again + 1 < body.size() && body.get(again + 1).startsWith(header.substring(0, 1));
        this.rule = rule.getBytes(UTF_8);
        boxed = BARS.indexOf(header.strip().charAt(0)) >= 0
                && !Lines.isStroke(rule.strip().charAt(0));
        drawn = header.chars().anyMatch(Lines::isBoxDrawing);
        markdown = rule.contains("|") && !rule.contains("+");
        joints = IntStream.range(0, rule.length())
                .filter(at -> !Lines.isStroke(rule.charAt(at)) && " :".indexOf(rule.charAt(at)) < 0)
                .toArray();
    }

    /** Null unless some line with bars has a rule with joints right below it. */
    static @Nullable RuledTable of(List<String> lines) {
        for (int at = 1; at < lines.size(); at++) {
            String rule = lines.get(at);
            int strokes = Lines.strokes(rule);
            if (strokes == 0 || !(Lines.isRule(rule) || rule.startsWith("|"))) {
                continue;
            }
            String above = lines.get(at - 1);
            long bars = above.chars().filter(c -> BARS.indexOf(c) >= 0).count();
            if (bars > 0 && !Lines.isQuoted(lines, at)) {
                RuledTable table = new RuledTable(rule, above, lines.subList(at + 1, lines.size()));
                return table.joints.length > 0 && bars >= table.joints.length - (table.markdown ? 2 : 0) ? table : null;
            }
        }
        return null;
    }

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        if (Lines.hasNoWords(text, from, to) && isNoRow(text, from, to, row)) {
            return;
        }
        int[] bars = row.scratch(to - from + 1);
        int count = 0;
        for (int at = from; at < to; at++) {
            if (isBar(text, at, from)) {
                bars[count++] = at;
            }
        }
        count = count > joints.length ? keepAtJoints(text, from, bars, count) : count;
        int barBytes = drawn ? 3 : 1;
        boolean opened = boxed && count > 0 && bars[0] == Lines.skipSpaces(text, from, to);
        int start = opened ? bars[0] + barBytes : from;
        boolean continues = false;
        for (int k = opened ? 1 : 0; k < count; k++) {
            continues |= banded && Lines.skipSpaces(text, start, bars[k]) == bars[k] && followsRow(text, from);
            add(text, start, bars[k], row);
            start = bars[k] + barBytes;
        }
        if (!opened || Lines.skipSpaces(text, start, to) < to) {
            add(text, start, to, row);
        }
        if (continues) {
            row.doubt("this line seems to go on with cells of the row above, but was read as a row of its own");
        }
    }

    /** Whether the line before ends with a bar, as no rule does. */
    private boolean followsRow(byte[] text, int from) {
        int bar = from - (from > 1 && text[from - 2] == '\r' ? 2 : 1) - (drawn ? 3 : 1);
        return bar >= 0 && isBar(text, bar, bar);
    }

    @Override
    public void describe(Map<String, String> settings) {
        settings.put(ImportOptions.LAYOUT, "ruled");
    }

    /** A row whose cells are all dashes has spaces around them, and a rule has none unless it is the known one. */
    private boolean isNoRow(byte[] text, int from, int to, Row row) {
        String line = new String(text, from, to - from, UTF_8).strip();
        if (Arrays.equals(text, from, to, rule, 0, rule.length) || (Lines.isRule(line) && !line.contains(" "))) {
            return true;
        }
        boolean elided = line.chars().allMatch(c -> ELLIPSES.indexOf(c) >= 0)
                && line.chars().anyMatch(c -> c != ' ' && BARS.indexOf(c) < 0);
        if (elided) {
            row.doubt("the program that drew this table left out rows here");
        }
        return elided;
    }

    private boolean isBar(byte[] text, int at, int from) {
        if (!drawn) {
            return text[at] == '|' && !(markdown && at > from && text[at - 1] == '\\');
        }
        return text[at] == (byte) 0xE2
                && BARS.indexOf(0x2000 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F)) >= 0;
    }

    /** Leaves the bars as they are unless one stands at each joint. */
    private int keepAtJoints(byte[] text, int from, int[] bars, int count) {
        int[] kept = Arrays.stream(bars, 0, count)
                .filter(bar -> Arrays.binarySearch(joints, Lines.characters(text, from, bar)) >= 0)
                .toArray();
        if (kept.length < joints.length) {
            return count;
        }
        System.arraycopy(kept, 0, bars, 0, kept.length);
        return kept.length;
    }

    private void add(byte[] text, int from, int to, Row row) {
        int start = Lines.skipSpaces(text, from, to);
        int end = Lines.dropSpaces(text, start, to);
        if (!markdown && end == to && end - start > 1 && text[end - 1] == '+' && endsAtJoint(text, to)) {
            row.doubt("a cell of this row goes on in the next line, which was read as a row of its own");
        }
        row.add(text, start, start);
        for (int at = start; markdown && at + 1 < end; at++) {
            if (text[at] == '\\' && text[at + 1] == '|') {
                row.extend(text, start, at);
                start = at + 1;
            }
        }
        row.extend(text, start, end);
    }

    /** psql writes a plus in place of the space before a bar, or in the last place of the line. */
    private boolean endsAtJoint(byte[] text, int to) {
        int start = to - rule.length;
        return text[to] == '|' || start == 0 || (start > 0 && text[start - 1] == '\n');
    }
}
