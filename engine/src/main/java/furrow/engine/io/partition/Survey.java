package furrow.engine.io.partition;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.ValueText;
import furrow.engine.io.typed.ExactCast;
import furrow.engine.io.typed.Field;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.store.ColumnOutline;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a whole store, found in the footers of its files. Whichever partitions are read get these, so that an
 * answer does not depend on which were skipped.
 */
public final class Survey {
    private final Store store;
    private final Map<String, Found> columns = new LinkedHashMap<>();
    private final Map<String, DataType> types = new LinkedHashMap<>();
    private final BitSet mislabelled = new BitSet();
    private Table keys = new Table(List.of(), List.of());

    /** One column in all files. */
    private static final class Found {
        /** Of the files that have values in it. */
        final Map<DataType, Bounds> byType = new LinkedHashMap<>();

        DataType declared = DataType.LOGICAL;
    }

    private Survey(Store store) {
        this.store = store;
    }

    /** Takes the columns of each file of each partition, or null for one that has no footers. */
    static @Nullable Survey of(Store store, List<@Nullable List<List<ColumnOutline>>> partitions) {
        Survey survey = new Survey(store);
        for (int k = 0; k < store.size(); k++) {
            List<List<ColumnOutline>> files = partitions.get(k);
            if (files == null) {
                return null;
            }
            for (List<ColumnOutline> file : files) {
                if (!survey.add(k, file)) {
                    return null;
                }
            }
        }
        if (!survey.settle()) {
            return null;
        }
        survey.keys = survey.typedKeys();
        return survey;
    }

    private boolean add(int partition, List<ColumnOutline> file) {
        BitSet held = new BitSet();
        for (ColumnOutline column : file) {
            if (column.type() == null) {
                return false;
            }
            add(column.name(), column.type(), column.bounds());
            int level = store.keys().indexOf(column.name());
            if (level >= 0) {
                held.set(level);
                if (!isAlways(column, store.texts(level).get(partition))) {
                    mislabelled.set(partition);
                }
            }
        }
        for (int level = held.nextClearBit(0); level < store.keys().size(); level = held.nextClearBit(level + 1)) {
            Column values = store.values().column(level);
            add(store.keys().get(level), values.type(), new Bounds(Long.MIN_VALUE, Long.MAX_VALUE, true));
        }
        return true;
    }

    private void add(String name, DataType type, Bounds bounds) {
        Found found = columns.computeIfAbsent(name, _ -> new Found());
        found.declared = found.declared.equals(DataType.LOGICAL) ? type : found.declared;
        if (!bounds.isEmpty()) {
            found.byType.merge(type, bounds, Bounds::union);
        }
    }

    /** Whether each row is sure to have the value that a folder's name gives. */
    private static boolean isAlways(ColumnOutline column, @Nullable String text) {
        Bounds bounds = column.bounds();
        DataType type = requireNonNull(column.type());
        if (!column.hasValues() || bounds.missing()) {
            return !column.hasValues() && (text == null || !bounds.missing());
        }
        String only = type.isText()
                ? column.onlyText()
                : bounds.min() == bounds.max() ? ValueText.of(type, bounds.min(), ZoneOffset.UTC) : null;
        return only != null && only.equals(text);
    }

    private boolean settle() {
        columns.forEach((name, found) -> {
            DataType type = found.byType.keySet().stream().reduce(Field::wider).orElse(found.declared);
            if (found.byType.entrySet().stream().allMatch(own -> fits(own.getKey(), own.getValue(), type))) {
                types.put(name, type);
            }
        });
        return !types.isEmpty() && types.size() == columns.size();
    }

    private static boolean fits(DataType own, Bounds bounds, DataType type) {
        LongUnaryOperator cast = ExactCast.between(own, type);
        try {
            var _ = cast.applyAsLong(bounds.min());
            var _ = cast.applyAsLong(bounds.max());
            // A decimal between two that are doubles need not be one.
            return !(own.isDecimal() && type.isDouble());
        } catch (ArithmeticException e) {
            return false;
        }
    }

    public boolean hasColumn(String name) {
        return types.containsKey(name);
    }

    /** A row for each partition, with the keys whose folders give them the type that they have in the store. */
    public Table keys() {
        return keys;
    }

    private Table typedKeys() {
        List<String> names = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (int level = 0; level < store.keys().size(); level++) {
            DataType type = requireNonNull(types.get(store.keys().get(level)));
            Column own = type.isText()
                    ? ArrayColumn.ofTexts(store.texts(level))
                    : store.values().column(level);
            if (own.type().equals(type)) {
                names.add(store.keys().get(level));
                values.add(own);
            }
        }
        return new Table(names, values);
    }

    /** The partitions whose files hold a key, and may hold other values than the folders say. */
    public BitSet mislabelled() {
        return (BitSet) mislabelled.clone();
    }

    /** The rows of some partitions with the columns of all. Null if they have a type that the footers did not foretell. */
    public @Nullable Table widen(Table rows, Job job) {
        List<@Nullable Column> widened = new ArrayList<>();
        types.forEach((name, type) -> widened.add(
                rows.position(name) < 0
                        ? ConstantColumn.missing(type).repeated(rows.rows())
                        : widen(name, rows.column(rows.position(name)), type, job)));
        return widened.contains(null) || !types.keySet().containsAll(rows.names())
                ? null
                : new Table(
                                List.copyOf(types.keySet()),
                                widened.stream().map(Objects::requireNonNull).toList())
                        .keyedBy(rows.key().stream()
                                .takeWhile(
                                        name -> requireNonNull(types.get(name)).isText()
                                                == rows.column(rows.position(name))
                                                        .type()
                                                        .isText())
                                .toList());
    }

    private @Nullable Column widen(String name, Column column, DataType type, Job job) {
        DataType own = column.type();
        if (own.equals(type)) {
            return column;
        }
        if (Columns.bounds(job, column).isEmpty()) {
            return ConstantColumn.missing(type).repeated(column.rows());
        }
        // The unit of Spark's old timestamps shows only in their values.
        if (own.isTimestamp() && own.kind() == type.kind() && own.places() > type.places()) {
            return column;
        }
        if (type.isText()) {
            // Alone, month=10 is a number. Beside month=09 it is text.
            return store.keys().contains(name) ? Columns.copy(job, spelled(column)) : null;
        }
        return Field.wider(own, type).equals(type) ? Columns.copy(job, ExactCast.of(column, type)) : null;
    }

    private static Column spelled(Column column) {
        return DerivedColumn.of(
                DataType.TEXT,
                (in, out) -> {
                    TextBuffer texts = out.newTexts();
                    for (int i = 0; i < out.size; i++) {
                        texts.add(out.isMissing(i) ? "" : ValueText.of(column.type(), in[0].values[i], ZoneOffset.UTC));
                    }
                },
                column);
    }
}
