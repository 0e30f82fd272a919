package furrow.app.pivot;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What the builder holds: the keys down the side, the keys across the top, and the figures in the cells. */
public record Pivot(List<Key> rows, List<Key> columns, List<Measure> measures) {
    public static final Pivot NONE = new Pivot(List.of(), List.of(), List.of());

    public Pivot {
        rows = List.copyOf(rows);
        columns = List.copyOf(columns);
        measures = List.copyOf(measures);
    }

    /** The same pivot of a table whose columns have changed. {@code successor} gives nothing for one that is gone. */
    public Pivot withColumns(Function<String, Optional<String>> successor) {
        UnaryOperator<List<Key>> follow = keys -> keys.stream()
                .flatMap(key -> successor.apply(key.column()).map(name -> new Key(name, key.bin())).stream())
                .toList();
        return new Pivot(
                follow.apply(rows),
                follow.apply(columns),
                measures.stream()
                        .flatMap(measure ->
                                successor
                                        .apply(measure.column())
                                        .map(name -> new Measure(measure.function(), name))
                                        .stream())
                        .toList());
    }

    /** Whether it makes groups of the rows, rather than leave them as they are. */
    public boolean groups() {
        return !equals(NONE);
    }
}
