package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;

import furrow.engine.column.DataType;
import furrow.engine.function.Casts;
import furrow.engine.plan.Formula;
import furrow.engine.remote.Sql;
import furrow.engine.value.Constant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates aggregates. SQL's skip missing values and give NULL for no rows; Furrow's do neither unless asked. */
final class Aggregations {
    private final Formulas rows;

    Aggregations(Formulas rows) {
        this.rows = rows;
    }

    @Nullable
    Sql of(Formula.Call call) {
        List<Sql> inputs = new ArrayList<>();
        boolean skip = false;
        for (int k = 0; k < call.arguments().size(); k++) {
            Formula argument = call.arguments().get(k);
            Constant flag =
                    argument instanceof Formula.Fixed fixed ? fixed.value().constant() : null;
            if (call.names().get(k).isEmpty() && !(argument instanceof Formula.Fixed)) {
                inputs.add(rows.of(argument));
            } else if (call.names().get(k).equals("na.rm")
                    && flag != null
                    && flag.type().equals(DataType.LOGICAL)) {
                skip = flag.bits() != 0;
            } else {
                return null;
            }
        }
        if (call.function().name().equals("weighted.mean")) {
            return inputs.size() == 2
                            && !skip
                            && inputs.stream().allMatch(input -> input.type().isNumber())
                    ? rows.divide(
                            sum(
                                    Sql.of(
                                            DOUBLE,
                                            "{0} * {1}",
                                            inputs.getFirst().as(DOUBLE),
                                            inputs.getLast().as(DOUBLE)),
                                    false),
                            sum(inputs.getLast().as(DOUBLE), false))
                    : null;
        }
        return inputs.size() == 1
                ? of(
                        call.function().name(),
                        skip ? inputs.getFirst().withoutNaN(rows.product) : inputs.getFirst(),
                        skip)
                : null;
    }

    private @Nullable Sql of(String function, Sql x, boolean skip) {
        boolean numeric = Casts.isNumeric(x.type());
        return switch (function) {
            case "sum" -> numeric ? sum(x, skip) : null;
            case "mean" ->
                numeric
                        ? rows.divide(
                                sum(
                                        x.type().equals(INTEGER)
                                                ? Sql.of(DataType.decimal(0), "cast({0} as decimal(38))", x)
                                                : x,
                                        skip),
                                Sql.of(INTEGER, "count({0})", x))
                        : null;
            case "var", "sd" ->
                numeric
                        ? unlessMissing(
                                Sql.of(
                                        DOUBLE,
                                        function.equals("sd") ? "stddev_samp({0})" : "var_samp({0})",
                                        x.as(DOUBLE)),
                                x,
                                skip)
                        : null;
            case "uniqueN" ->
                Sql.of(
                        INTEGER,
                        skip
                                ? "count(distinct {0})"
                                : "count(distinct {0}) + case when count({0}) < count(*) then 1 else 0 end",
                        x);
            case "min", "max" -> extreme(function, x.type().equals(DataType.LOGICAL) ? x.as(INTEGER) : x, skip);
            default -> null;
        };
    }

    private static Sql sum(Sql x, boolean skip) {
        DataType type = x.type().equals(DataType.LOGICAL) ? INTEGER : x.type();
        Sql total = Sql.of(type, "coalesce(sum({0}), 0)", type.isDecimal() ? x : x.as(type));
        return unlessMissing(type.isDecimal() ? total : total.as(type), x, skip);
    }

    /** NaN beats every number. */
    private Sql extreme(String function, Sql x, boolean skip) {
        Sql best = Sql.of(x.type(), function + "({0})", x.byCodePoint(rows.product));
        if (x.type().isDouble() && !skip) {
            best = Sql.of(
                    DOUBLE,
                    "case when count({0}) < count({1}) then {2} else {3} end",
                    x.withoutNaN(rows.product),
                    x,
                    rows.number(Double.NaN),
                    best);
        }
        return unlessMissing(best, x, skip);
    }

    private static Sql unlessMissing(Sql result, Sql x, boolean skip) {
        return skip ? result : Sql.of(result.type(), "case when count({0}) = count(*) then {1} end", x, result);
    }
}
