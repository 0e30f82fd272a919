package furrow.engine.window;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;

/** Where each row stands in its partition, counted from 1. The columns go by row. */
public record Ranks(Window window) {
    /** Peers are numbered as they come. */
    public Column rowNumber() {
        return counted(new SequenceColumn(1, window.rows()));
    }

    /** Peers have the first of their numbers. */
    public Column least() {
        return counted(RelabelledColumn.plus(window.peers().firsts(), 1));
    }

    /** Peers have the last of their numbers. */
    public Column greatest() {
        return counted(window.peers().ends());
    }

    /** Peers have the mean of their numbers. */
    public Column average() {
        return shares(
                Loops.ternary((first, from, to) -> doubleToRawLongBits((from + 1 + to) / 2.0 - first)),
                window.peers().firsts(),
                window.peers().ends());
    }

    /** Peers count as one row. */
    public Column dense() {
        Column ofFirst = Columns.copy(
                window.job(), window.peers().numbersAt(window.runs().firstPositions()));
        return counts(
                Loops.binary((own, first) -> own - first + 1),
                window.peers().numbers(),
                GatheredColumn.of(ofFirst, window.parts().numbers()));
    }

    /** The share of the other rows that come before a row's peers. */
    public Column shareBefore() {
        return shares(
                Loops.ternary((first, end, own) ->
                        doubleToRawLongBits((own - first) / (double) Math.max(1, end - first - 1))),
                window.parts().ends(),
                window.peers().firsts());
    }

    /** The share of the rows that do not come after a row's peers. */
    public Column shareSoFar() {
        return shares(
                Loops.ternary((first, end, own) -> doubleToRawLongBits((own - first) / (double) (end - first))),
                window.parts().ends(),
                window.peers().ends());
    }

    /** The number of a row's tile, of so many that are about equal. The longer ones come first. */
    public Column tiles(long count) {
        Kernel tile = Loops.ternary((position, first, end) -> {
            long size = (end - first) / count;
            long longer = (end - first) % count;
            long before = position - first;
            return 1 + (before < longer * (size + 1) ? before / (size + 1) : (before - longer) / size);
        });
        return counts(
                tile,
                new SequenceColumn(0, window.rows()),
                window.parts().firsts(),
                window.parts().ends());
    }

    private Column counted(Column ends) {
        return counts(
                Loops.binary((end, first) -> end - first), ends, window.parts().firsts());
    }

    private Column counts(Kernel kernel, Column... byPosition) {
        return window.countsByRow(DerivedColumn.of(
                DataType.INTEGER, kernel.bounded(_ -> Bounds.ofRows(window.rows() + 1, false)), byPosition));
    }

    private Column shares(Kernel kernel, Column second, Column third) {
        return window.byRow(
                DerivedColumn.of(DataType.DOUBLE, kernel, window.parts().firsts(), second, third));
    }
}
