package furrow.app.chart;

import java.util.Optional;
import java.util.OptionalDouble;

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

    /** The point at two places, if there are both. */
    static Optional<Area> point(OptionalDouble x, OptionalDouble y) {
        return x.isPresent() && y.isPresent()
                ? Optional.of(new Area(x.getAsDouble(), x.getAsDouble(), y.getAsDouble(), y.getAsDouble()))
                : Optional.empty();
    }

    /** A share of the width, around the same middle. */
    Area narrowed(double share) {
        double middle = (left + right) / 2;
        double half = share * (right - left) / 2;
        return new Area(middle - half, middle + half, bottom, top);
    }

    /** The same width between two other heights. */
    Area between(double one, double other) {
        return new Area(left, right, Math.min(one, other), Math.max(one, other));
    }

    /** A line of the same width at one height. */
    Area at(double height) {
        return between(height, height);
    }

    private static double held(double share) {
        return Math.clamp(share, 0, 1);
    }
}
