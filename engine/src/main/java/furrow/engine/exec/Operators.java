package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Builtin;
import furrow.engine.function.Casts;
import furrow.engine.function.Pairing;
import furrow.engine.function.Values;
import furrow.engine.group.DistinctGuess;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Schemas;
import furrow.engine.plan.UsedColumns;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Does what a node of a plan says, to rows that are here. */
final class Operators {
    private final PlanRunner runner;
    private final Evaluator evaluator;
    private final Scope scope;
    private final Job job;

    Operators(PlanRunner runner, Evaluator evaluator, Scope scope) {
        this.runner = runner;
        this.evaluator = evaluator;
        this.scope = scope;
        job = evaluator.job();
    }

    Table apply(Plan.Unary node, Table rows) {
        return switch (node) {
            case Plan.Filter filter -> filter(rows, filter.condition());
            case Plan.Project project -> at(project.place(), builder -> project(builder, project, rows));
            case Plan.Aggregate groups -> aggregate(groups, rows);
            case Plan.Sort sort ->
                at(
                        sort.place(),
                        builder -> Values.rows(job, rows, Sort.order(job, sortKeys(builder, sort.keys(), rows))));
            case Plan.Window window -> at(window.place(), builder -> WindowRunner.run(this, builder, window, rows));
            case Plan.Limit limit -> limit(limit, rows);
            case Plan.Contenders top -> at(top.place(), _ -> new Contenders(evaluator, scope, top, rows).keep());
        };
    }

    private Table project(Builder builder, Plan.Project project, Table rows) {
        try (Job.Step step = job.step("compute columns")) {
            step.rows(rows.rows(), rows.rows());
            return new Table(Values.columnNames(project.schema().names()), columns(builder, project.values(), rows))
                    .keyedLike(rows);
        }
    }

    private Table limit(Plan.Limit limit, Table rows) {
        long first = Math.min(limit.skipped(), rows.rows());
        long count = Math.min(limit.rows(), rows.rows() - first);
        return limit.groups().isEmpty() && count < rows.rows()
                ? Tables.select(job, rows, new SequenceColumn(first, count)).keyedBy(rows.key())
                : rows;
    }

    Table union(Plan.Union union, BitSet used, List<Table> parts) {
        try (Job.Step step = job.step("stack")) {
            long rows = parts.stream().mapToLong(Table::rows).sum();
            step.rows(rows, rows);
            List<Column> columns = new ArrayList<>();
            for (Column column : union.schema().columns()) {
                int position = columns.size();
                columns.add(
                        used.get(position)
                                ? stack(parts.stream()
                                        .map(part -> part.column(position))
                                        .toList())
                                : ConstantColumn.missing(column.type()).repeated(rows));
            }
            return new Table(union.schema().names(), columns);
        }
    }

    /** A server's decimals may turn out to have more places than the plan knew of. */
    private Column stack(List<Column> parts) {
        DataType finest = Collections.max(
                        parts, Comparator.comparingInt(part -> part.type().places()))
                .type();
        return Columns.stack(
                job, parts.stream().map(part -> refined(part, finest)).toList());
    }

    /** The same values, with at least as many places as a type of their kind has. */
    Column refined(Column column, DataType type) {
        if (!column.type().is(type.kind()) || column.type().places() >= type.places()) {
            return column;
        }
        Builder builder = evaluator.builder("", new Place("", 0, 0));
        return builder.column(Casts.to(builder, Vector.of(column, Groups.single(column.rows())), type));
    }

    /** Each subquery sees only the rows that have passed the other conditions. */
    Table filter(Table rows, Formula condition) {
        List<Formula> parts = condition.hasSubquery() ? condition.split("&") : List.of(condition);
        if (parts.size() > 1) {
            List<Formula> plain =
                    parts.stream().filter(part -> !part.hasSubquery()).toList();
            Table kept = plain.isEmpty() ? rows : filter(rows, Formula.joined("&", plain));
            for (Formula part : parts) {
                kept = part.hasSubquery() ? filter(kept, part) : kept;
            }
            return kept;
        }
        return at(
                condition.place(),
                builder -> RowChoice.filter(builder, rows, evaluate(condition, rows, Groups.single(rows.rows())))
                        .view());
    }

    Table join(Plan.Join join, BitSet used, Table allLeft, Table allRight) {
        Table left = only(UsedColumns.of(join, Pairing.Side.LEFT, used), allLeft);
        Table right = only(UsedColumns.of(join, Pairing.Side.RIGHT, used), allRight);
        return at(
                join.place(),
                builder -> join.pairing().leftKeys().isEmpty()
                        ? new ConditionJoin(runner, builder, join, left, right).run()
                        : join.pairing().run(builder, left, right));
    }

    /** About how many different keys some rows have. */
    double distinctKeys(List<Formula> keys, Table rows) {
        if (rows.rows() == 0) {
            return 1;
        }
        Column some = RowNumbers.sample(rows.rows(), DistinctGuess.SAMPLE_ROWS);
        Table sample = new Table(rows.names(), Tables.gathered(rows, some));
        return DistinctGuess.of(
                keys.stream().allMatch(Formula.Reference.class::isInstance)
                        ? keys.stream()
                                .map(key -> sample.column(((Formula.Reference) key).position()))
                                .toList()
                        : columns(evaluator.builder("", keys.getFirst().place()), keys, sample),
                rows.rows());
    }

