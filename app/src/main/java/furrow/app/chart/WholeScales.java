package furrow.app.chart;

import furrow.app.text.Visible;
import furrow.engine.chart.Extent;
import furrow.engine.chart.Gaps;
import furrow.engine.chart.Range;
import furrow.engine.chart.Scale;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The scales that span whole columns of one table. Finding one may take a pass over the rows, so each is kept. */
final class WholeScales {
    private final Table table;
    private final Map<List<Object>, Scale> known = new ConcurrentHashMap<>();

    WholeScales(Table table) {
        this.table = table;
    }

    boolean areOf(Table other) {
        return table.equals(other);
    }

    Scale of(Job job, String name, boolean logarithmic, boolean withoutGaps) {
        return known.computeIfAbsent(List.of(name, logarithmic, withoutGaps), _ -> {
            Column column = table.column(table.position(name));
            Range extent = Extent.of(job, column, Range.allowed(column.type(), logarithmic))
                    .orElseThrow(() -> FurrowException.value("the column " + Visible.of(name)
                            + (logarithmic
                                    ? " has no values above zero, which a log scale needs. Switch it off in Options."
                                    : " has only missing or infinite values. Choose another column.")));
            return new Scale(extent, logarithmic, withoutGaps ? Gaps.of(job, column, extent) : Gaps.NONE);
        });
    }
}
