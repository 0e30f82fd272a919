package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.io.partition.Store;
import furrow.engine.io.partition.Survey;
import furrow.engine.io.partition.Surveyor;
import furrow.engine.kernel.Columns;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Vector;
import furrow.engine.remote.StoreTable;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads only the partitions of a store that can pass a query's condition. The query then runs on them as written. */
final class Pruning {
    private final Evaluator evaluator;
    private final Node.Index query;
    private final Scope scope;
    private final Survey survey;
    private final Builder builder;

    private Pruning(Evaluator evaluator, Node.Index query, Scope scope, Survey survey) {
        this.evaluator = evaluator;
        this.query = query;
        this.scope = scope;
        this.survey = survey;
        builder = evaluator.builder("", query.place());
    }

    static Table read(Evaluator evaluator, Node.Index query, StoreTable table, Scope scope) {
        Job job = evaluator.job();
        try (Job.Step step = job.step("read partitions")) {
            Store store = table.list();
            Survey survey = Surveyor.survey(store, job);
            BitSet chosen = survey == null ? null : new Pruning(evaluator, query, scope, survey).choose();
            Table rows = chosen == null ? null : table.read(store, requireNonNull(survey), chosen.stream(), job);
            int count = rows == null ? store.size() : requireNonNull(chosen).cardinality();
            step.note(String.format(Locale.ROOT, "%,d of %,d partitions", count, store.size()));
            return rows != null ? rows : table.readAll(store, survey, job);
        }
    }

    /** The numbers of the partitions that may pass, or null if all must be read. */
    private @Nullable BitSet choose() {
        Clauses clauses = new Clauses(query);
        Table keys = survey.keys();
        if (keys.width() == 0
                || !new RowWise(evaluator, scope, this::mayBeColumn, builder).canDropRowsFirst(clauses, query)) {
            return null;
        }
        Table kept = keys.beside(new Table(List.of(""), List.of(new SequenceColumn(0, keys.rows()))));
        for (Node test : RowWise.conjuncts(requireNonNull(clauses.get("i")))) {
            List<String> used =
                    test.names(false).stream().filter(this::mayBeColumn).toList();
            if (!used.isEmpty() && keys.names().containsAll(used)) {
                kept = filter(kept, test);
            }
        }
        BitSet chosen = survey.mislabelled();
        for (long row = 0; row < kept.rows(); row++) {
            chosen.set((int) Columns.get(kept.columns().getLast(), row));
        }
        return chosen;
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

    /** A name that means nothing counts too, so that a misspelling is reported without reading the whole store. */
    private boolean mayBeColumn(String name) {
        return survey.hasColumn(name)
                || (!name.startsWith(".")
                        && scope.find(name) == null
                        && !Registry.constants().containsKey(name));
    }
}
