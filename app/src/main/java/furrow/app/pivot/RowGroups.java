package furrow.app.pivot;

import furrow.app.grid.SortOrder;
import furrow.app.text.QueryText;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts a pivot's rows and their totals into one table of <i>lines</i>: the columns of the answer under plain names, and
 * then the depth. Each group comes before its rows, and the grand total last. The engine does it, as they may be millions.
 */
final class RowGroups {
    private final Pivot pivot;
    private final Table leaves;
    private final Scratch scratch;
    private final int keys;
    private final List<String> names;

    RowGroups(Pivot pivot, Table leaves, Scratch scratch) {
        this.pivot = pivot;
        this.leaves = leaves;
        this.scratch = scratch;
        keys = pivot.rows().size();
        names = IntStream.range(0, leaves.width())
                .mapToObj(position -> position < keys ? Fold.key(position) : "v" + position)
                .toList();
    }

    /** The lines of a pivot without rows of totals. */
    Table alone() {
        return scratch.run(leafLines() + "[]");
    }

    /**
     * @param totals their depth, the keys that the deepest has, and the figures
     * @param sort it has been done to the leaves, and now orders the groups of each level
     */
    Table with(Table totals, List<SortOrder> sort) {
        int deepest = pivot.totalDepths(false).getLast();
        List<String> named = Stream.of(List.of("depth"), names.subList(0, deepest), names.subList(keys, names.size()))
                .flatMap(List::stream)
                .toList();
        String all =
                "rbind(" + leafLines() + ", " + scratch.name(new Table(named, totals.columns())) + ", fill = TRUE)";
        return scratch.run(deepest == 0 ? all : all + sorted(sort) + nested())
                .withColumns(IntStream.rangeClosed(0, names.size()).boxed().toList());
    }

    /** The lines that folds leave in view. A folded group has its depth negated. */
    static Table folded(Table lines, Pivot pivot, Scratch scratch) {
        List<String> hidden = new ArrayList<>();
        List<String> closed = new ArrayList<>();
        for (int depth = 1; depth < pivot.rows().size(); depth++) {
            List<String> folds = pivot.foldsAt(false, depth);
            if (!folds.isEmpty()) {
                List<String> single = Stream.concat(
                                Stream.of("FALSE"), folds.stream().filter(fold -> !fold.equals(Fold.ALL)))
                        .toList();
                String isFolded =
                        (folds.contains(Fold.ALL) ? "!" : "") + "fcoalesce(" + QueryText.any(single) + ", FALSE)";
                hidden.add("(depth > " + depth + " & " + isFolded + ")");
                closed.add("(depth == " + depth + " & " + isFolded + ")");
            }
        }
        return hidden.isEmpty()
                ? lines
                : scratch.run(scratch.name(lines) + "[!(" + QueryText.any(hidden) + ")][" + QueryText.any(closed)
                        + ", depth := -depth][]");
    }

    private String leafLines() {
        return scratch.name(new Table(names, leaves.columns())) + "[, depth := " + keys + "]";
    }

    private String sorted(List<SortOrder> sort) {
        return sort.isEmpty()
                ? ""
                : sort.stream()
                        .map(key -> (key.descending() ? "-" : "") + names.get(leaves.position(key.column())))
                        .collect(Collectors.joining(", ", "[order(", ")]"));
    }

    /** Gives each line the place of its group at every level, and orders by those. */
    private String nested() {
        StringBuilder places = new StringBuilder("[, place := .I]");
        StringBuilder order = new StringBuilder("[order(depth == 0");
        for (int depth = 1; depth < keys; depth++) {
            places.append("[, place" + depth + " := min(fifelse(depth == " + depth
                    + ", place, NA), na.rm = TRUE), by = .(" + String.join(", ", names.subList(0, depth)) + ")]");
            order.append(", place" + depth + ", depth > " + depth);
        }
        return places.append(order).append(")]").toString();
    }
}
