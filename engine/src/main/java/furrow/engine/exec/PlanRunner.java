package furrow.engine.exec;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Pairing;
import furrow.engine.memory.Lease;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Rules;
import furrow.engine.plan.Sharing;
import furrow.engine.plan.UsedColumns;
import furrow.engine.pushdown.ServerQuery;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.RemoteTable;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rewrites a plan and runs it: on a server as far as that can, and the rest here. */
final class PlanRunner {
    private final Evaluator evaluator;
    private final Operators operators;
    private final Job job;
    private final boolean rewrites;
    private final boolean remote;
    private final Scope scope;
    private final Progress progress;

    /** What the runners of a plan and of its subqueries have in common. */
    private static final class Progress {
        final Map<Plan.Shared, Table> shared = new HashMap<>();

        /** Keeps the shared tables, which may be made in a step that frees its memory. */
        final Lease lease;

        boolean hasRewritten;

        Progress(Lease lease) {
            this.lease = lease;
        }
    }

    private PlanRunner(Evaluator evaluator, Scope scope, boolean rewrites, boolean remote, Progress progress) {
        this.evaluator = evaluator;
        this.scope = scope;
        this.rewrites = rewrites;
        this.remote = remote;
        this.progress = progress;
        operators = new Operators(this, evaluator, scope);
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
        Job job = evaluator.job();
        PlanRunner runner = new PlanRunner(
                evaluator, scope, job.tuning().rewrites(), written.isRemote(), new Progress(job.lease()));
        Plan plan = runner.rewrite(Sharing.onlyWhereRepeated(written));
        try {
            return action.apply(runner, plan);
        } catch (FurrowException e) {
            boolean ofRows =
                    e.category() == FurrowException.Category.VALUE || e.category() == FurrowException.Category.LIMIT;
            if (!ofRows || !runner.progress.hasRewritten) {
                throw e;
            }
            // A condition that was moved may have met a row that it would never have seen.
            try (Job.Step step = runner.job.step("run as written")) {
                step.note("the rewritten plan failed");
                return action.apply(
                        new PlanRunner(evaluator, scope, false, runner.remote, new Progress(job.lease())), written);
            }
        }
    }

    private Plan rewrite(Plan written) {
        Set<String> notes = new LinkedHashSet<>();
        Plan plan = rewrites ? Rules.apply(written, notes::add) : written;
        if (!notes.isEmpty()) {
            noteRewritten();
            try (Job.Step step = job.step("plan")) {
                step.note(String.join("; ", notes));
            }
        }
        return plan;
    }

    /** Runs a plan that stands inside this one. */
    Table nested(Plan plan, BitSet used) {
        return new PlanRunner(evaluator, scope, rewrites, plan.isRemote(), progress)
                .run(rewrite(plan), used, "this subquery cannot run on the server");
    }

    /** A runner that remembers none of its formulas' values for this one, so that their memory may be freed. */
    PlanRunner apart() {
        return new PlanRunner(
                new Evaluator(job, evaluator.globals(), evaluator.session()), scope, rewrites, remote, progress);
    }

    boolean rewrites() {
        return rewrites;
    }

    Job job() {
        return job;
    }

    Operators operators() {
        return operators;
    }

    void noteRewritten() {
        progress.hasRewritten = true;
    }

    Table run(Plan plan, BitSet used, @Nullable String wanted) {
        String reason = wanted;
        if (remote && plan.isRemote()) {
            try {
                return asPlanned(new ServerQuery(evaluator::builder).of(plan).load(used, job, reason), plan.schema());
            } catch (NotPushable e) {
                reason = e.getMessage() + " cannot run on the server";
            }
        }
        String why = reason;
        return switch (plan) {
            case Plan.Scan(Table table) -> table;
            case Plan.Remote _ -> throw new IllegalStateException("a server can always send its own table");
            case Plan.Shared shared -> shared(shared);
            case Plan.Union union ->
                union.inputs().size() == 1
                        ? run(union.inputs().getFirst(), used, why)
                        : operators.union(
                                union,
                                used,
                                union.inputs().stream()
                                        .map(input -> run(input, used, why))
                                        .toList());
            case Plan.Join join when rewrites -> new JoinReduction(this, join, used, why).run();
            case Plan.Join join
            when join.isFree() ->
                new JoinOrder(operators, join, used).run(_ -> false, (table, own) -> run(table, own, why));
            case Plan.Join join ->
                operators.join(
                        join,
                        used,
                        run(join.left(), UsedColumns.of(join, Pairing.Side.LEFT, used), why),
                        run(join.right(), UsedColumns.of(join, Pairing.Side.RIGHT, used), why));
            case Plan.Aggregate groups
            when Operators.isCount(groups)
                    && groups.input() instanceof Plan.Filter filter
                    && !filter.condition().hasSubquery() ->
                operators.count(groups, filter, inputOf(filter, new BitSet(), why));
            case Plan.Aggregate groups
            when rewrites
                    && !remote
                    && groups.input() instanceof Plan.Filter filter
                    && !filter.condition().hasSubquery() ->
                operators.filterAndAggregate(
                        filter.condition(),
                        groups,
                        inputOf(filter, UsedColumns.of(groups, used), why),
                        this::noteRewritten);
            case Plan.Unary written -> {
                Plan.Unary node = written instanceof Plan.Project project ? UsedColumns.pruned(project, used) : written;
                yield operators.apply(node, inputOf(node, used, why));
            }
        };
    }

    /** A fetched column has only the places that its rows need, which may be fewer than the formulas expect. */
    private Table asPlanned(Table fetched, Table schema) {
        return new Table(
                fetched.names(),
                IntStream.range(0, fetched.width())
                        .mapToObj(k -> operators.refined(
                                fetched.column(k), schema.column(k).type()))
                        .toList());
    }

    private Table shared(Plan.Shared plan) {
        Table rows = progress.shared.get(plan);
        if (rows == null) {
            rows = nested(plan.plan(), UsedColumns.all(plan));
            rows.regions(progress.lease::hold);
            progress.shared.put(plan, rows);
        }
        return rows;
    }

    /** A server still drops the rows that fail the parts of a condition which it can test. */
    private Table inputOf(Plan.Unary node, BitSet used, @Nullable String reason) {
        Plan input = remote && node instanceof Plan.Filter filter
                ? new ServerQuery(evaluator::builder).narrowed(filter)
                : node.input();
        return run(input, UsedColumns.of(node, used), reason);
    }
}
