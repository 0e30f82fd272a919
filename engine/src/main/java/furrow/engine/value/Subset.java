package furrow.engine.value;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IntegerLoop;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Within;
import furrow.engine.task.Job;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * Some rows of a vector or a table, chosen in each group.
 *
 * @param rowNumbers the chosen rows, counted from 0; missing where a choice points at no row
 * @param groups the group of each chosen row
 */
public record Subset(Column rowNumbers, Groups groups) {

    /** All that decides which rows a condition chooses. */
    record Request(Groups from, Expression condition, Groups shape, boolean keepMissing) {}

    /**
     * What {@code x[index]} chooses: by condition, by position from 1, or by leaving negative positions out.
     *
     * @param keepMissing whether a missing condition chooses a missing value, as in a vector, or nothing
     */
    public static Subset of(Builder builder, Groups from, Vector index, boolean keepMissing) {
        if (index.type().equals(DataType.LOGICAL)) {
            // One condition chooses its rows once, so that aggregates of many columns over those rows share a pass.
            return builder.planner()
                    .once(
                            new Request(from, index.expression(), index.groups(), keepMissing),
                            Subset.class,
                            () -> where(builder, from, index, keepMissing));
        }
        if (!index.type().isNumber()) {
            throw FurrowException.type("rows are chosen by a condition or by numbers, not by " + index.describe());
        }
        Job job = builder.job();
        Constant constant = index.constant();
        if (from.count() != 1 && constant != null && constant.number() == 1) {
            return new Subset(from.firstRows(job), Groups.each(from.count()));
        }
        if (from.equals(Planner.countedBy(index.expression()))) {
            return new Subset(from.lastRows(job), Groups.each(from.count()));
        }
        Builder quiet = builder.quietly();
        Vector whole = index.type().isDouble() ? quiet.apply(DataType.INTEGER, Subset::truncate, index) : index;
        Vector positions = from.count() == 1 ? whole : forEachGroup(quiet, whole, from.count());
        Column numbers = builder.column(positions);
        Bounds bounds = Columns.bounds(job, numbers);
        bounds = bounds.min() < 1 ? Columns.exactBounds(job, numbers) : bounds;
        if (bounds.min() < 0 && (bounds.max() > 0 || bounds.missing())) {
            throw FurrowException.value("negative row numbers cannot be mixed with positive or missing ones");
        }
        if (bounds.min() < 0 && from.count() != positions.groups().count()) {
            throw FurrowException.value("negative positions in a variable must be the same for all groups");
        }
        if (bounds.min() < 0) {
            // -Inf is the least long, which has no negative.
            Kernel negate = Loops.unary(number -> -Math.max(number, -Long.MAX_VALUE));
            Column negated = DerivedColumn.of(DataType.INTEGER, negate, numbers);
            Subset others = at(job, from, negated, positions.groups()).complement(job, from);
            if (!Alignment.mayHaveEmptyGroups(builder, positions.groups())) {
                return others;
            }
            // As in R, no positions choose nothing, even if they would have been negative.
            Subset asked = where(
                    builder,
                    others.groups,
                    quiet.apply(DataType.LOGICAL, new Within(1, Long.MAX_VALUE), quiet.sizes(positions.groups())),
                    false);
            return new Subset(GatheredColumn.of(others.rowNumbers, asked.rowNumbers), asked.groups);
        }
        if (bounds.min() == 0) {
            Column kept = RowSet.where(
                    job, DerivedColumn.of(DataType.LOGICAL, (Kernel.SeeingMissing) Subset::isNotZero, numbers));
            return at(
                    job,
                    from,
                    GatheredColumn.of(numbers, kept),
                    positions.groups().subset(job, kept));
        }
        return at(job, from, numbers, positions.groups());
    }

    /** The first or the last {@code count} rows of each group; for a negative count, all but the other end's. */
    public static Subset edge(Builder builder, Groups from, long count, boolean last) {
        Job job = builder.job();
        LongUnaryOperator kept = size -> count < 0 ? Math.max(0, size + count) : Math.min(size, count);
        if (from.count() == 1) {
            long size = kept.applyAsLong(from.rows());
            return new Subset(new SequenceColumn(last ? from.rows() - size : 0, size), Groups.single(size));
        }
        Runs runs = from.runs(job);
        Groups groups = Groups.ofSizes(job, DerivedColumn.of(DataType.INTEGER, Loops.unary(kept), runs.sizes()));
        Kernel start = Loops.binary((first, size) -> last ? first + size - kept.applyAsLong(size) : first);
        Column starts = DerivedColumn.of(DataType.INTEGER, start, runs.firstPositions(), runs.sizes());
        Column positions = DerivedColumn.of(
                DataType.INTEGER, IntegerLoop.PLUS, groups.spread(job, Columns.copy(job, starts)), groups.ranks(job));
        return new Subset(Columns.copy(job, runs.rowsAt(positions)), groups);
    }

