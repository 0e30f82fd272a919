package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Pairing;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Alignment;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.pushdown.ServerQuery;
import furrow.engine.relation.Formula;
import furrow.engine.relation.Plan;
import furrow.engine.relation.Rules;
import furrow.engine.relation.UsedColumns;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.RemoteTable;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rewrites a plan and runs it: on a server as far as that can, and the rest here. */
final class PlanRunner {
    private final Evaluator evaluator;
    private final Scope scope;
    private final Job job;
    private final boolean rewrites;
    private final boolean remote;
    private boolean hasRewritten;

    private PlanRunner(Evaluator evaluator, Scope scope, boolean rewrites, boolean remote) {
        this.evaluator = evaluator;
        this.scope = scope;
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
                join(
                        join,
                        run(join.left(), UsedColumns.of(join, Pairing.Side.LEFT, used), why),
                        run(join.right(), UsedColumns.of(join, Pairing.Side.RIGHT, used), why));
            case Plan.Aggregate groups
            when isCount(groups) && groups.input() instanceof Plan.Filter filter ->
                count(groups, filter, inputOf(filter, new BitSet(), why));
            case Plan.Unary node -> apply(node, inputOf(node, used, why));
        };
    }

    /** A server still drops the rows that fail the parts of a condition which it can test. */
    private Table inputOf(Plan.Unary node, BitSet used, @Nullable String reason) {
        Plan input = remote && node instanceof Plan.Filter filter
                ? new ServerQuery(evaluator::builder).narrowed(filter)
                : node.input();
        return run(input, UsedColumns.of(node, used), reason);
    }

    private Table apply(Plan.Unary node, Table rows) {
        return switch (node) {
            case Plan.Filter filter -> filter(rows, filter.condition());
            case Plan.Project project ->
                at(
                        project.place(),
                        builder -> Query.listed(
                                builder,
                                rows,
                                items(project.schema(), project.values(), rows, Groups.single(rows.rows())),
                                true));
            case Plan.Aggregate groups -> aggregate(groups, rows);
            case Plan.Sort sort -> at(sort.place(), builder -> sort(builder, sort.keys(), rows));
            case Plan.Limit limit ->
                limit.groups().isEmpty() && limit.rows() < rows.rows()
                        ? Tables.select(job, rows, new SequenceColumn(0, limit.rows()))
                                .keyedBy(rows.key())
                        : rows;
            case Plan.Contenders top -> at(top.place(), _ -> new Contenders(evaluator, scope, top, rows).keep());
        };
    }

    Table filter(Table rows, Formula condition) {
        return at(
                condition.place(),
                builder -> RowChoice.filter(builder, rows, evaluate(condition, rows, Groups.single(rows.rows())))
                        .view());
    }

    Table join(Plan.Join join, Table left, Table right) {
        return at(join.place(), builder -> join.pairing().run(builder, left, right));
    }

    private static boolean isCount(Plan.Aggregate groups) {
        return groups.keys().isEmpty()
                && groups.values().size() == 1
                && groups.values().getFirst() instanceof Formula.Count;
    }

    /** Counting spares listing the rows. */
    private Table count(Plan.Aggregate groups, Plan.Filter filter, Table rows) {
        return at(filter.condition().place(), builder -> {
            long count = RowChoice.count(builder, rows, evaluate(filter.condition(), rows, Groups.single(rows.rows())));
            return new Table(
                    groups.schema().names(),
                    List.of(builder.scalar(Vector.of(count)).repeated(count > 0 || groups.evenIfEmpty() ? 1 : 0)));
        });
    }

    private Table sort(Builder builder, List<Plan.Sort.Key> keys, Table rows) {
        List<Column> columns =
                columns(builder, keys.stream().map(Plan.Sort.Key::value).toList(), rows);
        return Values.rows(
                job,
                rows,
                Sort.order(
                        job,
                        IntStream.range(0, keys.size())
                                .mapToObj(k ->
                                        new SortKey(columns.get(k), keys.get(k).descending(), true))
                                .toList()));
    }

    private Table aggregate(Plan.Aggregate node, Table rows) {
        if (node.keys().isEmpty()) {
            return at(
                    node.place(),
                    builder -> Query.listed(
                            builder,
                            rows,
                            items(node.schema(), node.values(), rows, Groups.single(rows.rows())),
                            node.evenIfEmpty()));
        }
        List<String> names = node.schema().names().subList(0, node.keys().size());
        Keys keys = at(
                node.keys().getFirst().place(),
                builder -> Keys.of(
                        job, rows, new Table(names, columns(builder, node.keys(), rows)), node.sorted(), Set.of()));
        return at(
                node.place(),
                builder -> keys.beside(builder, items(node.schema(), node.values(), rows, keys.groups())));
    }

    private List<Column> columns(Builder builder, List<Formula> formulas, Table rows) {
        Groups all = Groups.single(rows.rows());
        return builder.columns(formulas.stream()
                .map(formula -> Alignment.conform(builder, evaluate(formula, rows, all), all, false))
                .toList());
    }

    /** The formulas make the last columns of the schema. */
    private Value.Items items(Table schema, List<Formula> formulas, Table rows, Groups groups) {
        return new Value.Items(
                schema.names().subList(schema.width() - formulas.size(), schema.width()),
                formulas.stream()
                        .<Value>map(formula -> evaluate(formula, rows, groups))
                        .toList(),
                false);
    }

    private Vector evaluate(Formula formula, Table rows, Groups groups) {
        return switch (formula) {
            case Formula.Reference column -> Vector.of(rows.column(column.position()), groups);
            case Formula.Fixed fixed -> fixed.value();
            case Formula.Count count -> evaluator.builder("", count.place()).sizes(groups);
            case Formula.Call call -> {
                List<Argument> arguments = new ArrayList<>();
                for (Formula argument : call.arguments()) {
                    Vector value = evaluate(argument, rows, groups);
                    arguments.add(new Argument(call.names().get(arguments.size()), null, () -> value));
                }
                try {
                    Scope frame = Frame.of(scope, evaluator.builder("", call.place()), rows, groups);
                    yield (Vector) evaluator.calls().apply(call.function(), arguments, call.place(), frame);
                } catch (FurrowException e) {
                    throw QueryException.at(call.place(), e);
                }
            }
        };
    }

    /** Does work for a place in the script, which the profile and any failure then point at. */
    private <T> T at(Place place, Function<Builder, T> work) {
        job.locate(place.inProfile());
        try {
            return work.apply(evaluator.builder("", place));
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }
}
