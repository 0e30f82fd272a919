package furrow.engine.join;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.StoredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Aggregate;
import furrow.engine.group.Aggregation;
import furrow.engine.group.Extreme;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Tests the candidates of a join a few million at a time, so that only the pairs which pass are ever held together. */
record Sieve(Job job, List<PairTest> tests) {
    private static final long MOST_TESTED = 1L << 35;
    private static final int MORSELS_AT_ONCE = 64;
    private static final int GROWTH = 8;

    /** The pairs that pass, in the order of i. */
    Join.Pairs all(Ranges candidates) {
        return sift(candidates, pairs -> pairs);
    }

    /** For each row of i, the first or the last row of x that passes; missing if none does. */
    Column edgeRows(Ranges candidates, boolean last) {
        Join.Pairs edges = sift(candidates, pairs -> {
            Groups ofI = Grouping.of(job, List.of(pairs.iRows()));
            Aggregate edge = new Aggregate(
                    DataType.INTEGER, List.of(pairs.xRows()), false, slots -> new Extreme(slots, last, false));
            return new Join.Pairs(
                    Aggregation.run(job, ofI, List.of(edge)).getFirst(),
                    pairs.at(job, ofI.firstRows(job)).iRows());
        });
        return new GatheredColumn(
                edges.xRows(),
                RowNumbers.positionsOfDistinct(
                        job, edges.iRows(), candidates.from().rows()));
    }

    /** One pair for each row of i that has any, in no order. Most find it among their first candidates, and are spared the rest. */
    Join.Pairs oneEach(Ranges candidates) {
        List<Join.Pairs> found = new ArrayList<>();
        Column iRows = new SequenceColumn(0, candidates.from().rows());
        Ranges rest = candidates;
        for (long tried = 2; found.isEmpty() || iRows.rows() > 0; tried *= GROWTH) {
            Column asked = iRows;
            List<PairTest> onAsked = tests.stream()
                    .<PairTest>map(test ->
                            pairs -> test.holds(new Join.Pairs(pairs.xRows(), GatheredColumn.of(asked, pairs.iRows()))))
                    .toList();
            Join.Pairs passed = new Sieve(job, onAsked)
                    .sift(
                            rest.first(job, tried),
                            pairs -> pairs.at(
                                    job,
                                    Grouping.of(job, List.of(pairs.iRows())).firstRows(job)));
            found.add(new Join.Pairs(passed.xRows(), GatheredColumn.of(iRows, passed.iRows())));
            Column partner = RowNumbers.positionsOfDistinct(job, passed.iRows(), iRows.rows());
            long most = tried;
            Kernel isOpen = Loops.binary((lacks, size) -> size > most ? lacks : 0);
            Column lacks = DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), partner);
            Column open = RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, isOpen, lacks, rest.sizes(0)));
            rest = rest.after(tried, open);
            iRows = Columns.flatten(job, GatheredColumn.of(iRows, open));
        }
        return stacked(found);
    }

    /** {@code thin} chooses among the passing pairs of some rows of i. */
    private Join.Pairs sift(Ranges candidates, UnaryOperator<Join.Pairs> thin) {
        long rows = candidates.from().rows();
        StoredColumn before = Columns.offsets(job, candidates.sizes(0));
        if (before.get(rows) > MOST_TESTED) {
            throw FurrowException.limit(String.format(
                    Locale.ROOT,
                    "this join would have to test %,d pairs of rows, and the limit is %,d. Add a condition with =,"
                            + " or filter first.",
                    before.get(rows),
                    MOST_TESTED));
        }
        List<Join.Pairs> parts = new ArrayList<>();
        long kept = 0;
        for (long from = 0; from < rows || parts.isEmpty(); ) {
            long first = from;
            long count = rowsUpTo(
                    before, first, (long) MORSELS_AT_ONCE * job.tuning().morselRows());
            parts.add(job.scoped(
                    () -> thin.apply(test(candidates.of(new SequenceColumn(first, count)), first)),
                    Join.Pairs::regions));
            kept += parts.getLast().iRows().rows();
            RowNumbers.checked(kept);
            from += count;
        }
        return stacked(parts);
    }

    /** How many rows from the first on have at most so many candidates together; at least one, if there is one. */
    private static long rowsUpTo(StoredColumn before, long first, long candidates) {
        long high = before.rows() - 1;
        long low = Math.min(first + 1, high);
        while (low < high) {
            long middle = (low + high + 1) >>> 1;
            if (before.get(middle) - before.get(first) <= candidates) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low - first;
    }

    private Join.Pairs test(Ranges some, long firstRow) {
        Groups each = Join.pairs(job, some.sizes(0), RowNumbers.LIMIT);
        Join.Pairs pairs = new Join.Pairs(some.expand(job, each), RelabelledColumn.plus(each.ids(job), firstRow));
        for (PairTest test : tests) {
            pairs = test.keep(job, pairs);
        }
        return pairs;
    }

    private Join.Pairs stacked(List<Join.Pairs> parts) {
        return parts.size() == 1
                ? parts.getFirst()
                : new Join.Pairs(
                        Columns.stack(job, parts.stream().map(Join.Pairs::xRows).toList()),
                        Columns.stack(job, parts.stream().map(Join.Pairs::iRows).toList()));
    }
}
