package furrow.engine.sql.function;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Arithmetic;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Casts;
import furrow.engine.function.Clocks;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Formula;
import furrow.engine.time.Unit;
import furrow.engine.value.Builder;
import furrow.engine.value.Planner;
import furrow.engine.value.Vector;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts values to other types. */
final class Casting {
    /** The bracket language's is never moved, as it may be given text. */
    private static final Builtin TO_DOUBLE = Builtin.unlisted(
            "as.numeric", Reach.ROW, (builder, in) -> Casts.to(builder, in.getFirst(), DataType.DOUBLE));

    /** It takes the value, and a NULL in the style. */
    private static final Builtin RESTYLE = Builtin.unlisted(
            "RESTYLE",
            Reach.ROW,
            (builder, in) ->
                    Casts.styled(builder, in.getFirst(), in.getLast().type().style()));

    private static final Builtin TO_TEXT = Builtin.unlisted("TO TEXT", Reach.ROW, (builder, in) -> {
        DataType type = in.getFirst().type();
        type.requireUnstyled();
        RowValues.Body write = row -> CastText.write(type, row.integer(0), builder.zone());
        return builder.apply(DataType.TEXT, RowValues.kernel(DataType.TEXT, write), in.getFirst());
    });

    private static final Builtin TO_TIME = Builtin.unlisted(
            "TO TIME",
            Reach.ROW,
            (builder, in) -> toTime(builder, in.getFirst(), in.getLast().type()));

    // These two take the value, the name of the type, and a NULL of that type.
    private static final Builtin FROM_TEXT = Builtin.unlisted("CAST", Reach.CONVERSION, Casting::convert);
    private static final Builtin TO_EXACT = Builtin.unlisted("CAST", Reach.ROW, Casting::convert);

    private Casting() {}

    /** {@code CAST} or {@code TRY_CAST}. */
    static Formula written(Site site, Formula value, String name, boolean lenient) {
        SqlType target = SqlType.named(name);
        DataType type = target.type();
        Widening widening = site.scalars().widening();
        if (type.places() > DataType.MOST_PLACES || (target.wide() && widening.isNeeded(site.place()))) {
            widening.note(site.place());
            return Rounding.round(site, to(site, value, SqlType.of(DataType.DOUBLE), lenient), site.of(type.places()));
        }
        if (type.isDouble() && value.type().isDouble()) {
            return styled(site, value, null);
        }
        // A coarser unit is no loss, and spares a multiplication.
        Unit own = value.type().unit();
        boolean keepsUnit = type.hasUnit()
                && own.compareTo(type.unit()) < 0
                && (value.type().hasUnit() || value.type().is(Kind.DATE));
        return to(site, value, keepsUnit ? target.in(type.in(own)) : target, lenient);
    }

    /** As {@link Casts#styled}. */
    static Formula styled(Site site, Formula value, @Nullable AmountStyle style) {
        return !value.type().isDouble() || Objects.equals(value.type().style(), style)
                ? value
                : site.call(RESTYLE, value, site.missing(value.type().styled(style)));
    }

    static Formula to(Site site, Formula value, SqlType target, boolean lenient) {
        DataType from = value.type();
        DataType type = target.type();
        if (Site.isNull(value)) {
            return site.missing(type);
        }
        if (from.equals(type) && (!type.isQuantity() || target.equals(SqlType.of(type)))) {
            return value;
        }
        if (type.isText()) {
            return from.is(Kind.DURATION) ? Intervals.toText(site, value) : site.call(TO_TEXT, value);
        }
        List<Formula> arguments = List.of(value, site.of(target.name()), site.missing(type));
        if (from.isText()) {
            Formula interval = type.is(Kind.DURATION) ? Intervals.quoted(site, value) : null;
            return interval == null
                    ? Fallible.call(site, FROM_TEXT, arguments, lenient)
                    : to(site, interval, target, lenient);
        }
        if (Casts.isNumeric(from) && Casts.isNumeric(type)) {
            return switch (type.kind()) {
                case DOUBLE -> site.call(TO_DOUBLE, value);
                case LOGICAL -> Comparisons.compare(site, "<>", value, site.of(0));
                default ->
                    from.is(Kind.LOGICAL) && type.is(Kind.INTEGER)
                            ? site.call("+", value, site.of(0))
                            : Fallible.call(site, TO_EXACT, arguments, lenient);
            };
        }
        if (from.is(Kind.DURATION) && type.is(Kind.DURATION)) {
            return Intervals.hasMonths(site, value)
                    ? value
                    : Intervals.alike(site, value, site.call(TO_TIME, value, site.missing(type)));
        }
        if (from.kind() == type.kind() || (Casts.isMoment(from) && (Casts.isMoment(type) || type.is(Kind.TIME)))) {
            return site.call(TO_TIME, value, site.missing(type));
        }
        if (lenient) {
            return site.missing(type);
        }
        throw FurrowException.type(
                "a value of type " + SqlType.nameOf(from) + " cannot be converted to " + target.name()
                        + (Casts.isMoment(type) && from.isQuantity()
                                ? ". For seconds since 1970 write to_timestamp(x), and for digits strptime(x, '%Y%m%d')."
                                : ""));
    }

