package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Density;
import furrow.engine.chart.Range;
import furrow.engine.chart.Ticks;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A point for each row, counted in cells of a few pixels. The more rows a cell has, the stronger it is drawn. */
record ScatterPlot(Axis x, Axis y, String caption, ChartState state, Density density, List<Mask> masks, ZoneId zone)
        implements Plot {
    private static final int CELL = 2;
    private static final int FEW_CELLS = 3_000;
    private static final int REACH_CELLS = 4;
    /** A margin around the picture, so that the dots at its edges are whole. */
    static final int MARGIN = 4;

    /** Where one of the theme's colours shows: pixels, row by row from the top, of which only the opacity counts. */
    record Mask(int width, int height, int[] pixels) {}

    static ScatterPlot of(Job job, Request request) {
        ChartState state = request.state();
        Range wholeX = request.extent(job, state.x());
        Range wholeY = request.extent(job, state.y());
        Range across = request.zoomed(wholeX, state.zoomX());
        Range up = request.zoomed(wholeY, state.zoomY());
        Density density = Density.of(
                job,
                request.column(state.x()),
                Bins.even(across, request.width() / CELL),
                request.column(state.y()),
                Bins.even(up, request.height() / CELL));
        var counts = cells(density)
                .mapToLong(cell -> density.count(cell[0], cell[1]))
                .summaryStatistics();
        String caption = request.caption(counts.getSum())
                + (counts.getMax() > 1 ? "; up to " + Figures.count(counts.getMax()) + " in one spot" : "");
        boolean dots = counts.getCount() <= FEW_CELLS;
        return new ScatterPlot(
                request.across(state.x(), across, wholeX),
                request.up(state.y(), up, wholeY),
                caption,
                state,
                density,
                masks(density, request, counts.getMax(), dots),
                request.zone());
    }

    @Override
    public Optional<Spot> spot(double atX, double atY) {
        int column = nearest(density.across(), atX);
        int row = nearest(density.up(), atY);
        return IntStream.rangeClosed(
                        Math.max(0, column - REACH_CELLS),
                        Math.min(density.across().count() - 1, column + REACH_CELLS))
                .boxed()
                .flatMap(near -> IntStream.rangeClosed(
                                Math.max(0, row - REACH_CELLS),
                                Math.min(density.up().count() - 1, row + REACH_CELLS))
                        .mapToObj(other -> new int[] {near, other}))
                .filter(cell -> density.count(cell[0], cell[1]) > 0)
                .min(Comparator.comparingDouble(cell -> Math.hypot(cell[0] - column, cell[1] - row)))
                .map(cell -> {
                    double left = place(density.across(), cell[0]);
                    double bottom = place(density.up(), cell[1]);
                    String text =
                            line(state.x(), density.across(), cell[0]) + "\n" + line(state.y(), density.up(), cell[1])
                                    + "\n" + Figures.count(density.count(cell[0], cell[1]), "row");
                    return new Spot(new Area(left, left, bottom, bottom), text);
                });
    }

    @Override
    public Optional<Brush> brush(Area dragged) {
        if (dragged.left() == dragged.right() || dragged.bottom() == dragged.top()) {
            return Optional.empty();
        }
        Range across = Plot.snapped(density.across().range(), dragged.left(), dragged.right(), zone);
        Range up = Plot.snapped(density.up().range(), dragged.bottom(), dragged.top(), zone);
        return Optional.of(new Brush(
                dragged,
                List.of(Picks.within(state.x(), across, zone), Picks.within(state.y(), up, zone)),
                across,
                up));
    }

    /** A cell's value, or if it spans several, a round one near it that is marked as such. */
    private String line(String name, Bins bins, int bin) {
        Range cell = bins.range(bin);
        long[] round = Ticks.over(cell, 5, zone).keys();
        long key = LongStream.of(round).filter(cell::contains).findFirst().orElse(cell.first());
        return Visible.of(name) + ": " + (cell.first() == cell.last() ? "" : "≈")
                + Wording.value(cell.type(), cell.text(key, zone));
    }

    private static int nearest(Bins bins, double share) {
        return bins.of(bins.range().at(Math.clamp(share, 0, 1)));
    }

    private static double place(Bins bins, int bin) {
        return bins.range().share(bins.range(bin).first());
    }

    /** The column and row of each cell that has rows. */
    private static Stream<int[]> cells(Density density) {
        int rows = density.up().count();
        return IntStream.range(0, density.across().count() * rows)
                .filter(cell -> density.count(cell / rows, cell % rows) > 0)
                .mapToObj(cell -> new int[] {cell / rows, cell % rows});
    }

    /** One mask for all points and one for the crowded ones. Strength follows the logarithm, so a lone row still shows. */
    private static List<Mask> masks(Density density, Request request, long most, boolean dots) {
        int width = CELL * (Math.max(2, request.width() / CELL) - 1);
        int height = CELL * (Math.max(2, request.height() / CELL) - 1);
        int stride = width + 2 * MARGIN;
        int[] all = new int[stride * (height + 2 * MARGIN)];
        int[] crowded = new int[all.length];
        int[] xs = pixels(density.across(), width);
        int[] ys = pixels(density.up(), height);
        double radius = dots ? 3 : 1.3;
        cells(density).forEach(cell -> {
            double strength = Math.log((double) density.count(cell[0], cell[1])) / Math.log(Math.max(8, (double) most));
            double base = Math.min(1, (dots ? 0.75 : 0.45) + strength);
            for (int dy = dots ? -3 : -1; dy < (dots ? 3 : 1); dy++) {
                for (int dx = dots ? -3 : -1; dx < (dots ? 3 : 1); dx++) {
                    double cover = Math.clamp(radius + 0.5 - Math.hypot(dx + 0.5, dy + 0.5), 0, 1);
                    int at = (MARGIN + height - ys[cell[1]] + dy) * stride + MARGIN + xs[cell[0]] + dx;
                    strengthen(all, at, cover * base);
                    strengthen(crowded, at, cover * strength * strength);
                }
            }
        });
        return List.of(new Mask(stride, all.length / stride, all), new Mask(stride, all.length / stride, crowded));
    }

    private static int[] pixels(Bins bins, int length) {
        return IntStream.range(0, bins.count())
                .map(bin -> (int) Math.round(place(bins, bin) * length))
                .toArray();
    }

    private static void strengthen(int[] pixels, int at, double opacity) {
        pixels[at] = Math.max(pixels[at] >>> 24, (int) (255 * opacity)) << 24;
    }
}
