package furrow.app.chart;

import furrow.app.look.Controls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;

/** Makes the shapes that stand for a plot's rows, within a frame of pixels. The theme colours them. */
record Marks(Rectangle2D frame) {
    private static final int MOST_DOTTED = 80;

    double x(double share) {
        return frame.getMinX() + share * frame.getWidth();
    }

    double y(double share) {
        return frame.getMaxY() - share * frame.getHeight();
    }

    /** The shape of an area, on whole pixels. */
    Rectangle rectangle(Area area, String... styleClasses) {
        double left = Math.rint(x(area.left()));
        double top = Math.rint(y(area.top()));
        return Controls.styled(
                new Rectangle(left, top, Math.rint(x(area.right())) - left, Math.rint(y(area.bottom())) - top),
                styleClasses);
    }

    List<Node> of(Plot plot) {
        return switch (plot) {
            case BarPlot bars ->
                bars.bars().stream().map(bar -> bar(bar, bars.lying())).toList();
            case LinePlot line -> line(line.points());
            case ScatterPlot scatter ->
                List.of(
                        through(scatter.masks().getFirst(), "points"),
                        through(scatter.masks().getLast(), "crowd"));
        };
    }

    private Node bar(BarPlot.Bar bar, boolean lying) {
        Area area = bar.shape();
        Rectangle shape = rectangle(area, bar.missing() ? "missing-bar" : "bar");
        // However few its rows, a bar that has any is seen.
        if (lying) {
            shape.setWidth(Math.max(shape.getWidth(), area.right() > area.left() ? 2 : 0));
        } else {
            shape.setWidth(Math.max(1, shape.getWidth() - 1));
            double lacking = area.top() > area.bottom() ? Math.max(0, 2 - shape.getHeight()) : 0;
            shape.setY(shape.getY() - lacking);
            shape.setHeight(shape.getHeight() + lacking);
        }
        return shape;
    }

    private List<Node> line(double[] shares) {
        double[] points = new double[shares.length];
        Arrays.setAll(points, at -> at % 2 == 0 ? x(shares[at]) : y(shares[at]));
        List<Node> nodes = new ArrayList<>(List.of(Controls.styled(new Polyline(points), "line")));
        int step = LinePlot.NUMBERS_PER_STRETCH;
        for (int at = 0; points.length <= MOST_DOTTED * step && at < points.length; at += step) {
            nodes.add(Controls.styled(new Circle(points[at], points[at + 1], 2.5), "dot"));
        }
        return nodes;
    }

    private Node through(ScatterPlot.Mask mask, String styleClass) {
        WritableImage image = new WritableImage(mask.width(), mask.height());
        image.getPixelWriter()
                .setPixels(
                        0,
                        0,
                        mask.width(),
                        mask.height(),
                        PixelFormat.getIntArgbPreInstance(),
                        mask.pixels(),
                        0,
                        mask.width());
        double scaleX = frame.getWidth() / (mask.width() - 2 * ScatterPlot.MARGIN);
        double scaleY = frame.getHeight() / (mask.height() - 2 * ScatterPlot.MARGIN);
        Rectangle ink = new Rectangle(
                frame.getMinX() - scaleX * ScatterPlot.MARGIN,
                frame.getMinY() - scaleY * ScatterPlot.MARGIN,
                scaleX * mask.width(),
                scaleY * mask.height());
        ImageView stencil = new ImageView(image);
        stencil.setX(ink.getX());
        stencil.setY(ink.getY());
        stencil.setFitWidth(ink.getWidth());
        stencil.setFitHeight(ink.getHeight());
        ink.setClip(stencil);
        return Controls.styled(ink, styleClass);
    }
}
