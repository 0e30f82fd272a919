package furrow.app.pivot;

import furrow.app.look.Controls;
import furrow.app.look.Grab;
import furrow.app.text.Visible;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** Carries columns and entries into the builder's areas with the mouse, and shows where they would land. */
final class Drags {
    private static final PseudoClass AIMED = PseudoClass.getPseudoClass("aimed");
    private static final int LONGEST_GHOST = 24;
    private static final double GHOST_OFFSET = 12;
    private static final double SLIP = 4;

    private final Pane panel;
    private final Node view;
    private final BiPredicate<Area, Area.Item> takes;
    private final BiConsumer<Area.Item, Place> dropped;
    private final Map<Area, Box> boxes = new EnumMap<>(Area.class);
    private final Label ghost = Controls.label("", "ghost");
    private final Region mark = Controls.styled(new Region(), "drop-mark");

    /** Before the entry with this index, or last. */
    record Place(Area area, int index) {}

    private record Box(Node whole, List<Node> entries) {}

    /** {@code view} is the part of the panel in which the areas can be seen. */
    Drags(Pane panel, Node view, BiPredicate<Area, Area.Item> takes, BiConsumer<Area.Item, Place> dropped) {
        this.panel = panel;
        this.view = view;
        this.takes = takes;
        this.dropped = dropped;
        for (Node part : List.of(mark, ghost)) {
            part.setManaged(false);
            part.setMouseTransparent(true);
            part.setVisible(false);
            panel.getChildren().add(part);
        }
    }

    /** Tells which nodes show an area and its entries. */
    void locate(Area area, Node whole, List<Node> entries) {
        boxes.put(area, new Box(whole, entries));
    }

    /** Lets a node be dragged, as whatever it stands for at that time. */
    void offer(Node handle, Supplier<Optional<Area.Item>> item) {
        handle.addEventHandler(
                MouseEvent.MOUSE_PRESSED,
                press -> item.get()
                        .filter(_ -> press.getButton() == MouseButton.PRIMARY)
                        .ifPresent(it -> Grab.follow(
                                handle, move -> follow(it, press, move, false), end -> follow(it, press, end, true))));
    }

    /** A click that slips is no drag. */
    private void follow(Area.Item item, MouseEvent press, MouseEvent now, boolean drop) {
        Point2D pointer = new Point2D(now.getScreenX(), now.getScreenY());
        if (ghost.isVisible() || pointer.distance(press.getScreenX(), press.getScreenY()) > SLIP) {
            carry(item, pointer, drop);
        }
    }

    /** Shows an item at a point of the screen, or drops it there. Tells whether that is over the builder. */
    boolean carry(Area.Item item, Point2D pointer, boolean drop) {
        boolean inside = onScreen(panel).contains(pointer);
        Optional<Place> place = placeAt(pointer).filter(found -> takes.test(found.area(), item));
        Optional<Place> shown = place.filter(_ -> !drop);
        boxes.forEach((area, box) -> box.whole()
                .pseudoClassStateChanged(AIMED, shown.map(Place::area).equals(Optional.of(area))));
        mark.setVisible(false);
        shown.ifPresent(this::showMark);
        Point2D at = panel.screenToLocal(pointer);
        ghost.setVisible(inside && !drop);
        ghost.setText(item.column().isEmpty() ? "Count" : Visible.cut(Visible.of(item.column()), LONGEST_GHOST));
        ghost.autosize();
        ghost.relocate(
                Math.min(at.getX() + GHOST_OFFSET, panel.getWidth() - ghost.getWidth()),
                Math.min(at.getY() + GHOST_OFFSET, panel.getHeight() - ghost.getHeight()));
        place.filter(_ -> drop).ifPresent(target -> dropped.accept(item, target));
        return inside;
    }

    private Optional<Place> placeAt(Point2D pointer) {
        return boxes.entrySet().stream()
                .filter(box -> onScreen(view).contains(pointer)
                        && onScreen(box.getValue().whole()).contains(pointer))
                .findFirst()
                .map(box -> new Place(box.getKey(), (int) box.getValue().entries().stream()
                        .filter(entry -> onScreen(entry).getCenterY() < pointer.getY())
                        .count()));
    }

    private void showMark(Place place) {
        List<Node> entries =
                boxes.getOrDefault(place.area(), new Box(view, List.of())).entries();
        if (!entries.isEmpty()) {
            boolean last = place.index() == entries.size();
            Bounds next = panel.screenToLocal(onScreen(entries.get(place.index() - (last ? 1 : 0))));
            mark.resizeRelocate(next.getMinX(), last ? next.getMaxY() : next.getMinY() - 2, next.getWidth(), 2);
            mark.setVisible(true);
        }
    }

    private static Bounds onScreen(Node node) {
        return node.localToScreen(node.getLayoutBounds());
    }
}
