package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Staged;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cuts columns that are lined up with spaces. Each word goes whole to the column that it stands in, so a later value
 * that is wider than those of the first rows is not cut in two.
 */
final class AlignedColumns implements LineCutter {
    private final int[] starts;
    private final int[] ends;
    private final Repeats titles;

    /** Takes where the columns start and end in the first rows, in characters, and the lines above them. */
    AlignedColumns(List<ColumnFinder.Span> columns, Repeats titles) {
        starts = columns.stream().mapToInt(ColumnFinder.Span::start).toArray();
        ends = columns.stream().mapToInt(ColumnFinder.Span::end).toArray();
        this.titles = titles;
    }

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        if (Lines.isRule(text, from, to)) {
            return;
        }
        if (titles.has(text, from, to)) {
            row.addStripped(text, from, to);
            return;
        }
        int[] cells = row.scratch(2 * starts.length);
        boolean placed = placeWords(text, from, to, cells);
        // Letters of East Asia take two places each, so only its gaps show where such a line's columns are.
        boolean unsure = !placed || Lines.characters(text, from, to) < to - from;
        int gap = unsure ? tellingGap(text, from, to, placed) : 0;
        if (gap > 0) {
            var _ = cutAtGaps(text, from, to, gap, row);
            return;
        }
        if (!placed) {
            row.doubt(
                    "the row is not in line with the columns, so each word went to the nearest; widths = cuts at fixed places");
        }

        for (int column = 0; column < starts.length; column++) {
            row.add(text, cells[2 * column], cells[2 * column + 1]);
        }
    }

    @Override
    public void describe(Map<String, String> settings) {
        settings.put(ImportOptions.LAYOUT, "aligned");
        settings.put(
                Staged.COLUMN_STARTS,
                Arrays.stream(starts)
                        .mapToObj(start -> Integer.toString(start + 1))
                        .collect(Collectors.joining(", ")));
    }

    /** Notes where each cell starts and ends, and returns whether no word reaches from one column into another. */
    private boolean placeWords(byte[] text, int from, int to, int[] cells) {
        Arrays.fill(cells, 0, 2 * starts.length, 0);
        boolean placed = true;
        int column = 0;
        int place = 0;
        for (int at = from; ; ) {
            int word = Lines.skipSpaces(text, at, to);
            if (word == to) {
                return placed;
            }
            int left = place + word - at;
            boolean follows = word - at == 1 && at > from;
            at = Lines.find(text, word, to, ' ');
            place = left + Lines.characters(text, word, at);
            boolean leads = at + 1 < to && text[at + 1] != ' ';
            for (; column + 1 < starts.length; column++) {
                int over = place - starts[column + 1];
                int under = ends[column] - left;
                placed &= over <= 0 || under <= 0;
                // A word in a gap goes with a word beside it, or else to the nearer column.
                boolean inGap = over <= 0 && under <= 0;
                if ((inGap && (follows || leads)) ? follows : over <= under) {
                    break;
                }
            }
            cells[2 * column] = cells[2 * column + 1] == 0 ? word : cells[2 * column];
            cells[2 * column + 1] = at;
        }
    }

    /** The run of spaces that parts a line into a cell for each column, or leaves prose whole; 0 if none does. */
    private int tellingGap(byte[] text, int from, int to, boolean placed) {
        int pieces = cutAtGaps(text, from, to, 2, null);
        if (pieces == starts.length || placed) {
            return pieces == starts.length ? 2 : 0;
        }
        boolean remark = pieces == 1 && ReportWords.isRemark(new String(text, from, to - from, UTF_8).strip());
        return !remark && cutAtGaps(text, from, to, 1, null) == starts.length ? 1 : pieces == 1 ? 2 : 0;
    }

    /** Counts the pieces between runs of so many spaces, and adds them to the row if there is one. */
    private static int cutAtGaps(byte[] text, int from, int to, int gap, @Nullable Row row) {
        int pieces = 0;
        int start = Lines.skipSpaces(text, from, to);
        for (int at = start; at < to; ) {
            int end = Lines.find(text, at, to, ' ');
            at = Lines.skipSpaces(text, end, to);
            if (at == to || at - end >= gap) {
                if (row != null) {
                    row.add(text, start, end);
                }
                pieces++;
                start = at;
            }
        }
        return pieces;
    }
}
