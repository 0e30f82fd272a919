package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.io.partition.Store;
import furrow.engine.kernel.Columns;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Vector;
import furrow.engine.remote.StoreTable;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads only the partitions of a store that can pass a query's condition. The query then runs on them as written. The
 * columns are known only once files are read, so the choice is made again if it rested on a wrong guess about them.
 */
final class Pruning {
    private final Evaluator evaluator;
    private final Node.Index query;
    private final StoreTable table;
    private final Scope scope;
    private final Store store;
    private final Builder builder;

    /** The names in the query that are sure to be columns. One that is also a variable is at first taken for that. */
    private final Set<String> columns = new HashSet<>();

    /** A folder's name does not tell the text 42 from the number. */
    private final Set<String> textKeys = new HashSet<>();

    private Pruning(Evaluator evaluator, Node.Index query, StoreTable table, Scope scope) {
        this.evaluator = evaluator;
        this.query = query;
        this.table = table;
        this.scope = scope;
        store = table.list();
        builder = evaluator.builder("", query.place());
        columns.addAll(store.keys());
    }

    static Table read(Evaluator evaluator, Node.Index query, StoreTable table, Scope scope) {
        try (Job.Step step = evaluator.job().step("read partitions")) {
            return new Pruning(evaluator, query, table, scope).read(step);
        }
    }

    private Table read(Job.Step step) {
        Job job = builder.job();
        Table keys = store.values(textKeys);
        Column chosen = choose(keys);
        SortedSet<Integer> partitions = new TreeSet<>();
        if (chosen != null) {
            LongStream.range(0, chosen.rows()).forEach(row -> partitions.add((int) Columns.get(chosen, row)));
        }
        Table rows = read(partitions);
        boolean hidesVariable = columns.addAll(query.names(false).stream()
                .filter(name -> !mayBeColumn(name) && rows.position(name) >= 0)
                .toList());
        boolean mistyped = textKeys.addAll(store.keys().stream()
                .filter(key -> isText(rows, key) && !isText(keys, key))
                .toList());
        if (hidesVariable || mistyped) {
            return read(step);
        }
        // Alone, month=10 is a number. With month=09, whose rows the query drops, it is text as in the whole store.
        Table typed = chosen != null && !haveTypesOf(keys, rows) && partitions.addAll(store.typical())
                ? read(partitions)
                : rows;
        boolean whole = chosen == null || !haveTypesOf(keys, typed);
        step.note(String.format(
                Locale.ROOT, "%,d of %,d partitions", whole ? store.size() : partitions.size(), store.size()));
        return whole ? table.load(job, null) : typed;
    }

    private Table read(SortedSet<Integer> partitions) {
        return table.read(store, partitions.stream().mapToInt(Integer::intValue), builder.job());
    }

    /** If not, the files give a key another type than the folders do, and a test of the folders proves nothing. */
    private static boolean haveTypesOf(Table keys, Table rows) {
        return IntStream.range(0, keys.width()).allMatch(k -> {
            int position = rows.position(keys.names().get(k));
            return position >= 0
                    && rows.column(position).type().kind()
                            == keys.column(k).type().kind();
        });
    }

    /** The numbers of the partitions that pass, or null if all must be read. */
    private @Nullable Column choose(Table keys) {
        Clauses clauses = new Clauses(query);
        if (!new RowWise(evaluator, scope, this::mayBeColumn, builder).canDropRowsFirst(clauses, query)) {
            return null;
        }
        Table kept = keys.beside(new Table(List.of(""), List.of(new SequenceColumn(0, keys.rows()))));
        for (Node test : RowWise.conjuncts(requireNonNull(clauses.get("i")))) {
            List<String> used =
                    test.names(false).stream().filter(this::mayBeColumn).toList();
            if (!used.isEmpty() && store.keys().containsAll(used)) {
                kept = filter(kept, test);
            }
        }
        return kept.rows() == keys.rows() ? null : kept.columns().getLast();
    }

    private Table filter(Table keys, Node test) {
        try {
            return evaluator.evaluate(test, Frame.of(scope, builder, keys, Groups.single(keys.rows())))
                                    instanceof Vector passes
                            && passes.type().equals(DataType.LOGICAL)
                    ? RowChoice.filter(builder, keys, passes).view()
                    : keys;
        } catch (FurrowException e) {
            // If the mistake is real, the query meets it again.
            builder.job().monitor().checkCancelled();
            return keys;
        }
    }

    private static boolean isText(Table rows, String name) {
        return rows.position(name) >= 0
                && rows.column(rows.position(name)).type().isText();
    }

    private boolean mayBeColumn(String name) {
        return columns.contains(name)
                || (!name.startsWith("..")
                        && scope.find(name) == null
                        && !Registry.constants().containsKey(name));
    }
}
