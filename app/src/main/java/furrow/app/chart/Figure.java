package furrow.app.chart;

import java.util.List;
import java.util.stream.DoubleStream;

/** Some shapes of one series, in shares of a panel's axes. The style names the theme's rules for them. */
sealed interface Figure {
    /** A line of at most so many points is drawn bolder. */
    int MOST_SPARSE = 150;

    /**
     * Rectangles. One without width or height is a hairline.
     *
     * @param tiled whether they adjoin, rather than each stand around its middle
     */
    record Blocks(int series, String style, List<Area> areas, boolean tiled) implements Figure {}

    /** A line or an outline through points, x and y in turn. */
    record Trace(int series, String style, double[] points, boolean closed) implements Figure {}

    /** Circles: x, y and the radius in points in turn. */
    record Dots(int series, String style, double[] circles) implements Figure {}

    /** Too many points to be shapes, as pixels row by row from the top: see {@link #pixel}. */
    record Cloud(Area area, int width, int[] pixels) implements Figure {
        /** A pixel in a series' colour, mixed with so much of that for crowds. Both amounts run from 0 to 1. */
        static int pixel(int series, double crowding, double opacity) {
            return series << 16 | (int) (255 * crowding) << 8 | (int) (255 * opacity);
        }
    }

    /** A line through some points, or steps that hold each value until the next, with dots on them if they are few. */
    static List<Figure> line(int series, double[] points, boolean stepped, int mostDotted) {
        DoubleStream.Builder corners = DoubleStream.builder();
        DoubleStream.Builder dots = DoubleStream.builder();
        for (int at = 0; at < points.length; at += 2) {
            if (stepped && at > 0) {
                corners.add(points[at]).add(points[at - 1]);
            }
            corners.add(points[at]).add(points[at + 1]);
            dots.add(points[at]).add(points[at + 1]).add(2.5);
        }
        Figure line = new Trace(
                series,
                points.length <= 2 * MOST_SPARSE ? "line sparse" : "line",
                corners.build().toArray(),
                false);
        return points.length <= 2 * Math.max(1, mostDotted)
                ? List.of(line, new Dots(series, "dot", dots.build().toArray()))
                : List.of(line);
    }
}
