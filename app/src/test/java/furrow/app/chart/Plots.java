package furrow.app.chart;

import furrow.engine.Session;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;

/** Makes plots without a window. */
final class Plots {
    private Plots() {}

    static Plot of(Session session, Table table, ChartState wanted, int width, int height) {
        return session.compute(new Monitor("plot"), job -> {
            String grouping = new Choices(table, PivotShape.NONE, "", "").findGrouping(job);
            ChartState state = new Choices(table, PivotShape.NONE, "", grouping).complete(wanted);
            return new Request(
                            table,
                            PivotShape.NONE,
                            state,
                            width,
                            height,
                            1,
                            session.settings().zone(),
                            new WholeScales(table))
                    .plot(job);
        });
    }
}
