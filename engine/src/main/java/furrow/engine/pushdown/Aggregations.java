package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static furrow.engine.column.DataType.TEXT;

import furrow.engine.column.DataType;
import furrow.engine.database.Product;
import furrow.engine.function.Casts;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.remote.Relation;
import furrow.engine.remote.Sql;
import furrow.engine.value.Constant;
import furrow.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates aggregates. A server's skip missing values and give NULL for no rows; the bracket language's do neither
 * unless asked.
 *
 * @param window what they go over; null for groups
 */
record Aggregations(Formulas formulas, @Nullable Sql window) {
    /** The number of rows. */
    Sql rows() {
        return apply(INTEGER, "count(*)");
    }

    @Nullable
    Sql of(Formula.Call call) {
        List<Formula> in = call.arguments();
        String function = call.function().name();
        if (Formulas.isOfSql(call)) {
            return switch (function) {
                case "COUNT", "SUM", "AVG", "max" ->
                    plain(WindowFunction.valueOf(function.toUpperCase(Locale.ROOT)), call.type(), in.getFirst());
                case "STRING_AGG" -> concatenation(in.getFirst(), in.getLast());
                case "QUANTILE_CONT" -> quantile(formulas.of(in.getFirst()), formulas.of(in.getLast()));
                default -> null;
            };
        }
        List<Sql> inputs = new ArrayList<>();
        boolean skip = false;
        for (int k = 0; k < in.size(); k++) {
            String name = call.names().get(k);
            Constant option = formulas.constant(in.get(k));
            List<Formula> ranked = Formulas.argumentsOf("RANK", in.get(k));
            if (function.equals("uniqueN") && !ranked.isEmpty()) {
                return distinct(formulas.of(ranked.getFirst()), true);
            } else if (name.isEmpty() && !(in.get(k) instanceof Formula.Fixed)) {
                inputs.add(formulas.of(in.get(k)));
            } else if (name.equals("na.rm") && option != null && option.type().equals(LOGICAL)) {
                skip = option.bits() != 0;
            } else if (name.equals("use") && option != null && option.text().equals("complete.obs")) {
                skip = true;
            } else {
                return null;
            }
        }
        return switch (inputs.size()) {
            case 1 -> of(function, skip ? inputs.getFirst().withoutNaN(formulas.product) : inputs.getFirst(), skip);
            case 2 ->
                inputs.stream().allMatch(input -> input.type().isNumber())
                        ? ofPair(
                                function,
                                inputs.getFirst().as(DOUBLE),
                                inputs.getLast().as(DOUBLE),
                                skip)
                        : null;
            default -> null;
        };
    }

    /** One of SQL's, which leaves out NULL, but not NaN. */
    @Nullable
    Sql plain(WindowFunction function, DataType type, Formula argument) {
        Sql x = formulas.of(argument);
        boolean numeric = Casts.isNumeric(x.type());
        return switch (function) {
            case COUNT -> count(x);
            case SUM -> numeric ? in(type, total(x)) : null;
            case AVG ->
                numeric ? Sql.of(DOUBLE, "{0} / nullif({1}, 0)", wideTotal(x).as(DOUBLE), count(x)) : null;
            case MIN -> extreme("min", x, false);
            case MAX -> extreme("max", x, true);
            case VAR_SAMP, VAR_POP, STDDEV_SAMP, STDDEV_POP -> apply(DOUBLE, function.name() + "({0})", x);
            default -> null;
        };
    }

    private @Nullable Sql of(String function, Sql x, boolean skip) {
        boolean numeric = Casts.isNumeric(x.type());
        Sql result = switch (function) {
            case "sum" -> numeric ? orZero(in(x.type().equals(LOGICAL) ? INTEGER : x.type(), total(x))) : null;
            case "mean" -> numeric ? new Calculations(formulas).divide(orZero(wideTotal(x)), count(x)) : null;
            case "var", "sd" ->
                numeric
                        ? apply(DOUBLE, function.equals("sd") ? "stddev_samp({0})" : "var_samp({0})", x.as(DOUBLE))
                        : null;
            case "min", "max" -> extreme(function, x.type().equals(LOGICAL) ? x.as(INTEGER) : x, !skip);
            case "median" -> skip ? quantile(x, formulas.number(0.5)) : null;
            case "uniqueN" -> distinct(x, skip);
            default -> null;
        };
        return result == null || skip || function.equals("uniqueN") ? result : unlessMissing(result, x);
    }

