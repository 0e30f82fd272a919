package furrow.engine.chart;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Answers questions about the order of each cell's values exactly, without sorting the rows. A first pass counts the
 * values in buckets. A question that the counts cannot settle gets a rough answer and marks a bucket; {@link #refine}
 * then keeps the values of the marked buckets, or divides those that are too full into a node of finer ones.
 */
final class Sieve {
    private static final int BUCKETS_IN_ALL_CELLS = 1 << 18;
    private static final int FEWEST_BUCKETS = 64;
    private static final int MOST_BUCKETS = 1024;

    // What a bucket has in the statistics. The count is exact as a double, and this way all three share a cache line.
    private static final int COUNT = 0;
    private static final int LEAST = 1;
    private static final int GREATEST = 2;
    private static final int WIDTH = 3;

    private final Job job;
    private final Cells cells;
    private final Column doubles;
    private final Span root;
    private final double lowest;
    private final int buckets;
    // A node for each cell, and then the finer ones.
    private final List<Span> nodes = new ArrayList<>();
    private final Map<Integer, double[]> sorted = new HashMap<>();
    private final Set<Integer> marked = new HashSet<>();
    private double[] statistics = new double[0];
    // For each bucket its finer node; or, during a pass, the complement of the number of the list that keeps its
    // values.
    private int[] next = new int[0];

    /** The values that a node's buckets divide evenly. Greater values never get an earlier bucket. */
    private record Span(double origin, double scale, int top) {
        static Span of(double least, double greatest, int buckets) {
            double width = greatest - least;
            return new Span(least, buckets / Math.min(width, Double.MAX_VALUE), buckets - 1);
        }

        int bucket(double value) {
            return Math.min(top, (int) ((value - origin) * scale));
        }
    }

    /** Values below the least are left out, as are missing and infinite ones. */
    Sieve(Job job, Cells cells, Column doubles, double least, double greatest) {
        this.job = job;
        this.cells = cells;
        this.doubles = doubles;
        lowest = least;
        buckets = Math.clamp(BUCKETS_IN_ALL_CELLS / cells.size(), FEWEST_BUCKETS, MOST_BUCKETS);
        root = Span.of(least, greatest, buckets);
        nodes.addAll(Collections.nCopies(cells.size(), root));
        pass(List.of());
    }

    long count(int cell) {
        return countBelow(cell, Double.POSITIVE_INFINITY);
    }

    /** The value with so many before it. */
    double valueAt(int node, long rank) {
        int bucket = node * buckets;
        long rest = rank;
        while (rest >= size(bucket)) {
            rest -= size(bucket++);
        }
        double[] values = sorted.get(bucket);
        if (values != null) {
            return values[(int) rest];
        }
        if (next[bucket] > 0) {
            return valueAt(next[bucket], rest);
        }
        if (rest > 0 && rest < size(bucket) - 1) {
            mark(bucket);
        }
        return rest == 0 ? least(bucket) : greatest(bucket);
    }

    long countBelow(int node, double limit) {
        long count = 0;
        for (int bucket = node * buckets; bucket < (node + 1) * buckets; bucket++) {
            if (greatest(bucket) < limit) {
                count += size(bucket);
            } else if (least(bucket) < limit && sorted.containsKey(bucket)) {
                count += DoubleStream.of(sorted.get(bucket))
                        .filter(value -> value < limit)
                        .count();
            } else if (least(bucket) < limit && next[bucket] > 0) {
                count += countBelow(next[bucket], limit);
            } else if (least(bucket) < limit) {
                mark(bucket);
            }
        }
        return count;
    }

    /** Marks the buckets around a value that is still rough, which spares a pass once it is known. */
    void expect(int cell, double value, int reach) {
        int middle = root.bucket(Math.max(lowest, value));
        for (int near = Math.max(0, middle - reach);
                !marked.isEmpty() && near <= Math.min(root.top, middle + reach);
                near++) {
            mark(cell * buckets + near);
        }
    }

    /** Values of the cell from all over its range, in order: the ends of each bucket. */
    DoubleStream landmarks(int cell) {
        return IntStream.range(cell * buckets, (cell + 1) * buckets)
                .filter(bucket -> size(bucket) > 0)
                .boxed()
                .flatMapToDouble(bucket -> DoubleStream.of(least(bucket), greatest(bucket)));
    }

    /** Reads the rows again if some answers were rough, and tells whether they were. */
    boolean refine() {
        if (marked.isEmpty()) {
            return false;
        }
        long room = 16L * job.tuning().localSortRows();
        List<Integer> kept = new ArrayList<>();
        // The buckets at the fences are nearly empty, and leave their room to those of the quartiles.
        for (int bucket :
                marked.stream().sorted(Comparator.comparingLong(this::size)).toList()) {
            if (size(bucket) <= Math.max(buckets / 4, room)) {
                room -= size(bucket);
                next[bucket] = ~kept.size();
                kept.add(bucket);
            } else {
                next[bucket] = nodes.size();
                nodes.add(Span.of(least(bucket), greatest(bucket), buckets));
            }
        }
        marked.clear();
        pass(kept);
        return true;
    }

    private void pass(List<Integer> kept) {
        int known = next.length;
        next = Arrays.copyOf(next, nodes.size() * buckets);
        Pass pass = Reduction.run(
                job, "sift the values", () -> new Pass(known, kept.size()), cells.columnsAnd(List.of(doubles)));
        statistics = Arrays.copyOf(statistics, WIDTH * next.length);
        System.arraycopy(pass.found, 0, statistics, WIDTH * known, pass.found.length);
        double[][] lists = new double[kept.size()][];
        job.forEach(lists.length, list -> {
            lists[list] = pass.lists.get(list).build().toArray();
            Arrays.sort(lists[list]);
        });
        for (int list = 0; list < lists.length; list++) {
            sorted.put(kept.get(list), lists[list]);
            next[kept.get(list)] = 0;
        }
    }

    private void mark(int bucket) {
        if (least(bucket) < greatest(bucket) && next[bucket] == 0 && !sorted.containsKey(bucket)) {
            marked.add(bucket);
        }
    }

    private long size(int bucket) {
        return (long) statistics[WIDTH * bucket + COUNT];
    }

    private double least(int bucket) {
        return statistics[WIDTH * bucket + LEAST];
    }

    private double greatest(int bucket) {
        return statistics[WIDTH * bucket + GREATEST];
    }

    /** Counts the values in the buckets from {@code known} on, and keeps those of the buckets that lead to a list. */
    private final class Pass extends Reduction<Pass> {
        private final Cells.Finder finder = cells.new Finder();
        private final int known;
        private final double[] found;
        private final List<DoubleStream.Builder> lists;

        Pass(int known, int listCount) {
            this.known = known;
            lists = Stream.generate(DoubleStream::builder).limit(listCount).toList();
            found = new double[WIDTH * (next.length - known)];
            for (int at = 0; at < found.length; at += WIDTH) {
                found[at + LEAST] = Double.POSITIVE_INFINITY;
                found[at + GREATEST] = Double.NEGATIVE_INFINITY;
            }
        }

        @Override
        long size() {
            return found.length / WIDTH;
        }

        @Override
        boolean settle(long from, long to) {
            return cells.excludes(from, to);
        }

        @Override
        void add(Batch[] batches) {
            Batch values = batches[batches.length - 1];
            int[] located = finder.findPresent(batches);
            double[] numbers = values.doubles();
            MemorySegment.copy(
                    MemorySegment.ofArray(values.values), ValueLayout.JAVA_DOUBLE, 0, numbers, 0, values.size);
            toBuckets(located, numbers, values.size);
            if (known == 0) {
                countAll(located, numbers, values.size);
            } else {
                sift(located, numbers, values.size);
            }
        }

        /** Replaces each row's cell by its bucket there. In a loop of its own, the waits for memory overlap later. */
        private void toBuckets(int[] located, double[] numbers, int size) {
            int discarded = cells.discarded() * buckets;
            for (int i = 0; i < size; i++) {
                double value = numbers[i];
                located[i] = value >= lowest && value <= Double.MAX_VALUE
                        ? located[i] * buckets + root.bucket(value)
                        : discarded;
            }
        }

        private void countAll(int[] located, double[] numbers, int size) {
            for (int i = 0; i < size; i++) {
                take(WIDTH * located[i], 1, numbers[i], numbers[i]);
            }
        }

        private void sift(int[] located, double[] numbers, int size) {
            int[] steps = next;
            for (int i = 0; i < size; i++) {
                if (steps[located[i]] != 0) {
                    follow(steps[located[i]], numbers[i]);
                }
            }
        }

        private void follow(int first, double value) {
            int step = first;
            while (step > 0) {
                int bucket = step * buckets + nodes.get(step).bucket(value);
                if (bucket >= known) {
                    take(WIDTH * (bucket - known), 1, value, value);
                }
                step = next[bucket];
            }
            if (step < 0) {
                lists.get(~step).add(value);
            }
        }

        private void take(int at, double count, double least, double greatest) {
            found[at + COUNT] += count;
            if (least < found[at + LEAST]) {
                found[at + LEAST] = least;
            }
            if (greatest > found[at + GREATEST]) {
                found[at + GREATEST] = greatest;
            }
        }

        @Override
        void merge(Pass later) {
            for (int at = 0; at < found.length; at += WIDTH) {
                take(at, later.found[at + COUNT], later.found[at + LEAST], later.found[at + GREATEST]);
            }
            for (int list = 0; list < lists.size(); list++) {
                later.lists.get(list).build().forEach(lists.get(list));
            }
        }
    }
}
