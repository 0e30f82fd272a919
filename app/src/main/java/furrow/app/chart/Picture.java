package furrow.app.chart;

import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.CacheHint;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import javafx.scene.transform.Translate;
import org.jspecify.annotations.Nullable;

/** A plot with its titles, legend and axes, laid out to fill this pane. The window shows one, and an export saves one. */
final class Picture extends Pane {
    // What the user can name.
    static final String CHART = "chart";
    static final String X = "x";
    static final String Y = "y";
    static final String SECOND = "second";

    private static final int MARGIN = 14;
    private static final int GAP = 6;
    private static final int LOW = 330;

    /** A picture that is stretched further says nothing, and its pixels overflow the renderer's numbers. */
    private static final int MOST_STRETCH = 12;

    /** Hears of clicks on the texts. A picture for an export has none. */
    interface Clicks {
        void legend(Series series, boolean alone);

        void title(String which);
    }

    private final @Nullable Clicks clicks;
    private final Lettering letters = new Lettering(this::restyle);
    private final Group axes = new Group();
    private final List<Group> figures = new ArrayList<>();
    private @Nullable Plot plot;
    private @Nullable PanelGrid grid;
    private Map<String, String> titles = Map.of();
    private int firstInLegend;
    private double legendHeight;
    private Dimension2D drawnAt = new Dimension2D(0, 0);

    Picture(@Nullable Clicks clicks) {
        this.clicks = clicks;
        getStyleClass().add("picture");
        axes.setMouseTransparent(true);
    }

    void show(@Nullable Plot shown, Map<String, String> named) {
        plot = shown;
        titles = named;
        draw();
    }

    List<Frame> frames() {
        return grid == null ? List.of() : grid.frames();
    }

    /** The same picture for a report: without the count of rows or hidden series, and as tall as its whole legend needs. */
    Picture forExport() {
        Picture copy = new Picture(null);
        new Scene(new Group(copy)).getStylesheets().setAll(getScene().getStylesheets());
        copy.setManaged(false);
        copy.resize(getWidth(), getHeight());
        copy.show(plot, titles);
        if (copy.legendHeight > legendHeight) {
            copy.resize(getWidth(), getHeight() + copy.legendHeight - legendHeight);
            copy.draw();
        }
        return copy;
    }

    /** Shows another zoom at once, by stretching an image of the figures under new axes. */
    void stretchTo(ChartState wanted) {
        if (plot == null || grid == null) {
            return;
        }
        Stretch across = Stretch.of(plot.content(0).x(), plot.state().zoomX(), wanted.zoomX());
        Stretch up = Stretch.of(plot.content(0).y(), plot.state().zoomY(), wanted.zoomY());
        axes.getChildren().setAll(grid.draw(across::applyTo, up::applyTo));
        for (int panel = 0; panel < figures.size(); panel++) {
            Rectangle2D box = frames().get(panel).box();
            figures.get(panel).setVisible(Math.max(across.degree(), up.degree()) <= MOST_STRETCH);
            figures.get(panel)
                    .getTransforms()
                    .setAll(
                            new Translate(across.shift() * box.getWidth(), -up.shift() * box.getHeight()),
                            new javafx.scene.transform.Scale(
                                    across.factor(), up.factor(), box.getMinX(), box.getMaxY()));
        }
    }

    @Override
    protected void layoutChildren() {
        if (!drawnAt.equals(new Dimension2D(getWidth(), getHeight()))) {
            draw();
        }
    }

    private void restyle() {
        drawnAt = new Dimension2D(0, 0);
        requestLayout();
    }

    private void draw() {
        getChildren().setAll(letters);
        figures.clear();
        grid = null;
        if (plot != null) {
            applyCss();
            draw(plot);
            applyCss();
        }
        drawnAt = new Dimension2D(getWidth(), getHeight());
    }

    private void draw(Plot shown) {
        getChildren().add(new Pen().rectangle(0, 0, getWidth(), getHeight()).shape("paper"));
        double top = drawHead(shown);
        double bottom = drawFoot(shown);
        PanelGrid laid = new PanelGrid(
                shown, letters, new Rectangle2D(MARGIN, top, Math.max(1, width()), Math.max(1, bottom - top)));
        grid = laid;
        axes.getChildren().setAll(laid.draw(UnaryOperator.identity(), UnaryOperator.identity()));
        getChildren().add(axes);
        Map<String, Integer> colours = new HashMap<>();
        for (int panel = 0; panel < shown.panels().size(); panel++) {
            Frame frame = laid.frames().get(panel);
            Marks marks = new Marks(frame, style -> colours.computeIfAbsent(style, this::colourOf));
            Group shapes = clipped(
                    frame,
                    shown.content(panel).figures().stream().flatMap(marks::of).toList());
            // Pointing and zooming then repaint an image of the shapes, which may be a hundred thousand strokes.
            shapes.setCache(clicks != null);
            shapes.setCacheHint(CacheHint.SPEED);
            figures.add(shapes);
            getChildren().add(clipped(frame, List.of(shapes)));
        }
    }

