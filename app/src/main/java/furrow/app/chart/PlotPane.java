package furrow.app.chart;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** A picture that answers the mouse and the keys: pointing, picking, zooming and moving. */
final class PlotPane extends Pane {
    private static final double ZOOM_STEP = 0.7;
    private static final double PAN_STEP = 0.2;
    private static final double WHEEL_NOTCH = 40;

    private final ChartModel model;
    private final Picture picture;
    private final Highlights highlights = new Highlights();
    private final Tip tip = new Tip();
    private final Button zoom;
    private final HBox offer;
    private Optional<Place> pressed = Optional.empty();
    // Where the keys point: the stops of all panels are counted one after the other.
    private int stop = -1;

    /** A place in shares of a panel's axes. */
    private record Place(int panel, double x, double y) {
        Area to(Place other) {
            return Area.spanning(x, y, other.x, other.y);
        }
    }

    /** {@code rename} lets the user edit one of the titles. */
    PlotPane(ChartModel model, Consumer<String> rename) {
        this.model = model;
        getStyleClass().add("plot");
        picture = new Picture(new Picture.Clicks() {
            @Override
            public void legend(Series series, boolean alone) {
                model.toggle(series, alone);
            }

            @Override
            public void title(String which) {
                rename.accept(which);
            }
        });
        zoom = Controls.button("Zoom", Feather.ZOOM_IN, model::zoomToPick, Styles.SMALL);
        offer = Controls.styled(
                new HBox(
                        Controls.button(
                                "Filter", Feather.FILTER, model::filterByPick, Styles.SMALL, Styles.ACCENT, "keep"),
                        zoom),
                "offer");
        offer.getChildren().forEach(button -> button.setFocusTraversable(false));
        getChildren().addAll(picture, highlights, tip, offer);
        getChildren().forEach(node -> node.setManaged(false));
        Stream.of(highlights, tip).forEach(node -> node.setMouseTransparent(true));
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleHelp(
                "Plus and minus zoom, arrows move, Page Up and Page Down read values, Space picks, Enter filters,"
                        + " and the digits hide and show series");
        model.plot().subscribe(_ -> draw());
        model.titles().subscribe((_, _) -> draw());
        model.request().subscribe((_, _) -> stretch());
        model.pick().subscribe(_ -> showPick());
        model.selectedRows().subscribe(_ -> showSelection());
        setOnMouseMoved(event -> pointAt(placeOf(event.getX(), event.getY()).filter(_ -> !offer.isHover())));
        setOnMouseExited(_ -> pointAt(Optional.empty()));
        setOnMousePressed(this::press);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::release);
        setOnScroll(event -> nearestPlace(event.getX(), event.getY())
                .ifPresent(at -> model.zoom(
                        Math.pow(ZOOM_STEP, Math.clamp(event.getDeltaY() / WHEEL_NOTCH, -3, 3)), at.x, at.y)));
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
        if (picture.getWidth() != getWidth() || picture.getHeight() != getHeight()) {
            picture.resize(getWidth(), getHeight());
            draw();
        }
        double scale =
                getScene().getWindow() == null ? 1 : getScene().getWindow().getRenderScaleX();
        model.resize((int) getWidth(), (int) getHeight(), scale);
    }

    private void draw() {
        Optional<Plot> plot = model.plot().get();
        picture.show(plot.orElse(null), model.titles().get());
        setAccessibleText(plot.map(shown -> "Chart of " + shown.content(0).y().title() + " by "
                        + shown.content(0).x().title() + ". " + shown.summary())
                .orElse("Chart"));
        pointAt(Optional.empty());
        showPick();
        showSelection();
        highlights.setVisible(true);
        if (model.isZooming()) {
            stretch();
        }
    }

    private void stretch() {
        if (model.isZooming() || !highlights.isVisible()) {
            model.request().get().ifPresent(wanted -> picture.stretchTo(wanted.state()));
            highlights.setVisible(!model.isZooming());
            pointAt(Optional.empty());
        }
    }

    private void press(MouseEvent event) {
        requestFocus();
        // A tab pane would take the focus back if it saw the press.
        event.consume();
        pressed = placeOf(event.getX(), event.getY());
        pointAt(Optional.empty());
    }

    private void drag(MouseEvent event) {
        pressed.filter(from -> from.panel < picture.frames().size()).ifPresent(from -> {
            Place at = placeIn(from.panel, event.getX(), event.getY());
            if (event.isShiftDown() || event.getButton() != MouseButton.PRIMARY) {
                model.pan(from.x - at.x, from.y - at.y);
                pressed = Optional.of(at);
            } else {
                model.pick(from.panel, from.to(at));
                offer.setVisible(false);
            }
        });
    }

    private void release(MouseEvent event) {
        if (event.getClickCount() == 2) {
            model.showAll();
        } else if (event.isStillSincePress()) {
            pressed.ifPresentOrElse(at -> model.pick(at.panel, at.to(at)), model::letGo);
        }
        model.showPickInGrid();
        showPick();
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown()
                || event.isAltDown()
                || (event.getCode() == KeyCode.ESCAPE && model.pick().get().isEmpty())) {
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
            case SPACE ->
                stops().stream().skip(Math.max(0, stop)).findFirst().ifPresent(at -> {
                    model.pick(at.panel, at.to(at));
                    model.showPickInGrid();
                });
            case ENTER -> model.filterByPick();
            case ESCAPE -> model.letGo();
            case DIGIT1, DIGIT2, DIGIT3, DIGIT4, DIGIT5, DIGIT6, DIGIT7, DIGIT8, DIGIT9 ->
                model.plot().get().stream()
                        .flatMap(plot -> plot.series().stream())
                        .skip(event.getCode().getCode() - (long) KeyCode.DIGIT1.getCode())
                        .findFirst()
                        .ifPresent(series -> model.toggle(series, event.isShiftDown()));
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** Points at the next bar, or a little further along, and tells a screen reader what is there. */
    private void step(int direction) {
        List<Place> stops = stops();
        stop = Math.clamp(stop + (long) direction, 0, Math.max(0, stops.size() - 1));
        pointAt(stops.stream().skip(stop).findFirst()).ifPresent(spot -> setAccessibleText(spot.text()));
    }

    private List<Place> stops() {
        return model.plot().get().stream()
                .flatMap(plot -> IntStream.range(0, plot.panels().size())
                        .boxed()
                        .flatMap(panel -> DoubleStream.of(
                                        plot.content(panel).probe().stops())
                                .mapToObj(x -> new Place(panel, x, 0.5))))
                .toList();
    }

    private Optional<Probe.Spot> pointAt(Optional<Place> place) {
        Optional<Probe.Spot> spot = place.filter(_ -> !model.isZooming())
                .flatMap(at -> model.plot()
                        .get()
                        .flatMap(plot -> plot.content(at.panel).probe().spot(at.x, at.y)));
        highlights.unpoint();
        tip.setVisible(spot.isPresent());
        spot.ifPresent(found -> {
            Place at = place.orElseThrow();
            Frame frame = picture.frames().get(at.panel);
            highlights.point(frame, found);
            tip.show(found, at.y, getLayoutBounds());
            put(
                    tip,
                    frame.at(
                            found.area().left() == found.area().right()
                                    ? found.area().left()
                                    : at.x,
                            at.y),
                    14);
        });
        return spot;
    }

    private void showPick() {
        Optional<Plot.Pick> pick = model.pick()
                .get()
                .filter(found -> found.panel() < picture.frames().size());
        highlights.unpick();
        offer.setVisible(pick.isPresent());
        pick.ifPresent(found -> {
            Rectangle2D box = highlights.pick(
                    picture.frames().get(found.panel()), found.brush().area());
            Controls.show(zoom, found.brush().zoomX() != null);
            put(offer, new Point2D(box.getMaxX(), box.getMinY()), 6);
        });
    }

    private void showSelection() {
        highlights.select(
                picture.frames(),
                panel -> model.plot().get().stream()
                        .flatMap(plot ->
                                model.selectedRows().get().stream().flatMap(row -> plot.find(panel, row).stream()))
                        .distinct()
                        .toList());
    }

    /** Puts a box beside a point, on the side where it fits. */
    private void put(Region box, Point2D at, double gap) {
        box.applyCss();
        box.autosize();
        double left =
                at.getX() + gap + box.getWidth() <= getWidth() ? at.getX() + gap : at.getX() - gap - box.getWidth();
        box.relocate(
                Math.rint(Math.max(0, left)),
                Math.rint(Math.max(0, Math.min(at.getY() + gap, getHeight() - box.getHeight()))));
    }

    private Optional<Place> placeOf(double x, double y) {
        return nearestPlace(x, y)
                .filter(at -> picture.frames().get(at.panel).widened().contains(x, y));
    }

    private Optional<Place> nearestPlace(double x, double y) {
        return IntStream.range(0, picture.frames().size())
                .mapToObj(panel -> placeIn(panel, x, y))
                .min(Comparator.comparingDouble(at -> Math.max(Math.abs(at.x - 0.5), Math.abs(at.y - 0.5))));
    }

    private Place placeIn(int panel, double x, double y) {
        Point2D shares = picture.frames().get(panel).shares(x, y);
        return new Place(panel, shares.getX(), shares.getY());
    }
}
