package furrow.engine.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Aggregates;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.Comparison;
import furrow.engine.function.Distinct;
import furrow.engine.function.TextFunctions;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Groups;
import furrow.engine.group.Quantiles;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The aggregates that pick or list a group's values. */
final class Picks {
    private static final Builtin FIRST =
            picking("FIRST", (builder, in) -> in.getFirst().groups().firstRows(builder.job()));
    private static final Builtin LAST =
            picking("LAST", (builder, in) -> in.getFirst().groups().lastRows(builder.job()));
    private static final Builtin ARG_MIN =
            picking("ARG_MIN", (builder, in) -> Aggregates.rowOfExtreme(builder, in.getLast(), false, true));
    private static final Builtin ARG_MAX =
            picking("ARG_MAX", (builder, in) -> Aggregates.rowOfExtreme(builder, in.getLast(), true, true));

    private static final Builtin TIMES = Builtin.unlisted("TIMES", Reach.GROUP, (builder, in) -> {
        Groups equal = Distinct.groups(builder, in);
        return Vector.of(
                equal.spread(builder.job(), builder.column(builder.sizes(equal))),
                in.getFirst().groups());
    });

    /** The first value in order that a share of the values reach. */
    private static final Builtin AT_SHARE = Builtin.unlisted("QUANTILE_DISC", Reach.GROUP, (builder, in) -> {
        Vector x = in.getFirst();
        double share = builder.scalar(in.getLast()).number();
        Kernel position = Loops.unary(count -> Quantiles.rankAt(count, share));
        Vector positions = builder.quietly().apply(DataType.INTEGER, position, builder.sizes(x.groups()));
        return builder.gather(
                x,
                Subset.of(builder, x.groups(), positions, true).rowNumbers(),
                Groups.each(x.groups().count()));
    });

    private static final Builtin QUANTILE = Builtin.unlisted(
            "QUANTILE_CONT",
            Reach.GROUP,
            (builder, in) -> Aggregates.quantiles(
                    builder,
                    in.getFirst(),
                    new double[] {builder.scalar(in.getLast()).number()},
                    true));

    private static final Builtin STRING_AGG = Builtin.unlisted("STRING_AGG", Reach.GROUP, (builder, in) -> {
        Vector x = in.getFirst();
        Vector joined = TextFunctions.collapse(
                builder, x, builder.scalar(in.getLast()).text().getBytes(UTF_8));
        Vector count = builder.aggregate("count", DataType.INTEGER, true, Accumulators.Count::new, x);
        return Totals.nullUnless(builder, Comparison.compare(builder.quietly(), ">", count, Vector.of(0L)), joined);
    });

    private Picks() {}

    static void register(Catalog<Summing> catalog) {
        catalog.add(
                "arbitrary first(x)",
                "The first value, even if it is NULL. It takes ORDER BY.",
                call -> edge(call, FIRST, call.ignoresNulls()));
        catalog.add("last(x)", "The last value, even if it is NULL.", call -> edge(call, LAST, call.ignoresNulls()));
        catalog.add("any_value(x)", "The first value that is not NULL.", call -> edge(call, FIRST, true));
        catalog.add(
                "argmin min_by arg_min(x, by)",
                "The x of the row with the least by, among those that have both.",
                call -> best(call, ARG_MIN, true));
        catalog.add(
                "argmax max_by arg_max(x, by)",
                "The x of the row with the greatest by, among those that have both.",
                call -> best(call, ARG_MAX, true));
        catalog.add(
                "arg_min_null(x, by)",
                "arg_min, also among rows in which x is NULL.",
                call -> best(call, ARG_MIN, false));
        catalog.add(
                "arg_max_null(x, by)",
                "arg_max, also among rows in which x is NULL.",
                call -> best(call, ARG_MAX, false));
        catalog.add(
                "group_concat listagg string_agg(text[, separator])",
                "Joins the texts, with commas unless told otherwise. It takes ORDER BY.",
                call -> {
                    Arguments given = call.arguments();
                    Formula separator = call.site().of(given.has(1) ? given.word(1) : ",");
                    return call.site().call(STRING_AGG, call.inOrder(given.text(0), call.order(), true), separator);
                });
        catalog.add("mode(x)", "The most frequent value; the first of several.", Picks::mode);
        catalog.add(
                "median(x)",
                "The middle value.",
                call -> call.arguments().get(0).type().isText()
                        ? discrete(call, 0.5, false)
                        : Casting.styled(
                                call.site(),
                                continuous(call.site(), interpolable(call), 0.5),
                                call.arguments().get(0).type().style()));
        catalog.add(
                "quantile_cont(x, share)",
                "The value below which this share lies, interpolated.",
                call -> continuous(call.site(), interpolable(call), share(call)));
        catalog.add(
                "quantile approx_quantile quantile_disc(x, share)",
                "The least value that this share of the values reach.",
                call -> discrete(call, share(call), false));
        catalog.add(
                "percentile_cont(share)",
                "quantile_cont of the x in WITHIN GROUP (ORDER BY x).",
                call -> continuous(
                        call.site(),
                        interpolable(call),
                        call.order().getFirst().descending() ? rest(share(call)) : share(call)));
        catalog.add(
                "percentile_disc(share)",
                "quantile_disc of the x in WITHIN GROUP (ORDER BY x).",
                call -> discrete(call, share(call), call.order().getFirst().descending()));
    }

