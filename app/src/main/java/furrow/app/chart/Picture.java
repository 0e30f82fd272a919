package furrow.app.chart;

import furrow.app.look.Controls;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** A plot with its axes, laid out to fill this pane. It is what an export saves. */
final class Picture extends Pane {
    static final int USUAL_MARGINS_ACROSS = 100;
    static final int USUAL_MARGINS_UP = 80;
    private static final int GAP = 8;

    private @Nullable Plot plot;
    private Marks marks = new Marks(Rectangle2D.EMPTY);
    private Rectangle2D drawnAt = Rectangle2D.EMPTY;

    Picture() {
        getStyleClass().add("picture");
        // Pointing at a line of thousands of strokes then repaints a picture of it, and not the line.
        setCache(true);
    }

    void show(@Nullable Plot shown) {
        plot = shown;
        draw();
    }

    Marks marks() {
        return marks;
    }

    @Override
    protected void layoutChildren() {
        if (drawnAt.getWidth() != getWidth() || drawnAt.getHeight() != getHeight()) {
            draw();
        }
    }

    private void draw() {
        drawnAt = new Rectangle2D(0, 0, getWidth(), getHeight());
        getChildren().clear();
        Plot shown = plot;
        if (shown == null) {
            return;
        }
        List<Text> across = shown.x().marks().stream()
                .map(mark -> text(mark.label(), "mark"))
                .toList();
        List<Text> up = shown.y().marks().stream()
                .map(mark -> text(mark.label().replace('\n', ' '), "mark"))
                .toList();
        Text xTitle = text(shown.x().title(), "title");
        Text yTitle = text(shown.y().title(), "title");
        Text caption = text(shown.caption(), "mark");
        applyCss();

        double left = Math.min(
                getWidth() / 2,
                3 * GAP + up.stream().mapToDouble(Picture::width).max().orElse(0));
        double top = Math.ceil(2.5 * GAP + height(yTitle));
        double bottom = 2 * GAP
                + height(xTitle)
                + across.stream().mapToDouble(Picture::height).max().orElse(0);
        marks = new Marks(new Rectangle2D(
                Math.rint(left),
                top,
                Math.max(1, Math.rint(getWidth() - left - 3 * GAP)),
                Math.max(1, Math.rint(getHeight() - top - bottom))));
        Rectangle2D frame = marks.frame();
        yTitle.relocate(2 * GAP, GAP);
        caption.relocate(frame.getMaxX() - width(caption), GAP);
        caption.setVisible(caption.getLayoutX() > width(yTitle) + 4 * GAP);
        xTitle.relocate(marks.x(0.5) - width(xTitle) / 2, getHeight() - GAP - height(xTitle));

        boolean lying = shown instanceof BarPlot bars && bars.lying();
        List<Node> behind = new ArrayList<>();
        double free = 0;
        for (int i = 0; i < across.size(); i++) {
            Text label = across.get(i);
            double x = Math.rint(marks.x(shown.x().marks().get(i).share())) + 0.5;
            double start = Math.max(2, Math.min(x - width(label) / 2, getWidth() - width(label) - 2));
            label.relocate(start, frame.getMaxY() + GAP - 2);
            label.setVisible(start >= free);
            free = label.isVisible() ? start + width(label) + GAP : free;
            if (lying || !(shown instanceof BarPlot)) {
                behind.add(Controls.styled(new Line(x, frame.getMinY(), x, frame.getMaxY()), "rule"));
            }
        }
        for (int i = 0; i < up.size(); i++) {
            double y = Math.rint(marks.y(shown.y().marks().get(i).share())) + 0.5;
            up.get(i).relocate(frame.getMinX() - GAP - width(up.get(i)), y - height(up.get(i)) / 2);
            if (!lying) {
                behind.add(Controls.styled(new Line(frame.getMinX(), y, frame.getMaxX(), y), "rule"));
            }
        }
        getChildren().addAll(0, behind);
        getChildren().addAll(marks.of(shown));
        applyCss();
    }

    private Text text(String words, String styleClass) {
        Text text = Controls.styled(new Text(words), styleClass);
        getChildren().add(text);
        return text;
    }

    private static double width(Text text) {
        return text.getLayoutBounds().getWidth();
    }

    private static double height(Text text) {
        return text.getLayoutBounds().getHeight();
    }
}
