package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import java.util.List;
import java.util.function.Function;

/** Measures of spread, shape and association, as arithmetic on a few aggregates. */
final class Statistics {
    /** For each row, its distance from the average of its group. */
    private static final Builtin CENTRED = Builtin.unlisted(
            "CENTRED",
            Reach.GROUP,
            (builder, in) -> builder.apply(
                    DataType.DOUBLE,
                    Loops.binaryDouble((x, mean) -> x - mean),
                    in.getFirst(),
                    Totals.average(builder, in.getFirst())));

    private final Site site;

    /** The first argument and the last, both NULL in the rows where either is. */
    private final Formula y;

    private final Formula x;

    private Statistics(Summing call) {
        site = call.site();
        Formula first = call.doubles(0);
        boolean pair = call.arguments().has(1);
        y = pair ? Summing.pairedWith(site, first, call.arguments().get(1)) : first;
        x = pair ? Summing.pairedWith(site, call.doubles(1), call.arguments().get(0)) : first;
    }

    static void register(Catalog<Summing> catalog) {
        add(
                catalog,
                "stddev stddev_samp(x)",
                "The sample standard deviation.",
                of -> Totals.skipping(of.site, "sd", of.x));
        add(
                catalog,
                "stddev_pop(x)",
                "The population standard deviation.",
                of -> of.site.call("sqrt", of.spread(of.x)));
        add(catalog, "variance var_samp(x)", "The sample variance.", of -> Totals.skipping(of.site, "var", of.x));
        add(catalog, "var_pop(x)", "The population variance.", of -> of.spread(of.x));
        add(
                catalog,
                "sem(x)",
                "The standard error of the average.",
                of -> of.site.call("sqrt", of.over(of.spread(of.x), of.count(0))));
        catalog.add("mad(x)", "The median distance from the median.", call -> {
            Site site = call.site();
            Formula x = call.masked(call.arguments().number(0));
            return Picks.continuous(site, site.call("abs", site.call("-", x, Picks.continuous(site, x, 0.5))), 0.5);
        });
        add(catalog, "skewness(x)", "The sample skewness.", Statistics::skewness);
        add(catalog, "kurtosis(x)", "The sample excess kurtosis.", Statistics::kurtosis);
        add(catalog, "kurtosis_pop(x)", "The population excess kurtosis.", Statistics::excess);
        catalog.add("entropy(x)", "The entropy of the values, in bits.", Statistics::entropy);
        add(
                catalog,
                "geometric_mean geomean(x)",
                "The geometric mean.",
                of -> of.site.call("exp", Totals.average(of.site, of.site.call("log", of.x))));
        add(
                catalog,
                "wavg weighted_avg(x, weight)",
                "The average with weights.",
                of -> of.over(Totals.sum(of.site, of.times(of.y, of.x)), Totals.sum(of.site, of.x)));
        add(catalog, "covar_samp(y, x)", "The sample covariance.", of -> of.paired("cov"));
        add(catalog, "covar_pop(y, x)", "The population covariance.", Statistics::covariance);
        add(
                catalog,
                "corr(y, x)",
                "Pearson's correlation.",
                of -> of.from(1, of.site.call(Branches.COALESCE, of.paired("cor"), of.site.of(Double.NaN))));
        registerRegression(catalog);
    }

    private static void registerRegression(Catalog<Summing> catalog) {
        add(catalog, "regr_slope(y, x)", "The slope of the line of least squares.", Statistics::slope);
        add(
                catalog,
                "regr_intercept(y, x)",
                "Its y where x is 0.",
                of -> of.ifSpread(
                        of.x,
                        of.site.call(
                                "-",
                                Totals.average(of.site, of.y),
                                of.times(of.slope(), Totals.average(of.site, of.x)))));
        add(
                catalog,
                "regr_r2(y, x)",
                "The share of the variance of y that it explains.",
                of -> of.ifSpread(
                        of.x, of.site.call(Branches.COALESCE, of.power(of.paired("cor"), 2), of.site.of(1.0))));
        add(catalog, "regr_count(y, x)", "The number of rows that have both.", of -> of.count(0));
        add(catalog, "regr_avgx(y, x)", "Their average x.", of -> Totals.average(of.site, of.x));
        add(catalog, "regr_avgy(y, x)", "Their average y.", of -> Totals.average(of.site, of.y));
        add(catalog, "regr_sxx(y, x)", "Their count times var_pop(x).", of -> of.times(of.count(0), of.spread(of.x)));
        add(catalog, "regr_syy(y, x)", "Their count times var_pop(y).", of -> of.times(of.count(0), of.spread(of.y)));
        add(
                catalog,
                "regr_sxy(y, x)",
                "Their count times covar_pop(y, x).",
                of -> of.times(of.count(0), of.covariance()));
    }

    private static void add(Catalog<Summing> catalog, String usage, String help, Function<Statistics, Formula> body) {
        catalog.add(usage, help, call -> body.apply(new Statistics(call)));
    }

    private static Formula entropy(Summing call) {
        Site site = call.site();
        Formula x = call.value(0);
        Formula times = Picks.times(site, x);
        Formula bits = site.call(
                "-", site.call("log2", Totals.count(site, x)), Totals.average(site, site.call("log2", times)));
        return site.call(Branches.COALESCE, bits, site.of(0.0));
    }

    /** The number of values, plus some. */
    private Formula count(long more) {
        return Intervals.plus(site, Totals.count(site, x), site.of(more));
    }

    /** NULL for fewer values than this. */
    private Formula from(long least, Formula value) {
        return site.onlyWhere(site.call(">=", count(0), site.of(least)), value);
    }

    /** NULL if some values are all the same. */
    private Formula ifSpread(Formula values, Formula result) {
        return site.onlyWhere(site.call(">", spread(values), site.of(0)), result);
    }

    private Formula paired(String function) {
        return site.callWith(function, List.of(y, x), "use", site.of("complete.obs"));
    }

    /** A variance or a covariance of a sample as that of a population, which for one value is 0. */
    private Formula ofPopulation(Formula sample) {
        return from(1, site.call(Branches.COALESCE, over(times(sample, count(-1)), count(0)), site.of(0.0)));
    }

    private Formula spread(Formula values) {
        return ofPopulation(Totals.skipping(site, "var", values));
    }

    private Formula covariance() {
        return ofPopulation(paired("cov"));
    }

    private Formula slope() {
        return over(covariance(), spread(x));
    }

    /** The average of a power of the distances from the average, in standard deviations. */
    private Formula moment(int degree) {
        Formula centred = site.declare(CENTRED, DataType.DOUBLE, List.of(x));
        return over(Totals.average(site, power(centred, degree)), power(spread(x), degree / 2.0));
    }

    private Formula skewness() {
        return from(3, over(times(moment(3), site.call("sqrt", times(count(0), count(-1)))), count(-2)));
    }

    private Formula excess() {
        return ifSpread(x, site.call("-", moment(4), site.of(3)));
    }

    private Formula kurtosis() {
        Formula scaled = site.call("+", times(count(1), excess()), site.of(6));
        return from(4, over(times(scaled, count(-1)), times(count(-2), count(-3))));
    }

    private Formula times(Formula left, Formula right) {
        return site.call("*", site.cast(left, DataType.DOUBLE), right);
    }

    private Formula over(Formula left, Formula right) {
        return site.call("/", left, right);
    }

    private Formula power(Formula base, double exponent) {
        return site.call("^", base, site.of(exponent));
    }
}
