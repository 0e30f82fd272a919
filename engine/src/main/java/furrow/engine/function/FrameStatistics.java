package furrow.engine.function;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import furrow.engine.window.Frames;
import furrow.engine.window.Moving;
import furrow.engine.window.MovingQuantile;
import furrow.engine.window.WindowFunction;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statistics of frames as brackets mean them: NaN counts as missing, which spoils a frame unless it is skipped. */
record FrameStatistics(Builder builder, Frames frames) {
    /** No sum of squares of smaller doubles overflows. */
    private static final long LARGE = Double.doubleToRawLongBits(0x1p480);

    /** A value for each frame, from inputs that go by position. */
    Vector of(WindowFunction function, boolean skipMissing, Vector... inputs) {
        long fewest = switch (function) {
            case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP, CORR -> 2;
            case MIN, MAX -> 1;
            default -> 0;
        };
        Vector result = atLeast(fewest, function, inputs);
        return skipMissing ? result : spoilt(result, inputs);
    }

    /** Nothing is skipped, and a frame that only NaN spoils gives NaN. */
    Vector keepingNaN(WindowFunction function, Vector x) {
        Vector result = of(function, false, x);
        if (!hasNaN(x)) {
            return result;
        }
        Builder quiet = builder.quietly();
        Vector withNaN = ofFrames(Moving.of(frames, WindowFunction.COUNT, List.of(builder.lazy(x)), 0));
        Vector onlyNaN = Logic.and(
                quiet,
                Comparison.compare(quiet, "==", withNaN, sizes()),
                Comparison.compare(quiet, ">", withNaN, atLeast(0, WindowFunction.COUNT, x)));
        return Choices.choose(quiet, onlyNaN, Vector.of(Double.NaN), result);
    }

    /** False only if there is none. */
    boolean hasNaN(Vector x) {
        return x.type().isDouble() && IsMissing.allowsNaN(Columns.bounds(builder.job(), builder.lazy(x)));
    }

    /** Missing values are skipped, and the result is missing for a frame with fewer others. */
    Vector atLeast(long fewest, WindowFunction function, Vector... inputs) {
        Function<List<Vector>, Vector> statistic = in -> ofFrames(
                Moving.of(frames, function, in.stream().map(this::present).toList(), fewest));
        Vector result = statistic.apply(List.of(inputs));
        int degree = switch (function) {
            case SUM, AVG, STDDEV_SAMP, COVAR_SAMP -> 1;
            case VAR_SAMP -> 2;
            case CORR -> 0;
            default -> -1;
        };
        if (degree >= 0 && Stream.of(inputs).anyMatch(this::mayBeLarge)) {
            List<Overflow.Input> scalable =
                    Stream.of(inputs).map(x -> new Overflow.Input(x, degree)).toList();
            result = Overflow.avoid(builder, result, result, scalable, statistic);
        }
        // Values that do not vary have no correlation.
        return function == WindowFunction.CORR
                ? Choices.coalesce(builder.quietly(), result, Vector.missing(DataType.DOUBLE))
                : result;
    }

    Vector quantile(double share, boolean skipMissing, Vector doubles) {
        Vector result = ofFrames(MovingQuantile.of(frames, present(doubles), share, true));
        return skipMissing ? result : spoilt(result, doubles);
    }

    Vector sizes() {
        return ofFrames(frames.sizes());
    }

    /** The values, but missing for each frame that has a missing input. */
    Vector spoilt(Vector values, Vector... inputs) {
        if (Stream.of(inputs).noneMatch(Aggregates::mayBeMissing)) {
            return values;
        }
        Builder quiet = builder.quietly();
        Vector whole = Comparison.compare(quiet, "==", atLeast(0, WindowFunction.COUNT, inputs), sizes());
        return Choices.choose(quiet, whole, values, Vector.missing(values.type()));
    }

    private Column present(Vector values) {
        return withoutNaN(builder.lazy(values));
    }

    static Column withoutNaN(Column column) {
        if (!column.type().isDouble() || !IsMissing.allowsNaN(column.bounds())) {
            return column;
        }
        Kernel kernel = (in, out) -> {
            System.arraycopy(in[0].values, 0, out.values, 0, out.size);
            IsMissing.markNaN(in[0].values, out);
        };
        return DerivedColumn.of(DataType.DOUBLE, kernel, column);
    }

    private boolean mayBeLarge(Vector values) {
        if (!values.type().isDouble()) {
            return false;
        }
        Bounds bounds = Columns.bounds(builder.job(), builder.lazy(values));
        return bounds.max() > LARGE || bounds.min() < ~LARGE;
    }

    private Vector ofFrames(Column column) {
        return Vector.of(column, Groups.single(frames.count()));
    }
}
