package furrow.engine.value;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.PartedPool;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.LazyColumn;
import furrow.engine.kernel.Pools;
import furrow.engine.kernel.Remembered;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.profile.Span;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a costly call once for each distinct value of the columns it depends on, when those are few. */
final class OncePerValue {
    private static final int MOST_COLUMNS = 3;
    private static final int SAMPLE = 4096;

    private final Job job;
    private final long rows;
    private final Map<Call, Dependence> dependences = new HashMap<>();

    /** The columns under a call, though only one more than the most that matter, and whether any step is costly. */
    private record Dependence(Set<Column> columns, boolean costly) {}

    OncePerValue(Job job, long rows) {
        this.job = job;
        this.rows = rows;
    }

    /** A column that looks the call's results up, or null if that would not pay. */
    @Nullable
    Column apply(Call call) {
        Dependence dependence = dependence(call);
        List<Column> columns = List.copyOf(dependence.columns);
        if (!dependence.costly || columns.isEmpty() || columns.size() > MOST_COLUMNS || rows < 2) {
            return null;
        }
        if (call.type().equals(DataType.LOGICAL) && columns.stream().anyMatch(OncePerValue::comesInPieces)) {
            // The parts of a condition on several columns come here one by one.
            Column lookup = columns.size() > 1 ? null : remembered(call, columns.getFirst());
            if (lookup != null || columns.size() > 1) {
                return lookup;
            }
        }
        // Doubles are left out because grouping takes 0 and -0 for one value. Text is grouped by code.
        List<Column> keys = new ArrayList<>();
        for (Column column : columns) {
            if (column.type().isDouble() || (column.type().isText() && column.pool() == null)) {
                return null;
            }
            keys.add(RelabelledColumn.plus(Pools.compact(job, column), 0));
        }
        if (!areFew(keys) && !(handlesText(call) && lookFew(keys))) {
            return null;
        }
        Groups groups = Grouping.of(job, keys);
        Column firstRows = groups.firstRows(job);
        Column results = onValues(call, firstRows, new HashMap<>());
        return groups.spread(job, Columns.copy(job, results));
    }

    private static boolean comesInPieces(Column column) {
        return LazyColumn.under(column) != null || column.pool() instanceof PartedPool;
    }

    private @Nullable Column remembered(Call call, Column column) {
        return Remembered.of(column, values -> over(call, values, new HashMap<>()));
    }

    /** An expression of one column, with other values in that column's place. */
    private Column over(Expression expression, Column values, Map<Call, Column> done) {
        if (!(expression instanceof Call call)) {
            return expression instanceof Constant constant ? constant.repeated(values.rows()) : values;
        }
        Column column = done.get(call);
        if (column == null) {
            List<Column> inputs = new ArrayList<>();
            call.arguments().forEach(argument -> inputs.add(over(argument, values, done)));
            column = call.over(inputs, values.rows(), Planner.spanOf(job, call), job.threads());
            done.put(call, column);
        }
        return column;
    }

    private Dependence dependence(Call call) {
        Dependence known = dependences.get(call);
        if (known != null) {
            return known;
        }
        Set<Column> columns = new LinkedHashSet<>();
        boolean costly = call.operation().costly();
        for (Expression argument : call.arguments()) {
            if (argument instanceof Expression.Data data) {
                columns.add(data.column());
            } else if (argument instanceof Call inner) {
                Dependence below = dependence(inner);
                below.columns.stream().limit(MOST_COLUMNS + 1).forEach(columns::add);
                costly |= below.costly;
            }
        }
        dependences.put(call, new Dependence(columns, costly));
        return new Dependence(columns, costly);
    }

    private boolean areFew(List<Column> keys) {
        double combinations = 1;
        for (Column key : keys) {
            Bounds bounds = key.bounds();
            combinations *=
                    bounds == null ? Double.POSITIVE_INFINITY : Math.max(1, (double) bounds.max() - bounds.min() + 1);
        }
        return combinations <= Math.min(rows / 2, job.tuning().directSlots());
    }

    /** Hashing every row costs a few nanoseconds, which only work on text repays. */
    private static boolean handlesText(Call call) {
        return call.type().isText()
                || call.arguments().stream()
                        .anyMatch(argument ->
                                argument instanceof Call inner && inner.type().isText());
    }

    private boolean lookFew(List<Column> keys) {
        Column sampled = RowNumbers.sample(rows, SAMPLE);
        return Grouping.of(
                                job,
                                keys.stream()
                                        .map(key -> GatheredColumn.of(key, sampled))
                                        .toList())
                        .count()
                <= sampled.rows() / 2;
    }

    private Column onValues(Expression expression, Column firstRows, Map<Call, Column> done) {
        if (expression instanceof Constant constant) {
            return constant.repeated(firstRows.rows());
        }
        if (!(expression instanceof Call call)) {
            return GatheredColumn.of(((Expression.Data) expression).column(), firstRows);
        }
        Column column = done.get(call);
        if (column == null) {
            List<Column> inputs = new ArrayList<>();
            call.arguments().forEach(argument -> inputs.add(onValues(argument, firstRows, done)));
            Span span = Planner.spanOf(job, call);
            column = Columns.copy(job, call.over(inputs, firstRows.rows(), span, 1));
            if (span != null) {
                Planner.noteCalls(span, rows);
            }
            done.put(call, column);
        }
        return column;
    }
}
