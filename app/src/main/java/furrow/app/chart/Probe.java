package furrow.app.chart;

import furrow.engine.chart.Range;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers for the places of one panel, which are given as shares of its axes. */
interface Probe {
    /** The most steps along an axis that a dragged edge snaps to, so that the filter gets round values. */
    int BRUSH_STEPS = 600;

    /** What there is to say about a place. */
    Optional<Spot> spot(double x, double y);

    /** The rows that a drag, or a click, picks. */
    Optional<Brush> brush(Area dragged);

    /** Where a row of the grid shows, given the exact texts of its cells. */
    List<Area> find(Map<String, @Nullable String> row);

    /** The places along x that the keys step through. */
    default double[] stops() {
        return IntStream.range(0, 50).mapToDouble(stop -> (stop + 0.5) / 50).toArray();
    }

    /** Something pointed at: a band or a cell, or a crosshair if the area has no width. */
    record Spot(Area area, String heading, List<Reading> readings) {
        /** All of it, for a screen reader. */
        String text() {
            return Stream.concat(
                            Stream.of(heading),
                            readings.stream().map(reading -> reading.name() + ": " + reading.value()))
                    .collect(Collectors.joining("\n"));
        }
    }

    /** What a series has at a spot, and where its point is; {@code x} is NaN if it has none to ring. */
    record Reading(int series, String name, String value, double x, double y) {}

    /**
     * Picked rows.
     *
     * @param conditions in the query language; all hold for the rows
     * @param zoomX the values picked along x, if the axis zooms
     */
    record Brush(
            Area area,
            List<String> conditions,
            @Nullable Range zoomX,
            @Nullable Range zoomY) {}
}
