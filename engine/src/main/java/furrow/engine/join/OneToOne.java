package furrow.engine.join;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Form;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Unequal;
import furrow.engine.task.Job;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row of one table with at most one of another that has its key. Missing equals missing. Where a key repeats,
 * rows that are alike in all else are paired first, and then the rest in their order.
 *
 * @param xRows for each row of i, its row of x, or missing
 * @param onlyInX the rows of x that are paired with none, and {@code onlyInI} those of i
 * @param repeatedKeys how many keys occur more than once in either table
 */
public record OneToOne(Column xRows, Column onlyInX, Column onlyInI, long repeatedKeys) {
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
            OneToOne unique = ifUnique(job, keys);
            return unique != null ? unique : grouped(job, Numbered.of(job, keys), others);
        }
    }

    /** By looking each row up, which is much quicker than grouping both sides; null if some key may repeat. */
    private static @Nullable OneToOne ifUnique(Job job, List<Sides> keys) {
        Sides first = keys.getFirst();
        Column found = keys.size() > 1 || first.x.type().isText() ? null : DirectLookup.rows(job, first.x, first.i);
        found = found != null ? found : HashLookup.rows(job, keys);
        if (found == null) {
            return null;
        }
        OneToOne pairs = from(job, found, first.x.rows(), 0);
        Column unpaired = pairs.onlyInI;
        List<Column> newKeys =
                keys.stream().map(key -> GatheredColumn.of(key.i, unpaired)).toList();
        boolean unique = first.x.rows() - pairs.onlyInX.rows() == first.i.rows() - unpaired.rows()
                && Grouping.of(job, newKeys).count() == unpaired.rows();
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
        Sides rest = rows.at(alike.onlyInX, alike.onlyInI);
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
        Column xRows = Columns.flatten(job, found);
        return new OneToOne(
                xRows,
                missingRows(job, RowNumbers.positionsOfDistinct(job, xRows, xCount)),
                missingRows(job, xRows),
                repeatedKeys);
    }

    /** Whether a row has a partner, and some test holds for it. */
    public static Column anyInPairs(Column partners, Collection<Column> tests) {
        Kernel.Test either = new Kernel.Test() {
            @Override
            public void apply(Batch[] in, Batch out) {
                for (int word = 0; word < out.words(); word++) {
                    long bits = 0;
                    for (int k = 1; k < in.length; k++) {
                        bits |= in[k].values[word];
                    }
                    out.values[word] = bits & in[0].values[word];
                }
            }

            @Override
            public Form inputForm() {
                return Form.MASK;
            }
        };
        Column paired = DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, true), partners);
        return DerivedColumn.of(
                DataType.LOGICAL,
                either,
                Stream.concat(Stream.of(paired), tests.stream()).toArray(Column[]::new));
    }

    private static Column missingRows(Job job, Column partners) {
        return RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), partners));
    }
}
