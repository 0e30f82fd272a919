package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.syntax.Language;
import java.io.IOException;
import java.util.List;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.junit.jupiter.api.Test;

class FirstScreenTest extends WindowFixture {
    private static final int ONE_LINE = 40;

    @Test
    void theEditorAndThePanelsAreOneLineHighUntilUsed() throws IOException {
        dropTrades();
        run("price > 100");
        assertThat(height(".editor")).isBetween(20.0, (double) ONE_LINE);
        assertThat(height(".panels")).isBetween(20.0, (double) ONE_LINE);

        run("print(1)\nprice > 100");
        live.await("room for both", () -> size(".editor") > 2 * ONE_LINE && size(".panels") > 3 * ONE_LINE);

        perform("panel.toggle");
        perform("query.close");
        live.await("both to fold", () -> size(".editor") <= ONE_LINE && size(".panels") <= ONE_LINE);

        robot.clickOn("Profiler");
        live.await("the profiler", () -> size(".panels") > 3 * ONE_LINE);

        drag(0, 150, ".editor");
        perform("panel.toggle");
        live.await("the panels to fold", () -> size(".panels") <= ONE_LINE);
        drag(1, -150, ".panels");
        run("price > 200");
        assertThat(List.of(height(".editor"), height(".panels"))).allMatch(height -> height > 150);
    }

    @Test
    void aFilterMovesNoColumnAndAShortcutWorksInTheEditorWithoutTyping() {
        run("many <- data.table(kind = fifelse(1:200000 == 77777, \"a text that is longer\", \"a\"), id = 1:200000)");
        double before = cell(-1, 1).getMinX();
        act(() -> live.table().clicks().filter("id", "77777", false));
        live.await("the row", () -> live.grid().rows() == 1 && live.isFilled());
        assertThat(cell(-1, 1).getMinX()).isEqualTo(before);

        act(() -> script().clear());
        perform("editor.focus");
        act(() -> {
            for (KeyEvent key : List.of(
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "Q", KeyCode.Q, false, false, true, false),
                    new KeyEvent(KeyEvent.KEY_TYPED, "q", "", KeyCode.UNDEFINED, false, false, true, false),
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "S", KeyCode.S, true, false, false, false),
                    new KeyEvent(KeyEvent.KEY_TYPED, "S", "", KeyCode.UNDEFINED, true, false, false, false))) {
                Event.fireEvent(script(), key);
            }
        });
        assertThat(scriptText()).isEqualTo("S");
        assertThat(get(() -> live.bench.editor().language().get())).isEqualTo(Language.SQL);
    }

    private void drag(int divider, double by, String part) {
        pointAtDivider(divider, MouseEvent.MOUSE_PRESSED, 0);
        pointAtDivider(divider, MouseEvent.MOUSE_DRAGGED, by);
        live.await("the dragged height", () -> size(part) > Math.abs(by));
        pointAtDivider(divider, MouseEvent.MOUSE_RELEASED, by);
    }

    /** The headless robot's drags lose their target as soon as they leave it. */
    private void pointAtDivider(int number, EventType<MouseEvent> type, double y) {
        act(() -> {
            Node divider = live.window.side().getParent().getParent().getChildrenUnmodifiable().stream()
                    .filter(child -> child.getStyleClass().contains("split-pane-divider"))
                    .toList()
                    .get(number);
            Event.fireEvent(
                    divider,
                    new MouseEvent(
                            type,
                            0,
                            y,
                            0,
                            y,
                            MouseButton.PRIMARY,
                            1,
                            false,
                            false,
                            false,
                            false,
                            true,
                            false,
                            false,
                            false,
                            false,
                            false,
                            null));
        });
    }

    private double height(String part) {
        return get(() -> size(part));
    }

    private double size(String part) {
        return live.stage.getScene().lookup(part).getLayoutBounds().getHeight();
    }
}
