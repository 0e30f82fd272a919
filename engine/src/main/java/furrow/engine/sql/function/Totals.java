package furrow.engine.sql.function;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Aggregates;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Casts;
import furrow.engine.function.Choices;
import furrow.engine.function.Comparison;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Extreme;
import furrow.engine.group.Folding;
import furrow.engine.group.LongSum;
import furrow.engine.group.Presence;
import furrow.engine.group.WithNaN;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Builder;
import furrow.engine.value.Planner;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;

/** The aggregates that add up or count. They leave out NULL but not NaN, and of no values they are NULL. */
final class Totals {
    private static final Builtin COUNT =
            Builtin.unlisted("COUNT", Reach.GROUP, (builder, in) -> count(builder, in.getFirst()));
    private static final Builtin AVG =
            Builtin.unlisted("AVG", Reach.GROUP, (builder, in) -> average(builder, in.getFirst()));
    private static final Builtin SUM = sum(false);

    /** Adds exactly, and only then rounds to a double. */
    private static final Builtin WIDE_SUM = sum(true);

    /** The bracket language's leaves out NaN, which in SQL is the greatest number. */
    private static final Builtin MAX_OF_DOUBLES = Builtin.unlisted(
            "max",
            Reach.GROUP,
            (builder, in) -> builder.aggregate(
                    "max with NaN",
                    DataType.DOUBLE,
                    true,
                    slots -> new WithNaN(new Extreme(slots, true, true)),
                    in.getFirst()));

    private Totals() {}

    static void register(Catalog<Summing> catalog) {
        catalog.add("count_star count([x])", "The number of rows, or of values that are not NULL.", Totals::count);
        catalog.add(
                "countif count_if(condition)",
                "The number of rows in which the condition is true.",
                call -> sum(call.site(), call.masked(call.arguments().logical(0))));
        catalog.add(
                "fsum kahan_sum sumkahan sum(x)", "The total.", call -> sum(call.site(), call.masked(addable(call))));
        catalog.add("mean favg avg(x)", "The average.", Totals::average);
        catalog.add("min(x)", "The least value.", call -> extreme(call.site(), "min", call.value(0)));
        catalog.add("max(x)", "The greatest value.", call -> extreme(call.site(), "max", call.value(0)));
        catalog.add(
                "product(x)",
                "The product.",
                call -> call.site()
                        .onlyWhere(
                                call.site()
                                        .call(
                                                ">",
                                                count(call.site(), call.value(0)),
                                                call.site().of(0)),
                                skipping(call.site(), "prod", call.doubles(0))));
        catalog.add(
                "bool_and(condition)",
                "Whether all are true.",
                call -> extreme(call.site(), "min", call.masked(call.arguments().logical(0))));
        catalog.add(
                "bool_or(condition)",
                "Whether some are true.",
                call -> extreme(call.site(), "max", call.masked(call.arguments().logical(0))));
        addBits(catalog, "bit_and(x)", "The bits that are set in all.", -1, (x, y) -> x & y);
        addBits(catalog, "bit_or(x)", "The bits that are set in some.", 0, (x, y) -> x | y);
        addBits(catalog, "bit_xor(x)", "The bits that are set in an odd number of values.", 0, (x, y) -> x ^ y);
        catalog.add(
                "approx_count_distinct(x)",
                "count(DISTINCT x), which is exact.",
                call -> countDistinct(call.site(), call.value(0)));
    }

    static Formula count(Site site, Formula values) {
        return Site.constant(values) != null ? new Formula.Count(site.place()) : site.call(COUNT, values);
    }

    static Formula countWhere(Site site, Formula condition) {
        return Site.is(condition, 1) ? new Formula.Count(site.place()) : skipping(site, "sum", condition);
    }

    static Formula sum(Site site, Formula values) {
        boolean wide = values.type().isQuantity()
                && !values.type().isDouble()
                && site.scalars().widening().isNeededForSum(site.place());
        return site.call(wide ? WIDE_SUM : SUM, values);
    }

    static Formula average(Site site, Formula numbers) {
        return site.call(AVG, numbers);
    }

    /** An aggregate of the bracket language, of the values that are not missing. */
    static Formula skipping(Site site, String function, Formula values) {
        return site.callWith(function, List.of(values), "na.rm", site.of(true));
    }

    static Vector average(Builder builder, Vector x) {
        Builder quiet = builder.quietly();
        Vector total = Casts.to(quiet, total(builder, x, true), DataType.DOUBLE);
        Vector count = count(builder, x);
        Vector mean = quiet.apply(
                DataType.DOUBLE,
                Loops.binaryDouble((sum, n) -> sum / n),
                total,
                Casts.to(quiet, count, DataType.DOUBLE));
        return isComplete(x) ? mean : nullUnless(quiet, Comparison.compare(quiet, ">", count, Vector.of(0L)), mean);
    }

