package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.group.Groups;
import furrow.engine.io.Importer;
import furrow.engine.io.StoreView;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps a variable that holds a partitioned store up to date, and all that is taken from it as it was. */
public final class Stores {
    private Stores() {}

    /** A value as it is now. The variables that held a store's earlier table get the new one. */
    public static Value renewed(Value value, Variables variables, Importer importer, Job job) {
        if (!(value instanceof Value.Rows(Table table) && table.store() instanceof StoreView store)) {
            return value;
        }
        Table now = store.renewed(importer, job);
        variables.renew(table, now);
        return new Value.Rows(now);
    }

    public static boolean isOne(@Nullable Value value) {
        return value instanceof Value.Rows(Table table) && table.store() != null;
    }

    static boolean lacksRows(Table table) {
        return table.store() instanceof StoreView store && store.hasGaps();
    }

    /** For any use but brackets, which needs all partitions and must not follow the store. */
    static Value fixed(Value value) {
        if (value instanceof Value.Rows(Table table) && table.store() instanceof Table.Store store) {
            store.requireWhole();
            return new Value.Rows(store.fixed());
        }
        return value;
    }

    /** Runs brackets on a store's table. They may do without the partitions that cannot be read. */
    static Value query(
            Evaluator evaluator, Node.Index query, StoreView store, Scope scope, UnaryOperator<Value> brackets) {
        store.requireSkipped(keys -> skips(evaluator, query, store.fixed(), keys, scope));
        Value answer = brackets.apply(new Value.Rows(store.fixed()));
        return answer instanceof Value.Rows(Table chosen)
                ? new Value.Rows(store.keyed(chosen, evaluator.job()))
                : answer;
    }

    private static boolean skips(Evaluator evaluator, Node.Index query, Table table, Table keys, Scope scope) {
        Builder builder = evaluator.builder("", query.place());
        Clauses clauses = new Clauses(query);
        Predicate<String> isColumn = name -> table.position(name) >= 0;
        if (clauses.variableInI(scope) != null
                || !new RowWise(evaluator, scope, isColumn, builder).canDropRowsFirst(clauses, query)) {
            return false;
        }
        return RowWise.conjuncts(requireNonNull(clauses.get("i"))).stream()
                .filter(test -> test.names(false).stream().filter(isColumn).allMatch(keys.names()::contains))
                .anyMatch(test -> keys.width() > 0
                        && evaluator.evaluate(test, Frame.of(scope, builder, keys, Groups.single(1)))
                                instanceof Vector passes
                        && passes.type().equals(DataType.LOGICAL)
                        && RowChoice.count(builder, keys, passes) == 0);
    }
}
