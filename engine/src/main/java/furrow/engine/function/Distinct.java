package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.SequenceColumn;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;

/** Equal values and equal rows, within each group. */
public final class Distinct {
    private Distinct() {}

    /** The groups of equal values of a vector, or of rows equal in the columns that the argument {@code by} names. */
    static Groups groups(Invocation call, Value value) {
        Value.Items items = Values.items(value);
        List<Vector> keys = Values.vectors(items);
        if (!call.isNull("by")) {
            keys = Values.vectors(items.select(call.columnsOf(Values.header(items), "by")));
        }
        return keys.isEmpty()
                ? Groups.each(Values.groups(call, value).rows())
                : groups(call, Alignment.align(call, keys, false));
    }

    /** The groups of equal rows of aligned vectors. */
    public static Groups groups(Builder builder, List<Vector> keys) {
        List<Column> columns = new ArrayList<>(builder.columns(keys));
        Groups outer = keys.getFirst().groups();
        if (outer.count() != 1) {
            columns.addFirst(outer.ids(builder.job()));
        }
        return Grouping.of(builder.job(), columns);
    }

    /** The values or rows in which nothing is missing. */
    static Value complete(Builder builder, Value value) {
        return Values.subset(
                builder, value, Subset.of(builder, Values.groups(builder, value), isComplete(builder, value), false));
    }

    static Vector isComplete(Builder builder, Value value) {
        return isComplete(builder, Values.vectors(Values.items(value)));
    }

    static Vector isComplete(Builder builder, List<Vector> columns) {
        Builder quiet = builder.quietly();
        Vector gaps = columns.stream()
                .map(column -> Logic.isMissing(quiet, column))
                .reduce((x, y) -> Logic.or(quiet, x, y))
                .orElse(Vector.of(false));
        return Logic.not(quiet, gaps);
    }

    /** Whether each row repeats an earlier one, or with {@code fromLast}, a later one. */
    static Vector isRepeat(Invocation call) {
        Job job = call.job();
        Groups equal = groups(call, call.value("x"));
        Column kept = equal.spread(job, call.flag("fromLast") ? equal.lastRows(job) : equal.firstRows(job));
        Groups own = Values.groups(call, call.value("x"));
        return Comparison.compare(call, "!=", Vector.of(kept, own), Vector.of(new SequenceColumn(0, own.rows()), own));
    }
}
