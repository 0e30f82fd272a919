package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;

/** How many rows lie in each cell of some crossed divisions, and the series of the last, which is the one drawn on top. */
@Api
public final class Density extends Reduction<Density> {
    private static final int SERIES_BITS = 16;
    private static final long SERIES = (1 << SERIES_BITS) - 1;

    private final Cells cells;
    private final Cells.Finder finder;
    private final Split series;
    // The count above the series: with both in one word, a row waits for memory once.
    private final long[] state;
    private final int[] parts = new int[Batch.ROWS];

    /** Hears of one cell. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int cell, long rows, int series);
    }

    private Density(Cells cells, Split series) {
        this.cells = cells;
        this.series = series;
        finder = cells.new Finder();
        state = new long[cells.size()];
    }

    /** Rows in no series are left out. */
    public static Density of(Job job, List<? extends Division> divisions, Split series) {
        Cells cells = new Cells(divisions);
        List<Column> columns = cells.columnsAnd(series.isWhole() ? List.of() : List.of(series.column()));
        return run(job, "count by cell", () -> new Density(cells, series), columns);
    }

    /** Visits the cells that have rows. They are numbered from 0 without gaps, the last division's part rising fastest. */
    public void forEach(Visitor visitor) {
        int[] chosen = cells.chosen();
        for (int number = 0; number < chosen.length; number++) {
            long cell = state[chosen[number]];
            if (cell != 0) {
                visitor.visit(number, cell >>> SERIES_BITS, (int) (cell & SERIES));
            }
        }
    }

    @Override
    long size() {
        return state.length;
    }

    @Override
    boolean settle(long from, long to) {
        return cells.excludes(from, to);
    }

    @Override
    void add(Batch[] batches) {
        int[] found = finder.find(batches);
        if (!series.isWhole()) {
            series.locate(batches[batches.length - 1], parts);
        }
        count(found, batches[0].size, series.count(), cells.discarded());
    }

    private void count(int[] found, int size, int none, int discarded) {
        for (int i = 0; i < size; i++) {
            int cell = parts[i] == none ? discarded : found[i];
            state[cell] = (state[cell] | SERIES) + 1 + parts[i];
        }
    }

    @Override
    void merge(Density later) {
        Arrays.setAll(
                state, cell -> later.state[cell] == 0 ? state[cell] : (state[cell] & ~SERIES) + later.state[cell]);
    }
}
