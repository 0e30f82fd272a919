package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether two whole values are the same. Integers and doubles count as one type, since a literal may be either. */
final class Sameness {
    private final Builder builder;
    private final double tolerance;
    private final boolean withNames;
    private final boolean withKeys;

    private Sameness(Builder builder, double tolerance, boolean withNames, boolean withKeys) {
        this.builder = builder.quietly();
        this.tolerance = tolerance;
        this.withNames = withNames;
        this.withKeys = withKeys;
    }

    static void register(Registry.Topic topic) {
        topic.add(
                "identical(x, y)",
                "Whether two vectors, lists or tables have the same values, names and key.",
                call -> {
                    Sameness exact = new Sameness(call, 0, true, true);
                    return call.value("x") instanceof Vector x
                                    && call.value("y") instanceof Vector y
                                    && (x.groups().count() != 1 || y.groups().count() != 1)
                            ? exact.inEachGroup(x, y)
                            : Vector.of(exact.difference(call.value("x"), call.value("y")) == null);
                });
        topic.add(
                Nature.DATA_SHAPED,
                "all.equal(target, current, tolerance = 1.5e-8, check.attributes = TRUE, check.names = TRUE, ignore.col.order = FALSE, ignore.row.order = FALSE)",
                "TRUE if two values are the same but for rounding, and else a text that says how they differ. Test it with isTRUE.",
                call -> {
                    boolean attributes = call.flag("check.attributes");
                    boolean names = call.flag("check.names") && attributes;
                    String difference = new Sameness(
                                    call,
                                    call.numbers("tolerance")[0],
                                    names,
                                    attributes && !call.flag("ignore.row.order"))
                            .difference(arranged(call, call.value("target")), arranged(call, call.value("current")));
                    return difference == null ? Vector.of(true) : Vector.of(difference);
                });
        topic.add(
                "fsetequal(x, y, all = TRUE)",
                "Whether two tables have the same rows in any order; with all = FALSE, however often.",
                call -> {
                    List<Value> sorted = Combining.sameColumns(call).stream()
                            .map(table ->
                                    sortedRows(call, call.flag("all") ? table : Combining.distinct(call.job(), table)))
                            .toList();
                    return Vector.of(
                            new Sameness(call, 0, true, false).difference(sorted.get(0), sorted.get(1)) == null);
                });
    }

    private static Value arranged(Invocation call, Value value) {
        if (!Values.isTable(value)) {
            return value;
        }
        Table table = Values.table(call, value);
        if (call.flag("ignore.col.order")) {
            List<Integer> order = new ArrayList<>(table.otherPositions(List.of()));
            order.sort(Comparator.comparing(table.names()::get));
            table = table.withColumns(order);
        }
        return call.flag("ignore.row.order") ? sortedRows(call, table) : new Value.Rows(table);
    }

    private static Value sortedRows(Builder builder, Table table) {
        return new Value.Rows(InPlaceFunctions.withKey(builder.job(), table, table.otherPositions(List.of())));
    }

    /** The first difference in words, or null if there is none. */
    private @Nullable String difference(Value x, Value y) {
        if (x instanceof Vector left && y instanceof Vector right) {
            return difference(left, right);
        }
        if (x instanceof Vector || y instanceof Vector || !x.describe().equals(y.describe())) {
            return "One is " + x.describe() + " and the other " + y.describe();
        }
        if (!(x instanceof Value.Rows || x instanceof Value.Items)) {
            return x.equals(y) ? null : "They are different";
        }
        Value.Items left = Values.items(x);
        Value.Items right = Values.items(y);
        if (left.values().size() != right.values().size()
                || (withNames && !left.names().equals(right.names()))) {
            return "Different columns or items";
        }
        if (withKeys && !keyOf(x).equals(keyOf(y))) {
            return "Different keys";
        }
        for (int k = 0; k < left.values().size(); k++) {
            String difference = difference(left.values().get(k), right.values().get(k));
            if (difference != null) {
                return "Column '" + Values.columnNames(left).get(k) + "': " + difference;
            }
        }
        return null;
    }

    private static List<String> keyOf(Value value) {
        return value instanceof Value.Rows(Table table) ? table.key() : List.of();
    }

    private @Nullable String difference(Vector x, Vector y) {
        if (x.groups().count() != 1 || y.groups().count() != 1) {
            throw FurrowException.type("this compares whole values, not those of each group. Write all(x == y).");
        }
        if (!areAlike(x, y)) {
            return "One is " + x.describe() + " and the other " + y.describe();
        }
        if (x.rows() != y.rows()) {
            return "Lengths (" + x.rows() + ", " + y.rows() + ") differ";
        }
        if (withNames && !x.names().equals(y.names())) {
            return "Different names";
        }
        Vector unequal = unequal(x, y);
        long count = builder.scalar(Aggregates.sum(builder, unequal, false)).bits();
        if (count == 0) {
            return null;
        }
        double distance = tolerance > 0 && x.type().isQuantity() ? distance(x, y, unequal) : Double.NaN;
        if (Double.isNaN(distance)) {
            return count + (count == 1 ? " value differs" : " values differ");
        }
        return distance < tolerance ? null : "Mean relative difference: " + Sprintf.general(distance, 7);
    }

    /** As in R: the mean distance among the unequal values, as a share of their size unless that is about zero. */
    private double distance(Vector x, Vector y, Vector unequal) {
        Subset rows = Subset.of(builder, x.groups(), unequal, false);
        Vector own = Conversions.toDouble(builder, rows.of(builder, x));
        Vector other = Conversions.toDouble(builder, rows.of(builder, y));
        Kernel apart = Loops.binaryDouble((first, second) -> Math.abs(first - second));
        Constant distance =
                builder.scalar(Aggregates.mean(builder, builder.apply(DataType.DOUBLE, apart, own, other), false));
        double size = builder.scalar(
                        Aggregates.mean(builder, builder.apply(DataType.DOUBLE, apart, own, Vector.of(0.0)), false))
                .number();
        return distance.missing() ? Double.NaN : distance.number() / (size > tolerance ? size : 1);
    }

    private Vector inEachGroup(Vector x, Vector y) {
        if (!areAlike(x, y)) {
            return Vector.of(false);
        }
        Vector other = Subset.forEachGroup(
                builder,
                y,
                x.groups().count() == 1 ? y.groups().count() : x.groups().count());
        Vector own = Subset.forEachGroup(builder, x, other.groups().count());
        Vector beside = Subset.of(builder, other.groups(), Windows.rowNumbers(builder, own.groups()), true)
                .of(builder, other);
        return Logic.and(
                builder,
                Comparison.compare(builder, "==", builder.sizes(own.groups()), builder.sizes(other.groups())),
                Comparison.compare(builder, "==", Aggregates.sum(builder, unequal(own, beside), false), Vector.of(0L)));
    }

    private static boolean areAlike(Vector x, Vector y) {
        return x.type().kind() == y.type().kind()
                || (x.type().isQuantity() && y.type().isQuantity());
    }

    private Vector unequal(Vector x, Vector y) {
        Vector oneMissing = Comparison.compare(builder, "!=", Logic.isMissing(builder, x), Logic.isMissing(builder, y));
        return Choices.coalesce(builder, Comparison.compare(builder, "!=", x, y), oneMissing);
    }
}
