package furrow.app.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import javafx.scene.transform.Rotate;

/** Labels the marks of axes so that none touches another: where they crowd, every second or third, or at a slant. */
record AxisLabels(Lettering letters) {
    static final int GAP = 8;

    private static final Lettering.Face FACE = Lettering.Face.MARK;
    private static final int SLANT_DEGREES = 40;
    private static final double SINE = Math.sin(Math.toRadians(SLANT_DEGREES));
    private static final double COSINE = Math.cos(Math.toRadians(SLANT_DEGREES));

    /** A name with this much room is cut rather than slanted. */
    private static final int ROOMY = 100;

    /** The texts, and the places of the marks that they label. */
    record Labelled(List<Node> texts, List<Double> places) {}

    /** The width of the labels up a side. Names are cut to some room, and numbers never. */
    double sideWidth(Axis axis, double room) {
        double widest = inView(axis).stream()
                .mapToDouble(mark -> letters.width(FACE, oneLine(mark)))
                .max()
                .orElse(0);
        return axis.look() == Axis.Look.NAMED ? Math.min(widest, room) : widest;
    }

    /** Labels that end or start at x, and stand where a function puts their shares. */
    Labelled side(Axis axis, DoubleUnaryOperator place, TextAlignment alignment, double x, double room) {
        double height = letters.height(FACE);
        List<Axis.Mark> marks = thinned(
                axis,
                kept -> IntStream.range(1, kept.size())
                        .allMatch(at -> Math.abs(place.applyAsDouble(
                                                kept.get(at).share())
                                        - place.applyAsDouble(kept.get(at - 1).share()))
                                > height));
        List<Node> texts = new ArrayList<>();
        for (Axis.Mark mark : marks) {
            String label = axis.look() == Axis.Look.NAMED ? letters.cut(FACE, mark.label(), room) : oneLine(mark);
            texts.add(letters.text(FACE, label, alignment, x, place.applyAsDouble(mark.share()) - height / 2));
        }
        return labelled(texts, marks, place);
    }

    /** The height of the labels under a frame of some width. Slanted names take at most some room. */
    double footHeight(Axis axis, double width, double room) {
        double line = letters.height(FACE);
        if (slants(axis, width)) {
            return Math.min(room, sideWidth(axis, Double.MAX_VALUE) * SINE + line);
        }
        return axis.marks().stream().anyMatch(mark -> !mark.day().isEmpty()) ? 2 * line + 1 : line;
    }

    /** Labels under a frame, within a box. */
    Labelled foot(Axis axis, Rectangle2D frame, Rectangle2D box) {
        DoubleUnaryOperator place = share -> frame.getMinX() + share * frame.getWidth();
        if (slants(axis, frame.getWidth())) {
            return slanted(axis, place, box);
        }
        double room =
                axis.look() == Axis.Look.NAMED ? frame.getWidth() / axis.marks().size() - GAP : box.getWidth();
        Function<List<Axis.Mark>, List<Axis.Mark>> worded = marks -> IntStream.range(0, marks.size())
                .mapToObj(at -> new Axis.Mark(
                        marks.get(at).share(),
                        letters.cut(FACE, marks.get(at).label(), room),
                        at > 0 && marks.get(at).day().equals(marks.get(at - 1).day())
                                ? ""
                                : marks.get(at).day()))
                .toList();
        ToDoubleFunction<Axis.Mark> middle = mark -> Math.max(
                box.getMinX() + width(mark) / 2,
                Math.min(place.applyAsDouble(mark.share()), box.getMaxX() - width(mark) / 2));
        List<Axis.Mark> marks = worded.apply(thinned(axis, kept -> areApart(worded.apply(kept), middle)));
        List<Node> texts = new ArrayList<>();
        for (Axis.Mark mark : marks) {
            texts.add(
                    letters.text(FACE, mark.label(), TextAlignment.CENTER, middle.applyAsDouble(mark), box.getMinY()));
            if (!mark.day().isEmpty()) {
                texts.add(letters.text(
                        FACE,
                        mark.day(),
                        TextAlignment.CENTER,
                        middle.applyAsDouble(mark),
                        box.getMinY() + letters.height(FACE) + 1));
            }
        }
        return labelled(texts, marks, place);
    }

    private boolean areApart(List<Axis.Mark> marks, ToDoubleFunction<Axis.Mark> middle) {
        return IntStream.range(1, marks.size())
                .allMatch(at -> middle.applyAsDouble(marks.get(at)) - middle.applyAsDouble(marks.get(at - 1))
                        >= (width(marks.get(at)) + width(marks.get(at - 1))) / 2 + GAP - 1);
    }

    private Labelled slanted(Axis axis, DoubleUnaryOperator place, Rectangle2D box) {
        double line = letters.height(FACE);
        List<Axis.Mark> marks = thinned(
                axis,
                kept -> kept.size() < 2
                        || (place.applyAsDouble(kept.get(1).share())
                                                - place.applyAsDouble(
                                                        kept.get(0).share()))
                                        * SINE
                                >= line);
        List<Node> texts = new ArrayList<>();
        for (Axis.Mark mark : marks) {
            double x = place.applyAsDouble(mark.share());
            double room = Math.min((box.getHeight() - line) / SINE + 1, (x - box.getMinX() - line / 2) / COSINE);
            Text text = letters.text(
                    FACE, letters.cut(FACE, mark.label(), room), TextAlignment.RIGHT, x, box.getMinY() - line / 4);
            text.getTransforms().add(new Rotate(-SLANT_DEGREES, x, box.getMinY() + line / 4));
            texts.add(text);
        }
        return labelled(texts, marks, place);
    }

    private boolean slants(Axis axis, double width) {
        double room = width / Math.max(1, axis.marks().size()) - GAP;
        return axis.look() == Axis.Look.NAMED && room < ROOMY && sideWidth(axis, Double.MAX_VALUE) > room;
    }

    /** The marks at the smallest stride at which they fit. */
    private static List<Axis.Mark> thinned(Axis axis, Predicate<List<Axis.Mark>> fit) {
        List<Axis.Mark> all = inView(axis);
        return IntStream.rangeClosed(1, all.size())
                .mapToObj(stride -> IntStream.iterate(0, at -> at < all.size(), at -> at + stride)
                        .mapToObj(all::get)
                        .toList())
                .filter(fit)
                .findFirst()
                .orElse(List.of());
    }

    private static List<Axis.Mark> inView(Axis axis) {
        return axis.marks().stream()
                .filter(mark -> Math.abs(mark.share() - 0.5) <= 0.5001)
                .toList();
    }

    private static Labelled labelled(List<Node> texts, List<Axis.Mark> marks, DoubleUnaryOperator place) {
        return new Labelled(
                texts,
                marks.stream().map(mark -> place.applyAsDouble(mark.share())).toList());
    }

    private double width(Axis.Mark mark) {
        return Math.max(letters.width(FACE, mark.label()), letters.width(FACE, mark.day()));
    }

    private static String oneLine(Axis.Mark mark) {
        return (mark.day() + " " + mark.label()).strip();
    }
}