    /** These rows, which must all exist, in their own groups. */
    public static Subset ofRows(Job job, Groups from, Column rowNumbers) {
        return new Subset(rowNumbers, from.subset(job, rowNumbers));
    }

    /** A vector that is the same for every group, written out for each of them. */
    public static Vector forEachGroup(Builder builder, Vector vector, long groups) {
        if (vector.groups().count() == groups) {
            return vector;
        }
        Groups target = vector.isScalar()
                ? Groups.each(groups)
                : Groups.ofSizes(
                        builder.job(),
                        ConstantColumn.of(DataType.INTEGER, vector.rows()).repeated(groups));
        return Alignment.conform(builder, vector, target, false);
    }

    public Vector of(Builder builder, Vector vector) {
        Vector chosen = builder.gather(vector, rowNumbers, groups);
        if (vector.names().size() != vector.rows() || groups.count() != 1 || groups.rows() > vector.rows()) {
            return chosen;
        }
        List<String> names = LongStream.range(0, groups.rows())
                .mapToObj(row -> Constant.at(rowNumbers, row))
                .map(row -> row.missing() ? "" : vector.names().get((int) row.bits()))
                .toList();
        return new Vector(chosen.expression(), groups, names);
    }

    /** The rows that this subset leaves out, in their order. */
    public Subset complement(Job job, Groups from) {
        Column found = RowNumbers.positions(job, rowNumbers, from.rows());
        return ofRows(
                job, from, RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, false), found)));
    }

    private static Subset where(Builder builder, Groups from, Vector index, boolean keepMissing) {
        Job job = builder.job();
        Vector condition = Alignment.conform(builder, index, from, false);
        Column tested = builder.lazy(condition);
        Bounds bounds = tested.bounds();
        if (!keepMissing || (bounds != null && !bounds.missing())) {
            return ofRows(job, from, RowSet.where(job, tested));
        }
        Column flags = Columns.flatten(job, tested);
        Column rows =
                RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, (Kernel.SeeingMissing) Subset::isNotZero, flags));
        Kernel keep = Loops.monotoneBinary((row, _) -> row);
        return new Subset(
                Columns.copy(job, DerivedColumn.of(DataType.INTEGER, keep, rows, GatheredColumn.of(flags, rows))),
                from.subset(job, rows));
    }

    private static void truncate(Batch[] in, Batch out) {
        IsMissing.markNaN(in[0].values, out);
        for (int i = 0; i < out.size; i++) {
            out.values[i] = (long) in[0].doubleAt(i);
        }
    }

    private static void isNotZero(Batch[] in, Batch out) {
        in[0].fillMissing(1);
        for (int i = 0; i < out.size; i++) {
            out.values[i] = in[0].values[i] != 0 ? 1 : 0;
        }
    }

    /** The rows at positions counted from 1 within their groups. */
    private static Subset at(Job job, Groups from, Column positions, Groups groups) {
        if (from.count() == 1) {
            Column rows = RelabelledColumn.plus(positions, -1);
            Bounds bounds = Columns.bounds(job, rows);
            boolean inside = bounds.min() >= 0 && bounds.max() < from.rows();
            return new Subset(
                    Columns.settle(job, inside ? rows : RowNumbers.missingOutside(rows, from.rows())), groups);
        }
        Runs runs = from.runs(job);
        Kernel place =
                Loops.ternary((start, size, position) -> position < 1 || position > size ? -1 : start + position - 1);
        Column places = DerivedColumn.of(
                DataType.INTEGER,
                place,
                groups.spread(job, runs.firstPositions()),
                groups.spread(job, Columns.copy(job, runs.sizes())),
                positions);
        return new Subset(Columns.copy(job, runs.rowsAt(RowNumbers.missingOutside(places, from.rows()))), groups);
    }
}
