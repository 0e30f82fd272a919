package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.engine.chart.Binned;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Density;
import furrow.engine.chart.Gaps;
import furrow.engine.chart.Range;
import furrow.engine.chart.Scale;
import furrow.engine.chart.Ticks;
import furrow.engine.column.DataType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A point for each row, counted in cells of a few pixels. The more rows a cell has, the stronger it is drawn. */
final class ScatterPlot {
    private static final int CELL = 2;
    private static final int FEW_CELLS = 2_000;
    private static final int MOST_DOTS = 10_000;
    private static final int REACH_CELLS = 4;
    private static final double INSET = 0.015;

    private final Breakdown breakdown;
    private final ChartState state;
    private final List<Series> shown;
    private final Ruler across;
    private final Ruler up;
    private final Bins columns;
    private final Bins rows;
    // For each panel and each cell, column by column: how many rows it has, and the series on top.
    private final long[][] counts;
    private final int[][] onTop;
    private final long most;
    // Of a dot; or 0 if they are too many to be shapes.
    private final double radius;
    private long inView;

    private ScatterPlot(Breakdown breakdown) {
        this.breakdown = breakdown;
        Request request = breakdown.request();
        state = request.state();
        shown = breakdown.shown();
        across = ruler(request.wholeX(breakdown.job()), state.zoomX(), breakdown.width() / Ruler.MARK_WIDTH);
        up = ruler(wholeY(), state.zoomY(), breakdown.height() / Ruler.MARK_HEIGHT + 1);
        columns = Bins.even(across.scale(), breakdown.width() / CELL);
        rows = Bins.even(up.scale(), breakdown.height() / CELL);
        counts = new long[breakdown.panels().count()][columns.count() * rows.count()];
        onTop = new int[counts.length][counts[0].length];
        shown.stream().map(Series::column).distinct().forEach(this::add);
        long greatest = 0;
        long filled = 0;
        for (long[] panel : counts) {
            for (long count : panel) {
                greatest = Math.max(greatest, count);
                filled += Long.signum(count);
            }
        }
        most = greatest;
        radius = filled <= FEW_CELLS ? 2.8 : filled <= MOST_DOTS ? 1.8 : 0;
    }

    static Plot of(Breakdown breakdown) {
        ScatterPlot plot = new ScatterPlot(breakdown);
        String caption = breakdown.caption(plot.inView)
                + (plot.most > 1 ? "; up to " + Figures.count(plot.most) + " in one spot" : "");
        return breakdown.plot(plot::content, breakdown.legend(), false, caption);
    }

    private Scale wholeY() {
        DataType type = breakdown.commonType(state.y());
        Request request = breakdown.request();
        boolean logarithmic = request.uses(ChartState.Option.LOG_Y) && type.isQuantity();
        LongSummaryStatistics ends = state.y().stream()
                .map(name -> request.scales()
                        .of(breakdown.job(), name, logarithmic, false)
                        .range())
                .flatMapToLong(range -> LongStream.of(range.first(), range.last())
                        .map(key -> type.isDouble() ? Range.keyOf(range.value(key)) : key))
                .summaryStatistics();
        return new Scale(new Range(type, ends.getMin(), ends.getMax()), logarithmic, Gaps.NONE);
    }

    private Ruler ruler(Scale whole, List<String> zoom, int marks) {
        return new Ruler(
                whole.showing(Request.zoomed(whole.range(), zoom)),
                whole.range(),
                INSET,
                marks,
                breakdown.request().zone());
    }

    private void add(String name) {
        int[] numbers = new int[breakdown.parts().count()];
        Arrays.fill(numbers, -1);
        shown.stream().filter(one -> one.column().equals(name)).forEach(one -> numbers[one.part()] = one.number());
        Density density = Density.of(
                breakdown.job(),
                List.of(
                        breakdown.panels(),
                        new Binned(breakdown.request().column(state.x()), columns),
                        new Binned(breakdown.columnAs(up.range().type(), name), rows)),
                breakdown.parts().without(part -> numbers[part] < 0));
        long[] sum = {0};
        density.forEach((cell, count, part) -> {
            int panel = cell / counts[0].length;
            counts[panel][cell % counts[0].length] += count;
            onTop[panel][cell % counts[0].length] = numbers[part];
            sum[0] += count;
        });
        inView = Math.max(inView, sum[0]);
    }

    private Plot.Content content(int panel) {
        return new Plot.Content(
                Axis.of(breakdown.title(List.of(state.x())), across, Axis.Look.RULED),
                Axis.of(breakdown.title(state.y()), up, Axis.Look.RULED),
                null,
                radius > 0 ? dots(panel) : List.of(cloud(panel)),
                new Points(panel));
    }

