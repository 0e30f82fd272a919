package furrow.engine.value;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Brings vectors to one shape. In each group they must be equally long, or have a single value, which is repeated. */
public final class Alignment {
    private Alignment() {}

    /**
     * The vectors with the same groups.
     *
     * @param padEmpty whether an empty vector becomes missing values; else it makes the others empty
     */
    public static List<Vector> align(Builder builder, List<Vector> vectors, boolean padEmpty) {
        Groups target = null;
        boolean agree = true;
        for (Vector vector : vectors) {
            Groups groups = vector.groups();
            if (target == null || fitsWithin(target, groups)) {
                target = target != null && fitsWithin(groups, target) ? target : groups;
            } else {
                agree &= fitsWithin(groups, target);
            }
        }
        boolean repeats = padEmpty && vectors.stream().map(Vector::groups).anyMatch(Groups::isOneRowEach);
        if (!agree || (repeats && mayHaveEmptyGroups(builder, requireNonNull(target)))) {
            target = commonShape(builder, vectors, padEmpty);
        }
        List<Vector> aligned = new ArrayList<>();
        for (Vector vector : vectors) {
            aligned.add(conform(builder, vector, requireNonNull(target), padEmpty));
        }
        return aligned;
    }

    /** A vector in the given shape. */
    public static Vector conform(Builder builder, Vector vector, Groups target, boolean padEmpty) {
        Groups own = vector.groups();
        if (isSame(own, target)) {
            return new Vector(vector.expression(), target);
        }
        if (vector.isScalar()) {
            // A call that is still there after resolving could not be folded, and fails only if a row needs it.
            Expression ready = builder.planner().resolve(vector.expression());
            return new Vector(
                    target.rows() == 0 && ready instanceof Call
                            ? new Constant(ready.type(), 0, true, "")
                            : builder.scalar(vector),
                    target);
        }
        if (own.count() != 1 && own.count() != target.count()) {
            throw FurrowException.value(
                    "these values differ from group to group, but the same ones are needed for all");
        }
        Job job = builder.job();
        if (own.isOneRowEach() && own.count() == target.count()) {
            return Vector.of(target.spread(job, builder.column(vector)), target);
        }
        Builder quiet = builder.quietly();
        Vector sizes = quiet.sizes(own);
        Kernel check = Loops.binary((size, wanted) -> {
            if (size != wanted && size != 1 && (size != 0 || !padEmpty)) {
                throw mismatch(size, wanted);
            }
            return size;
        });
        sizes = Vector.of(
                builder.column(quiet.apply(DataType.INTEGER, check, sizes, quiet.sizes(target))),
                Groups.each(target.count()));
        Runs runs = own.runs(job);
        Column starts = own.count() == 1
                ? ConstantColumn.of(DataType.INTEGER, 0).repeated(target.rows())
                : target.spread(job, runs.firstPositions());
        Kernel position = Loops.ternary((start, size, rank) -> size == 0 ? -1 : start + (size == 1 ? 0 : rank));
        Column positions = DerivedColumn.of(
                DataType.INTEGER, position, starts, target.spread(job, builder.column(sizes)), target.ranks(job));
        Column rows = runs.rowsAt(RowNumbers.missingOutside(positions, own.rows()));
        return builder.gather(vector, Columns.copy(job, rows), target);
    }

    /** The same values, known to be one for each group if they are as many as the groups. */
    public static Vector oneEachIfSo(Builder builder, Vector vector) {
        Groups groups = vector.groups();
        return groups.rows() == groups.count() ? conform(builder, vector, Groups.each(groups.count()), false) : vector;
    }

    private static boolean isSame(Groups left, Groups right) {
        return left.equals(right)
                || (left.rows() == right.rows()
                        && left.count() == right.count()
                        && (left.count() == 1 || (left.isOneRowEach() && right.isOneRowEach())));
    }

    /** Whether a vector of one shape can take the other without a look at the sizes of the groups. */
    private static boolean fitsWithin(Groups small, Groups large) {
        return isSame(small, large) || (small.isOneRowEach() && (small.count() == 1 || small.count() == large.count()));
    }

    static boolean mayHaveEmptyGroups(Builder builder, Groups groups) {
        return !groups.isOneRowEach()
                && Columns.exactBounds(builder.job(), groups.runs(builder.job()).sizes())
                                .min()
                        == 0;
    }

    private static Groups commonShape(Builder builder, List<Vector> vectors, boolean padEmpty) {
        Builder quiet = builder.quietly();
        Kernel longer = Loops.binary((left, right) -> {
            if (left != right && Math.min(left, right) > 1) {
                throw mismatch(left, right);
            }
            return padEmpty || Math.min(left, right) > 0 ? Math.max(left, right) : 0;
        });
        Vector sizes = null;
        for (Groups groups : vectors.stream().map(Vector::groups).distinct().toList()) {
            sizes = sizes == null
                    ? quiet.sizes(groups)
                    : quiet.apply(DataType.INTEGER, longer, sizes, quiet.sizes(groups));
        }
        return Groups.ofSizes(builder.job(), builder.column(requireNonNull(sizes)));
    }

    private static FurrowException mismatch(long left, long right) {
        return FurrowException.value(String.format(
                Locale.ROOT,
                "%,d values do not line up with %,d. Lengths must be equal, or 1; to test against a list, use %%in%%.",
                Math.min(left, right),
                Math.max(left, right)));
    }
}
