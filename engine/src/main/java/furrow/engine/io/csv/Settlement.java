package furrow.engine.io.csv;

import furrow.engine.cache.Block;
import furrow.engine.cache.Dictionary;
import furrow.engine.cache.Piece;
import furrow.engine.cache.StagedColumn;
import furrow.engine.cache.StagedRows;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.io.Problems;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one reading that each column gets, given the rows seen so far. */
final class Settlement {
    private static final int SEARCHED_ROWS = 100;

    final int[] settled;

    private final Columns columns;
    private final Conventions conventions;
    private final int[] readings;
    private final @Nullable Dictionary[] dictionaries;

    Settlement(Columns columns, int separator, int[] readings) {
        this.columns = columns;
        this.readings = readings;
        conventions = Conventions.of(separator, readings);
        settled = new int[readings.length];
        dictionaries = new Dictionary[readings.length];
        for (int column = 0; column < settled.length; column++) {
            settled[column] = conventions.settle(readings[column]);
            dictionaries[column] =
                    settled[column] == Readings.TEXT ? columns.coder(column).dictionary() : null;
        }
    }

    /** Whether a chunk that is current in one is current in the other. */
    boolean agreesWith(@Nullable Settlement other) {
        return other != null
                && Arrays.equals(settled, other.settled)
                && Arrays.equals(dictionaries, other.dictionaries);
    }

    /** Whether all blocks of a chunk can stay as they are. */
    boolean isCurrent(Chunk chunk) {
        for (Piece piece : chunk.pieces()) {
            for (int index = 0; index < piece.listed(); index++) {
                Block block = piece.listed(index);
                if (!ColumnParser.isCurrent(block, settled[block.column()], dictionaries[block.column()])) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The columns of chunks that are all current. */
    List<StagedColumn> columns(List<Chunk> chunks) {
        List<Piece> pieces = new ArrayList<>();
        for (Chunk chunk : chunks) {
            pieces.addAll(chunk.pieces());
        }
        StagedRows rows = new StagedRows(pieces);
        List<StagedColumn> staged = new ArrayList<>();
        for (int column = 0; column < settled.length; column++) {
            DataType type = Readings.type(settled[column]);
            staged.add(new StagedColumn(rows, column, type, dictionaries[column]));
        }
        return staged;
    }

    /** Reports the columns that stayed text for being ambiguous, and those whose century or decimal comma was assumed. */
    void report(List<StagedColumn> staged, long line, Problems problems) {
        for (int column = 0; column < settled.length; column++) {
            String reason = conventions.assumed() && Conventions.mayBeLists(readings[column])
                    ? "its commas were read as decimal marks; if they part the items of a list, dec = \".\" keeps the column as text"
                    : doubt(readings[column], settled[column]);
            if (reason != null) {
                problems.add(line, columns.name(column), example(staged.get(column)), reason);
            }
        }
    }

    List<Integer> readings() {
        List<Integer> all = new ArrayList<>();
        for (int column : readings) {
            all.add(column);
        }
        return all;
    }

    void describe(Map<String, String> settings) {
        String mark = convention(Readings.NUMBERS, "point", "comma");
        settings.put("decimal mark", mark == null ? "point" : mark);
        String order = convention(Readings.DATES, "day first", "month first");
        if (order != null) {
            settings.put("date order", order);
        }
    }

    private @Nullable String convention(int kinds, String first, String second) {
        int used = 0;
        for (int reading : settled) {
            used |= Readings.has(reading, Readings.SAME) ? 0 : reading & kinds;
        }
        if (!Readings.has(used, Readings.SECOND)) {
            return used == 0 ? null : first;
        }
        return Readings.has(used, Readings.FIRST) ? first + " or " + second + ", by column" : second;
    }

    static @Nullable String doubt(int readings, int settled) {
        if (readings == Readings.TEXT || Readings.has(readings, Readings.NO_VALUE)) {
            return null;
        }
        if (settled != Readings.TEXT) {
            return Readings.has(settled, Readings.FULL_YEARS)
                    ? null
                    : "years of two digits were read as 1969 to 2068; date.order says where the year is, and colClasses can keep the column as text";
        }
        if (Conventions.mayBeLists(readings)) {
            return "no value shows whether its comma is a decimal mark or parts the items of a list, so the column is text; dec = \",\" reads decimals";
        }
        return Readings.has(readings, Readings.DATES)
                ? "no date shows whether the day or the month comes first, so the column is text;"
                        + " choose with date.order = \"dmy\" or date.order = \"mdy\""
                : "no number shows whether its mark is decimal or between thousands, so the column is text;"
                        + " choose with dec = \".\" or dec = \",\"";
    }

    private static String example(StagedColumn column) {
        for (String text : ValueText.of(column, 0, (int) Math.min(column.rows(), SEARCHED_ROWS), ZoneOffset.UTC)) {
            if (text != null) {
                return text;
            }
        }
        return "";
    }
}
