package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;

import furrow.engine.column.DataType;
import furrow.engine.database.Product;
import furrow.engine.function.Casts;
import furrow.engine.plan.Formula;
import furrow.engine.remote.Sql;
import furrow.engine.value.Constant;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates arithmetic, rounding, and conversions between numbers. */
record Calculations(Formulas formulas) {
    private static final Pattern EXACT_TYPE =
            Pattern.compile("SMALLINT|INT(EGER)?|BIGINT|(DECIMAL|NUMERIC)\\(\\d+, ?\\d+\\)");

    @Nullable
    Sql of(Formula.Call call) {
        List<Formula> in = call.arguments();
        if (in.isEmpty() || !Casts.isNumeric(in.getFirst().type())) {
            return null;
        }
        String function = call.function().name();
        DataType type = call.type();
        Sql x = formulas.of(in.getFirst());
        return switch (Formulas.shape(call)) {
            case "-/1", "abs/1" -> x.type().isQuantity() ? Sql.of(type, function + " ({0})", in(type, x)) : null;
            case "floor/1", "ceiling/1" ->
                x.type().isDouble() || x.type().isDecimal() ? Sql.of(x.type(), function + "({0})", x) : null;
            case "sqrt/1" ->
                x.type().isQuantity()
                        ? Sql.of(
                                DOUBLE,
                                "case when {0} < 0 then {1} else sqrt({0}) end",
                                x.as(DOUBLE),
                                formulas.number(Double.NaN))
                        : null;
            case "as.numeric/1", "as.double/1" -> x.as(DOUBLE);
            case "as.integer/1" -> x.type().equals(LOGICAL) || x.type().equals(INTEGER) ? x.as(INTEGER) : null;
            case "+/2", "-/2", "*/2", "//2", "^/2", "%%/2", "%/%/2" -> arithmetic(function, type, x, in.getLast());
            case "///2", "%/2", "///3", "%/3" -> {
                Sql y = formulas.of(in.get(1));
                // A third argument says in which rows it is an error to divide by zero. The others get NULL.
                Sql divisor = in.size() == 2
                        ? y
                        : Sql.of(y.type(), "case when {0} <> 0 or {1} then {0} end", y, formulas.test(in.getLast()));
                yield type.isDouble()
                        ? null
                        : Sql.of(type, "{0} " + function.charAt(0) + " {1}", in(type, x), in(type, divisor));
            }
            case "lowerBin/2" ->
                x.type().equals(INTEGER) && formulas.positive(in.getLast()) > 0
                        ? Sql.of(INTEGER, "{0} - {1}", x, remainder(x, formulas.of(in.getLast())))
                        : null;
            case "ROUND/2", "TRUNC/2" -> {
                Constant digits = formulas.constant(in.getLast());
                yield digits != null && digits.bits() >= -DataType.MOST_PLACES && digits.bits() <= DataType.MOST_PLACES
                        ? round(type, x, digits.bits(), function.equals("ROUND"))
                        : null;
            }
            case "CAST/4" -> cast(type, x, in.get(1), in.getLast());
            default -> null;
        };
    }

    private static Sql in(DataType type, Sql x) {
        return type.isDecimal() ? x : x.as(type);
    }

    private @Nullable Sql arithmetic(String symbol, DataType type, Sql x, Formula right) {
        Sql y = formulas.of(right);
        if (!Casts.isNumeric(y.type())) {
            return null;
        }
        if (type.isDecimal()) {
            return symbol.matches("[-+*]") && x.type().isQuantity() && y.type().isQuantity()
                    ? Sql.of(type, "{0} " + symbol + " {1}", x, y)
                    : null;
        }
        boolean doubles = type.isDouble();
        Constant fixed = formulas.constant(right);
        if (!symbol.equals("/")
                && !x.type().isDouble()
                && !y.type().isDouble()
                && (x.type().isDecimal() || y.type().isDecimal())) {
            return null;
        }
        return switch (symbol) {
            case "/" ->
                fixed != null && fixed.number() != 0
                        ? Sql.of(DOUBLE, "{0} / {1}", x.as(DOUBLE), y.as(DOUBLE))
                        : divide(x, y);
            case "^" ->
                fixed != null && !fixed.type().isDecimal() && fixed.number() == 2 && doubles
                        ? Sql.of(type, "{0} * {0}", x.as(type))
                        : null;
            case "%%" -> doubles ? null : remainder(x, y);
            case "%/%" ->
                doubles
                        ? null
                        : Sql.of(
                                INTEGER, "({0} - {2}) / nullif({1}, 0)", x.as(INTEGER), y.as(INTEGER), remainder(x, y));
            default -> Sql.of(type, "{0} " + symbol + " {1}", x.as(type), y.as(type));
        };
    }

