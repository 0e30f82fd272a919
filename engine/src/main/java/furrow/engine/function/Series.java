package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.sort.SortKey;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Expression;
import furrow.engine.value.Vector;
import furrow.engine.window.Frame;
import furrow.engine.window.Frames;
import furrow.engine.window.Window;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of each group in the order of a time, or as they come. The calls of a statement share it, and so all that it
 * has laid out.
 */
final class Series {
    private final Builder builder;
    private final Groups groups;
    private final @Nullable Vector time;
    private final Window window;
    private final Map<Expression, Vector> laidOut = new HashMap<>();
    private final Map<BigDecimal, Windowing> timed = new HashMap<>();

    private record Request(Groups groups, @Nullable Expression time) {}

    /**
     * A frame for each position.
     *
     * @param cutShort whether it reaches beyond its group
     */
    record Windowing(Frames frames, Supplier<Vector> cutShort) {}

    private Series(Builder builder, Groups groups, @Nullable Vector time) {
        this.builder = builder;
        this.groups = groups;
        this.time = time;
        List<SortKey> order = time == null ? List.of() : List.of(new SortKey(builder.column(time), false, true));
        window = new Window(builder.job(), groups, order);
    }

    static Series of(Builder builder, Groups groups, @Nullable Vector time) {
        if (time != null && (time.type().isText() || time.type().is(DataType.Kind.LOGICAL))) {
            throw FurrowException.type(builder.name() + " needs times, dates or numbers to measure by, not "
                    + time.describe() + ". Convert it with as.POSIXct() or as.Date().");
        }
        Vector times = time == null ? null : Alignment.conform(builder, time, groups, false);
        return builder.planner()
                .once(
                        new Request(groups, times == null ? null : times.expression()),
                        Series.class,
                        () -> new Series(builder.quietly(), groups, times));
    }

    /** That of the argument {@code time}. */
    static Series of(Invocation call, Groups groups) {
        return of(call, groups, call.isNull("time") ? null : call.vector("time"));
    }

    Window window() {
        return window;
    }

    /** Values by position, all in one group. */
    Vector byPosition(Vector byRow) {
        Vector own = Alignment.conform(builder, byRow, groups, false);
        return laidOut.computeIfAbsent(own.expression(), _ -> positioned(window.laidOut(builder.column(own))));
    }

    Vector byRow(Vector byPosition) {
        return Vector.of(window.byRow(builder.column(byPosition)), groups);
    }

    /** The times by position. */
    Vector times() {
        return byPosition(requireNonNull(time));
    }

    /** A length of time in the units in which the times count. */
    BigDecimal length(Invocation call, String parameter, Vector given) {
        Period period = given.type().isText() ? Period.of(call, parameter) : null;
        if (!given.isScalar() || (period != null && period.months() != 0)) {
            throw FurrowException.type("`" + parameter + "` must be one fixed length of time, such as 30 * DAY");
        }
        Constant length = call.scalar(period == null ? given : period.duration());
        if (length.missing()
                || !(length.type().isQuantity() || length.type().is(DataType.Kind.DURATION))
                || !(length.number() > 0 && Double.isFinite(length.number()))) {
            throw FurrowException.value("`" + parameter + "` must be a length above zero, such as 5 * MINUTE");
        }
        return length.ticksOf(requireNonNull(time).type());
    }

    /** So many rows, of which a share lies after the row itself. */
    Windowing ofRows(long length, double shareAhead) {
        long ahead = Math.min(length - 1, (long) (length * shareAhead));
        Frames frames = Frames.of(window, Frame.ofRows(ahead + 1 - length, ahead), List.of());
        return withLengths(frames, Vector.of(length));
    }

    /** Like {@link #ofRows(long, double)}, with a length for each row. */
    Windowing ofRows(Vector lengths, double shareAhead) {
        Vector own = byPosition(lengths);
        Bounds bounds = Columns.exactBounds(builder.job(), builder.column(own));
        if (bounds.missing() || bounds.min() < 0) {
            throw FurrowException.value("the length of a window cannot be missing or negative");
        }
        return withLengths(Frames.ofLengths(window, builder.column(own), shareAhead), own);
    }

    /** The rows whose time is at most the row's own, and less than so long before it. */
    Windowing ofTime(BigDecimal length) {
        return timed.computeIfAbsent(length, _ -> {
            Column times = builder.column(times());
            boolean doubles = times.type().isDouble();
            double amount = length.doubleValue();
            long ticks = length.setScale(0, RoundingMode.CEILING)
                    .min(BigDecimal.valueOf(Long.MAX_VALUE))
                    .longValue();
            Kernel back = doubles
                    ? Loops.unaryDouble(moment -> moment - amount)
                    : Loops.monotone(moment -> Math.max(moment, Long.MIN_VALUE + ticks) - ticks);
            Column limits = DerivedColumn.of(times.type(), back, times);
            Kernel beforeFirst = doubles
                    ? Loops.binary(
                            (limit, first) -> Double.longBitsToDouble(limit) >= Double.longBitsToDouble(first) ? 0 : 1)
                    : Loops.binary((limit, first) -> limit + 1 < first ? 1 : 0);
            return new Windowing(
                    Frames.after(window, times, limits).byPosition(),
                    () -> positioned(DerivedColumn.of(
                            DataType.LOGICAL, beforeFirst, limits, GatheredColumn.of(times, window.firstPositions()))));
        });
    }

    private Windowing withLengths(Frames byRow, Vector lengths) {
        Frames frames = byRow.byPosition();
        return new Windowing(frames, () -> Comparison.compare(builder, "<", positioned(frames.sizes()), lengths));
    }

    private static Vector positioned(Column column) {
        return Vector.of(column, Groups.single(column.rows()));
    }
}
