package furrow.app.grid;

import furrow.app.text.NumberStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the user has laid out a table's columns. They go by name, so it outlasts changes to the table.
 *
 * @param order the columns that come first; the others follow as in the table
 * @param frozen the columns that stay at the left edge
 */
public record Arrangement(List<String> order, List<String> hidden, List<String> frozen, List<Style> styles) {
    public static final Arrangement NONE = new Arrangement(List.of(), List.of(), List.of(), List.of());

    /**
     * The looks of one column.
     *
     * @param width in characters, or 0 to fit the values
     * @param format the name of a {@link NumberStyle}
     * @param morePlaces the decimal places that are added to those of the format, or taken away
     */
    public record Style(String column, int width, String format, int morePlaces, boolean heat) {
        static Style plain(String column) {
            return new Style(column, 0, NumberStyle.AUTOMATIC.name(), 0, false);
        }

        public boolean formatsNumbers() {
            return NumberStyle.named(format) != NumberStyle.AUTOMATIC || morePlaces != 0;
        }
    }

    public Arrangement {
        order = List.copyOf(order);
        hidden = List.copyOf(hidden);
        frozen = List.copyOf(frozen);
        styles = List.copyOf(styles);
    }

    public Style style(String column) {
        return styles.stream()
                .filter(style -> style.column().equals(column))
                .findFirst()
                .orElse(Style.plain(column));
    }

    public Arrangement withHidden(List<String> columns, boolean hide) {
        return new Arrangement(order, toggled(hidden, columns, hide), toggled(frozen, columns, false), styles);
    }

    public Arrangement withFrozen(List<String> columns, boolean freeze) {
        return new Arrangement(order, hidden, toggled(frozen, columns, freeze), styles);
    }

    public Arrangement withFormat(List<String> columns, NumberStyle format, int morePlaces) {
        return restyled(columns, old -> new Style(old.column(), old.width(), format.name(), morePlaces, old.heat()));
    }

    public Arrangement withHeat(List<String> columns, boolean heat) {
        return restyled(columns, old -> new Style(old.column(), old.width(), old.format(), old.morePlaces(), heat));
    }

    /** The same layout of columns that have other names. */
    public Arrangement renamed(UnaryOperator<String> newName) {
        return new Arrangement(
                order.stream().map(newName).toList(),
                hidden.stream().map(newName).toList(),
                frozen.stream().map(newName).toList(),
                styles.stream()
                        .map(old -> new Style(
                                newName.apply(old.column()), old.width(), old.format(), old.morePlaces(), old.heat()))
                        .toList());
    }

    Arrangement withWidth(String column, int width) {
        return restyled(List.of(column), old -> new Style(column, width, old.format(), old.morePlaces(), old.heat()));
    }

    /** Puts a column in another's place, which also decides whether it is frozen. The names are the table's. */
    Arrangement moved(String column, String target, List<String> names) {
        Set<String> known = new HashSet<>(names);
        List<String> all = new ArrayList<>(Stream.of(frozen, order, names)
                .flatMap(List::stream)
                .filter(known::contains)
                .distinct()
                .toList());
        int place = all.indexOf(target);
        all.remove(column);
        all.add(place, column);
        Set<String> pinned = new HashSet<>(toggled(frozen, List.of(column), frozen.contains(target)));
        Map<String, List<Integer>> positions = positions(names);
        // The end that is in the table's order goes without saying.
        int said = all.size() - 1;
        while (said > 0 && first(positions, all.get(said - 1)) < first(positions, all.get(said))) {
            said--;
        }
        return new Arrangement(
                all.subList(0, said),
                hidden,
                all.stream().filter(pinned::contains).toList(),
                styles);
    }

    /** The positions of the columns that are shown, from left to right. */
    int[] shown(List<String> names) {
        Map<String, List<Integer>> positions = positions(names);
        Set<String> gone = new HashSet<>(hidden);
        IntStream first = Stream.concat(frozen.stream(), order.stream())
                .flatMap(name -> positions.getOrDefault(name, List.of()).stream())
                .mapToInt(Integer::intValue);
        return IntStream.concat(first, IntStream.range(0, names.size()))
                .distinct()
                .filter(position -> !gone.contains(names.get(position)))
                .toArray();
    }

    private Arrangement restyled(List<String> columns, UnaryOperator<Style> change) {
        Map<String, Style> changed = new LinkedHashMap<>();
        styles.forEach(style -> changed.put(style.column(), style));
        columns.stream()
                .distinct()
                .forEach(
                        column -> changed.put(column, change.apply(changed.getOrDefault(column, Style.plain(column)))));
        changed.values().removeIf(style -> style.equals(Style.plain(style.column())));
        return new Arrangement(order, hidden, frozen, List.copyOf(changed.values()));
    }

    private static int first(Map<String, List<Integer>> positions, String name) {
        return positions.getOrDefault(name, List.of(-1)).getFirst();
    }

    private static Map<String, List<Integer>> positions(List<String> names) {
        Map<String, List<Integer>> positions = new HashMap<>();
        for (int position = 0; position < names.size(); position++) {
            positions
                    .computeIfAbsent(names.get(position), _ -> new ArrayList<>())
                    .add(position);
        }
        return positions;
    }

    private static List<String> toggled(List<String> list, List<String> columns, boolean present) {
        Set<String> changed = new LinkedHashSet<>(list);
        columns.forEach(present ? changed::add : changed::remove);
        return List.copyOf(changed);
    }
}
