package furrow.engine.sql.function;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Casts;
import furrow.engine.io.typed.Field;
import furrow.engine.plan.Formula;
import furrow.engine.time.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conversions that SQL makes without being asked. */
final class Coercion {
    /** Gives nested values the fields of a type that has at least their own. */
    private static final Builtin RESHAPE = Builtin.unlisted(
            "RESHAPE", Reach.ROW, (builder, in) -> Casts.unify(builder, in).getLast());

    private Coercion() {}

    /** The values in one type that holds them all. Texts in quotes are read as that type. */
    static List<Formula> unify(Site site, List<Formula> values) {
        DataType type = common(values);
        boolean rescales = type.isDecimal()
                && values.stream().anyMatch(value -> !value.type().equals(type));
        DataType held = rescales && site.scalars().widening().isNeeded(site.place()) ? DataType.DOUBLE : type;
        boolean mixed = type.style() != null
                && values.stream()
                        .anyMatch(value -> !(value instanceof Formula.Fixed)
                                && value.type().isPlainQuantity());
        AmountStyle style = mixed ? AmountStyle.MIXED : type.style();
        return values.stream()
                .map(value -> Casting.styled(site, widen(site, value, held), style))
                .toList();
    }

    /** Like {@link #unify}, but a text in quotes that is not of the type makes texts of them all. */
    static List<Formula> unifyOrText(Site site, List<Formula> values) {
        SqlType type = SqlType.of(common(values));
        boolean readable = values.stream()
                .filter(value -> Site.isQuoted(value) && Site.constant(value) != null)
                .allMatch(text -> Site.constant(Casting.to(site, text, type, true)) != null);
        return readable
                ? unify(site, values)
                : values.stream().map(value -> site.cast(value, DataType.TEXT)).toList();
    }

    /** NULL or text as the type of what it is compared with, and any other value as it is. */
    static Formula meeting(Site site, Formula value, DataType other) {
        if (value.type().isText() && !Site.isNull(value)) {
            other.requireUnstyled();
        }
        return Site.isNull(value)
                ? site.missing(other)
                : value.type().isText() ? site.cast(value, forText(other)) : value;
    }

    static DataType common(List<Formula> values) {
        boolean quoted = values.stream().anyMatch(Site::isQuoted);
        return values.stream()
                .filter(value -> !Site.isNull(value) && !Site.isQuoted(value))
                .map(Formula::type)
                .reduce((one, other) -> wider(one, other).styledFor(one, other))
                .map(type -> quoted ? forText(type) : type)
                .orElse(quoted ? DataType.TEXT : DataType.LOGICAL);
    }

    /** Null if only text holds both. */
    static @Nullable DataType holding(DataType left, DataType right) {
        if (Casts.isNumeric(left) && Casts.isNumeric(right) && !left.equals(right)) {
            return left.isDouble() || right.isDouble()
                    ? DataType.DOUBLE
                    : left.isDecimal() || right.isDecimal()
                            ? DataType.decimal(Math.max(left.places(), right.places()))
                            : DataType.INTEGER;
        }
        Unit unit = left.unit().finer(right.unit());
        if (left.kind() == right.kind()) {
            return left.in(unit);
        }
        return Casts.isMoment(left) && Casts.isMoment(right)
                ? new DataType(left.is(Kind.INSTANT) || right.is(Kind.INSTANT) ? Kind.INSTANT : Kind.CLOCK, unit)
                : null;
    }

    private static DataType wider(DataType left, DataType right) {
        if (left.shape() != null || right.shape() != null) {
            return Field.wider(left, right);
        }
        DataType both = left.isText() || right.isText() ? DataType.TEXT : holding(left, right);
        if (both == null) {
            throw FurrowException.type("values of types " + SqlType.nameOf(left) + " and " + SqlType.nameOf(right)
                    + " cannot be mixed. Convert one with CAST.");
        }
        return both;
    }

    /** A text may have parts of a second that the other values lack. */
    private static DataType forText(DataType type) {
        type.requireUnstyled();
        return type.hasUnit() ? type.in(type.unit().finer(Unit.MICROSECONDS)) : type;
    }

    /** Adding zero gives a number more places, and overflows as other arithmetic does. */
    private static Formula widen(Site site, Formula value, DataType type) {
        if (type.shape() != null && !type.shape().equals(value.type().shape())) {
            return site.call(RESHAPE, site.missing(type), site.cast(value, DataType.TEXT));
        }
        return type.isDecimal()
                        && Casts.isNumeric(value.type())
                        && !value.type().equals(type)
                        && !Site.isNull(value)
                ? site.call("+", value, site.of(type, 0))
                : site.cast(value, type);
    }
}