    private @Nullable Sql ofPair(String function, Sql x, Sql y, boolean skip) {
        if (function.equals("weighted.mean") && !skip) {
            Sql weighted = Sql.of(DOUBLE, "{0} * {1}", x, y);
            return unlessMissing(
                    new Calculations(formulas).divide(orZero(total(weighted)), orZero(total(y))), weighted);
        }
        if (!skip || !function.matches("cov|cor")) {
            return null;
        }
        Sql first = x.withoutNaN(formulas.product);
        Sql second = y.withoutNaN(formulas.product);
        Sql result = apply(DOUBLE, (function.equals("cov") ? "covar_samp" : "corr") + "({0}, {1})", first, second);
        // A server's rounding errors would give values that are all the same a correlation.
        return function.equals("cov")
                ? result
                : Sql.of(
                        DOUBLE,
                        "case when {0} and {1} then {2} end",
                        varies(first, second),
                        varies(second, first),
                        result);
    }

    private Sql varies(Sql x, Sql partner) {
        Sql paired = Sql.of(DOUBLE, "case when {1} is not null then {0} end", x, partner);
        return Sql.of(LOGICAL, "{0} < {1}", apply(DOUBLE, "min({0})", paired), apply(DOUBLE, "max({0})", paired));
    }

    private Sql count(Sql x) {
        return apply(INTEGER, "count({0})", x);
    }

    private Sql total(Sql x) {
        Sql number = x.type().isDecimal() || x.type().isDouble() ? x : x.as(INTEGER);
        return apply(number.type(), "sum({0})", number);
    }

    /** A total that cannot overflow, for a mean. */
    private Sql wideTotal(Sql x) {
        return total(x.type().equals(INTEGER) ? Sql.of(DataType.decimal(0), "cast({0} as decimal(38))", x) : x);
    }

    private static Sql in(DataType type, Sql total) {
        return type.isDecimal() ? total : total.as(type);
    }

    private static Sql orZero(Sql total) {
        return Sql.of(total.type(), "coalesce({0}, 0)", total);
    }

    private Sql extreme(String function, Sql x, boolean nanWins) {
        if (x.type().equals(LOGICAL)) {
            return apply(LOGICAL, function.equals("min") ? "bool_and({0})" : "bool_or({0})", x);
        }
        Sql best = apply(x.type(), function + "({0})", x.byCodePoint(formulas.product));
        return !x.type().isDouble() || !nanWins
                ? best
                : Sql.of(
                        DOUBLE,
                        "case when {0} < {1} then {2} else {3} end",
                        count(x.withoutNaN(formulas.product)),
                        count(x),
                        formulas.number(Double.NaN),
                        best);
    }

    private @Nullable Sql distinct(Sql x, boolean skip) {
        String missing = skip ? "" : " + case when count({0}) < count(*) then 1 else 0 end";
        return window == null ? Sql.of(INTEGER, "count(distinct {0})" + missing, x) : null;
    }

    /** PostgreSQL's is NaN beside an infinity, which is then the answer. */
    private @Nullable Sql quantile(Sql x, Sql share) {
        return window != null
                        || formulas.product != Product.POSTGRESQL
                        || !x.type().isNumber()
                ? null
                : Sql.of(
                        DOUBLE,
                        "coalesce(nullif(percentile_cont({1}) within group (order by {0}), 'NaN'),"
                                + " case when percentile_disc({1}) within group (order by {0}) = 'Infinity'"
                                + " then max({0}) else min({0}) end)",
                        x.as(DOUBLE).withoutNaN(formulas.product),
                        share);
    }

    /** The values come with which of them to keep, and with three arguments for each key of their order. */
    private @Nullable Sql concatenation(Formula values, Formula separator) {
        List<Formula> parts = Formulas.argumentsOf("ORDER BY", values);
        if (window != null || parts.size() <= 2) {
            return null;
        }
        List<Plan.Sort.Key> keys = new ArrayList<>();
        for (int at = 2; at < parts.size(); at += 3) {
            keys.add(new Plan.Sort.Key(
                    parts.get(at),
                    formulas.isFixedTo(true, parts.get(at + 1)),
                    formulas.isFixedTo(true, parts.get(at + 2))));
        }
        return Sql.of(
                TEXT,
                formulas.product == Product.TRINO
                        ? "array_join(array_agg({0} {2}) filter (where {3}), {1})"
                        : "string_agg({0}, {1} {2}) filter (where {3})",
                formulas.of(parts.getFirst()),
                formulas.of(separator),
                Relation.orderBy(formulas.ordering(keys)),
                formulas.test(parts.get(1)));
    }

    private Sql unlessMissing(Sql result, Sql x) {
        return Sql.of(result.type(), "case when {0} = {1} then {2} end", count(x), rows(), result);
    }

    /** One call of an aggregate or of a window function. */
    Sql apply(DataType type, String template, Sql... arguments) {
        return window == null
                ? Sql.of(type, template, arguments)
                : Sql.of(
                        type,
                        template + " over ({" + arguments.length + "})",
                        Stream.concat(Stream.of(arguments), Stream.of(window)).toArray(Sql[]::new));
    }
}
