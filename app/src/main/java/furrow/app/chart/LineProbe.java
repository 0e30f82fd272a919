package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.engine.chart.Bins;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Line;
import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The crosshair over lines, which reads every series at the nearest pixel that has rows. */
record LineProbe(String column, Ruler across, Bins pixels, List<Drawn> lines) implements Probe {
    /** A series' stretches in view, from left to right; whether a row of the grid is its own; how it writes a double. */
    record Drawn(
            Series series,
            List<Line.Stretch> stretches,
            Ruler up,
            Predicate<Map<String, @Nullable String>> owns,
            DoubleFunction<String> number) {}

    @Override
    public Optional<Spot> spot(double x, double y) {
        long pointed = across.at(x);
        return lines.stream()
                .flatMap(line -> {
                    int at = lastAtMost(line, pointed);
                    return line.stretches.subList(Math.max(0, at), Math.min(line.stretches.size(), at + 2)).stream();
                })
                .min(Comparator.comparingDouble(stretch -> Math.abs(across.share(stretch.firstX()) - x)))
                .map(nearest -> spot(nearest, pixels.range(pixels.of(nearest.firstX()))));
    }

    private Spot spot(Line.Stretch nearest, Range pixel) {
        List<Reading> readings = new ArrayList<>();
        long from = nearest.firstX();
        long to = nearest.lastX();
        for (Drawn line : lines) {
            int at = lastAtMost(line, pixel.last());
            Line.Stretch stretch = at < 0 ? null : line.stretches.get(at);
            if (stretch != null && pixel.contains(stretch.firstX())) {
                from = Math.min(from, stretch.firstX());
                to = Math.max(to, stretch.lastX());
                String low = height(line, stretch.low());
                readings.add(reading(
                        line,
                        stretch,
                        stretch.low() == stretch.high() ? low : low + " to " + height(line, stretch.high())));
            } else if (stretch != null) {
                readings.add(reading(line, stretch, height(line, stretch.lastY()) + " (earlier)"));
            }
        }
        String heading = from == to && pixel.type().is(DataType.Kind.DATE)
                ? date(from)
                : Wording.interval(pixel.type(), new Interval(across.text(from), across.text(to), true));
        String rows = lines.size() == 1 && nearest.rows() > 1 ? "\n" + Figures.count(nearest.rows(), "row") : "";
        double place = across.share(nearest.firstX());
        return new Spot(Area.band(place, place), heading + rows, readings);
    }

    @Override
    public Optional<Brush> brush(Area dragged) {
        if (dragged.left() == dragged.right()) {
            return Optional.empty();
        }
        Range picked = across.snapped(dragged.left(), dragged.right());
        return Optional.of(new Brush(
                Area.band(dragged.left(), dragged.right()),
                List.of(Picks.within(column, picked, across.zone())),
                picked,
                null));
    }

    @Override
    public List<Area> find(Map<String, @Nullable String> row) {
        return lines.stream()
                .filter(line -> line.owns.test(row))
                .flatMap(line ->
                        Area.point(across.share(row.get(column)), line.up.share(row.get(line.series.column())))
                                .stream())
                .toList();
    }

    /** Named as a month or a year, if the other dates start one too. */
    private String date(long key) {
        List<@Nullable String> dates = new ArrayList<>(List.of(across.text(key)));
        lines.forEach(
                line -> line.stretches.stream().limit(4).forEach(stretch -> dates.add(across.text(stretch.firstX()))));
        return Wording.values(across.range().type(), dates.stream().distinct().toList())
                .getFirst();
    }

    private Reading reading(Drawn line, Line.Stretch stretch, String value) {
        return new Reading(
                line.series.number(),
                line.series.name(),
                value,
                across.share(stretch.lastX()),
                line.up.share(stretch.lastY()));
    }

    private static String height(Drawn line, long key) {
        Range range = line.up.range();
        return range.type().isDouble()
                ? line.number.apply(range.value(key))
                : Wording.value(range.type(), line.up.text(key));
    }

    /** The last of a line's stretches that starts at or before a value of x, or -1. */
    private static int lastAtMost(Drawn line, long x) {
        Line.Stretch sought = new Line.Stretch(0, x, 0, x, 0, 0, 0);
        int found = Collections.binarySearch(line.stretches, sought, Comparator.comparingLong(Line.Stretch::firstX));
        return found >= 0 ? found : -found - 2;
    }
}
