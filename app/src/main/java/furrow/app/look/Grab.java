package furrow.app.look;

import java.util.function.Consumer;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseEvent;

/** Follows the pointer from a press to the release, wherever in the window it goes and whatever becomes of the pressed node. */
public final class Grab implements EventHandler<MouseEvent> {
    private final Node pressed;
    private final Scene scene;
    private final Consumer<MouseEvent> dragged;
    private final Consumer<MouseEvent> released;

    private Grab(Node pressed, Consumer<MouseEvent> dragged, Consumer<MouseEvent> released) {
        this.pressed = pressed;
        this.dragged = dragged;
        this.released = released;
        scene = pressed.getScene();
    }

    /** Call it at the press. The events have the node's coordinates. */
    public static void follow(Node pressed, Consumer<MouseEvent> dragged, Consumer<MouseEvent> released) {
        Grab grab = new Grab(pressed, dragged, released);
        grab.scene.addEventFilter(MouseEvent.ANY, grab);
    }

    @Override
    public void handle(MouseEvent event) {
        if (event.getEventType().equals(MouseEvent.MOUSE_DRAGGED)) {
            dragged.accept(event.copyFor(pressed, pressed));
        } else if (event.getEventType().equals(MouseEvent.MOUSE_RELEASED)) {
            scene.removeEventFilter(MouseEvent.ANY, this);
            released.accept(event.copyFor(pressed, pressed));
        } else if (event.getEventType().equals(MouseEvent.MOUSE_PRESSED)) {
            // A menu has taken the release.
            scene.removeEventFilter(MouseEvent.ANY, this);
        }
    }
}
