package furrow.app.chart;

import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * Where a panel's figures go in the picture, and the way from shares of its axes to points and back.
 *
 * @param turned whether x runs down and y to the right
 */
record Frame(Rectangle2D box, boolean turned) {
    /** Further out, a point is as good as infinitely far, and drawing towards it would overflow. */
    private static final double FAR = 500;

    Point2D at(double x, double y) {
        double along = Math.clamp(x, -FAR, FAR);
        double up = Math.clamp(y, -FAR, FAR);
        return turned
                ? new Point2D(box.getMinX() + up * box.getWidth(), box.getMinY() + along * box.getHeight())
                : new Point2D(box.getMinX() + along * box.getWidth(), box.getMaxY() - up * box.getHeight());
    }

    Point2D shares(double left, double top) {
        double across = (left - box.getMinX()) / box.getWidth();
        double down = (top - box.getMinY()) / box.getHeight();
        return turned ? new Point2D(down, across) : new Point2D(across, 1 - down);
    }

    Rectangle2D of(Area area) {
        Point2D one = at(area.left(), area.bottom());
        Point2D other = at(area.right(), area.top());
        return new Rectangle2D(
                Math.min(one.getX(), other.getX()),
                Math.min(one.getY(), other.getY()),
                Math.abs(one.getX() - other.getX()),
                Math.abs(one.getY() - other.getY()));
    }

    /** The box with a margin, so that the dots at its edges are whole. */
    Rectangle2D widened() {
        return new Rectangle2D(box.getMinX() - 4, box.getMinY() - 4, box.getWidth() + 8, box.getHeight() + 8);
    }
}
