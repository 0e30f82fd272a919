package furrow.engine.sql.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Choices;
import furrow.engine.function.Logic;
import furrow.engine.plan.Formula;
import furrow.engine.time.Days;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Comparisons, {@code IN} and {@code BETWEEN}. */
final class Comparisons {
    private static final Map<String, String> OPERATORS =
            Map.of("=", "==", "<>", "!=", "<", "<", "<=", "<=", ">", ">", ">=", ">=");

    /** They have the names of the bracket language's, by which joins and servers know them. */
    private static final Map<String, Builtin> ON_DOUBLES = OPERATORS.values().stream()
            .collect(Collectors.toMap(
                    symbol -> symbol,
                    symbol -> Builtin.unlisted(
                            symbol,
                            Reach.ROW,
                            (builder, in) -> NaNOrder.compare(builder, symbol, in.getFirst(), in.getLast()))));

    private static final Builtin NOT_DISTINCT = Builtin.unlisted("is not distinct from", Reach.ROW, (builder, in) -> {
        Builder quiet = builder.quietly();
        Vector neither =
                Logic.and(quiet, Conditions.isNull(quiet, in.getFirst()), Conditions.isNull(quiet, in.getLast()));
        return Choices.coalesce(quiet, NaNOrder.compare(builder, "==", in.getFirst(), in.getLast()), neither);
    });

    private Comparisons() {}

    static void register(Catalog<Arguments> catalog) {
        OPERATORS
                .keySet()
                .forEach(symbol ->
                        catalog.operator(symbol, call -> compare(call.site(), symbol, call.get(0), call.get(1))));
        catalog.operator(
                "is distinct from", call -> Conditions.not(call.site(), same(call.site(), call.get(0), call.get(1))));
        catalog.operator(
                "between",
                call -> Conditions.and(
                        call.site(),
                        compare(call.site(), ">=", call.get(0), call.get(1)),
                        compare(call.site(), "<=", call.get(0), call.get(2))));
        catalog.operator(
                "in",
                call -> among(
                        call.site(),
                        call.get(0),
                        call.values().subList(1, call.values().size())));
    }

    /** Whether an operator of this name compares its first operand with the others. */
    static boolean isOne(String name) {
        return OPERATORS.containsKey(name) || name.equals("in") || name.equals("is distinct from");
    }

    /** Whether a formula compares columns with columns, as the keys of a join do. */
    static boolean isLink(Formula formula) {
        return formula instanceof Formula.Call call
                && (OPERATORS.containsValue(call.function().name())
                        || call.function().equals(NOT_DISTINCT))
                && call.arguments().stream()
                        .allMatch(side -> side.columns().findAny().isPresent());
    }

    static Formula compare(Site site, String symbol, Formula x, Formula y) {
        String operator = requireNonNull(OPERATORS.get(symbol));
        List<Formula> pair = comparable(site, x, y);
        return pair.stream().anyMatch(side -> side.type().isDouble())
                ? site.call(requireNonNull(ON_DOUBLES.get(operator)), pair)
                : site.call(operator, pair.getFirst(), pair.getLast());
    }

    /** {@code IS NOT DISTINCT FROM}. */
    static Formula same(Site site, Formula x, Formula y) {
        return site.call(NOT_DISTINCT, comparable(site, x, y));
    }

    private static List<Formula> comparable(Site site, Formula left, Formula right) {
        Formula x = Site.isNull(right) ? left : Coercion.meeting(site, left, right.type());
        Formula y = Coercion.meeting(site, right, x.type());
        if (Coercion.holding(x.type(), y.type()) == null) {
            throw FurrowException.type("a value of type " + SqlType.nameOf(x.type())
                    + " cannot be compared with one of type " + SqlType.nameOf(y.type())
                    + ". Convert one with CAST, or write a date as DATE '2024-03-07'.");
        }
        return List.of(fitted(site, x, y.type()), fitted(site, y, x.type()));
    }

    /** A fixed value takes the type of the other side where that changes nothing, so that no column is converted. */
    private static Formula fitted(Site site, Formula value, DataType other) {
        Constant constant = Site.constant(value);
        DataType type = value.type();
        if (type.is(Kind.DURATION)) {
            return Intervals.length(site, value);
        }
        boolean midnight = constant != null
                && type.is(Kind.CLOCK)
                && constant.bits() % (Days.SECONDS * type.unit().perSecond()) == 0;
        boolean fits = other.is(Kind.DATE) ? midnight : other.isDouble() && constant != null && type.isDecimal();
        return fits ? site.cast(value, other) : value;
    }

    private static Formula among(Site site, Formula value, List<Formula> items) {
        List<Formula> known =
                items.stream().filter(item -> Site.constant(item) != null).toList();
        List<Formula> tests = new ArrayList<>();
        if (known.size() > 1) {
            tests.add(inSet(site, value, known));
        }
        items.stream()
                .filter(item -> known.size() <= 1 || Site.constant(item) == null)
                .forEach(item -> tests.add(compare(site, "=", value, item)));
        return Conditions.any(site, tests);
    }

    private static Formula inSet(Site site, Formula value, List<Formula> items) {
        Formula x = Coercion.meeting(site, value, Coercion.common(items));
        List<Formula> all = new ArrayList<>(List.of(x));
        items.forEach(item -> all.add(comparable(site, x, item).getLast()));
        List<Formula> unified = Coercion.unify(site, all);
        Vector set = site.scalars()
                .setOf(unified.stream()
                        .skip(1)
                        .map(item -> requireNonNull(Site.constant(item)))
                        .toList());
        return Conditions.unknownIfNull(
                site, x, site.call("%in%", unified.getFirst(), new Formula.Fixed(set, site.place())));
    }
}
