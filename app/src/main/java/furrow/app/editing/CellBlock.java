package furrow.app.editing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New texts for a rectangle of cells, row by row. Null is a missing value, as is what a short row lacks. */
record CellBlock(List<List<@Nullable String>> lines) {
    static CellBlock of(@Nullable String text) {
        return new CellBlock(List.of(Collections.singletonList(text)));
    }

    /** Reads tab-separated lines as spreadsheets write them. Each line and each cell counts, also an empty one. */
    static CellBlock parse(String text) {
        List<List<@Nullable String>> lines = new ArrayList<>();
        List<@Nullable String> line = new ArrayList<>();
        for (int at = 0, end; at < text.length() || !line.isEmpty(); at = end + 1) {
            end = endOfQuoted(text, at);
            if (end >= 0) {
                line.add(text.substring(at + 1, end - 1).replace("\"\"", "\""));
            } else {
                end = at;
                while (!endsCell(text, end)) {
                    end++;
                }
                line.add(end == at ? null : text.substring(at, end));
            }
            if (!text.startsWith("\t", end)) {
                end += text.startsWith("\r\n", end) ? 1 : 0;
                lines.add(line);
                line = new ArrayList<>();
            }
        }
        return new CellBlock(lines);
    }

    /** Where a cell ends that has quotes around all of it; else -1. */
    private static int endOfQuoted(String text, int start) {
        if (!text.startsWith("\"", start)) {
            return -1;
        }
        int close = text.indexOf('"', start + 1);
        while (close >= 0 && text.startsWith("\"\"", close)) {
            close = text.indexOf('"', close + 2);
        }
        return close >= 0 && endsCell(text, close + 1) ? close + 1 : -1;
    }

    private static boolean endsCell(String text, int at) {
        return at == text.length() || "\t\r\n".indexOf(text.charAt(at)) >= 0;
    }

    int rows() {
        return lines.size();
    }

    int columns() {
        return lines.stream().mapToInt(List::size).max().orElse(0);
    }

    boolean isSingle() {
        return rows() == 1 && lines.getFirst().size() == 1;
    }

    /** A single cell stands for all. */
    @Nullable
    String cell(int row, int column) {
        List<@Nullable String> line = lines.get(isSingle() ? 0 : row);
        return isSingle() ? line.getFirst() : column < line.size() ? line.get(column) : null;
    }
}
