package furrow.engine.join;

import furrow.engine.column.Column;
import furrow.engine.task.Job;
import furrow.engine.window.Frames;
import furrow.engine.window.Moving;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The matches of each row of i, as a stretch of some order of x's rows. No pair is listed. */
public final class Partners {
    private final Job job;
    private final Ranges ranges;
    private final SharedKeys.Layout layout;
    private final Map<Column, Column> laidOut = new HashMap<>();
    private @Nullable Frames frames;

    Partners(Job job, Ranges ranges, SharedKeys.Layout layout) {
        this.job = job;
        this.ranges = ranges;
        this.layout = layout;
    }

    /** The row of x at each position. */
    public Column order() {
        return ranges.order();
    }

    /** The values of a column of x by position. */
    public Column laidOut(Column column) {
        return laidOut.computeIfAbsent(column, _ -> layout.runs().layOut(job, column));
    }

    /** How many matches each row of i has. */
    public Column sizes() {
        return ranges.sizes(0);
    }

    /** Those of some rows of i. */
    public Partners of(Column iRows) {
        return new Partners(job, ranges.of(iRows), layout);
    }

    /** A frame of positions for each row of i. */
    public Frames frames() {
        if (frames == null) {
            frames = Frames.ofStretches(job, order().rows(), ranges.from(), ranges.to());
        }
        return frames;
    }

    /** The position of each row's match that comes first in x, or last; missing if it has none. */
    public Column edge(boolean last) {
        return layout.isInRowOrder() ? ranges.edge(last) : Moving.rowOfExtreme(frames(), order(), last);
    }
}
