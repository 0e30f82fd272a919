package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.group.Groups;
import furrow.engine.join.Partners;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import furrow.engine.window.WindowFunction;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregates of the rows that match each row of a join's i, computed without a list of the pairs. */
public final class RangeAggregates {
    private static final Set<String> NAMES = Set.of(
            "sum",
            "mean",
            "min",
            "max",
            "prod",
            "var",
            "sd",
            "median",
            "quantile",
            "cov",
            "cor",
            "weighted.mean",
            "any",
            "all",
            "first",
            "last",
            "length");

    private final Invocation call;
    private final Partners partners;
    private final FrameStatistics statistics;

    private RangeAggregates(Invocation call, Partners partners) {
        this.call = call;
        this.partners = partners;
        statistics = new FrameStatistics(call, partners.frames());
    }

    public static boolean has(String function) {
        return NAMES.contains(function);
    }

    /**
     * A value for each row of i that has a match, or null if these arguments need the pairs.
     *
     * @param call its arguments go by the positions of the partners
     */
    public static @Nullable Vector of(Invocation call, Partners partners) {
        return new RangeAggregates(call, partners).compute();
    }

    private @Nullable Vector compute() {
        if (call.rest().size() > 1 || call.has("trim")) {
            return null;
        }
        Vector x = call.rest().isEmpty() ? call.vector("x") : call.restVectors().getFirst();
        if (x.rows() != partners.order().rows()
                || (call.has("y") && call.vector("y").rows() != x.rows())) {
            return null;
        }
        Vector sizes =
                Vector.of(partners.sizes(), Groups.single(partners.sizes().rows()));
        return switch (call.name()) {
            case "length" -> sizes;
            case "first", "last" -> call.gather(x, partners.edge(call.name().equals("last")), sizes.groups());
            case "min", "max" -> extreme(x);
            case "sum" -> of(WindowFunction.SUM, Casts.amount(call, x));
            case "any" -> any(Casts.logical(call, x));
            case "all" -> Logic.not(call.quietly(), any(Logic.not(call.quietly(), x)));
            default -> Casts.isNumeric(x.type()) ? ofNumbers(x) : null;
        };
    }

    private @Nullable Vector ofNumbers(Vector x) {
        Vector doubles = Casts.to(call, Casts.number(call, x), DataType.DOUBLE);
        return switch (call.name()) {
            case "mean" -> of(WindowFunction.AVG, x);
            case "prod" -> of(WindowFunction.PRODUCT, doubles);
            case "var" -> statistics.of(WindowFunction.VAR_SAMP, call.flag("na.rm"), doubles);
            case "sd" -> statistics.of(WindowFunction.STDDEV_SAMP, call.flag("na.rm"), doubles);
            case "median" -> statistics.quantile(0.5, call.flag("na.rm"), doubles);
            case "quantile" -> statistics.quantile(call.option("probs").number(), call.flag("na.rm"), doubles);
            case "weighted.mean" -> weightedMean();
            default ->
                call.has("method") || !call.has("y")
                        ? null
                        : statistics.of(
                                call.name().equals("cor") ? WindowFunction.CORR : WindowFunction.COVAR_SAMP,
                                !call.text("use").equals("everything"),
                                doubles,
                                call.doubles("y"));
        };
    }

    private Vector of(WindowFunction function, Vector x) {
        return call.flag("na.rm") ? statistics.of(function, true, x) : statistics.keepingNaN(function, x);
    }

    private @Nullable Vector extreme(Vector x) {
        WindowFunction function = call.name().equals("min") ? WindowFunction.MIN : WindowFunction.MAX;
        return x.type().isText() ? null : of(function, x.type().is(DataType.Kind.LOGICAL) ? Casts.number(call, x) : x);
    }

    private Vector any(Vector x) {
        Builder quiet = call.quietly();
        Vector some = Comparison.compare(quiet, ">", statistics.of(WindowFunction.SUM, true, x), Vector.of(0L));
        return call.flag("na.rm") ? some : Logic.or(quiet, some, statistics.spoilt(some, x));
    }

    private Vector weightedMean() {
        Builder quiet = call.quietly();
        List<Vector> pair = Aggregates.withWeights(call);
        Vector products = Arithmetic.apply(quiet, "*", pair.get(0), pair.get(1));
        return Arithmetic.apply(
                quiet,
                "/",
                statistics.keepingNaN(WindowFunction.SUM, products),
                statistics.keepingNaN(WindowFunction.SUM, pair.get(1)));
    }
}
