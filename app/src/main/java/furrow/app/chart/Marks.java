package furrow.app.chart;

import furrow.app.look.Controls;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/**
 * Makes the shapes for a panel's figures.
 *
 * @param colours the colour that the theme gives to some style classes
 */
record Marks(Frame frame, ToIntFunction<String> colours) {
    Stream<Node> of(Figure figure) {
        return switch (figure) {
            case Figure.Blocks blocks -> blocks.areas().isEmpty() ? Stream.empty() : Stream.of(blocks(blocks));
            case Figure.Trace trace -> trace.points().length == 0 ? Stream.empty() : Stream.of(trace(trace));
            case Figure.Dots dots -> dots.circles().length == 0 ? Stream.empty() : Stream.of(dots(dots));
            case Figure.Cloud cloud -> Stream.of(cloud(cloud));
        };
    }

    private Node blocks(Figure.Blocks blocks) {
        Pen pen = new Pen();
        boolean parted = blocks.style().equals("bar");
        for (Area area : blocks.areas()) {
            Rectangle2D box = frame.of(area);
            boolean turned = frame.turned();
            double[] along = turned
                    ? along(box.getMinY(), box.getMaxY(), blocks.tiled(), parted)
                    : along(box.getMinX(), box.getMaxX(), blocks.tiled(), parted);
            double from = Math.rint(turned ? box.getMinX() : box.getMinY());
            double to = Math.rint(turned ? box.getMaxX() : box.getMaxY());
            // However few its rows, a bar that has any is seen.
            double length = Math.max(to - from, area.top() > area.bottom() && parted ? 2 : 1);
            if (turned) {
                pen.rectangle(from, along[0], length, along[1]);
            } else {
                pen.rectangle(along[0], to - length, along[1], length);
            }
        }
        return pen.shape(blocks.style() + " " + Pen.inkOf(blocks.series()));
    }

    /** A block's start and width on whole pixels. One that stands free is odd in width, so that a hairline halves it. */
    private static double[] along(double from, double to, boolean tiled, boolean parted) {
        if (tiled) {
            double width = Math.rint(to) - Math.rint(from);
            return new double[] {Math.rint(from), Math.max(1, parted && to - from > 3 ? width - 1 : width)};
        }
        double half = Math.floor((to - from) / 2);
        return new double[] {Math.floor((from + to) / 2 + 1e-6) - half, 2 * half + 1};
    }

    private Node trace(Figure.Trace trace) {
        Pen pen = new Pen();
        double[] points = trace.points();
        for (int at = 0; at < points.length; at += 2) {
            pen.to(frame.at(points[at], points[at + 1]));
        }
        return (trace.closed() ? pen.close() : pen).shape(trace.style() + " " + Pen.inkOf(trace.series()));
    }

    private Node dots(Figure.Dots dots) {
        Pen pen = new Pen();
        double[] circles = dots.circles();
        for (int at = 0; at < circles.length; at += 3) {
            pen.circle(frame.at(circles[at], circles[at + 1]), circles[at + 2]);
        }
        return pen.shape(dots.style() + " " + Pen.inkOf(dots.series()));
    }

    private Node cloud(Figure.Cloud cloud) {
        int crowd = colours.applyAsInt("crowd");
        int[] inks = new int[Breakdown.MOST_SERIES + 2];
        int[] argb = new int[cloud.pixels().length];
        for (int at = 0; at < argb.length; at++) {
            int pixel = cloud.pixels()[at];
            int series = pixel >>> 16;
            if (pixel != 0) {
                inks[series] = inks[series] != 0 ? inks[series] : colours.applyAsInt("dot " + Pen.inkOf(series));
                argb[at] = pixel << 24 | mix(inks[series], crowd, pixel >>> 8 & 0xFF);
            }
        }
        WritableImage image = new WritableImage(cloud.width(), argb.length / cloud.width());
        image.getPixelWriter()
                .setPixels(
                        0,
                        0,
                        cloud.width(),
                        argb.length / cloud.width(),
                        PixelFormat.getIntArgbInstance(),
                        argb,
                        0,
                        cloud.width());
        Rectangle2D box = frame.of(cloud.area());
        ImageView view = Controls.styled(new ImageView(image), "cloud");
        view.setX(box.getMinX() - 1);
        view.setY(box.getMinY() - 1);
        view.setFitWidth(box.getWidth() + 2);
        view.setFitHeight(box.getHeight() + 2);
        return view;
    }

    /** Red, green and blue, with so many 255ths of the other colour. */
    private static int mix(int one, int other, int amount) {
        int mixed = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= (((one >>> shift & 0xFF) * (255 - amount) + (other >>> shift & 0xFF) * amount) / 255) << shift;
        }
        return mixed;
    }
}
