package furrow.app.grid;

import furrow.app.text.CellFormat;
import furrow.app.text.Visible;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The format, width and place of each column. Widths are kept in character cells, so they follow the font. */
final class ColumnLayout {
    /** The character cells between one column's text and the next one's. */
    static final int PADDING = 3;

    private static final int NARROWEST = 2;
    private static final int WIDEST_FIT = 160;
    private static final int WIDEST_NAME = 32;
    private static final int SORT_MARK = 2;

    private final List<Sheet.Heading> headings;
    private final CellFormat[] formats;
    private final int[] widths;
    private final int[] starts;
    private final BitSet chosenByUser = new BitSet();

    ColumnLayout(List<Sheet.Heading> headings) {
        this.headings = headings;
        formats = headings.stream().map(Sheet.Heading::format).toArray(CellFormat[]::new);
        widths = new int[formats.length];
        starts = new int[formats.length + 1];
        Arrays.setAll(widths, column -> Math.max(headings.get(column).width(), headingWidth(column, WIDEST_NAME)));
        place();
    }

    /** Takes over the widths of the same columns in an earlier table, so that a sort or a filter moves nothing. */
    void inherit(ColumnLayout earlier) {
        for (int column = 0; column < Math.min(count(), earlier.count()); column++) {
            if (name(column).equals(earlier.name(column))
                    && formats[column].type().kind()
                            == earlier.formats[column].type().kind()) {
                boolean chosen = earlier.chosenByUser.get(column);
                chosenByUser.set(column, chosen);
                if (chosen || formats[column].type().isText() || earlier.widths[column] > widths[column]) {
                    widths[column] = earlier.widths[column];
                }
            }
        }
        place();
    }

    int count() {
        return widths.length;
    }

    String name(int column) {
        return headings.get(column).name();
    }

    CellFormat format(int column) {
        return formats[column];
    }

    /** The cells that a column has for its text. */
    int width(int column) {
        return widths[column];
    }

    /** Where a column starts; one past the last gives the whole width. */
    int start(int column) {
        return starts[column];
    }

    /** The column at a place, or the nearest one. */
    int columnAt(double cells) {
        int found = Arrays.binarySearch(starts, (int) Math.floor(cells));
        return Math.clamp(found >= 0 ? found : -found - 2, 0, Math.max(0, count() - 1));
    }

    void resize(int column, int cells) {
        widths[column] = Math.max(NARROWEST, cells);
        chosenByUser.set(column);
        place();
    }

    /** Makes a column just wide enough for its heading and for values that take so many cells. */
    void fit(int column, int valueCells) {
        resize(column, Math.max(Math.min(valueCells, WIDEST_FIT), headingWidth(column, WIDEST_FIT)));
    }

    /** Widens a column of numbers or times for newly seen values, unless the user chose its width. */
    void admit(Pages.Page page) {
        int column = page.column();
        if (formats[column].type().isText()) {
            return;
        }
        formats[column] = formats[column].widenedFor(page.cells());
        int needed = formats[column].width(page.cells());
        if (needed > widths[column] && !chosenByUser.get(column)) {
            widths[column] = needed;
            place();
        }
    }

    private int headingWidth(int column, int most) {
        int name = Math.min(most, Visible.width(name(column)));
        // The type is written smaller than the cells, and shares its line with the sort mark.
        return Math.max(name, formats[column].type().toString().length() * 3 / 4 + SORT_MARK);
    }

    private void place() {
        for (int column = 0; column < widths.length; column++) {
            starts[column + 1] = starts[column] + widths[column] + PADDING;
        }
    }
}
