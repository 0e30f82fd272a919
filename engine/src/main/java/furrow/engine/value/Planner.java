package furrow.engine.value;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Accumulator;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.profile.Span;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns expressions into columns. It lives for one statement, and remembers what that has computed. */
public final class Planner {
    /** Deeper pipelines are cut by writing a result out, which bounds the stack and each worker's buffers. */
    private static final int DEEPEST_PIPELINE = 48;

    private static final int DEEPEST_BOUNDED = 5;

    private final Job job;
    private final Map<PendingAggregate.Request, PendingAggregate> aggregates = new HashMap<>();
    private final Map<Groups, List<PendingAggregate>> waiting = new HashMap<>();
    private final Map<Record, Object> made = new HashMap<>();
    private final Map<Call, Column> kept = new HashMap<>();
    private final Map<Call, Expression> resolved = new HashMap<>();

    public Planner(Job job) {
        this.job = job;
    }

    public Job job() {
        return job;
    }

    /**
     * Makes a call on arguments of this many rows.
     *
     * @param rowsServed the rows of the query in which it stands, for the profile
     */
    public Expression call(Call.Operation operation, List<Expression> arguments, long rows, long rowsServed) {
        Call call = JoinRanges.apply(new Call(operation, arguments));
        return call.depth() > DEEPEST_PIPELINE
                ? new Expression.Data(settle(call, rows))
                : FoldConstants.apply(job, call, rowsServed);
    }

    /** Asks for one value for each group. Requests that agree in all but the accumulator are computed once. */
    public Expression aggregate(
            String name,
            DataType type,
            List<Expression> inputs,
            boolean skipMissing,
            Groups groups,
            IntFunction<Accumulator> accumulator,
            Place place) {
        List<Expression> ready = resolve(inputs);
        return aggregates.computeIfAbsent(
                new PendingAggregate.Request(name, type, ready, skipMissing, groups), request -> {
                    PendingAggregate pending = new PendingAggregate(request, accumulator, place);
                    waiting.computeIfAbsent(groups, _ -> new ArrayList<>()).add(pending);
                    return pending;
                });
    }

    /** Makes what a request asks for only the first time that the statement asks. */
    public <T> T once(Record request, Class<T> type, Supplier<T> make) {
        Object known = made.get(request);
        if (known == null) {
            known = make.get();
            made.put(request, known);
        }
        return type.cast(known);
    }

    /** The groups whose sizes an expression gives, if it is such a count. */
    public static @Nullable Groups countedBy(Expression expression) {
        return expression instanceof PendingAggregate pending
                        && pending.request.inputs().isEmpty()
                ? pending.request.groups()
                : null;
    }

    /** The values, written out unless they exist already. */
    public Column settle(Expression expression, long rows) {
        return settle(List.of(expression), rows).getFirst();
    }

    List<Column> settle(List<Expression> expressions, long rows) {
        List<Column> columns = new ArrayList<>(compile(expressions, rows));
        IdentityHashMap<Column, Column> settled = new IdentityHashMap<>();
        for (int k = 0; k < columns.size(); k++) {
            if (Columns.isComputed(columns.get(k))) {
                columns.set(k, settled.computeIfAbsent(columns.get(k), column -> Columns.copy(job, column)));
            }
            if (resolve(expressions.get(k)) instanceof Call call) {
                kept.put(call, columns.get(k));
            }
        }
        return columns;
    }

    /** The bounds of stored values, or of a short formula on them, if they are at hand. */
    public static @Nullable Bounds knownBounds(Expression expression) {
        return switch (expression) {
            case Expression.Data(Column column) -> column.bounds();
            case Constant constant
            when !constant.type().isText() -> constant.repeated(1).bounds();
            case Call call
            when call.depth() <= DEEPEST_BOUNDED -> {
                List<Bounds> inputs = new ArrayList<>();
                for (Expression argument : call.arguments()) {
                    Bounds known = knownBounds(argument);
                    if (known == null) {
                        yield null;
                    }
                    inputs.add(known);
                }
                yield call.operation().kernel().bounds(inputs);
            }
            default -> null;
        };
    }

    /** Columns that compute the expressions as they are read. */
    public List<Column> compile(List<Expression> expressions, long rows) {
        List<Expression> ready = resolve(expressions);
        Pipeline pipeline = new Pipeline(rows, new ShareRepeats(ready));
        return ready.stream().map(pipeline::build).toList();
    }

