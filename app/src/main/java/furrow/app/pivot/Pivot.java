package furrow.app.pivot;

import java.util.List;

/** What the builder holds: the keys down the side, the keys across the top, and the figures in the cells. */
public record Pivot(List<Key> rows, List<Key> columns, List<Measure> measures) {
    public static final Pivot NONE = new Pivot(List.of(), List.of(), List.of());

    public Pivot {
        rows = List.copyOf(rows);
        columns = List.copyOf(columns);
        measures = List.copyOf(measures);
    }

    /** Whether it makes groups of the rows, rather than leave them as they are. */
    public boolean groups() {
        return !equals(NONE);
    }
}