    private static Vector toTime(Builder builder, Vector x, DataType type) {
        ZoneId zone = builder.zone();
        Vector moved = switch (type.kind()) {
            case DATE -> Clocks.date(builder, x, zone);
            case TIME -> Clocks.timeOfDay(builder, x, zone);
            case CLOCK -> Clocks.reading(builder, x, zone);
            case INSTANT ->
                x.type().is(Kind.INSTANT) ? x : Clocks.instant(builder, Clocks.reading(builder, x, zone), zone);
            default -> x;
        };
        long factor = moved.type().unit().perSecond() / type.unit().perSecond();
        return factor > 1
                ? Arithmetic.onIntegers(builder, "%/%", type, moved, Vector.of(factor))
                : Casts.to(builder, moved, type);
    }

    private static Vector convert(Builder builder, List<Vector> in) {
        Vector x = in.getFirst();
        DataType type = in.get(2).type();
        SqlType target = SqlType.named(builder.scalar(in.get(1)).text()).in(type);
        Bounds known = x.type().equals(type) ? Planner.knownBounds(x.expression()) : null;
        if (known != null && target.admits(known.min()) && target.admits(known.max())) {
            return x;
        }
        Kernel kernel = x.type().isText()
                ? RowValues.kernel(type, row -> CastText.read(row.text(0), target, builder.zone()))
                : x.type().isDouble() ? fromDoubles(target) : rescaling(x.type().places(), target);
        return Fallible.apply(
                builder,
                type,
                kernel,
                value -> value + " cannot be converted to " + target.name() + ". "
                        + (x.type().isText() && Casts.isMoment(type)
                                ? "Write it as 2024-03-07 or 2024-03-07 16:30:00, or read it with strptime."
                                : "To get NULL for such values, use TRY_CAST."),
                List.of(x, in.getLast()));
    }

    /** As in DuckDB, a tie goes to the even integer, but to the decimal that is further from zero. */
    private static Kernel fromDoubles(SqlType target) {
        double scale = Math.pow(10, target.type().places());
        boolean decimal = target.type().isDecimal();
        return (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                double value = in[0].doubleAt(i);
                double ticks = decimal ? Rounding.halfAway(value * scale) : Math.rint(value);
                boolean fits = ticks >= -0x1p63 && ticks < 0x1p63;
                store((long) ticks, fits, Double.isFinite(value), target, out, i);
            }
        };
    }

    private static Kernel rescaling(int places, SqlType target) {
        int more = target.type().places() - places;
        long factor = Math.powExact(10L, Math.abs(more));
        long largest = Long.MAX_VALUE / factor;
        return (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                long value = in[0].values[i];
                long ticks = more >= 0 ? value * factor : Rounding.divide(value, factor, RoundingMode.HALF_UP);
                store(ticks, more <= 0 || (value <= largest && value >= -largest), true, target, out, i);
            }
        };
    }

    private static void store(long ticks, boolean fits, boolean finite, SqlType target, Batch out, int row) {
        out.values[row] = ticks;
        if (!fits || !target.admits(ticks)) {
            if (!fits && finite && target.wide() && !out.isMissing(row)) {
                throw new ArithmeticException();
            }
            out.setMissing(row);
        }
    }
}
