package furrow.app.chart;

/** A rectangle in a plot, in shares of its axes. */
record Area(double left, double right, double bottom, double top) {
    static Area spanning(double x, double y, double otherX, double otherY) {
        return new Area(
                held(Math.min(x, otherX)),
                held(Math.max(x, otherX)),
                held(Math.min(y, otherY)),
                held(Math.max(y, otherY)));
    }

    static Area band(double from, double to) {
        return spanning(from, 0, to, 1);
    }

    /** With the axes swapped. */
    Area turned() {
        return new Area(/* left= */ bottom, /* right= */ top, /* bottom= */ left, /* top= */ right);
    }

    private static double held(double share) {
        return Math.clamp(share, 0, 1);
    }
}
