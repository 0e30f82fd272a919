package furrow.engine.exec;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Pairing;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Rules;
import furrow.engine.plan.UsedColumns;
import furrow.engine.pushdown.ServerQuery;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.RemoteTable;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Value;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Rewrites a plan and runs it: on a server as far as that can, and the rest here. */
final class PlanRunner {
    private final Evaluator evaluator;
    private final Operators operators;
    private final Job job;
    private final boolean rewrites;
    private final boolean remote;
    private boolean hasRewritten;

    private PlanRunner(Evaluator evaluator, Scope scope, boolean rewrites, boolean remote) {
        this.evaluator = evaluator;
        operators = new Operators(evaluator, scope);
        this.rewrites = rewrites;
        this.remote = remote;
        job = evaluator.job();
    }

    /** The table, or the query for it if that can stay on its server. */
    static Value answer(Evaluator evaluator, Scope scope, Plan written) {
        return rewritten(evaluator, scope, written, (runner, plan) -> {
            RemoteTable whole = runner.remote ? onServer(evaluator, plan) : null;
            return whole != null ? whole : new Value.Rows(runner.run(plan, UsedColumns.all(plan), null));
        });
    }

    /**
     * The table.
     *
     * @param used the columns that will be read, or null for all. The others may be missing throughout
     * @param reason why the rows are needed here, for refusing to fetch too many; null if the user asked for just that
     */
    static Table rows(Evaluator evaluator, Scope scope, Plan written, @Nullable BitSet used, @Nullable String reason) {
        return rewritten(
                evaluator,
                scope,
                written,
                (runner, plan) -> runner.run(plan, used == null ? UsedColumns.all(plan) : used, reason));
    }

    static @Nullable RemoteTable onServer(Evaluator evaluator, Plan plan) {
        try {
            return new ServerQuery(evaluator::builder).of(plan);
        } catch (NotPushable _) {
            return null;
        }
    }

    private static <T> T rewritten(
            Evaluator evaluator, Scope scope, Plan written, BiFunction<PlanRunner, Plan, T> action) {
        PlanRunner runner =
                new PlanRunner(evaluator, scope, evaluator.job().tuning().rewrites(), written.isRemote());
        Set<String> notes = new LinkedHashSet<>();
        Plan plan = runner.rewrites ? Rules.apply(written, notes::add) : written;
        if (!notes.isEmpty()) {
            try (Job.Step step = runner.job.step("plan")) {
                step.note(String.join("; ", notes));
            }
        }
        try {
            return action.apply(runner, plan);
        } catch (FurrowException e) {
            boolean ofRows =
                    e.category() == FurrowException.Category.VALUE || e.category() == FurrowException.Category.LIMIT;
            if (!ofRows || (notes.isEmpty() && !runner.hasRewritten)) {
                throw e;
            }
            // A condition that was moved may have met a row that it would never have seen.
            try (Job.Step step = runner.job.step("run as written")) {
                step.note("the rewritten plan failed");
                return action.apply(new PlanRunner(evaluator, scope, false, runner.remote), written);
            }
        }
    }

    Job job() {
        return job;
    }

    Operators operators() {
        return operators;
    }

    void noteRewritten() {
        hasRewritten = true;
    }

    Table run(Plan plan, BitSet used, @Nullable String wanted) {
        String reason = wanted;
        if (remote && plan.isRemote()) {
            try {
                return new ServerQuery(evaluator::builder).of(plan).load(used, job, reason);
            } catch (NotPushable e) {
                reason = e.getMessage() + " cannot run on the server";
            }
        }
        String why = reason;
        return switch (plan) {
            case Plan.Scan(Table table) -> table;
            case Plan.Remote _ -> throw new IllegalStateException("a server can always send its own table");
            case Plan.Join join when rewrites -> new JoinReduction(this, join, used, why).run();
            case Plan.Join join ->
                operators.join(
                        join,
                        used,
                        run(join.left(), UsedColumns.of(join, Pairing.Side.LEFT, used), why),
                        run(join.right(), UsedColumns.of(join, Pairing.Side.RIGHT, used), why));
            case Plan.Aggregate groups
            when Operators.isCount(groups) && groups.input() instanceof Plan.Filter filter ->
                operators.count(groups, filter, inputOf(filter, new BitSet(), why));
            case Plan.Aggregate groups
            when rewrites && !remote && groups.input() instanceof Plan.Filter filter ->
                operators.filterAndAggregate(
                        filter.condition(),
                        groups,
                        inputOf(filter, UsedColumns.of(groups, used), why),
                        this::noteRewritten);
            case Plan.Unary node -> operators.apply(node, inputOf(node, used, why));
        };
    }

    /** A server still drops the rows that fail the parts of a condition which it can test. */
    private Table inputOf(Plan.Unary node, BitSet used, @Nullable String reason) {
        Plan input = remote && node instanceof Plan.Filter filter
                ? new ServerQuery(evaluator::builder).narrowed(filter)
                : node.input();
        return run(input, UsedColumns.of(node, used), reason);
    }
}