    /** A formula's values, computed as they are read. */
    Column lazily(Formula formula, Table rows) {
        Groups all = Groups.single(rows.rows());
        Builder builder = evaluator.builder("", formula.place());
        return builder.lazy(Alignment.conform(builder, evaluate(formula, rows, all), all, false));
    }

    /** A column that nothing reads needs no row numbers kept for it. */
    private static Table only(BitSet used, Table table) {
        if (used.cardinality() == table.width()) {
            return table;
        }
        List<Column> columns = new ArrayList<>(table.columns());
        for (int unused = used.nextClearBit(0); unused < columns.size(); unused = used.nextClearBit(unused + 1)) {
            columns.set(
                    unused, ConstantColumn.missing(columns.get(unused).type()).repeated(table.rows()));
        }
        return new Table(table.names(), columns);
    }

    static boolean isCount(Plan.Aggregate groups) {
        return groups.keys().isEmpty()
                && groups.values().size() == 1
                && groups.values().getFirst() instanceof Formula.Count;
    }

    /** Counting spares listing the rows. */
    Table count(Plan.Aggregate groups, Plan.Filter filter, Table rows) {
        return at(filter.condition().place(), builder -> {
            long count = RowChoice.count(builder, rows, evaluate(filter.condition(), rows, Groups.single(rows.rows())));
            return new Table(
                    groups.schema().names(),
                    List.of(builder.scalar(Vector.of(count)).repeated(count > 0 || groups.evenIfEmpty() ? 1 : 0)));
        });
    }

    /** If a filter keeps nearly all rows, making its condition one more key is quicker than picking them out. */
    Table filterAndAggregate(Formula condition, Plan.Aggregate groups, Table rows, Runnable onShortcut) {
        boolean suits = !groups.keys().isEmpty()
                && rows.rows() > job.tuning().morselRows()
                && (groups.sorted() || rows.key().isEmpty())
                && Stream.of(groups.keys(), groups.values(), List.of(condition))
                        .flatMap(List::stream)
                        .allMatch(Formula::isMovable);
        Optional<RowChoice> chosen = at(
                condition.place(),
                builder -> Optional.ofNullable(RowChoice.filterUpTo(
                        suits ? rows.rows() / 5 * 4 : rows.rows(),
                        builder,
                        rows,
                        evaluate(condition, rows, Groups.single(rows.rows())))));
        if (chosen.isPresent()) {
            return aggregate(groups, chosen.get().view());
        }
        onShortcut.run();
        int last = groups.keys().size();
        List<Formula> keys =
                Stream.concat(groups.keys().stream(), Stream.of(condition)).toList();
        List<String> names = new ArrayList<>(groups.schema().names());
        names.add(last, "");
        Table schema = Schemas.of(
                names,
                Stream.concat(keys.stream(), groups.values().stream())
                        .map(Formula::type)
                        .toList());
        Table all = aggregate(
                new Plan.Aggregate(
                        groups.input(), keys, groups.values(), groups.sorted(), false, schema, groups.place()),
                rows);
        return filter(all, new Formula.Reference(last, DataType.LOGICAL, condition.place()))
                .withoutColumns(List.of(last));
    }

    List<SortKey> sortKeys(Builder builder, List<Plan.Sort.Key> keys, Table rows) {
        List<Column> columns =
                columns(builder, keys.stream().map(Plan.Sort.Key::value).toList(), rows);
        return IntStream.range(0, keys.size())
                .mapToObj(k -> new SortKey(
                        columns.get(k),
                        keys.get(k).descending(),
                        !keys.get(k).missingFirst(),
                        keys.get(k).nanGreatest()))
                .toList();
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

    List<Column> columns(Builder builder, List<Formula> formulas, Table rows) {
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
                formulas.isEmpty());
    }

    Vector evaluate(Formula formula, Table rows, Groups groups) {
        return switch (formula) {
            case Formula.Reference column -> Vector.of(rows.column(column.position()), groups);
            case Formula.Fixed fixed -> fixed.value();
            case Formula.Count count -> evaluator.builder("", count.place()).sizes(groups);
            case Formula.Outer _ -> throw new IllegalStateException("a subquery's parameters become columns first");
            case Formula.Subquery query when query.arguments().isEmpty() -> new Subqueries(runner, query).once();
            case Formula.Subquery query ->
                Vector.of(
                        at(
                                query.place(),
                                builder -> new Subqueries(runner, query)
                                        .forEach(columns(builder, query.arguments(), rows))),
                        groups);
            case Formula.Call call -> {
                List<Argument> arguments = new ArrayList<>();
                for (Formula argument : call.arguments()) {
                    // As in sum(1), a value that no column gives counts once for each row.
                    boolean spread = arguments.isEmpty()
                            && call.function().reach() == Builtin.Reach.GROUP
                            && call.columns().findAny().isEmpty();
                    Vector one = evaluate(argument, rows, groups);
                    Vector value =
                            spread ? Alignment.conform(evaluator.builder("", call.place()), one, groups, false) : one;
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
    <T> T at(Place place, Function<Builder, T> work) {
        job.locate(place.inProfile());
        try {
            return work.apply(evaluator.builder("", place));
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }
}
