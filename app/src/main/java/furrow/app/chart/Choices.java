package furrow.app.chart;

import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Chooses the columns of a chart: those that the user chose where the table has them, else likely ones. */
final class Choices {
    private Choices() {}

    /** The names of the columns of some types. Of two with one name, a query can reach only the first. */
    static List<String> names(Table table, Predicate<DataType> suits) {
        return table.names().stream()
                .distinct()
                .filter(name -> suits.test(typeOf(table, name)))
                .toList();
    }

    /** A state that fits the table. A column is empty only where none is needed, or none would do. */
    static ChartState complete(ChartState wanted, Table table, String focused) {
        Kind kind = Kind.named(wanted.kind()).orElseGet(() -> likelyKind(table, focused));
        List<String> xs = names(table, kind::takesAsX);
        List<String> ys = names(table, kind::takesAsY);
        String x = xs.contains(wanted.x())
                ? wanted.x()
                : best(xs, name -> rankAsX(kind, typeOf(table, name), name.equals(focused)));
        String y = ys.contains(wanted.y())
                ? wanted.y()
                : kind.showsPoints()
                        ? best(ys, name -> name.equals(x) ? 9 : rankAsY(typeOf(table, name), name.equals(focused)))
                        : "";
        boolean kept = x.equals(wanted.x()) && y.equals(wanted.y());
        return new ChartState(
                kind.id(),
                x,
                y,
                wanted.measure(),
                kept ? wanted.zoomX() : List.of(),
                kept ? wanted.zoomY() : List.of());
    }

    /** The column that bars most likely sum. */
    static String measured(Table table) {
        return best(names(table, Kind.BAR::takesAsY), name -> rankAsY(typeOf(table, name), false));
    }

    private static Kind likelyKind(Table table, String focused) {
        if (!names(table, Choices::isMoment).isEmpty()
                && !names(table, DataType::isQuantity).isEmpty()) {
            return Kind.LINE;
        }
        return table.position(focused) >= 0 && Range.suits(typeOf(table, focused)) ? Kind.HISTOGRAM : Kind.BAR;
    }

    private static int rankAsX(Kind kind, DataType type, boolean focused) {
        return switch (kind) {
            case HISTOGRAM -> focused && !isMoment(type) ? 0 : rankAsY(type, false);
            case BAR -> Range.suits(type) ? (type.isDouble() ? 4 : focused ? 2 : 3) : focused ? 0 : 1;
            case LINE -> type.isTimestamp() ? 0 : isMoment(type) ? 1 : 2;
            case SCATTER -> rankAsY(type, focused);
        };
    }

    /** Doubles are usually measurements, where integers are often ids. */
    private static int rankAsY(DataType type, boolean focused) {
        return !type.isQuantity() ? 3 : focused ? 0 : type.isDouble() ? 1 : 2;
    }

    private static String best(List<String> names, ToIntFunction<String> rank) {
        return names.stream().min(Comparator.comparingInt(rank)).orElse("");
    }

    private static boolean isMoment(DataType type) {
        return type.isTimestamp() || type.is(DataType.Kind.DATE) || type.is(DataType.Kind.TIME);
    }

    private static DataType typeOf(Table table, String name) {
        return table.column(table.position(name)).type();
    }
}
