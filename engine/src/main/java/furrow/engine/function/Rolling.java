package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import furrow.engine.window.Frame;
import furrow.engine.window.Frames;
import furrow.engine.window.Moving;
import furrow.engine.window.WindowFunction;
import java.util.List;
import java.util.function.UnaryOperator;

/** Aggregates over a moving window of so many rows. */
final class Rolling {
    private Rolling() {}

    static void register(Registry.Topic topic) {
        add(
                topic,
                "frollmean",
                "The average of the last n values. align may also be \"left\" or \"center\".",
                WindowFunction.AVG);
        add(topic, "frollsum", "The total of the last n values.", WindowFunction.SUM);
        add(topic, "frollmin", "The least of the last n values.", WindowFunction.MIN);
        add(topic, "frollmax", "The greatest of the last n values.", WindowFunction.MAX);
    }

    private static void add(Registry.Topic topic, String name, String help, WindowFunction statistic) {
        topic.add(
                name + "(x, n, fill = NA, align = \"right\", na.rm = FALSE)",
                help,
                call -> Lists.eachWithEach(
                        call, call.value("x"), call.integers("n"), (x, n) -> roll(call, statistic, x, n)));
    }

    private static Vector roll(Invocation call, WindowFunction statistic, Vector values, long length) {
        if (length < 1) {
            throw FurrowException.value("a window has 1 value or more");
        }
        long ahead = switch (call.choice("align", "right", "left", "center")) {
            case "left" -> length - 1;
            case "center" -> length / 2;
            default -> 0;
        };
        Vector x = Casts.to(call, Casts.number(call, values), DataType.DOUBLE);
        Frames frames =
                Frames.of(Windows.asTheyCome(call, x.groups()), Frame.ofRows(ahead + 1 - length, ahead), List.of());
        boolean skipMissing = call.flag("na.rm");
        UnaryOperator<Vector> slide = in -> {
            try (Job.Step step = call.job().step(call.name())) {
                step.rows(x.rows(), x.rows());
                List<Column> inputs = List.of(withoutNaN(call.lazy(in)));
                return Vector.of(Moving.of(frames, statistic, inputs, skipMissing ? 0 : length), x.groups());
            }
        };
        Vector rolled = statistic == WindowFunction.AVG || statistic == WindowFunction.SUM
                ? Overflow.avoid(call, x, 1, slide)
                : slide.apply(x);
        if (!skipMissing && !call.has("fill")) {
            return rolled;
        }
        Builder quiet = call.quietly();
        Vector incomplete = Comparison.compare(quiet, "<", Vector.of(frames.sizes(), x.groups()), Vector.of(length));
        return Choices.choose(quiet, incomplete, call.doubles("fill"), rolled);
    }

    private static Column withoutNaN(Column doubles) {
        Kernel kernel = (in, out) -> {
            System.arraycopy(in[0].values, 0, out.values, 0, out.size);
            IsMissing.markNaN(in[0].values, out);
        };
        return IsMissing.allowsNaN(doubles.bounds()) ? DerivedColumn.of(DataType.DOUBLE, kernel, doubles) : doubles;
    }
}
