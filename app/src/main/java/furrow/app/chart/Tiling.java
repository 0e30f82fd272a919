package furrow.app.chart;

import java.util.Comparator;
import java.util.stream.IntStream;

/** How panels share a picture: in so many columns, each with a plotting area of about this size in points. */
record Tiling(int columns, int width, int height) {
    // What titles, legend and labels usually take.
    private static final int MARGINS_ACROSS = 90;
    private static final int MARGINS_UP = 95;
    private static final int GUTTER = 24;

    private static final int NARROWEST = 170;
    private static final int LOWEST = 75;
    private static final int MOST = 60;
    private static final int SMALLEST = 24;
    private static final double BEST_ASPECT = 2;

    /** How many panels fit a picture. */
    static int most(int width, int height) {
        return Math.clamp((long) ((width - MARGINS_ACROSS) / NARROWEST) * ((height - MARGINS_UP) / LOWEST), 2, MOST);
    }

    /** The tiling whose panels hold the largest area of a good shape. */
    static Tiling of(int panels, int width, int height) {
        int gutter = panels == 1 ? 0 : GUTTER;
        return IntStream.rangeClosed(1, panels)
                .mapToObj(columns -> new Tiling(
                        columns,
                        Math.max(SMALLEST, (width - MARGINS_ACROSS) / columns - gutter),
                        Math.max(SMALLEST, (height - MARGINS_UP) / Math.ceilDiv(panels, columns) - gutter)))
                .max(Comparator.comparingDouble(tiling -> Math.min(tiling.width, BEST_ASPECT * tiling.height)))
                .orElseThrow();
    }
}
