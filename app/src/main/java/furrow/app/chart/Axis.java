package furrow.app.chart;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One axis of a panel. Places along it are shares, from 0 at its start to 1.
 *
 * @param ruler the values along it, if it zooms
 */
record Axis(
        String title, List<Mark> marks, Look look, @Nullable Ruler ruler) {
    /** How the marks are drawn. */
    enum Look {
        /** Each with a line across the panel. */
        RULED,
        BARE,
        /** Names, which cannot be told from their neighbours, so as few as possible are left out. */
        NAMED
    }

    /**
     * A labelled place.
     *
     * @param day the date of a time of day, which is shown where it changes; else empty
     */
    record Mark(double share, String label, String day) {
        Mark moved(DoubleUnaryOperator move) {
            return new Mark(move.applyAsDouble(share), label, day);
        }
    }

    /** An axis of values that zooms. */
    static Axis of(String title, Ruler ruler, Look look) {
        return new Axis(title + ruler.unit(), ruler.marks(), look, ruler);
    }

    /** The same axis, in a part of the panel. */
    Axis squeezed(DoubleUnaryOperator move) {
        return new Axis(title, marks.stream().map(mark -> mark.moved(move)).toList(), look, ruler);
    }

    /** The same marks on an axis that does not zoom. */
    Axis fixed() {
        return new Axis(title, marks, look, null);
    }
}
