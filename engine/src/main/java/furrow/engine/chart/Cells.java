package furrow.engine.chart;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Several divisions crossed: a numbered cell for each choice of a part from each. "No part" counts as a choice, so that
 * the loops over rows need no branch for it.
 */
final class Cells {
    private final List<? extends Division> divisions;
    private final List<? extends Division> dividing;
    private final int size;

    Cells(List<? extends Division> divisions) {
        this.divisions = divisions;
        dividing = divisions.stream().filter(Cells::divides).toList();
        size = 1 + dividing.stream().mapToInt(by -> by.count() + 1).reduce(1, Math::multiplyExact);
    }

    int size() {
        return size;
    }

    /** A cell that no choice of parts leads to, for rows that are left out. */
    int discarded() {
        return size - 1;
    }

    /** The cell of a part of each division. */
    int of(int... parts) {
        int cell = 0;
        for (int at = 0; at < parts.length; at++) {
            Division by = divisions.get(at);
            cell = divides(by) ? cell * (by.count() + 1) + parts[at] : cell;
        }
        return cell;
    }

    /** The cells that have a part of every division. */
    int[] chosen() {
        int[] cells = {0};
        for (Division by : dividing) {
            int[] outer = cells;
            int parts = by.count();
            cells = new int[outer.length * parts];
            Arrays.setAll(cells, at -> outer[at / parts] * (parts + 1) + at % parts);
        }
        return cells;
    }

    /** The columns that {@link Finder#find} needs batches of, followed by some others. */
    List<Column> columnsAnd(List<Column> others) {
        return Stream.concat(dividing.stream().map(Division::column), others.stream())
                .toList();
    }

    /** The cell that all these rows are in, if their block statistics tell; else {@link Division#UNKNOWN}. */
    int settle(long from, long to) {
        int cell = 0;
        boolean known = true;
        for (Division by : dividing) {
            int part = by.settle(from, to);
            if (part == by.count()) {
                return discarded();
            }
            known &= part != Division.UNKNOWN;
            cell = cell * (by.count() + 1) + part;
        }
        return known ? cell : Division.UNKNOWN;
    }

    /** Whether none of these rows is in a cell, by their block statistics. */
    boolean excludes(long from, long to) {
        return settle(from, to) == discarded();
    }

    private static boolean divides(Division by) {
        return !by.equals(Split.WHOLE);
    }

    /** One worker's way from batches to cells. */
    final class Finder {
        private final int[] cells = new int[Batch.ROWS];
        private final int[] parts = new int[Batch.ROWS];

        /** The cell of each row, in an array that the next call overwrites. */
        int[] find(Batch[] batches) {
            if (dividing.isEmpty()) {
                Arrays.fill(cells, 0);
            } else {
                dividing.getFirst().locate(batches[0], cells);
            }
            for (int at = 1; at < dividing.size(); at++) {
                dividing.get(at).locate(batches[at], parts);
                cross(dividing.get(at).count() + 1, batches[at].size);
            }
            return cells;
        }

        /** Like {@link #find}, but rows are discarded where the last batch is missing. */
        int[] findPresent(Batch[] batches) {
            Bins.markMissing(batches[batches.length - 1], find(batches), discarded());
            return cells;
        }

        private void cross(int choices, int rows) {
            for (int i = 0; i < rows; i++) {
                cells[i] = cells[i] * choices + parts[i];
            }
        }
    }
}
