package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Cursor;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.function.UnaryOperator;

/**
 * Aggregates over a moving window. A window is the end of one block of n values and the start of the next, so each
 * row takes constant time and nothing is ever subtracted, which would let rounding errors pile up.
 */
final class Rolling implements Runs.GroupScan {
    private static final int LONGEST_WINDOW = 1 << 22;

    private final Statistic statistic;
    private final boolean skipMissing;
    private final double[] block;
    private final double[] tails;
    private final boolean[] missing;

    private enum Statistic {
        MEAN(0),
        SUM(0),
        MIN(Double.POSITIVE_INFINITY),
        MAX(Double.NEGATIVE_INFINITY);

        private final double neutral;

        Statistic(double neutral) {
            this.neutral = neutral;
        }

        double combine(double x, double y) {
            return this == MIN ? Math.min(x, y) : this == MAX ? Math.max(x, y) : x + y;
        }
    }

    private Rolling(Statistic statistic, int window, boolean skipMissing) {
        this.statistic = statistic;
        this.skipMissing = skipMissing;
        block = new double[window];
        tails = new double[window + 1];
        missing = new boolean[window];
        tails[window] = statistic.neutral;
    }

    static void register(Registry.Topic topic) {
        add(
                topic,
                "frollmean",
                "The average of the last n values. align may also be \"left\" or \"center\".",
                Statistic.MEAN);
        add(topic, "frollsum", "The total of the last n values.", Statistic.SUM);
        add(topic, "frollmin", "The least of the last n values.", Statistic.MIN);
        add(topic, "frollmax", "The greatest of the last n values.", Statistic.MAX);
    }

    private static void add(Registry.Topic topic, String name, String help, Statistic statistic) {
        topic.add(
                name + "(x, n, fill = NA, align = \"right\", na.rm = FALSE)",
                help,
                call -> Lists.eachWithEach(
                        call, call.value("x"), call.integers("n"), (x, n) -> roll(call, statistic, x, n)));
    }

    private static Vector roll(Invocation call, Statistic statistic, Vector values, long window) {
        if (window < 1 || window > LONGEST_WINDOW) {
            throw FurrowException.value("a window has from 1 to 4,194,304 values");
        }
        Builder quiet = call.quietly();
        boolean skipMissing = call.flag("na.rm");
        Vector x = Casts.to(call, Casts.number(call, values), DataType.DOUBLE);
        UnaryOperator<Vector> scan =
                in -> Windows.scan(call, in, DataType.DOUBLE, () -> new Rolling(statistic, (int) window, skipMissing));
        Vector rolled = statistic == Statistic.MEAN || statistic == Statistic.SUM
                ? Overflow.avoid(call, x, 1, scan)
                : scan.apply(x);
        if (call.has("fill")) {
            Vector incomplete = Comparison.compare(quiet, "<", Windows.rowNumbers(call, x.groups()), Vector.of(window));
            rolled = Choices.choose(quiet, incomplete, call.doubles("fill"), rolled);
        }
        return switch (call.choice("align", "right", "left", "center")) {
            case "left" -> Windows.shift(call, rolled, 1 - window, call.doubles("fill"));
            case "center" -> Windows.shift(call, rolled, -(window / 2), call.doubles("fill"));
            default -> rolled;
        };
    }

    @Override
    public void run(Cursor in, long size, ColumnWriter.Appender out) {
        int window = block.length;
        int gaps = 0;
        int at = 0;
        double head = statistic.neutral;
        for (long row = 0; row < size; row++) {
            double value = longBitsToDouble(in.next());
            boolean gap = in.wasMissing() || Double.isNaN(value);
            gaps += (gap ? 1 : 0) - (row >= window && missing[at] ? 1 : 0);
            missing[at] = gap;
            block[at] = gap ? statistic.neutral : value;
            head = statistic.combine(head, block[at++]);
            if (row < window - 1 || (gaps > 0 && !skipMissing)) {
                out.addMissing();
            } else {
                double total = statistic.combine(tails[at], head);
                out.add(doubleToRawLongBits(statistic == Statistic.MEAN ? total / (window - gaps) : total));
            }
            if (at == window) {
                while (at > 0) {
                    at--;
                    tails[at] = statistic.combine(block[at], tails[at + 1]);
                }
                head = statistic.neutral;
            }
        }
    }
}