    private List<Figure> dots(int panel) {
        Map<Integer, DoubleStream.Builder> circles = new TreeMap<>();
        for (int cell = 0; cell < counts[panel].length; cell++) {
            if (counts[panel][cell] > 0) {
                Area point = place(cell);
                circles.computeIfAbsent(onTop[panel][cell], _ -> DoubleStream.builder())
                        .add(point.left())
                        .add(point.top())
                        .add(radius * (1 + 0.8 * strength(counts[panel][cell])));
            }
        }
        return circles.entrySet().stream()
                .<Figure>map(series -> new Figure.Dots(
                        series.getKey(), "points", series.getValue().build().toArray()))
                .toList();
    }

    private Figure cloud(int panel) {
        int width = CELL * (breakdown.width() / CELL);
        int height = CELL * (breakdown.height() / CELL);
        int[] xs = pixels(across, columns, width - CELL);
        int[] ys = pixels(up, rows, height - CELL);
        int[] pixels = new int[width * height];
        for (int cell = 0; cell < counts[panel].length; cell++) {
            if (counts[panel][cell] > 0) {
                double strength = strength(counts[panel][cell]);
                // Several series need their colours for themselves.
                int pixel = Figure.Cloud.pixel(
                        onTop[panel][cell], shown.size() == 1 ? strength * strength : 0, Math.min(1, 0.6 + strength));
                int at = (height - CELL - ys[cell % ys.length]) * width + xs[cell / ys.length];
                for (int line = 0; line < CELL; line++) {
                    Arrays.fill(pixels, at + line * width, at + line * width + CELL, pixel);
                }
            }
        }
        return new Figure.Cloud(new Area(INSET, 1 - INSET, INSET, 1 - INSET), width, pixels);
    }

    /** It follows the logarithm, so that a lone row still shows beside millions. */
    private double strength(long count) {
        return Math.log((double) count) / Math.log(Math.max(8, (double) most));
    }

    private static int[] pixels(Ruler ruler, Bins bins, int length) {
        return IntStream.range(0, bins.count())
                .map(bin -> (int) Math.round(ruler.scale().share(bins.range(bin).first()) * length))
                .toArray();
    }

    private Area place(int cell) {
        double x = across.share(columns.range(cell / rows.count()).first());
        double y = up.share(rows.range(cell % rows.count()).first());
        return new Area(x, x, y, y);
    }

    /** Reads the nearest point of a panel, and picks rectangles. */
    private final class Points implements Probe {
        private final int panel;

        Points(int panel) {
            this.panel = panel;
        }

        @Override
        public Optional<Spot> spot(double x, double y) {
            int column = columns.of(across.at(x));
            int row = rows.of(up.at(y));
            int height = rows.count();
            return near(column, columns)
                    .flatMap(other -> near(row, rows).map(cell -> other * height + cell))
                    .filter(cell -> counts[panel][cell] > 0)
                    .boxed()
                    .min(Comparator.comparingDouble(
                            cell -> Math.hypot(Math.floorDiv(cell, height) - column, cell % height - row)))
                    .map(this::spot);
        }

        private Spot spot(int cell) {
            Series top = shown.stream()
                    .filter(one -> one.number() == onTop[panel][cell])
                    .findFirst()
                    .orElseThrow();
            String text = (shown.size() > 1 ? top.name() + "\n" : "")
                    + line(state.x(), columns.range(cell / rows.count())) + "\n"
                    + line(top.column(), rows.range(cell % rows.count())) + "\n"
                    + Figures.count(counts[panel][cell], "row");
            return new Spot(place(cell), text, List.of());
        }

        @Override
        public Optional<Brush> brush(Area dragged) {
            if (dragged.left() == dragged.right() || dragged.bottom() == dragged.top() || shown.isEmpty()) {
                return Optional.empty();
            }
            Range xs = across.snapped(dragged.left(), dragged.right());
            Range ys = up.snapped(dragged.bottom(), dragged.top());
            String anyY = QueryText.any(shown.stream()
                    .map(Series::column)
                    .distinct()
                    .map(name -> Picks.within(name, ys, up.zone()))
                    .toList());
            return Optional.of(new Brush(dragged, List.of(Picks.within(state.x(), xs, up.zone()), anyY), xs, ys));
        }

        @Override
        public List<Area> find(Map<String, @Nullable String> row) {
            return shown.stream()
                    .filter(one -> breakdown.membership(one).test(row))
                    .flatMap(one ->
                            Area.point(across.share(row.get(state.x())), up.share(row.get(one.column()))).stream())
                    .toList();
        }

        /** A cell's value, or if it spans several, a round one near it that is marked as such. */
        private String line(String name, Range cell) {
            long[] round = Ticks.over(cell, 5, up.zone()).keys();
            long key = LongStream.of(round).filter(cell::contains).findFirst().orElse(cell.first());
            return Visible.of(name) + ": " + (cell.first() == cell.last() ? "" : "≈")
                    + Wording.value(cell.type(), cell.text(key, up.zone()));
        }

        private static IntStream near(int bin, Bins bins) {
            return IntStream.rangeClosed(Math.max(0, bin - REACH_CELLS), Math.min(bins.count() - 1, bin + REACH_CELLS));
        }
    }
}
