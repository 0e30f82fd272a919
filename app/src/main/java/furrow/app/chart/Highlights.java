package furrow.app.chart;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;

/** What is drawn over a picture: the crosshair, the picked rows, and the rows that are selected in the grid. */
final class Highlights extends Group {
    private static final double RING = 4;

    private final Group pointed = new Group();
    private final Group picked = new Group();
    private final Group selected = new Group();

    Highlights() {
        getChildren().addAll(selected, picked, pointed);
    }

    void point(Frame frame, Probe.Spot spot) {
        Area area = spot.area();
        Rectangle2D box = frame.of(held(area));
        boolean crosshair = area.left() == area.right() && area.bottom() < area.top();
        pointed.getChildren()
                .setAll(
                        crosshair
                                ? new Pen()
                                        .rectangle(Math.rint(box.getMinX()), box.getMinY(), 1, box.getHeight())
                                        .shape("crosshair")
                                : shapes(frame, List.of(area), "band", "ring"));
        for (Probe.Reading reading : spot.readings()) {
            if (Math.abs(reading.x() - 0.5) <= 0.5 && Math.abs(reading.y() - 0.5) <= 0.5) {
                pointed.getChildren()
                        .add(new Pen()
                                .circle(frame.at(reading.x(), reading.y()), RING)
                                .shape("knot " + Pen.inkOf(reading.series())));
            }
        }
    }

    void unpoint() {
        pointed.getChildren().clear();
    }

    /** Draws the picked area, and tells where it is. */
    Rectangle2D pick(Frame frame, Area area) {
        Rectangle2D box = frame.of(held(area));
        Pen pen = new Pen().rectangle(box);
        picked.getChildren().setAll(pen.shape("brush"), pen.shape("halo"), pen.shape("outline"));
        return box;
    }

    void unpick() {
        picked.getChildren().clear();
    }

    /** Marks some areas in each panel. */
    void select(List<Frame> frames, IntFunction<List<Area>> areas) {
        selected.getChildren()
                .setAll(IntStream.range(0, frames.size())
                        .mapToObj(panel ->
                                shapes(frames.get(panel), areas.apply(panel), "selected-band", "selected-ring"))
                        .toList());
    }

    /** Points get rings, and all else is shaded. */
    private static Node shapes(Frame frame, List<Area> areas, String bandStyle, String ringStyle) {
        Pen bands = new Pen();
        Pen rings = new Pen();
        for (Area area : areas) {
            if (area.left() == area.right()) {
                rings.circle(frame.at(area.left(), area.top()), RING + 1);
            } else {
                bands.rectangle(frame.of(held(area)));
            }
        }
        return new Group(bands.shape(bandStyle), rings.shape("halo"), rings.shape(ringStyle));
    }

    private static Area held(Area area) {
        return Area.spanning(area.left(), area.bottom(), area.right(), area.top());
    }
}
