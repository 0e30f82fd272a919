package furrow.app.chart;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;

/** A picture that answers the mouse and the keys: pointing, picking, zooming and moving. */
final class PlotPane extends Pane {
    private static final double ZOOM_STEP = 0.7;
    private static final double PAN_STEP = 0.2;
    private static final double WHEEL_NOTCH = 40;

    private final ChartModel model;
    private final Picture picture = new Picture();
    private final Group pointed = new Group();
    private final Group picked = new Group();
    private final Label tip = Controls.label("", "tip");
    private final Button zoom;
    private final HBox offer;
    private Point2D pressed = Point2D.ZERO;
    private double keyPlace = -1;

    PlotPane(ChartModel model) {
        this.model = model;
        getStyleClass().add("plot");
        zoom = Controls.button("Zoom", Feather.ZOOM_IN, model::zoomToBrush, Styles.SMALL);
        offer = Controls.styled(
                new HBox(
                        Controls.button(
                                "Filter", Feather.FILTER, model::filterByBrush, Styles.SMALL, Styles.ACCENT, "keep"),
                        zoom),
                "offer");
        offer.getChildren().forEach(button -> button.setFocusTraversable(false));
        Stream.of(picture, pointed, picked, tip, offer).forEach(node -> {
            node.setManaged(false);
            node.setMouseTransparent(!node.equals(offer));
            getChildren().add(node);
        });
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleHelp(
                "Plus and minus zoom, arrows move, Page Up and Page Down read values, Space picks, Enter filters");
        model.plot().subscribe(plot -> {
            picture.show(plot.orElse(null));
            point(Optional.empty());
            setAccessibleText(plot.map(shown ->
                            "Chart of " + shown.y().title() + " by " + shown.x().title() + ". " + shown.caption())
                    .orElse("Chart"));
        });
        model.brush().subscribe(this::showBrush);
        setOnMouseMoved(
                event -> pointAt(equals(event.getTarget()) ? shares(event.getX(), event.getY()) : new Point2D(-1, -1)));
        setOnMouseExited(_ -> point(Optional.empty()));
        setOnMousePressed(this::press);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::release);
        setOnScroll(event -> {
            Point2D at = shares(event.getX(), event.getY());
            model.zoom(Math.pow(ZOOM_STEP, Math.clamp(event.getDeltaY() / WHEEL_NOTCH, -3, 3)), at.getX(), at.getY());
        });
        setOnKeyPressed(this::key);
    }

    Picture picture() {
        return picture;
    }

    void zoomIn(boolean in) {
        model.zoom(in ? ZOOM_STEP : 1 / ZOOM_STEP, 0.5, 0.5);
    }

    @Override
    protected void layoutChildren() {
        picture.resize(getWidth(), getHeight());
        double scale =
                getScene().getWindow() == null ? 1 : getScene().getWindow().getRenderScaleX();
        model.resize(
                (int) getWidth() - Picture.USUAL_MARGINS_ACROSS, (int) getHeight() - Picture.USUAL_MARGINS_UP, scale);
    }

    private void press(MouseEvent event) {
        requestFocus();
        // A tab pane would take the focus back if it saw the press.
        event.consume();
        pressed = shares(event.getX(), event.getY());
        point(Optional.empty());
    }

    private void drag(MouseEvent event) {
        Point2D at = shares(event.getX(), event.getY());
        if (event.isShiftDown() || event.getButton() != MouseButton.PRIMARY) {
            model.pan(pressed.getX() - at.getX(), pressed.getY() - at.getY());
            pressed = at;
        } else {
            model.pick(Area.spanning(pressed.getX(), pressed.getY(), at.getX(), at.getY()));
            offer.setVisible(false);
        }
    }

    private void release(MouseEvent event) {
        if (event.getClickCount() == 2) {
            model.showAll();
        } else if (event.isStillSincePress() && isInside(pressed)) {
            model.pick(Area.spanning(pressed.getX(), pressed.getY(), pressed.getX(), pressed.getY()));
        } else if (event.isStillSincePress()) {
            model.brush().set(Optional.empty());
        }
        showBrush(model.brush().get());
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown()
                || event.isAltDown()
                || (event.getCode() == KeyCode.ESCAPE && model.brush().get().isEmpty())) {
            return;
        }
        switch (event.getCode()) {
            case PLUS, EQUALS, ADD -> zoomIn(true);
            case MINUS, SUBTRACT -> zoomIn(false);
            case LEFT -> model.pan(-PAN_STEP, 0);
            case RIGHT -> model.pan(PAN_STEP, 0);
            case UP -> model.pan(0, PAN_STEP);
            case DOWN -> model.pan(0, -PAN_STEP);
            case HOME -> model.showAll();
            case PAGE_UP -> step(-1);
            case PAGE_DOWN -> step(1);
            case SPACE -> model.pick(Area.spanning(keyPlace, 1 - keyPlace, keyPlace, 1 - keyPlace));
            case ENTER -> model.filterByBrush();
            case ESCAPE -> model.brush().set(Optional.empty());
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** Points at the next bar, or a little further along, and tells a screen reader what is there. */
    private void step(int direction) {
        int places = model.plot().get().orElse(null) instanceof BarPlot bars
                ? bars.bars().size()
                : 50;
        keyPlace = (Math.clamp((int) (keyPlace * places) + direction, 0, places - 1) + 0.5) / places;
        pointAt(new Point2D(keyPlace, 1 - keyPlace));
        if (tip.isVisible()) {
            setAccessibleText(tip.getText());
        }
    }

    private void pointAt(Point2D at) {
        point(model.plot().get().filter(_ -> isInside(at)).flatMap(plot -> plot.spot(at.getX(), at.getY())));
        place(tip, picture.marks().x(at.getX()), picture.marks().y(at.getY()), 14);
    }

    private void point(Optional<Plot.Spot> spot) {
        pointed.getChildren().clear();
        tip.setVisible(spot.isPresent());
        spot.ifPresent(found -> {
            boolean point = found.area().left() == found.area().right();
            Rectangle shape = picture.marks().rectangle(found.area(), point ? "ring" : "band");
            if (point) {
                shape.setX(shape.getX() - 4);
                shape.setY(shape.getY() - 4);
                shape.setWidth(8);
                shape.setHeight(shape.getHeight() + 8);
            }
            pointed.getChildren().add(shape);
            tip.setText(found.text());
        });
    }

    private void showBrush(Optional<Plot.Brush> brush) {
        picked.getChildren().clear();
        offer.setVisible(brush.isPresent());
        brush.ifPresent(found -> {
            Rectangle shape = picture.marks().rectangle(found.area(), "brush");
            picked.getChildren()
                    .addAll(
                            shape,
                            picture.marks().rectangle(found.area(), "halo"),
                            picture.marks().rectangle(found.area(), "outline"));
            Controls.show(zoom, found.zoomX() != null);
            place(offer, shape.getX() + shape.getWidth(), shape.getY(), 6);
        });
    }

    /** Puts a box beside a point, on the side where it fits. */
    private void place(Region box, double x, double y, double gap) {
        box.applyCss();
        box.autosize();
        double left = x + gap + box.getWidth() <= getWidth() ? x + gap : x - gap - box.getWidth();
        box.relocate(
                Math.rint(Math.max(0, left)), Math.rint(Math.max(0, Math.min(y + gap, getHeight() - box.getHeight()))));
    }

    private Point2D shares(double x, double y) {
        Rectangle2D frame = picture.marks().frame();
        return new Point2D(
                (x - frame.getMinX()) / Math.max(1, frame.getWidth()),
                (frame.getMaxY() - y) / Math.max(1, frame.getHeight()));
    }

    private static boolean isInside(Point2D shares) {
        return Math.abs(shares.getX() - 0.5) <= 0.505 && Math.abs(shares.getY() - 0.5) <= 0.51;
    }
}
