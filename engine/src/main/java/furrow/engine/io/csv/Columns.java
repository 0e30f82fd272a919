package furrow.engine.io.csv;

import furrow.engine.cache.Stage;
import furrow.engine.cache.TextCoder;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.ColumnSelection;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What the workers share about each column. A row that is longer than the header adds columns. */
final class Columns {
    private final List<String> given;
    private final ImportOptions options;
    private final Stage stage;
    private final long expectedRows;
    private final BitSet decimalCommas;
    private volatile List<String> names;
    private volatile TextCoder[] coders = new TextCoder[0];
    private volatile boolean[] skipped = new boolean[0];

    Columns(Layout layout, ImportOptions options, Stage stage, long expectedRows) {
        List<String> chosen = options.columnNames();
        if (chosen != null) {
            ColumnNames.requireOneEach(chosen, layout.width());
        }
        this.given = chosen == null ? layout.names() : chosen;
        this.options = options;
        this.stage = stage;
        this.expectedRows = expectedRows;
        names = ColumnNames.distinct(given, layout.width());
        decimalCommas = layout.decimalCommas();
        options.requireColumns(names);
        widen(layout.width());
    }

    /** Makes sure that there are this many columns. */
    synchronized void widen(int width) {
        if (width > coders.length) {
            TextCoder[] wider = Arrays.copyOf(coders, width);
            for (int column = coders.length; column < width; column++) {
                wider[column] = stage.newTextCoder(expectedRows);
            }
            names = width > names.size() ? ColumnNames.distinct(given, width) : names;
            boolean[] unused = Arrays.copyOf(skipped, width);
            ColumnSelection converted = options.converted();
            for (int column = skipped.length; converted != null && column < width; column++) {
                unused[column] = !converted.has(name(column), column);
            }
            skipped = unused;
            coders = wider;
        }
    }

    List<String> names(int width) {
        return names.subList(0, width);
    }

    String name(int column) {
        return names.get(column);
    }

    TextCoder coder(int column) {
        return coders[column];
    }

    /** A column that is not converted is left missing. */
    boolean converts(int column) {
        return !skipped[column];
    }

    void describe(int width, Map<String, String> settings) {
        List<String> numbers = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            if (converts(column)) {
                numbers.add(Integer.toString(column + 1));
            }
        }
        if (numbers.size() < width) {
            settings.put(Staged.CONVERTED, String.join(", ", numbers));
        }
    }

    /** The readings of a column before its first cell. */
    int initial(int column) {
        return Readings.initial(options, name(column), column)
                & ~(decimalCommas.get(column) ? Readings.MAYBE_LISTS : 0);
    }

    /** A copy of some columns' readings, with those of further columns that have no cell yet. */
    int[] extend(int[] readings, int width) {
        int[] wider = Arrays.copyOf(readings, Math.max(width, readings.length));
        for (int column = readings.length; column < width; column++) {
            wider[column] = initial(column);
        }
        return wider;
    }

    void reportRenamed(long line, Problems problems) {
        for (int column = 0; column < given.size(); column++) {
            if (!given.get(column).isEmpty() && !given.get(column).equals(name(column))) {
                problems.add(line, name(column), given.get(column), "the name is repeated, so it was given a number");
            }
        }
    }
}
