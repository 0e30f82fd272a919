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

/** {@code cut} and {@code findInterval}. Each group may have breaks of its own, as its quantiles are. */
final class Intervals {
    private static final long MOST_BREAKS = 1 << 26;

    /** Group after group, and rising in each. */
    private final double[] breaks;

    /** Where the breaks of each group start, and last, their number. */
    private final int[] starts;

    private final boolean right;
    private final boolean closeEnd;

    private Intervals(Invocation call, String parameter, boolean right, boolean closeEnd) {
        this.right = right;
        this.closeEnd = closeEnd;
        call.known(parameter);
        Vector given = call.doubles(parameter);
        if (given.rows() + given.groups().count() > MOST_BREAKS) {
            throw FurrowException.limit(
                    String.format(Locale.ROOT, "%s takes at most %,d breaks", call.name(), MOST_BREAKS));
        }
        Runs runs = given.groups().runs(call.job());
        Cursor values = new Cursor(call.job(), runs.arrange(call.column(given)), 0, given.rows());
        breaks = new double[(int) given.rows()];
        Arrays.setAll(breaks, _ -> {
            double value = Double.longBitsToDouble(values.next()) + 0.0;
            if (values.wasMissing() || Double.isNaN(value)) {
                throw FurrowException.value(
                        "the breaks of " + call.name() + " cannot be missing. Give quantile na.rm = TRUE.");
            }
            return value;
        });
        Cursor edges = new Cursor(call.job(), runs.starts(), 0, runs.count() + 1);
        starts = new int[(int) runs.count() + 1];
        Arrays.setAll(starts, _ -> (int) edges.next());
    }

    static Vector cut(Invocation call) {
        if (call.vector("breaks").type().isText()) {
            if (call.has("labels") || (call.has("right") && call.flag("right"))) {
                throw FurrowException.type(
                        "for other labels or ends of a time's bins, write format(lowerBin(x, \"week\")) or upperBin(x, \"week\")");
            }
            return Binning.startOfUnit(call, "breaks");
        }
        Intervals intervals = new Intervals(call, "breaks", call.flag("right"), call.flag("include.lowest"));
        for (int group = 0; group < intervals.groups(); group++) {
            intervals.sort(intervals.starts[group], intervals.starts[group + 1]);
        }
        return intervals.labelled(call, call.doubles("x"));
    }

    static Vector find(Invocation call) {
        return new Intervals(call, "vec", call.flag("left.open"), call.flag("rightmost.closed")).counted(call);
    }

    private int groups() {
        return starts.length - 1;
    }

    /** The number of each group's own breaks. */
    private Vector own() {
        return groups() == 1 ? Vector.of(0L) : Vector.of(new SequenceColumn(0, groups()), Groups.each(groups()));
    }

    private Vector counted(Invocation call) {
        for (int group = 0; group < groups(); group++) {
            if (IntStream.range(starts[group] + 1, starts[group + 1]).anyMatch(at -> breaks[at] < breaks[at - 1])) {
                throw FurrowException.value("findInterval needs values that never fall as `vec`. Write sort(vec).");
            }
        }
        Kernel count = Loops.binary((bits, number) -> {
            int group = Math.clamp(number, 0, groups() - 1);
            return passed(Double.longBitsToDouble(bits), starts[group], starts[group + 1]);
        });
        Vector x = Choices.coalesce(call.quietly(), call.doubles("x"), Vector.missing(DataType.DOUBLE));
        return call.apply(DataType.INTEGER, count, x, own());
    }

    /** How many of some breaks, which may repeat, a value has passed. */
    private int passed(double value, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (right ? breaks[middle] < value : breaks[middle] <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        boolean onEnd = closeEnd && from < to && value == breaks[right ? from : to - 1];
        return low - from + (onEnd ? (right ? 1 : -1) : 0);
    }

    private void sort(int from, int to) {
        Arrays.sort(breaks, from, to);
        if (to - from < 2 || IntStream.range(from + 1, to).anyMatch(at -> breaks[at] == breaks[at - 1])) {
            throw FurrowException.value("cut needs two or more different breaks, as in cut(x, c(0, 10, 100))"
                    + (to - from < 2 ? "" : ". Where quantiles are tied, write unique(quantile(x))."));
        }
    }

    private Vector labelled(Invocation call, Vector x) {
        int groups = groups();
        boolean numbered =
                !call.isNull("labels") && call.vector("labels").type().equals(DataType.LOGICAL) && !call.flag("labels");
        boolean generated = call.isNull("labels");
        Kernel interval = Loops.binary((bits, number) -> {
            int group = (int) Math.clamp(number, 0, groups - 1);
            int index = indexOf(Double.longBitsToDouble(bits) + 0.0, starts[group], starts[group + 1]);
            return index >= 0 && generated ? index + starts[group] - group : index;
        });
        Vector found = call.apply(DataType.INTEGER, interval, x, own());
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
        int index = passed(value, from, to) - 1;
        return index > to - from - 2 ? -1 : index;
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