    /** Draws the title, the legend and the names of the upright axes, and tells where they end. */
    private double drawHead(Plot shown) {
        double top = MARGIN - 4;
        if (titles.containsKey(CHART)) {
            addTitle(CHART, "", TextAlignment.LEFT, top, width());
            top += letters.height(Lettering.Face.HEADING) + GAP;
        }
        legendHeight = drawKey(shown, new Legends(letters, MARGIN, top, width()));
        top += legendHeight > 0 ? legendHeight + 2 : 0;
        Plot.Content content = shown.content(0);
        Axis second = content.second();
        double room = second == null ? width() : width() / 2 - GAP;
        addTitle(
                shown.turned() ? X : Y,
                (shown.turned() ? content.x() : content.y()).title(),
                TextAlignment.LEFT,
                top,
                room);
        if (second != null) {
            addTitle(SECOND, second.title(), TextAlignment.RIGHT, top, room);
        }
        return top
                + letters.height(Lettering.Face.TITLE)
                + (shown.state().panels().isEmpty() ? 2 * GAP : GAP);
    }

    private double drawKey(Plot shown, Legends legends) {
        Clicks listener = clicks;
        List<Series> series = shown.series().stream()
                .filter(one -> listener != null || !one.hidden())
                .toList();
        firstInLegend = firstInLegend < series.size() ? firstInLegend : 0;
        Legends.Laid laid = shown.key() instanceof Plot.Ramp ramp
                ? legends.ramp(ramp)
                : legends.series(
                        series, firstInLegend, listener == null ? Integer.MAX_VALUE : getHeight() < LOW ? 1 : 2);
        getChildren().addAll(laid.nodes());
        if (listener != null) {
            laid.entries()
                    .forEach((one, entry) -> onClick(
                            entry, click -> listener.legend(one, click.getClickCount() > 1 || click.isAltDown())));
        }
        if (laid.more() != null) {
            onClick(laid.more(), _ -> {
                firstInLegend += laid.entries().size();
                draw();
            });
        }
        return laid.height();
    }

    /** Draws the name of the level axis and the small print, beside it if there is room, and tells where they begin. */
    private double drawFoot(Plot shown) {
        String which = shown.turned() ? Y : X;
        String usual = (shown.turned() ? shown.content(0).y() : shown.content(0).x()).title();
        String print = letters.cut(Lettering.Face.MARK, clicks == null ? shown.note() : shown.summary(), width());
        double line = letters.height(Lettering.Face.TITLE);
        double top = getHeight() - GAP - line;
        if (!print.isEmpty()) {
            getChildren()
                    .add(Controls.styled(
                            letters.text(Lettering.Face.MARK, print, TextAlignment.RIGHT, MARGIN + width(), top + 1),
                            "caption"));
            double corner = (width() - letters.width(Lettering.Face.TITLE, titles.getOrDefault(which, usual))) / 2;
            top -= letters.width(Lettering.Face.MARK, print) + MARGIN > corner ? line + 1 : 0;
        }
        addTitle(which, usual, TextAlignment.CENTER, top, width());
        return top - 4;
    }

    private void addTitle(String which, String usual, TextAlignment alignment, double top, double room) {
        Lettering.Face face = which.equals(CHART) ? Lettering.Face.HEADING : Lettering.Face.TITLE;
        String words = letters.cut(face, Visible.of(titles.getOrDefault(which, usual)), room);
        Text title = letters.text(face, words, alignment, MARGIN + Lettering.share(alignment) * width(), top);
        title.setPickOnBounds(true);
        getChildren().add(title);
        Clicks listener = clicks;
        if (listener != null) {
            onClick(Controls.styled(title, "editable"), _ -> listener.title(which));
        }
    }

    private int colourOf(String styleClasses) {
        SVGPath sample = new Pen().shape(styleClasses);
        getChildren().add(sample);
        sample.applyCss();
        getChildren().remove(sample);
        return Pen.argb(sample.getFill());
    }

    private double width() {
        return getWidth() - 2 * MARGIN;
    }

    private static Group clipped(Frame frame, List<Node> nodes) {
        Rectangle2D box = frame.widened();
        Group group = new Group(nodes);
        group.setClip(new Rectangle(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight()));
        group.setMouseTransparent(true);
        return group;
    }

    /** Acts on the press, since the node may be replaced before the release, and keeps both from the plot. */
    private static void onClick(Node node, Consumer<MouseEvent> action) {
        node.addEventHandler(MouseEvent.ANY, event -> {
            if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
                action.accept(event);
            }
            event.consume();
        });
    }
}
