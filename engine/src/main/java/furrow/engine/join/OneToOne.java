package furrow.engine.join;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Unequal;
import furrow.engine.task.Job;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row of one table with at most one of another that has its key. Missing equals missing. Where a key repeats,
 * rows that are alike in all else are paired first, and then the rest in their order.
 *
 * @param xRows for each row of i, its row of x, or missing
 * @param iRows for each row of x, its row of i, or missing
 * @param repeatedKeys how many keys occur more than once in either table
 */
public record OneToOne(Column xRows, Column iRows, long repeatedKeys) {
    /** Two columns of one type. */
    public record Sides(Column x, Column i) {
        Sides at(Column xRows, Column iRows) {
            return new Sides(GatheredColumn.of(x, xRows), GatheredColumn.of(i, iRows));
        }
    }

    /** The group of each row on both sides. */
    private record Numbered(Sides ids, long count) {
        static Numbered of(Job job, List<Sides> keys) {
            Sides first = keys.getFirst();
            Groups groups = Grouping.of(
                    job,
                    keys.stream()
                            .map(key -> Columns.stack(job, List.of(key.x, key.i)))
                            .toList());
            Column ids = Columns.flatten(job, groups.ids(job));
            return new Numbered(
                    new Sides(
                            GatheredColumn.slice(ids, 0, first.x.rows()),
                            GatheredColumn.slice(ids, first.x.rows(), first.i.rows())),
                    groups.count());
        }
    }

    /** The other columns are read only in the rows whose key repeats. */
    public static OneToOne of(Job job, List<Sides> keys, List<Sides> others) {
        try (Job.Step step = job.step("pair rows")) {
            Sides first = keys.getFirst();
            step.rows(first.x.rows() + first.i.rows(), first.i.rows());
            OneToOne direct = keys.size() == 1 ? direct(job, first) : null;
            return direct != null ? direct : grouped(job, Numbered.of(job, keys), others);
        }
    }

    /** By an array from key to row; null if the key does not suit that, or repeats. */
    private static @Nullable OneToOne direct(Job job, Sides key) {
        Column found = key.x.type().isText() ? null : DirectLookup.rows(job, key.x, key.i);
        if (found == null) {
            return null;
        }
        OneToOne pairs = from(job, found, key.x.rows(), 0);
        Column unpaired = missingRows(job, pairs.xRows);
        boolean unique = key.x.rows() - missingRows(job, pairs.iRows).rows() == key.i.rows() - unpaired.rows()
                && Grouping.of(job, List.of(GatheredColumn.of(key.i, unpaired))).count() == unpaired.rows();
        return unique ? pairs : null;
    }

    private static OneToOne grouped(Job job, Numbered keys, List<Sides> others) {
        Sides ids = keys.ids;
        Column xOfKey = RowNumbers.positionsOfDistinct(job, ids.x, keys.count);
        Column iOfKey = RowNumbers.positionsOfDistinct(job, ids.i, keys.count);
        Column found = GatheredColumn.of(xOfKey, ids.i);
        Column repeats = Columns.stack(job, List.of(repeats(job, ids.x, xOfKey), repeats(job, ids.i, iOfKey)));
        if (repeats.rows() == 0) {
            return from(job, found, ids.x.rows(), 0);
        }
        Column repeated = RowNumbers.positionsOfDistinct(job, repeats, keys.count);
        Sides rows = new Sides(
                IsMissing.presentRows(job, GatheredColumn.of(repeated, ids.x)),
                IsMissing.presentRows(job, GatheredColumn.of(repeated, ids.i)));
        List<Sides> wholeRows = Stream.concat(Stream.of(ids), others.stream())
                .map(sides -> sides.at(rows.x, rows.i))
                .toList();
        OneToOne alike = inOrder(job, wholeRows);
        Sides rest = rows.at(missingRows(job, alike.iRows), missingRows(job, alike.xRows));
        OneToOne last = inOrder(job, List.of(ids.at(rest.x, rest.i)));
        // Of the answers for one row of i, the latest counts.
        Column asked = Columns.stack(job, List.of(new SequenceColumn(0, ids.i.rows()), rows.i, rest.i));
        Column answers = Columns.stack(
                job, List.of(found, GatheredColumn.of(rows.x, alike.xRows), GatheredColumn.of(rest.x, last.xRows)));
        return from(
                job,
                GatheredColumn.of(answers, RowNumbers.positions(job, asked, ids.i.rows())),
                ids.x.rows(),
                IsMissing.presentRows(job, repeated).rows());
    }

    /** The keys of the rows that are not the one that stands for their key. */
    private static Column repeats(Job job, Column ids, Column rowOfKey) {
        Column others = Unequal.between(GatheredColumn.of(rowOfKey, ids), new SequenceColumn(0, ids.rows()), 0);
        return GatheredColumn.of(ids, RowSet.where(job, others));
    }

    /** Pairs the first row of a key on one side with the first on the other, the second with the second, and so on. */
    private static OneToOne inOrder(Job job, List<Sides> keys) {
        Numbered groups = Numbered.of(job, keys);
        Sides ids = groups.ids;
        Sides ranks = new Sides(
                Groups.ofIds(ids.x, groups.count).ranks(job),
                Groups.ofIds(ids.i, groups.count).ranks(job));
        // The rows of x now all differ, so each starts the group that has its own number.
        Column numbers = Numbered.of(job, List.of(ids, ranks)).ids.i;
        return from(job, RowNumbers.missingOutside(numbers, ids.x.rows()), ids.x.rows(), 0);
    }

    private static OneToOne from(Job job, Column found, long xCount, long repeatedKeys) {
        Column xRows = Columns.copy(job, found);
        return new OneToOne(xRows, RowNumbers.positionsOfDistinct(job, xRows, xCount), repeatedKeys);
    }

    /** The rows that are paired with none. */
    public static Column missingRows(Job job, Column partners) {
        return RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), partners));
    }
}
