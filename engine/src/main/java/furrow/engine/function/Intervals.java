package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.group.Runs;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Cursor;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** {@code cut}. Each group may have breaks of its own, as its quantiles are. */
final class Intervals {
    private static final long MOST_BREAKS = 1 << 26;

    /** Group after group, and rising in each. */
    private final double[] breaks;

    /** Where the breaks of each group start, and last, their number. */
    private final int[] starts;

    private final boolean right;
    private final boolean closeEnd;

    private Intervals(Invocation call) {
        right = call.flag("right");
        closeEnd = call.flag("include.lowest");
        call.known("breaks");
        Vector given = call.doubles("breaks");
        if (given.rows() + given.groups().count() > MOST_BREAKS) {
            throw FurrowException.limit(String.format(Locale.ROOT, "cut takes at most %,d breaks", MOST_BREAKS));
        }
        Runs runs = given.groups().runs(call.job());
        Cursor values = new Cursor(call.job(), runs.arrange(call.column(given)), 0, given.rows());
        breaks = new double[(int) given.rows()];
        Arrays.setAll(breaks, _ -> {
            double value = Double.longBitsToDouble(values.next()) + 0.0;
            if (values.wasMissing() || Double.isNaN(value)) {
                throw FurrowException.value("the breaks of cut cannot be missing. Give quantile na.rm = TRUE.");
            }
            return value;
        });
        Cursor edges = new Cursor(call.job(), runs.starts(), 0, runs.count() + 1);
        starts = new int[(int) runs.count() + 1];
        Arrays.setAll(starts, _ -> (int) edges.next());
        for (int group = 0; group < runs.count(); group++) {
            sort(starts[group], starts[group + 1]);
        }
    }

    static Vector cut(Invocation call) {
        return new Intervals(call).of(call, call.doubles("x"));
    }

    private void sort(int from, int to) {
        Arrays.sort(breaks, from, to);
        if (to - from < 2 || IntStream.range(from + 1, to).anyMatch(at -> breaks[at] == breaks[at - 1])) {
            throw FurrowException.value("cut needs two or more different breaks, as in cut(x, c(0, 10, 100))"
                    + (to - from < 2 ? "" : ". Where quantiles are tied, write unique(quantile(x))."));
        }
    }

    private Vector of(Invocation call, Vector x) {
        int groups = starts.length - 1;
        Vector own = groups == 1 ? Vector.of(0L) : Vector.of(new SequenceColumn(0, groups), Groups.each(groups));
        boolean numbered =
                !call.isNull("labels") && call.vector("labels").type().equals(DataType.LOGICAL) && !call.flag("labels");
        boolean generated = call.isNull("labels");
        Kernel interval = Loops.binary((bits, number) -> {
            int group = (int) Math.clamp(number, 0, groups - 1);
            int index = indexOf(Double.longBitsToDouble(bits) + 0.0, starts[group], starts[group + 1]);
            return index >= 0 && generated ? index + starts[group] - group : index;
        });
        Vector found = call.apply(DataType.INTEGER, interval, x, own);
        Column index = Columns.copy(call.job(), RowNumbers.missingOutside(call.lazy(found), breaks.length));
        if (numbered) {
            return Vector.of(RelabelledColumn.plus(index, 1), found.groups());
        }
        List<String> labels = generated ? new ArrayList<>() : call.texts("labels");
        for (int group = 0; group < groups; group++) {
            int count = starts[group + 1] - starts[group] - 1;
            if (generated) {
                labels.addAll(labels(Arrays.copyOfRange(breaks, starts[group], starts[group + 1])));
            } else if (labels.size() != count) {
                throw FurrowException.value("cut needs " + count + " labels, one for each interval");
            }
        }
        return Vector.of(GatheredColumn.of(ArrayColumn.ofTexts(labels), index), found.groups());
    }

    /** The number of a value's interval among some breaks, or -1. */
    private int indexOf(double value, int from, int to) {
        int at = Arrays.binarySearch(breaks, from, to, value);
        int index = (at < 0 ? ~at - 1 : right ? at - 1 : at) - from;
        int last = to - from - 2;
        return at >= 0 && closeEnd ? Math.clamp(index, 0, last) : index > last ? -1 : index;
    }

    /** Breaks are shown with three digits, or as many more as it takes to tell them apart. R pads Inf with a space. */
    private List<String> labels(double[] own) {
        List<String> ends = List.of();
        for (int digits = 3; digits <= 17 && new HashSet<>(ends).size() < own.length; digits++) {
            int precision = digits;
            ends = Arrays.stream(own)
                    .mapToObj(
                            value -> (value == Double.POSITIVE_INFINITY ? " " : "") + Sprintf.general(value, precision))
                    .toList();
        }
        List<String> labels = new ArrayList<>();
        for (int at = 0; at < own.length - 1; at++) {
            boolean closedLeft = !right || (closeEnd && at == 0);
            boolean closedRight = right || (closeEnd && at == own.length - 2);
            labels.add((closedLeft ? "[" : "(") + ends.get(at) + "," + ends.get(at + 1) + (closedRight ? "]" : ")"));
        }
        return labels;
    }
}
