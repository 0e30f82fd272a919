package furrow.engine.group;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.Batches;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes several aggregates in one pass. How rows are sliced depends only on the data, and slices are merged in
 * order, so sums of doubles are the same on any number of threads.
 */
public final class Aggregation {
    private static final long MOST_SLOTS_IN_ALL_SLICES = 1 << 22;

    private static final long SLOTS_IN_CACHE = 1 << 19;
    private static final int MOST_A_PASS = 16;

    private final Job job;
    private final List<Aggregate> aggregates;

    private Aggregation(Job job, List<Aggregate> aggregates) {
        this.job = job;
        this.aggregates = aggregates;
    }

    /** One column for each aggregate, with a row for each group. */
    public static List<Column> run(Job job, Groups groups, List<Aggregate> aggregates) {
        return groups.count() > 1 && groups.rows() > job.tuning().morselRows() && aggregates.size() <= MOST_A_PASS
                ? SharedSums.run(job, groups.rows(), aggregates, fewer -> runEach(job, groups, fewer))
                : runEach(job, groups, aggregates);
    }

    private static List<Column> runEach(Job job, Groups groups, List<Aggregate> aggregates) {
        try {
            Aggregation aggregation = new Aggregation(job, aggregates);
            if (groups.slots().count() <= Math.max(1, job.tuning().accumulatedGroups() / (1 + aggregates.size() / 4))) {
                return aggregation.sideBySide(groups);
            }
            job.span().note("sorted runs");
            return aggregation.runByRun(groups);
        } catch (ArithmeticException e) {
            throw new FurrowException(
                    FurrowException.Category.VALUE,
                    "a sum does not fit a 64-bit integer. Sum as.numeric(x) instead.",
                    e);
        }
    }

    private List<Column> sideBySide(Groups groups) {
        Groups.Slots slots = groups.slots();
        long rows = groups.rows();
        long worthwhile = rows / Math.max(2L * job.tuning().morselRows(), 16 * slots.count());
        long affordable = MOST_SLOTS_IN_ALL_SLICES / (slots.count() * aggregates.size() + 1);
        int fewest = rows > job.tuning().morselRows() ? 2 : 1;
        int slices = Integer.highestOneBit(Math.clamp(Math.min(worthwhile, affordable), fewest, 256));
        List<List<Aggregate>> passes = passes(slots.count());
        IdentityHashMap<Aggregate, AggregateState[]> states = new IdentityHashMap<>();
        aggregates.forEach(aggregate -> states.put(aggregate, new AggregateState[slices]));
        job.spread(
                slices * passes.size(),
                () -> task -> Batches.lend(rows, scratch -> {
                    int slice = task % slices;
                    List<Aggregate> pass = passes.get(task / slices);
                    long from = rows / slices * slice;
                    long to = slice == slices - 1 ? rows : from + rows / slices;
                    Iterator<AggregateState> own = accumulate(
                                    pass, slots.ofRow(), (int) slots.count(), column -> column, from, to, scratch)
                            .iterator();
                    pass.forEach(aggregate -> requireNonNull(states.get(aggregate))[slice] = own.next());
                }));
        Column[] results = new Column[aggregates.size()];
        if (groups.count() == 1) {
            Batch scratch = new Batch(1);
            Arrays.setAll(
                    results,
                    k -> single(
                            merged(states.get(aggregates.get(k))),
                            slots.ofGroup(),
                            aggregates.get(k).type(),
                            scratch));
            return List.of(results);
        }
        IntConsumer finish = k -> {
            ColumnWriter writer = newWriter(aggregates.get(k), groups);
            write(merged(states.get(aggregates.get(k))), slots.ofGroup(), writer, 0);
            results[k] = writer.finish();
        };
        if (slices * slots.count() > job.tuning().morselRows()) {
            job.forEach(aggregates.size(), finish);
        } else {
            IntStream.range(0, aggregates.size()).forEach(finish);
        }
        return List.of(results);
    }