    /** Dividing by zero gives an infinity or NaN, where PostgreSQL would fail. Only atan2 tells -0 from 0. */
    Sql divide(Sql x, Sql y) {
        String infinity = y.type().isDouble() ? "{2} * atan2({1}, -1)" : "{2}";
        return Sql.of(
                DOUBLE,
                "case when {1} = 0 then {0} * " + infinity + " else {0} / nullif({1}, 0) end",
                x.as(DOUBLE),
                y.as(DOUBLE),
                formulas.number(Double.POSITIVE_INFINITY));
    }

    /** With the sign of the divisor. */
    private static Sql remainder(Sql x, Sql y) {
        Sql towardZero = Sql.of(INTEGER, "{0} % nullif({1}, 0)", x.as(INTEGER), y.as(INTEGER));
        return Sql.of(
                INTEGER,
                "case when {0} <> 0 and ({0} < 0) <> ({1} < 0) then {0} + {1} else {0} end",
                towardZero,
                y.as(INTEGER));
    }

    /** To the nearest, with ties away from zero, or else toward zero. */
    private Sql round(DataType type, Sql x, long digits, boolean nearest) {
        if (type.isDouble()) {
            Sql scale = formulas.number(Math.pow(10, (double) Math.abs(digits)));
            Sql whole = whole(Sql.of(DOUBLE, digits >= 0 ? "{0} * {1}" : "{0} / {1}", x, scale), nearest);
            return Sql.of(DOUBLE, digits >= 0 ? "{0} / {1}" : "{0} * {1}", whole, scale);
        }
        String function = nearest ? "round" : formulas.product == Product.TRINO ? "truncate" : "trunc";
        Sql exact = type.isDecimal() ? x : Sql.of(type, "cast({0} as decimal(38))", x);
        return in(type, Sql.of(type, function + "({0}, " + digits + ")", exact));
    }

    /** PostgreSQL would round a tie to the even number. */
    private static Sql whole(Sql x, boolean nearest) {
        String more = nearest ? " + case when abs({0}) - floor(abs({0})) >= 0.5 then 1 else 0 end" : "";
        return Sql.of(DOUBLE, "sign({0}) * (floor(abs({0}))" + more + ")", x);
    }

    /** To an integer or a decimal. A server has no {@code TRY_CAST} that fails for just the same values. */
    private @Nullable Sql cast(DataType type, Sql x, Formula target, Formula strict) {
        String name = formulas.word(target);
        if (!EXACT_TYPE.matcher(name).matches() || !x.type().isQuantity() || formulas.isFixedTo(false, strict)) {
            return null;
        }
        Sql exact = x;
        if (x.type().isDouble() && type.isDecimal()) {
            Sql ticks = whole(Sql.of(DOUBLE, "{0} * {1}", x, formulas.number(Math.pow(10, type.places()))), true);
            exact = Sql.of(
                    type, "{0} * " + BigDecimal.ONE.movePointLeft(type.places()).toPlainString(), ticks.as(INTEGER));
        } else if (x.type().isDouble() && formulas.product == Product.TRINO) {
            // Here a tie goes to the even integer.
            exact = Sql.of(DOUBLE, "case when {0} - floor({0}) = 0.5 then 2 * round({0} / 2) else {0} end", x);
        }
        return in(type, Sql.of(type, "cast({0} as " + name.replace("NUMERIC", "DECIMAL") + ")", exact));
    }
}
