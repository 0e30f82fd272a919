package furrow.app.grid;

import furrow.app.text.CellFormat;
import furrow.app.text.NumberStyle;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The format, width and place of each column that is shown. A column is counted from the left of the grid, and a
 * position from the left of the table. Widths are kept in character cells, so they follow the font.
 */
final class ColumnLayout {
    /** The character cells between one column's text and the next one's. */
    static final int PADDING = 3;

    private static final int NARROWEST = 2;
    private static final int WIDEST = 1000;
    private static final int ROOM_TO_TYPE = 7;
    private static final int WIDEST_FIT = 160;
    private static final int WIDEST_NAME = 32;
    private static final int SORT_MARK = 3;

    private final List<String> names;
    private final List<Outline.Head> heads;
    private final int levels;
    private final CellFormat[] formats;
    private final int[] fitted;
    private final int[] chosen;
    private final BitSet guessed = new BitSet();
    private int[] positions = {};
    private int[] starts = {0};
    private int frozen;

    ColumnLayout(List<Heading> headings, Arrangement arrangement) {
        names = headings.stream().map(Heading::name).toList();
        heads = headings.stream().map(Heading::head).toList();
        levels = heads.isEmpty() ? 0 : heads.getLast().bands().size();
        formats = headings.stream().map(Heading::format).toArray(CellFormat[]::new);
        fitted = new int[formats.length];
        chosen = new int[formats.length];
        Arrays.setAll(fitted, at -> Math.max(headings.get(at).width(), headingWidth(at, WIDEST_NAME)));
        IntStream.range(0, formats.length)
                .forEach(at -> guessed.set(at, headings.get(at).guessed()));
        arrange(arrangement);
    }

    void arrange(Arrangement arrangement) {
        Map<String, Arrangement.Style> styles = new HashMap<>();
        arrangement.styles().forEach(style -> styles.put(style.column(), style));
        for (int position = 0; position < formats.length; position++) {
            Arrangement.Style style = styles.get(names.get(position));
            chosen[position] = style == null || style.width() <= 0 ? 0 : Math.clamp(style.width(), NARROWEST, WIDEST);
            if (style == null || !style.formatsNumbers()) {
                style = styles.get(heads.get(position).family());
            }
            formats[position] = style == null
                    ? formats[position].in(NumberStyle.AUTOMATIC, 0)
                    : formats[position].in(NumberStyle.named(style.format()), style.morePlaces());
        }
        positions = IntStream.of(arrangement.shown(names))
                .filter(position -> !heads.get(position).folded())
                .toArray();
        starts = new int[positions.length + 1];
        Set<String> pinned = new HashSet<>(arrangement.frozen());
        frozen = 0;
        // Figures under headers in levels mean nothing once the keys of their rows have scrolled away.
        while (frozen < count()
                && (pinned.contains(name(frozen)) || (levels > 0 && head(frozen).measure() < 0))) {
            frozen++;
        }
        for (int level = 0; level < levels; level++) {
            makeRoomForBands(level);
        }
        place();
    }

    private void makeRoomForBands(int level) {
        int lacking = 0;
        for (int column = 0; column < count(); column++) {
            Outline.Band band = band(column, level);
            if (band != null) {
                if (!band.equals(band(column - 1, level))) {
                    lacking = Math.min(WIDEST_NAME, Visible.width(band.label())) + PADDING;
                }
                lacking -= width(column) + PADDING;
                if (lacking > 0 && !band.equals(band(column + 1, level))) {
                    fitted[positions[column]] += lacking;
                }
            }
        }
    }

    /**
     * Takes over the widths of the same columns in an earlier table. After a sort or a filter that was {@code clicked}, longer
     * texts do not widen them either: the filter box must stay under the pointer.
     */
    void inherit(ColumnLayout earlier, boolean clicked) {
        for (int at = 0; at < Math.min(names.size(), earlier.names.size()); at++) {
            if (names.get(at).equals(earlier.names.get(at))
                    && formats[at].type().kind() == earlier.formats[at].type().kind()) {
                if (!earlier.guessed.get(at)) {
                    boolean kept =
                            guessed.get(at) || (clicked && formats[at].type().isText());
                    fitted[at] = Math.max(kept ? 0 : fitted[at], earlier.fitted[at]);
                    guessed.clear(at);
                    if (formats[at].type().is(DataType.Kind.INTEGER)) {
                        // Other rows would make another guess at whether they are identifiers.
                        formats[at] = formats[at].withAutomatic(earlier.formats[at].automatic());
                    }
                }
            }
        }
        place();
    }

    int count() {
        return positions.length;
    }

    /** How many of the first columns the user has frozen. */
    int frozen() {
        return frozen;
    }

    int position(int column) {
        return positions[column];
    }

    String name(int column) {
        return names.get(positions[column]);
    }

    Outline.Head head(int column) {
        return heads.get(positions[column]);
    }

    /** How many levels of bands stand above the titles. */
    int levels() {
        return levels;
    }

    /** The band over a column; null if there is none, or no such column. */
    Outline.@Nullable Band band(int column, int level) {
        return column < 0 || column >= count() || head(column).bands().isEmpty()
                ? null
                : head(column).bands().get(level);
    }

    CellFormat format(int column) {
        return formats[positions[column]];
    }

    /** The cells that a column has for its text. */
    int width(int column) {
        int position = positions[column];
        return chosen[position] > 0 ? chosen[position] : fitted[position];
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

    /** The width that is just enough for a column's heading and for values that take so many cells. */
    int fitting(int column, int valueCells) {
        return Math.max(Math.min(valueCells, WIDEST_FIT), headingWidth(positions[column], WIDEST_FIT));
    }

    /** Widens a column of numbers or times for newly seen values. One of texts is fitted only once. */
    void admit(Pages.Page page) {
        int position = page.position();
        boolean first = guessed.get(position);
        guessed.clear(position);
        if (formats[position].type().isText()) {
            if (first) {
                fitted[position] = Math.max(
                        Math.min(Headings.WIDEST_TEXT, formats[position].width(page.cells())),
                        headingWidth(position, WIDEST_NAME));
                place();
            }
            return;
        }
        CellFormat format = formats[position];
        formats[position] = first
                ? CellFormat.readable(names.get(position), format.type(), page.cells(), false)
                        .in(format.style(), format.morePlaces())
                : format.widenedFor(page.cells());
        int needed = formats[position].width(page.cells());
        if (needed > fitted[position]) {
            fitted[position] = needed;
            place();
        }
    }

    private int headingWidth(int position, int most) {
        int name = Math.min(most, Visible.width(Visible.of(heads.get(position).title())));
        // The type is written smaller than the cells, and shares its line with the sort mark.
        DataType own = formats[position].type();
        int type = (Flattening.of(own).isPresent()
                        ? Flattening.WIDTH
                        : own.toString().length() * 3 / 4)
                + SORT_MARK;
        return Math.max(ROOM_TO_TYPE, Math.max(name, type));
    }

    private void place() {
        for (int column = 0; column < count(); column++) {
            starts[column + 1] = starts[column] + width(column) + PADDING;
        }
    }
}
