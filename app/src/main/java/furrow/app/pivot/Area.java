package furrow.app.pivot;

import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The four lists of the builder, and what it does to a pivot to put something into one or to take it out. */
public enum Area {
    FILTERS,
    ROWS,
    COLUMNS,
    VALUES;

    /**
     * Something that can be put into an area.
     *
     * @param column empty for the count of rows
     * @param from the area that it leaves, unless it is a column of the table
     * @param index its place there
     */
    public record Item(String column, Optional<Area> from, int index) {
        public static Item of(String column) {
            return new Item(column, Optional.empty(), 0);
        }

        /** One of the things that a pivot has in an area. */
        public static Item of(Pivot pivot, Area area, int index) {
            String column = switch (area) {
                case FILTERS -> pivot.filters().get(index);
                case ROWS, COLUMNS -> pivot.keys(area == COLUMNS).get(index).column();
                case VALUES -> pivot.measures().get(index).column();
            };
            return new Item(column, Optional.of(area), index);
        }
    }

    /** Where a column goes if the user does not say. */
    static Area usualFor(DataType type) {
        return type.isQuantity() || type.is(DataType.Kind.DURATION) ? VALUES : ROWS;
    }

    /** The count of rows is no column, so it can only be a value. */
    boolean takes(Pivot pivot, Item item) {
        return this == VALUES
                || !item.from().equals(Optional.of(VALUES))
                || !pivot.measures().get(item.index()).countsRows();
    }

    /** Puts an item before the one at a place, or last if there is none. Its column has this type. */
    Pivot put(Pivot pivot, Item item, DataType type, int place) {
        Area from = item.from().orElse(null);
        Pivot started = pivot.groups() || this == FILTERS
                ? pivot
                : pivot.withTotals(true, true).withMeasures(this == VALUES ? List.of() : List.of(Measure.COUNT));
        Pivot rest = from == null || from == this ? started : from.remove(started, item.index());
        return switch (this) {
            case FILTERS -> rest.withFilters(placed(rest.filters(), item.column(), place));
            case ROWS, COLUMNS -> {
                // Nearly every timestamp is a value of its own.
                Key key = from == ROWS || from == COLUMNS
                        ? pivot.keys(from == COLUMNS).get(item.index())
                        : new Key(item.column(), type.isTimestamp() ? "1 hour" : "");
                boolean across = this == COLUMNS;
                yield rest.withKeys(
                                !across,
                                rest.keys(!across).stream()
                                        .filter(other -> !other.equals(key))
                                        .toList())
                        .withKeys(across, placed(rest.keys(across), key, place));
            }
            case VALUES -> {
                Optional<Measure> measure = from == VALUES
                        ? Optional.of(pivot.measures().get(item.index()))
                        : Measure.of(item.column(), type).stream()
                                .filter(usual -> !pivot.measures().contains(usual))
                                .findFirst();
                yield measure.map(found -> rest.withMeasures(placed(rest.measures(), found, place)))
                        .orElse(pivot);
            }
        };
    }

    Pivot remove(Pivot pivot, int index) {
        return switch (this) {
            case FILTERS -> pivot.withFilters(without(pivot.filters(), index));
            case ROWS, COLUMNS -> pivot.withKeys(this == COLUMNS, without(pivot.keys(this == COLUMNS), index));
            case VALUES -> pivot.withMeasures(without(pivot.measures(), index));
        };
    }

    /** The list with another item at a place, and none twice. */
    static <T> List<T> replaced(List<T> list, int index, T item) {
        List<T> changed = new ArrayList<>(list);
        changed.set(index, item);
        return changed.stream().distinct().toList();
    }

    private static <T> List<T> placed(List<T> list, T item, int place) {
        List<T> changed = new ArrayList<>(list);
        int before = (int)
                list.stream().limit(place).filter(old -> !old.equals(item)).count();
        changed.remove(item);
        changed.add(before, item);
        return changed;
    }

    private static <T> List<T> without(List<T> list, int index) {
        List<T> changed = new ArrayList<>(list);
        changed.remove(index);
        return changed;
    }
}
