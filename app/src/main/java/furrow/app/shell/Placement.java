package furrow.app.shell;

import furrow.app.workspace.Home;
import furrow.app.workspace.Kept;
import java.util.function.Consumer;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Where the window was last, and its size when not maximized. A width of 0 means that it has never been closed. */
public record Placement(int x, int y, int width, int height, boolean maximized) {
    private static final Placement NONE = new Placement(0, 0, 0, 0, false);

    /** This much of the top edge must be on a screen, so that the window can be dragged. */
    private static final int GRIP = 80;

    /** Puts a stage that is not yet shown where it was, and notes where it is when it closes. */
    static void keep(Stage stage, Home home, Consumer<Throwable> failed) {
        Kept<Placement> kept = new Kept<>(home, "placement", Placement.class, NONE, failed);
        Placement last = kept.load().join();
        Screen.getScreensForRectangle(last.x + GRIP, last.y, Math.max(1, last.width - 2 * GRIP), GRIP).stream()
                .filter(_ -> last.width > 0)
                .findFirst()
                .ifPresent(screen -> last.applyTo(stage, screen.getVisualBounds()));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> {
            Placement now = stage.isMaximized()
                    ? new Placement(last.x, last.y, last.width, last.height, true)
                    : new Placement(
                            (int) stage.getX(),
                            (int) stage.getY(),
                            (int) stage.getWidth(),
                            (int) stage.getHeight(),
                            false);
            if (!stage.isIconified() && !now.equals(last)) {
                kept.change(_ -> now);
            }
        });
        stage.setMaximized(last.maximized);
    }

    private void applyTo(Stage stage, Rectangle2D screen) {
        stage.setX(x);
        stage.setY(Math.max(y, screen.getMinY()));
        stage.setWidth(Math.min(width, screen.getWidth()));
        stage.setHeight(Math.min(height, screen.getHeight()));
    }
}
