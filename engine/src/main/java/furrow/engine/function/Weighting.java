package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.RowSet;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The sums of a fit in each group, for variables that are missing in the same rows.
 *
 * @param count how many rows take part
 * @param weights missing for the other rows; null if all count alike
 * @param means those that were asked for, since each serves many products
 */
record Weighting(Builder builder, Vector count, @Nullable Vector weights, IdentityHashMap<Vector, Vector> means) {
    static Weighting of(Builder builder, Vector present, @Nullable Vector weights) {
        if (weights == null) {
            return new Weighting(builder, Aggregates.sum(builder, present, false), null, new IdentityHashMap<>());
        }
        Builder quiet = builder.quietly();
        if (new RowSet(builder.job(), quiet.lazy(Comparison.compare(quiet, "<", weights, Vector.of(0.0)))).count()
                > 0) {
            throw FurrowException.value("the weights of lm cannot be negative");
        }
        Vector counted = Logic.and(quiet, present, Comparison.compare(quiet, ">", weights, Vector.of(0.0)));
        return new Weighting(
                builder,
                Aggregates.sum(builder, counted, false),
                Choices.choose(quiet, counted, weights, Vector.missing(DataType.DOUBLE)),
                new IdentityHashMap<>());
    }

    Vector total() {
        return weights == null
                ? Casts.to(builder, count, DataType.DOUBLE)
                : Aggregates.plainSum(builder, weights, true);
    }

    Vector mean(Vector x) {
        return means.computeIfAbsent(x, this::newMean);
    }

    private Vector newMean(Vector x) {
        if (weights == null) {
            return Aggregates.mean(builder, x, true);
        }
        // Measured from one of its values, a constant has just that mean, and so is seen not to vary.
        Vector origin = Aggregates.extreme(builder, apply("+", x, apply("*", weights, Vector.of(0.0))), false, true);
        return apply("+", origin, apply("/", sum(apply("-", x, origin)), total()));
    }

    /** The sum of the products of two variables' distances from their means. */
    Vector products(Vector x, Vector y) {
        return weights == null
                ? apply("*", Correlations.moments(builder, x, y, false, true), apply("-", count, Vector.of(1L)))
                : sum(apply("*", apply("-", x, mean(x)), apply("-", y, mean(y))));
    }

    Vector squares(Vector x) {
        return sum(apply("*", x, x));
    }

    private Vector sum(Vector x) {
        return Aggregates.plainSum(builder, weights == null ? x : apply("*", x, weights), true);
    }

    private Vector apply(String operator, Vector x, Vector y) {
        return Arithmetic.apply(builder.quietly(), operator, x, y);
    }
}
