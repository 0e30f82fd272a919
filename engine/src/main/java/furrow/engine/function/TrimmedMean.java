package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.sort.SortKey;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import furrow.engine.window.Ranks;
import furrow.engine.window.Window;
import java.util.List;

/** The mean of each group without its least and its greatest values. */
final class TrimmedMean {
    private TrimmedMean() {}

    static Vector of(Invocation call) {
        call.option("trim");
        double share = call.numbers("trim")[0];
        if (!(share >= 0)) {
            throw FurrowException.value("trim must be a share from 0 to 0.5");
        }
        Builder quiet = call.quietly();
        Vector x = Choices.coalesce(quiet, call.doubles("x"), Vector.missing(DataType.DOUBLE));
        Vector count = Aggregates.sum(call, Distinct.isComplete(call, List.of(x)), false);
        // A half leaves the middle one or two, which give the median.
        Kernel atEachEnd = Loops.unary(n -> Math.min((long) (n * share), (n - 1) / 2));
        Vector dropped = quiet.apply(DataType.INTEGER, atEachEnd, count);
        Window rising = new Window(call.job(), x.groups(), List.of(new SortKey(call.column(x), false, true)));
        Vector rank = Vector.of(new Ranks(rising).rowNumber(), x.groups());
        Vector kept = Logic.and(
                quiet,
                Comparison.compare(quiet, ">", rank, dropped),
                Comparison.compare(quiet, "<=", rank, Arithmetic.apply(quiet, "-", count, dropped)));
        Vector missing = Vector.missing(DataType.DOUBLE);
        Vector mean = Aggregates.mean(call, Choices.choose(quiet, kept, x, missing), true);
        return call.flag("na.rm")
                ? mean
                : Choices.choose(quiet, Comparison.compare(quiet, "==", count, call.sizes(x.groups())), mean, missing);
    }
}
