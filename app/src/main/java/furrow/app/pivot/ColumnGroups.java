package furrow.app.pivot;

import static java.util.Objects.requireNonNull;

import furrow.app.grid.Outline;
import furrow.app.grid.Outline.Band;
import furrow.app.grid.Outline.Folding;
import furrow.app.text.AsWritten;
import furrow.app.text.CellFormat;
import furrow.app.text.NumberStyle;
import furrow.app.text.Visible;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a pivot's figures in the order of the report, where each group has its total after it, and their heads. */
final class ColumnGroups {
    private static final int LONGEST_LABEL = 200;

    private final PivotQuery query;
    private final List<Key> keys;
    private final int measures;
    private final List<Slot> slots = new ArrayList<>();

    /**
     * A group that has a column for each measure.
     *
     * @param numbers for each depth down to its own, which of the groups of that depth it lies in
     */
    private record Slot(Group group, List<Integer> numbers) {
        Slot at(int depth) {
            return new Slot(group.at(depth), numbers.subList(0, depth + 1));
        }
    }

    /** {@code cells} are the smallest ones. */
    ColumnGroups(PivotQuery query, Table cells, Scratch scratch) {
        this.query = query;
        keys = query.pivot().columns();
        measures = query.measures().size();
        List<Slot> leaves =
                keys.isEmpty() ? List.of(new Slot(new Group(List.of()), List.of(0))) : leaves(cells, scratch);
        List<Integer> totals = query.pivot().totalDepths(true).reversed();
        for (int at = 0; at < leaves.size(); at++) {
            Slot leaf = leaves.get(at);
            slots.add(leaf);
            for (int depth : totals) {
                if (at + 1 == leaves.size()
                        || !leaves.get(at + 1)
                                .numbers()
                                .get(depth)
                                .equals(leaf.numbers().get(depth))) {
                    slots.add(leaf.at(depth));
                }
            }
        }
    }

    /** The engine numbers the groups, since texts do not tell which values it takes for equal, such as 0 and -0. */
    private List<Slot> leaves(Table cells, Scratch scratch) {
        int first = query.pivot().rows().size();
        List<String> names = IntStream.range(0, keys.size()).mapToObj(Fold::key).toList();
        String all = String.join(", ", names);
        String numbers = IntStream.rangeClosed(1, keys.size())
                .mapToObj(depth -> "rleid(" + String.join(", ", names.subList(0, depth)) + ")")
                .collect(Collectors.joining(", "));
        Table found = scratch.run(scratch.name(new Table(names, cells.columns().subList(first, first + keys.size())))
                + "[, .N, keyby = .(" + all + ")][, .(" + all + ", " + numbers + ")]");
        List<@Nullable String[]> texts = IntStream.range(0, found.width())
                .mapToObj(column -> scratch.texts(found, column))
                .toList();
        List<Slot> leaves = new ArrayList<>();
        for (int row = 0; row < found.rows(); row++) {
            List<Group.Value> values = new ArrayList<>();
            List<Integer> within = new ArrayList<>(List.of(0));
            for (int level = 0; level < keys.size(); level++) {
                int number = Integer.parseInt(requireNonNull(texts.get(keys.size() + level)[row])) - 1;
                boolean goesOn = row > 0 && leaves.getLast().numbers().get(level + 1) == number;
                values.add(
                        goesOn
                                ? leaves.getLast().group().keys().get(level)
                                : new Group.Value(found.column(level).type(), texts.get(level)[row]));
                within.add(number);
            }
            leaves.add(new Slot(new Group(values), within));
        }
        return leaves;
    }

    /** How many columns of figures there are. */
    int size() {
        return slots.size() * measures;
    }

    Group groupOf(int column) {
        return slots.get(column / measures).group();
    }

    /** Where each column is among those that the query gives, which go by depth, then by measure, then by group. */
    List<Integer> order() {
        Map<Integer, Integer> counts = new HashMap<>();
        slots.forEach(slot -> counts.merge(slot.group().depth(), 1, Integer::sum));
        int[] starts = new int[keys.size() + 1];
        int start = 0;
        for (int depth : query.columnDepths()) {
            starts[depth] = start;
            start += counts.getOrDefault(depth, 0) * measures;
        }
        List<Integer> order = new ArrayList<>();
        for (Slot slot : slots) {
            int depth = slot.group().depth();
            for (int measure = 0; measure < measures; measure++) {
                order.add(starts[depth]
                        + measure * counts.getOrDefault(depth, 0)
                        + slot.numbers().getLast());
            }
        }
        return order;
    }

    /** The heads under the folds of a pivot that asks the same. */
    List<Outline.Head> heads(Pivot pivot) {
        String caption = keys.stream().map(Key::label).collect(Collectors.joining(" and "));
        Band top = new Band(
                measures == 1 ? query.measures().getFirst().label() + " by " + caption : caption, 0, Folding.NONE);
        List<Outline.Head> heads = new ArrayList<>();
        for (Slot slot : slots) {
            int depth = slot.group().depth();
            List<Band> bands = new ArrayList<>(keys.isEmpty() ? List.of() : List.of(top));
            List<String> path = new ArrayList<>();
            boolean hidden = false;
            for (int level = 0; level < depth; level++) {
                Folding folding = folding(pivot, slot.group().at(level + 1));
                hidden |= folding == Folding.FOLDED && level + 1 < depth;
                path.add(label(keys.get(level), slot.group().keys().get(level)));
                bands.add(new Band(path.getLast(), slot.numbers().get(level + 1), folding));
            }
            for (int level = depth; level < keys.size(); level++) {
                String label = level + 1 == keys.size() ? Outline.TOTAL : "";
                bands.add(new Band(label, -1 - slot.numbers().getLast() * keys.size() - depth, Folding.NONE));
            }
            path.addAll(depth < keys.size() ? List.of(Outline.TOTAL) : List.of());
            for (int measure = 0; measure < measures; measure++) {
                heads.add(head(measure, bands, path, depth < keys.size(), hidden));
            }
        }
        return heads;
    }

    /** A single measure is named once, at the top, so its titles are the last key's values. */
    private Outline.Head head(int number, List<Band> bands, List<String> path, boolean total, boolean hidden) {
        Measure measure = query.measures().get(number);
        boolean byKey = measures == 1 && !keys.isEmpty();
        List<String> whole = new ArrayList<>(path);
        whole.addAll(byKey ? List.of() : List.of(measure.label()));
        return new Outline.Head(
                whole.getLast(),
                String.join(" / ", whole),
                byKey ? bands.subList(0, bands.size() - 1) : bands,
                number,
                query.nameOf(number),
                total,
                hidden,
                query.notationOf(measure));
    }

    private Folding folding(Pivot pivot, Group group) {
        if (!pivot.subtotals() || group.depth() == keys.size()) {
            return Folding.NONE;
        }
        List<String> folds = pivot.foldsAt(true, group.depth());
        boolean folded = !folds.isEmpty()
                && folds.contains(Fold.ALL) != folds.contains(group.fold(true).condition());
        return folded ? Folding.FOLDED : Folding.OPEN;
    }

    private static String label(Key key, Group.Value value) {
        String label = new CellFormat(value.type(), 0, NumberStyle.AUTOMATIC)
                .withAutomatic(key.notation()
                        .or(() -> AsWritten.of(value.type(), false))
                        .orElse(null))
                .styled(value.exact());
        return label.isBlank() ? '"' + label + '"' : Visible.cut(label, LONGEST_LABEL);
    }
}