    /** As in DuckDB, a decimal keeps its places, and what lies beyond them is cut off. */
    static Formula continuous(Site site, Formula x, double share) {
        if (x.type().isDecimal()) {
            Formula ticks = Rounding.truncate(site, continuous(site, site.relabel(x, DataType.INTEGER), share));
            return site.relabelLike(site.cast(ticks, DataType.INTEGER), x);
        }
        return share == 0.5 ? Totals.skipping(site, "median", x) : site.call(QUANTILE, x, site.of(share));
    }

    /** For each row, how many of its group have its value; NULL for NULL. */
    static Formula times(Site site, Formula x) {
        return Summing.pairedWith(site, site.declare(TIMES, DataType.INTEGER, List.of(x)), x);
    }

    private static Formula interpolable(Summing call) {
        Formula x = call.arguments().get(0);
        return call.masked(
                x.type().hasUnit()
                        ? x
                        : x.type().is(Kind.DATE)
                                ? Dates.clock(call.site(), x)
                                : call.arguments().number(0));
    }

    private static Formula discrete(Summing call, double share, boolean descending) {
        Formula x = call.arguments().get(0);
        Formula sorted = call.inOrder(x, List.of(new Summing.Key(x, descending, false)), true);
        return call.site().call(AT_SHARE, sorted, call.site().of(share));
    }

    private static double share(Summing call) {
        double share = call.arguments().setting(1, call.arguments().doubles(1)).number();
        if (!(share >= 0 && share <= 1)) {
            throw FurrowException.type("a quantile's share must be from 0 to 1");
        }
        return share;
    }

    /** 1 - 0.9 is a little less than 0.1, which would cost a decimal quantile its last place. */
    private static double rest(double share) {
        return BigDecimal.ONE.subtract(BigDecimal.valueOf(share)).doubleValue();
    }

    private static Formula edge(Summing call, Builtin function, boolean skipsNulls) {
        return call.site().call(function, call.inOrder(call.arguments().get(0), call.order(), skipsNulls));
    }

    private static Formula best(Summing call, Builtin function, boolean skipsNulls) {
        Site site = call.site();
        Formula x = call.arguments().get(0);
        Formula ranked = call.masked(NaNOrder.ranked(site, call.arguments().get(1)));
        return pick(call, function, skipsNulls ? Summing.pairedWith(site, ranked, x) : ranked);
    }

    private static Formula mode(Summing call) {
        return pick(call, ARG_MAX, times(call.site(), call.value(0)));
    }

    /** Of the rows that tie, the first is taken, so the keys of {@code ORDER BY} go along. */
    private static Formula pick(Summing call, Builtin function, Formula by) {
        Summing all = new Summing(call.arguments(), call.site().of(true), false, false, call.order());
        Formula x = call.arguments().get(0);
        if (call.order().isEmpty()) {
            return call.site().call(function, all.inOrder(x, List.of(), false), by);
        }
        List<Summing.Key> keys = new ArrayList<>(call.order());
        keys.addFirst(new Summing.Key(by, function.equals(ARG_MAX), false));
        Summing ranked = new Summing(call.arguments(), Conditions.isPresent(call.site(), by), false, false, keys);
        return edge(ranked, FIRST, false);
    }

    /** Gives the first input's value in one row of each group. */
    private static Builtin picking(String name, BiFunction<Builder, List<Vector>, Column> rows) {
        return Builtin.unlisted(name, Reach.GROUP, (builder, given) -> {
            List<Vector> in = Alignment.align(builder, given, false);
            return builder.gather(
                    in.getFirst(),
                    rows.apply(builder, in),
                    Groups.each(in.getFirst().groups().count()));
        });
    }
}