    /** Replaces aggregates by their values. */
    public Expression resolve(Expression expression) {
        if (expression instanceof PendingAggregate pending) {
            if (pending.result == null) {
                runAggregates(pending);
            }
            return requireNonNull(pending.result);
        }
        if (expression instanceof Rescue rescue) {
            if (rescue.result == null) {
                rescue.result = resolve(areFinite(rescue.watched) ? rescue.quick : rescue.careful.get());
            }
            return rescue.result;
        }
        if (!(expression instanceof Call call)) {
            return expression;
        }
        Expression known = resolved.get(call);
        if (known == null) {
            List<Expression> arguments = resolve(call.arguments());
            known = arguments.equals(call.arguments())
                    ? call
                    : FoldConstants.apply(job, new Call(call.operation(), arguments), 0);
            resolved.put(call, known);
        }
        return known;
    }

    private List<Expression> resolve(List<Expression> expressions) {
        List<Expression> ready = new ArrayList<>(expressions.size());
        expressions.forEach(expression -> ready.add(resolve(expression)));
        return ready;
    }

    private boolean areFinite(Vector doubles) {
        Bounds bounds = Columns.bounds(job, settle(doubles.expression(), doubles.rows()));
        return bounds.isEmpty()
                || LongStream.of(bounds.min(), bounds.max())
                        .allMatch(end -> Double.isFinite(Double.longBitsToDouble(Bounds.ordered(end))));
    }

    static @Nullable Span spanOf(Job job, Call call) {
        String name = call.operation().name();
        if (name.isEmpty() || job.monitor().detail() == Monitor.Detail.STEPS) {
            return null;
        }
        Span span = job.span().child(name);
        span.locate(call.operation().place().inProfile());
        return span;
    }

    /** Says in the profile how few calls served how many rows. */
    static void noteCalls(Span span, long rows) {
        span.addRows(rows, rows);
        span.note(String.format(
                Locale.ROOT, "%,d %s for %,d rows", span.calls(), span.calls() == 1 ? "call" : "calls", span.rowsIn()));
    }

    private void runAggregates(PendingAggregate needed) {
        Groups groups = needed.request.groups();
        List<PendingAggregate> batch = requireNonNull(waiting.get(groups));
        try (Job.Step step = job.step("aggregate")) {
            step.rows(groups.rows(), groups.count());
            List<Expression> inputs = new ArrayList<>();
            batch.forEach(pending -> inputs.addAll(pending.request.inputs()));
            Iterator<Column> columns = compile(inputs, groups.rows()).iterator();
            List<Aggregate> work = new ArrayList<>();
            for (PendingAggregate pending : batch) {
                List<Column> own = new ArrayList<>();
                pending.request.inputs().forEach(_ -> own.add(columns.next()));
                work.add(new Aggregate(pending.type(), own, pending.request.skipMissing(), pending.accumulator));
            }
            Iterator<Column> results = Aggregation.run(job, groups, work).iterator();
            for (PendingAggregate pending : batch) {
                Column result = results.next();
                pending.result = result.rows() == 1 ? Constant.at(result, 0) : new Expression.Data(result);
            }
            waiting.remove(groups);
        } catch (FurrowException e) {
            throw QueryException.at(needed.place, e);
        }
    }

    /** Builds the columns of one pass, applying the rules from the top of each expression down. */
    private final class Pipeline {
        private final long rows;
        private final ShareRepeats repeats;
        private final OncePerValue oncePerValue;
        private final Map<Call, Column> built = new HashMap<>();

        Pipeline(long rows, ShareRepeats repeats) {
            this.rows = rows;
            this.repeats = repeats;
            this.oncePerValue = new OncePerValue(job, rows);
        }

        Column build(Expression expression) {
            return switch (expression) {
                case Expression.Data data -> data.column();
                case Constant constant -> constant.repeated(rows);
                case Call call -> {
                    Column column = built.get(call);
                    if (column == null) {
                        column = build(call);
                        built.put(call, column);
                    }
                    yield column;
                }
                case PendingAggregate _, Rescue _ -> throw new IllegalStateException("aggregates are resolved first");
            };
        }

        private Column build(Call call) {
            Column column = kept.get(call);
            if (column != null && column.rows() == rows) {
                return column;
            }
            column = oncePerValue.apply(call);
            if (column == null) {
                List<Column> inputs = new ArrayList<>();
                call.arguments().forEach(argument -> inputs.add(build(argument)));
                Span span = spanOf(job, call);
                if (span != null) {
                    span.addRows(rows, rows);
                }
                column = call.over(
                        inputs, rows, span, Math.clamp(rows / job.tuning().morselRows(), 1, job.threads()));
                if (!repeats.isRepeated(call)) {
                    return column;
                }
                if (span != null) {
                    span.note("computed once for all its uses");
                }
                column = Columns.copy(job, column);
            }
            kept.put(call, column);
            return column;
        }
    }
}