    static Vector nullUnless(Builder builder, Vector condition, Vector values) {
        return Choices.choose(builder.quietly(), condition, values, Vector.missing(values.type()));
    }

    private static Formula count(Summing call) {
        Site site = call.site();
        if (!call.arguments().has(0)) {
            return countWhere(site, call.filter());
        }
        Formula x = call.arguments().get(0);
        if (call.distinct()) {
            return countDistinct(site, site.onlyWhere(call.filter(), x));
        }
        return Site.is(call.filter(), 1)
                ? count(site, x)
                : countWhere(site, Conditions.and(site, call.filter(), Conditions.isPresent(site, x)));
    }

    private static Formula countDistinct(Site site, Formula values) {
        return skipping(site, "uniqueN", NaNOrder.ranked(site, values));
    }

    private static Formula addable(Summing call) {
        Formula x = call.arguments().get(0);
        return x.type().is(Kind.DURATION) || (x.type().is(Kind.LOGICAL) && !Site.isNull(x))
                ? x
                : call.arguments().number(0);
    }

    private static Formula average(Summing call) {
        Site site = call.site();
        DataType type = call.arguments().get(0).type();
        if (type.hasUnit() || type.is(Kind.DATE)) {
            return skipping(site, "mean", type.is(Kind.DATE) ? Dates.clock(site, call.value(0)) : call.value(0));
        }
        return average(site, call.masked(addable(call)));
    }

    private static Formula extreme(Site site, String function, Formula values) {
        if (values.type().isDouble() && function.equals("max")) {
            return Casting.styled(
                    site,
                    site.callWith(MAX_OF_DOUBLES, List.of(values), "na.rm", site.of(true)),
                    values.type().style());
        }
        return site.cast(skipping(site, function, values), values.type());
    }

    private static void addBits(
            Catalog<Summing> catalog, String usage, String help, long none, LongBinaryOperator operation) {
        Builtin function = Builtin.unlisted(
                RowValues.nameIn(usage),
                Reach.GROUP,
                (builder, in) -> nullOfNothing(
                        builder,
                        in.getFirst(),
                        builder.aggregate(
                                usage,
                                DataType.INTEGER,
                                true,
                                slots -> new Folding(slots, none, operation),
                                in.getFirst())));
        catalog.add(
                usage,
                help,
                call -> call.site().call(function, call.masked(call.arguments().integer(0))));
    }

    private static Builtin sum(boolean wide) {
        return Builtin.unlisted("SUM", Reach.GROUP, (builder, in) -> {
            Vector total = total(builder, in.getFirst(), wide);
            return nullOfNothing(builder, in.getFirst(), wide ? Casts.to(builder, total, DataType.DOUBLE) : total);
        });
    }

    /** A total that may not fit 64 bits is a double if {@code wide}, and else fails when it does not. */
    private static Vector total(Builder builder, Vector x, boolean wide) {
        if (x.type().isDouble()) {
            return builder.aggregate(
                    "sum with NaN", x.type(), true, slots -> new WithNaN(new Accumulators.DoubleSum(slots)), x);
        }
        if (Aggregates.hasSmallSum(x)) {
            return Aggregates.plainSum(builder, x, true);
        }
        int places = x.type().places();
        // The totals of a query share a pass, so this one must say itself where it is written.
        Supplier<RuntimeException> overflow = () -> QueryException.at(
                builder.place(),
                new FurrowException(
                        FurrowException.Category.VALUE,
                        "this total does not fit 64 bits. Cast the values to DOUBLE.",
                        new ArithmeticException()));
        return builder.aggregate(
                "long sum",
                wide ? DataType.DOUBLE : x.type(),
                true,
                slots -> wide ? LongSum.asDoubles(slots, places) : LongSum.exact(slots, overflow),
                x);
    }

    private static Vector count(Builder builder, Vector x) {
        return isComplete(x)
                ? builder.sizes(x.groups())
                : builder.aggregate(
                        "count with NaN",
                        DataType.INTEGER,
                        true,
                        slots -> new WithNaN(new Accumulators.Count(slots)),
                        x);
    }

    private static Vector nullOfNothing(Builder builder, Vector x, Vector result) {
        long groups = x.groups().count();
        return isComplete(x)
                ? result
                : nullUnless(
                        builder,
                        builder.aggregate("presence", DataType.LOGICAL, true, slots -> new Presence(slots, groups), x),
                        result);
    }

    /** Whether it is known that no value is NULL, and that no group is empty. */
    static boolean isComplete(Vector x) {
        Bounds bounds = Planner.knownBounds(x.expression());
        return bounds != null && !bounds.missing() && x.rows() > 0;
    }
}
