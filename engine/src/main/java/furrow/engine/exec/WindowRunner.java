package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.WindowCall;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import furrow.engine.window.Frames;
import furrow.engine.window.Moving;
import furrow.engine.window.MovingDistinct;
import furrow.engine.window.MovingQuantile;
import furrow.engine.window.Picks;
import furrow.engine.window.Ranks;
import furrow.engine.window.Window;
import furrow.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Adds the columns of a plan's window to rows that are here. */
final class WindowRunner {
    private final Operators operators;
    private final Builder builder;
    private final Job job;
    private final Table rows;
    private final Groups partitions;
    private final Window window;
    private final Map<Column, Column> arranged = new HashMap<>();

    private WindowRunner(Operators operators, Builder builder, Plan.Window node, Table rows) {
        this.operators = operators;
        this.builder = builder;
        this.rows = rows;
        job = builder.job();
        partitions = node.partition().isEmpty()
                ? Groups.single(rows.rows())
                : Grouping.of(job, operators.columns(builder, node.partition(), rows));
        window = new Window(job, partitions, operators.sortKeys(builder, node.order(), rows));
    }

    static Table run(Operators operators, Builder builder, Plan.Window node, Table rows) {
        try (Job.Step step = builder.job().step("window")) {
            step.rows(rows.rows(), rows.rows());
            WindowRunner runner = new WindowRunner(operators, builder, node, rows);
            List<Column> columns = new ArrayList<>(rows.columns());
            // Aggregates of whole partitions are all asked for before the first is needed, so that they share a pass.
            List<Supplier<Column>> asked =
                    node.calls().stream().map(runner::ask).toList();
            for (int k = 0; k < asked.size(); k++) {
                Supplier<Column> column = asked.get(k);
                columns.add(operators.at(node.calls().get(k).place(), _ -> column.get()));
            }
            return new Table(node.schema().names(), columns);
        }
    }

    private Supplier<Column> ask(WindowCall call) {
        if (call.function() != WindowFunction.AGGREGATE) {
            return () -> compute(call, operators.columns(builder, call.arguments(), rows));
        }
        if (!call.frame().equals(furrow.engine.window.Frame.WHOLE)) {
            return () -> aggregateMembers(call);
        }
        Vector values = operators.evaluate(call.arguments().getFirst(), rows, partitions);
        return () -> builder.column(Alignment.conform(builder, values, partitions, false));
    }

    private Column aggregateMembers(WindowCall call) {
        Picks.Members members = Picks.members(frames(call));
        Table all = Tables.select(job, rows, members.rows());
        Vector values = operators.evaluate(call.arguments().getFirst(), all, members.groups());
        return window.byRow(builder.column(Alignment.conform(builder, values, Groups.each(rows.rows()), false)));
    }

    private Column compute(WindowCall call, List<Column> arguments) {
        WindowFunction function = call.function();
        Ranks ranks = new Ranks(window);
        return switch (function) {
            case ROW_NUMBER -> ranks.rowNumber();
            case RANK -> ranks.least();
            case DENSE_RANK -> ranks.dense();
            case PERCENT_RANK -> ranks.shareBefore();
            case CUME_DIST -> ranks.shareSoFar();
            case NTILE -> ranks.tiles(setting(call).bits());
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE, ARG_MIN, ARG_MAX ->
                new GatheredColumn(arguments.getFirst(), pickedRows(call, arguments));
            case COUNT -> arguments.isEmpty() ? frames(call).sizes() : Moving.of(frames(call), function, arguments, 0);
            case SUM, AVG, PRODUCT, MIN, MAX, VAR_POP, STDDEV_POP, COVAR_POP, CORR ->
                Moving.of(frames(call), function, arguments, 1);
            case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> Moving.of(frames(call), function, arguments, 2);
            case QUANTILE_CONT, QUANTILE_DISC ->
                MovingQuantile.of(
                        frames(call),
                        arguments.getFirst(),
                        setting(call).number(),
                        function == WindowFunction.QUANTILE_CONT);
            case COUNT_DISTINCT -> MovingDistinct.of(frames(call), arguments.getFirst());
            case AGGREGATE -> throw new IllegalArgumentException("its argument has no value for each row");
        };
    }

    private Column pickedRows(WindowCall call, List<Column> arguments) {
        WindowFunction function = call.function();
        Column counted = call.ignoresMissing() ? arguments.getFirst() : null;
        Column last = arguments.getLast();
        return switch (function) {
            case LAG, LEAD -> Picks.neighbour(window, last, function == WindowFunction.LEAD, counted);
            case FIRST_VALUE, LAST_VALUE ->
                Picks.nth(
                        frames(call),
                        ConstantColumn.of(DataType.INTEGER, function == WindowFunction.FIRST_VALUE ? 1 : -1)
                                .repeated(rows.rows()),
                        counted);
            case NTH_VALUE -> Picks.nth(frames(call), last, counted);
            default -> Moving.rowOfExtreme(frames(call), last, function == WindowFunction.ARG_MAX);
        };
    }

    private Constant setting(WindowCall call) {
        return builder.scalar(((Formula.Fixed) call.arguments().getLast()).value());
    }

    /** The limits are computed from the key once that is in the window's order, which spares moving them too. */
    private Frames frames(WindowCall call) {
        List<Column> columns = new ArrayList<>(rows.columns());
        call.limits().stream()
                .flatMapToInt(Formula::columns)
                .forEach(k -> columns.set(
                        k,
                        arranged.computeIfAbsent(
                                rows.column(k), column -> Columns.flatten(job, window.arranged(column)))));
        List<Column> limits = operators.columns(builder, call.limits(), new Table(rows.names(), columns));
        // A server's decimals may have more places than were planned, so a key and its limit are made to agree.
        return Frames.of(
                window,
                call.frame(),
                IntStream.range(0, limits.size())
                        .mapToObj(k -> operators.refined(
                                limits.get(k), limits.get(k ^ 1).type()))
                        .toList());
    }
}
