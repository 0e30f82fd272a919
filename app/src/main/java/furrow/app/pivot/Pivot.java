package furrow.app.pivot;

import furrow.app.filter.Filter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the builder holds: the keys down the side, the keys across the top, and the figures in the cells.
 *
 * @param name empty unless the table keeps it among its pivots
 * @param filters the columns that the builder offers to filter by
 * @param totals whether there is a total of all rows, and one of all columns
 * @param subtotals whether each group of an outer key has a total, to which it can be folded
 */
public record Pivot(
        String name,
        List<Key> rows,
        List<Key> columns,
        List<Measure> measures,
        List<String> filters,
        boolean totals,
        boolean subtotals,
        List<Fold> folds) {
    public static final Pivot NONE = new Pivot(List.of(), List.of(), List.of());

    public Pivot {
        rows = List.copyOf(rows);
        columns = List.copyOf(columns);
        measures = List.copyOf(measures);
        filters = List.copyOf(filters);
        folds = List.copyOf(folds);
    }

    /** A pivot without totals. */
    public Pivot(List<Key> rows, List<Key> columns, List<Measure> measures) {
        this("", rows, columns, measures, List.of(), false, false, List.of());
    }

    /** Whether it makes groups of the rows, rather than leave them as they are. */
    public boolean groups() {
        return !(rows.isEmpty() && columns.isEmpty() && measures.isEmpty());
    }

    /** Whether the two have the same answer, however they are named and folded. */
    public boolean asksTheSameAs(Pivot other) {
        return rows.equals(other.rows)
                && columns.equals(other.columns)
                && measures.equals(other.measures)
                && totals == other.totals
                && subtotals == other.subtotals;
    }

    /** Whether its folds only compare, as those of clicks do. One that was read from a file may be any script. */
    public boolean onlyCompares() {
        return folds.stream().allMatch(fold -> Filter.of(fold.condition()).onlyCompares());
    }

    /** Whether it has groups that can be folded. */
    public boolean hasLevels() {
        return subtotals && Math.max(rows.size(), columns.size()) > 1;
    }

    /** The same pivot of a table whose columns have changed. {@code successor} gives nothing for one that is gone. */
    public Pivot withColumns(Function<String, Optional<String>> successor) {
        UnaryOperator<List<Key>> follow = keys -> keys.stream()
                .flatMap(key -> successor.apply(key.column()).map(now -> new Key(now, key.bin())).stream())
                .toList();
        List<Key> down = follow.apply(rows);
        List<Key> across = follow.apply(columns);
        return new Pivot(
                name,
                down,
                across,
                measures.stream()
                        .flatMap(measure -> successor
                                .apply(measure.column())
                                .map(now -> new Measure(measure.function(), now, measure.share()))
                                .stream())
                        .toList(),
                filters.stream()
                        .flatMap(column -> successor.apply(column).stream())
                        .toList(),
                totals,
                subtotals,
                down.size() == rows.size() && across.size() == columns.size() ? folds : List.of());
    }

    public Pivot withName(String changed) {
        return new Pivot(changed, rows, columns, measures, filters, totals, subtotals, folds);
    }

    public Pivot withTotals(boolean ofAll, boolean ofGroups) {
        return new Pivot(name, rows, columns, measures, filters, ofAll, ofGroups, ofGroups ? folds : List.of());
    }

    public Pivot withFilters(List<String> changed) {
        return new Pivot(name, rows, columns, measures, changed, totals, subtotals, folds);
    }

    /** Folds what the fold names, or opens it again. */
    public Pivot turned(Fold fold) {
        return withFolds(
                folds.contains(fold)
                        ? folds.stream().filter(old -> !old.equals(fold))
                        : Stream.concat(folds.stream(), Stream.of(fold)));
    }

    public Pivot withAllFolded(boolean folded) {
        return withFolds(Stream.of(false, true)
                .filter(_ -> folded)
                .flatMap(across ->
                        IntStream.range(1, keys(across).size()).mapToObj(depth -> new Fold(across, depth, Fold.ALL))));
    }

    List<Key> keys(boolean across) {
        return across ? columns : rows;
    }

    /** The groups of other keys start open. */
    Pivot withKeys(boolean across, List<Key> keys) {
        Pivot changed = new Pivot(
                name, across ? rows : keys, across ? keys : columns, measures, filters, totals, subtotals, folds);
        return keys.equals(keys(across))
                ? this
                : changed.withFolds(folds.stream().filter(fold -> fold.across() != across));
    }

    Pivot withMeasures(List<Measure> changed) {
        return new Pivot(name, rows, columns, changed, filters, totals, subtotals, folds);
    }

    /** The numbers of keys at which there are totals along one edge, the least first. */
    List<Integer> totalDepths(boolean across) {
        return IntStream.range(0, keys(across).size())
                .filter(depth -> depth == 0 ? totals : subtotals)
                .boxed()
                .toList();
    }

    /** The conditions of the folds at one level. */
    List<String> foldsAt(boolean across, int depth) {
        return folds.stream()
                .filter(fold -> subtotals && fold.across() == across && fold.depth() == depth)
                .map(Fold::condition)
                .toList();
    }

    private Pivot withFolds(Stream<Fold> changed) {
        return new Pivot(name, rows, columns, measures, filters, totals, subtotals, changed.toList());
    }
}
