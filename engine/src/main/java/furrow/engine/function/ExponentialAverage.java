package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Job;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import furrow.engine.window.Smoothing;
import java.util.stream.Stream;

/** {@code ema}, by any of its three settings. */
final class ExponentialAverage {
    private ExponentialAverage() {}

    static Value of(Invocation call) {
        if (Stream.of("alpha", "span", "halflife").filter(call::has).count() != 1) {
            throw FurrowException.type("ema needs one of alpha, span and halflife, as in ema(price, span = 20)");
        }
        if (!call.isNull("time") && !call.has("halflife")) {
            throw FurrowException.type("an average by time needs a halflife, as in halflife = 5 * MINUTE");
        }
        return call.value("x") instanceof Vector x
                ? of(call, x)
                : Lists.map(Values.items(call.value("x")), x -> of(call, x));
    }

    private static Vector of(Invocation call, Vector x) {
        try (Job.Step step = call.job().step(call.name())) {
            step.rows(x.rows(), x.rows());
            Series series = Series.of(call, x.groups());
            Vector values = Casts.to(call, Casts.number(call, series.byPosition(x)), DataType.DOUBLE);
            Column present = FrameStatistics.withoutNaN(call.lazy(values));
            Column averages = call.isNull("time")
                    ? Smoothing.byRows(series.window(), present, alpha(call))
                    : Smoothing.byTime(
                            series.window(),
                            present,
                            FrameStatistics.withoutNaN(call.column(series.times())),
                            series.length(call, "halflife", call.known("halflife"))
                                    .doubleValue());
            return series.byRow(Vector.of(averages, values.groups()));
        }
    }

    private static double alpha(Invocation call) {
        String given = call.has("alpha") ? "alpha" : call.has("span") ? "span" : "halflife";
        Constant setting = call.option(given);
        if (!setting.type().isQuantity()) {
            throw FurrowException.type("`" + given
                    + "` counts rows here, so it must be a number. For time, write halflife = MINUTE, time = ts.");
        }
        double number = setting.number();
        double alpha = switch (given) {
            case "alpha" -> number;
            case "span" -> 2 / (number + 1);
            default -> number > 0 ? -Math.expm1(-Math.log(2) / number) : 0;
        };
        if (!(alpha > 0 && alpha <= 1)) {
            throw FurrowException.value(
                    switch (given) {
                        case "alpha" -> "alpha must be above 0 and at most 1. For a number of rows, write span = n.";
                        case "span" -> "span must be 1 or more";
                        default -> "halflife must be above 0";
                    });
        }
        return alpha;
    }
}
