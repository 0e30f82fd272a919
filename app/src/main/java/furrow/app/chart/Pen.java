package furrow.app.chart;

import furrow.app.look.Controls;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Paint;
import javafx.scene.shape.SVGPath;

/** Writes shapes as one SVG path, which the window draws and an SVG file holds as it is. The theme colours it. */
final class Pen {
    private static final int HUES = 8;
    private static final int SHADES = 3;

    private final StringBuilder path = new StringBuilder();

    /** The style classes that give a series its colour. After the last hue they come again, lighter and then darker. */
    static String inkOf(int series) {
        return "hue-" + series % HUES + " shade-" + series / HUES % SHADES;
    }

    /** The alpha, red, green and blue of a colour of the theme. */
    static int argb(Paint colour) {
        return Integer.rotateRight(Integer.parseUnsignedInt(colour.toString().substring("0x".length()), 16), 8);
    }

    /** Goes to a point; the first time, without a line. */
    Pen to(Point2D point) {
        return add(path.isEmpty() ? 'M' : 'L', point.getX(), point.getY());
    }

    Pen close() {
        path.append(path.isEmpty() ? "" : "z");
        return this;
    }

    Pen rectangle(double left, double top, double width, double height) {
        return add('M', left, top)
                .add('h', width)
                .add('v', height)
                .add('h', -width)
                .close();
    }

    Pen rectangle(Rectangle2D box) {
        return rectangle(
                Math.rint(box.getMinX()),
                Math.rint(box.getMinY()),
                Math.rint(box.getWidth()),
                Math.rint(box.getHeight()));
    }

    Pen circle(Point2D centre, double radius) {
        double round = Math.rint(10 * radius) / 10;
        return add('M', centre.getX() - round, centre.getY())
                .add('a', round, round, 0, 1, 0, 2 * round, 0)
                .add('a', round, round, 0, 1, 0, -2 * round, 0)
                .close();
    }

    /** The style classes are separated by spaces. */
    SVGPath shape(String styleClasses) {
        SVGPath shape = Controls.styled(new SVGPath(), styleClasses.split(" ", -1));
        shape.setContent(path.toString());
        return shape;
    }

    /** Numbers are written to a tenth, by hand, since a chart has a hundred thousand. */
    private Pen add(char command, double... numbers) {
        path.append(command);
        for (int at = 0; at < numbers.length; at++) {
            long tenths = Math.round(10 * Math.abs(numbers[at]));
            path.append(at == 0 ? "" : " ").append(numbers[at] < 0 ? "-" : "").append(tenths / 10);
            if (tenths % 10 != 0) {
                path.append('.').append(tenths % 10);
            }
        }
        return this;
    }
}
