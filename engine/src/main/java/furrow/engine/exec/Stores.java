package furrow.engine.exec;

import furrow.engine.io.Importer;
import furrow.engine.io.StoreView;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Value;
import java.util.function.IntUnaryOperator;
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
        if (value instanceof Value.Rows(Table table) && table.store() instanceof StoreView store) {
            store.requireWhole();
            return new Value.Rows(store.fixed());
        }
        return value;
    }

    /** Runs brackets on a store's table. They may do without the partitions that cannot be read. */
    static Binder.Operand query(Evaluator evaluator, Node.Index query, StoreView store, Scope scope) {
        QueryBinder brackets = new QueryBinder(evaluator, query, new Plan.Scan(store.fixed()), scope);
        store.requireSkipped(keys ->
                brackets.conditions().stream().anyMatch(test -> fails(evaluator, test, store.fixed(), keys, scope)));
        if (brackets.sorts()) {
            return brackets.bind();
        }
        Value answer = new Binder(evaluator, scope).finish(brackets.bind());
        return Binder.operand(
                answer instanceof Value.Rows(Table chosen)
                        ? new Value.Rows(store.keyed(chosen, evaluator.job()))
                        : answer);
    }

    /** Whether the keys of a partition are enough to fail a condition. */
    private static boolean fails(Evaluator evaluator, Formula test, Table table, Table keys, Scope scope) {
        IntUnaryOperator amongKeys = column -> keys.position(table.names().get(column));
        if (keys.width() == 0 || test.columns().map(amongKeys).anyMatch(key -> key < 0)) {
            return false;
        }
        Formula onKeys = test.replacing(column ->
                new Formula.Reference(amongKeys.applyAsInt(column.position()), column.type(), column.place()));
        return PlanRunner.rows(evaluator, scope, new Plan.Filter(new Plan.Scan(keys), onKeys), null, null)
                        .rows()
                == 0;
    }
}