    private static AggregateState merged(AggregateState @Nullable [] slices) {
        for (int slice = 1; slice < requireNonNull(slices).length; slice++) {
            slices[0].merge(slices[slice]);
        }
        return slices[0];
    }

    /** The result of the only group needs no memory of its own, which tells when there are thousands of columns. */
    private static Column single(AggregateState state, Column slot, DataType type, Batch scratch) {
        slot.read(0, 1, scratch);
        state.finish(scratch);
        return new ConstantColumn(type, scratch.values[0], scratch.isMissing(0), null, 1);
    }

    private ColumnWriter newWriter(Aggregate aggregate, Groups groups) {
        return new ColumnWriter(job, aggregate.type(), groups.count(), null, null);
    }

    /** Large states take a pass each, in which they stay in the cache. Small ones share the reading of the slots. */
    private List<List<Aggregate>> passes(long slots) {
        return slots * Math.min(aggregates.size(), MOST_A_PASS) > SLOTS_IN_CACHE
                ? List.copyOf(aggregates.stream()
                        .collect(Collectors.groupingBy(Aggregate::inputs, LinkedHashMap::new, Collectors.toList()))
                        .values())
                : aggregates.stream().gather(Gatherers.windowFixed(MOST_A_PASS)).toList();
    }

    /** For very many groups: each worker keeps the state of only a few neighbouring groups at a time. */
    private List<Column> runByRun(Groups groups) {
        List<ColumnWriter> results = aggregates.stream()
                .map(aggregate -> newWriter(aggregate, groups))
                .toList();
        Runs runs = groups.runs(job);
        Column ids = runs.arrange(groups.ids(job));
        runs.forEachSlice(job, (firstGroup, starts) -> {
            int count = starts.length - 1;
            Column slots = RelabelledColumn.plus(ids, -firstGroup);
            Batches.lend(starts[count] - starts[0], scratch -> {
                List<AggregateState> states =
                        accumulate(aggregates, slots, count, runs::arrange, starts[0], starts[count], scratch);
                for (int index = 0; index < states.size(); index++) {
                    write(states.get(index), new SequenceColumn(0, count), results.get(index), firstGroup);
                }
            });
        });
        return results.stream().<Column>map(ColumnWriter::finish).toList();
    }

    private List<AggregateState> accumulate(
            List<Aggregate> pass,
            Column slots,
            int count,
            UnaryOperator<Column> arrange,
            long from,
            long to,
            Batch scratch) {
        Lanes lanes = Lanes.of(count, to - from, scratch);
        // Aggregates of one column share its batch.
        IdentityHashMap<Column, Batch> batches = new IdentityHashMap<>();
        List<Column> inputs = new ArrayList<>();
        List<Batch> inputBatches = new ArrayList<>();
        List<AggregateState> states = new ArrayList<>();
        for (Aggregate aggregate : pass) {
            Batch[] in = new Batch[aggregate.inputs().size()];
            Arrays.setAll(
                    in,
                    k -> batches.computeIfAbsent(aggregate.inputs().get(k), input -> {
                        inputs.add(arrange.apply(input));
                        inputBatches.add(scratch.child(inputs.size()));
                        return inputBatches.getLast();
                    }));
            states.add(new AggregateState(aggregate, count, lanes, in));
        }
        Stretches stretches = new Stretches();
        Morsels.scan(job, slots, from, to, scratch.child(0), (at, slotBatch) -> {
            stretches.find(slotBatch, count);
            if (lanes != null) {
                lanes.nextBatch();
            }
            for (int k = 0; k < inputs.size(); k++) {
                inputs.get(k).read(at, slotBatch.size, inputBatches.get(k));
                inputBatches.get(k).fillMissing(0);
            }
            for (AggregateState state : states) {
                state.add(slotBatch, stretches);
            }
        });
        states.forEach(AggregateState::mergeLanes);
        return states;
    }

    private void write(AggregateState state, Column slots, ColumnWriter result, long firstGroup) {
        Morsels.scanInOrder(job, slots, (at, batch) -> {
            state.finish(batch);
            result.write(firstGroup + at, batch);
        });
    }
}
