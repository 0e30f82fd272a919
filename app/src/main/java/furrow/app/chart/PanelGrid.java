package furrow.app.chart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Shares some room among a plot's panels, and draws their names and axes. Panels that share an axis label it once. */
final class PanelGrid {
    private static final int GAP = AxisLabels.GAP;
    private static final int GUTTER = 18;
    private static final double NAMES_SHARE = 0.3;

    private final Plot plot;
    private final Lettering letters;
    private final AxisLabels labels;
    private final Rectangle2D room;
    private final boolean ownSides;
    private final boolean ownFeet;
    private final double sideWidth;
    private final double footHeight;
    private final double nameHeight;
    private final List<Frame> frames = new ArrayList<>();

    PanelGrid(Plot plot, Lettering letters, Rectangle2D room) {
        this.plot = plot;
        this.letters = letters;
        this.room = room;
        labels = new AxisLabels(letters);
        int columns = plot.columns();
        int rows = Math.ceilDiv(plot.panels().size(), columns);
        ownSides = differ(this::side) || differ(Plot.Content::second);
        ownFeet = differ(this::foot);
        sideWidth = widest(this::side);
        double left = sideWidth + GAP;
        double right = plot.content(0).second() == null ? GAP : widest(Plot.Content::second) + GAP;
        double gutter = ownSides ? left + right + GAP : GUTTER;
        double width = Math.max(1, Math.floor((room.getWidth() - left - right - (columns - 1) * gutter) / columns));
        footHeight =
                labels.footHeight(foot(plot.content(0)), width, NAMES_SHARE * room.getHeight() / (ownFeet ? rows : 1));
        nameHeight = plot.state().panels().isEmpty() ? 0 : letters.height(Lettering.Face.NAME) + 3;
        double between = GAP + (ownFeet ? footHeight + 2 : 0);
        double height = Math.max(
                1, Math.floor((room.getHeight() - GAP - footHeight - (rows - 1) * between) / rows - nameHeight));
        for (int panel = 0; panel < plot.panels().size(); panel++) {
            double x = room.getMinX() + left + panel % columns * (width + gutter);
            double y = room.getMinY() + nameHeight + Math.floorDiv(panel, columns) * (height + nameHeight + between);
            frames.add(new Frame(new Rectangle2D(Math.rint(x), Math.rint(y), width, height), plot.turned()));
        }
    }

    List<Frame> frames() {
        return frames;
    }

    /** The axis up the side of a panel. */
    Axis side(Plot.Content content) {
        return plot.turned() ? content.x() : content.y();
    }

    Axis foot(Plot.Content content) {
        return plot.turned() ? content.y() : content.x();
    }

    /** The names, labels and rules of all panels, with their axes changed as while a zoom is on its way. */
    List<Node> draw(UnaryOperator<Axis> changeFoot, UnaryOperator<Axis> changeSide) {
        List<Node> nodes = new ArrayList<>();
        Map<Axis, Axis> feet = new HashMap<>();
        for (int panel = 0; panel < frames.size(); panel++) {
            Plot.Content content = plot.content(panel);
            Rectangle2D box = frames.get(panel).box();
            Pen rules = new Pen();
            List<Node> texts = new ArrayList<>();
            drawSides(panel, changeSide.apply(side(content)), rules, texts);
            drawFoot(panel, feet.computeIfAbsent(foot(content), changeFoot), rules, texts);
            nodes.add(rules.shape("rule"));
            nodes.addAll(texts);
            if (nameHeight > 0) {
                String name = letters.cut(
                        Lettering.Face.NAME, plot.panels().get(panel).title(), box.getWidth());
                nodes.add(letters.text(
                        Lettering.Face.NAME, name, TextAlignment.LEFT, box.getMinX(), box.getMinY() - nameHeight));
            }
        }
        return nodes;
    }

    private void drawSides(int panel, Axis side, Pen rules, List<Node> texts) {
        Rectangle2D box = frames.get(panel).box();
        DoubleUnaryOperator place = share -> box.getMaxY() - (plot.turned() ? 1 - share : share) * box.getHeight();
        AxisLabels.Labelled left = labels.side(side, place, TextAlignment.RIGHT, box.getMinX() - GAP, sideWidth);
        if (side.look() == Axis.Look.RULED) {
            left.places().forEach(y -> rules.rectangle(box.getMinX(), Math.rint(y), box.getWidth(), 1));
        }
        if (ownSides || panel % plot.columns() == 0) {
            texts.addAll(left.texts());
        }
        Axis second = plot.content(panel).second();
        if (second != null && (ownSides || (panel + 1) % plot.columns() == 0)) {
            texts.addAll(labels.side(second, place, TextAlignment.LEFT, box.getMaxX() + GAP, 0)
                    .texts());
        }
    }

    private void drawFoot(int panel, Axis foot, Pen rules, List<Node> texts) {
        Rectangle2D box = frames.get(panel).box();
        int column = panel % plot.columns();
        boolean lowest = panel + plot.columns() >= frames.size();
        if (!ownFeet && !lowest && foot.look() != Axis.Look.RULED) {
            return;
        }
        double from = column == 0 ? room.getMinX() - GAP : box.getMinX() - 4;
        double to = column == plot.columns() - 1 ? room.getMaxX() + GAP : box.getMaxX() + 4;
        AxisLabels.Labelled under =
                labels.foot(foot, box, new Rectangle2D(from, box.getMaxY() + GAP, Math.max(1, to - from), footHeight));
        if (foot.look() == Axis.Look.RULED) {
            under.places().forEach(x -> rules.rectangle(Math.rint(x), box.getMinY(), 1, box.getHeight()));
        }
        if (ownFeet || lowest) {
            texts.addAll(under.texts());
        }
    }

    private boolean differ(Function<Plot.Content, @Nullable Axis> which) {
        return axes(which).map(Axis::marks).distinct().count() > 1;
    }

    private double widest(Function<Plot.Content, @Nullable Axis> which) {
        return axes(which)
                .distinct()
                .mapToDouble(axis -> labels.sideWidth(axis, NAMES_SHARE * room.getWidth() / Math.sqrt(plot.columns())))
                .max()
                .orElse(0);
    }

    private Stream<Axis> axes(Function<Plot.Content, @Nullable Axis> which) {
        return plot.panels().stream().flatMap(panel -> Stream.ofNullable(which.apply(panel.content())));
    }
}
