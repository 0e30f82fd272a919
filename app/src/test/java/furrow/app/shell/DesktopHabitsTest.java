package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DesktopHabitsTest extends WindowFixture {
    @Test
    void theWindowComesBackWhereItWas() {
        place(30, 40);
        restart();
        assertThat(get(() ->
                        List.of(live.stage.getX(), live.stage.getY(), live.stage.getWidth(), live.stage.getHeight())))
                .containsExactly(30.0, 40.0, 800.0, 600.0);
    }

    @Test
    void aWindowOfAScreenThatIsGoneComesBackInView() {
        place(20_000, 40);
        restart();
        assertThat(get(live.stage::getX)).isLessThan(1000);
    }

    @Test
    void aFaultIsLoggedOnceAndShownWithoutItsTrace() throws IOException {
        RuntimeException fault = new IllegalStateException("a broken promise");
        act(() -> Stream.of(fault, fault).forEach(live.bench.notices()::report));
        live.await("the sheet", () -> live.stage.getScene().lookup(".fault") != null && layOut(live.stage.getScene()));
        robot.clickOn("Copy the Details");
        assertThat(get(() -> Clipboard.getSystemClipboard().getString()))
                .contains("a broken promise", "DesktopHabitsTest.java");
        robot.push(KeyCode.ESCAPE);
        assertThat(get(() -> live.stage.getScene().lookup(".fault"))).isNull();
        assertThat(Files.readString(folder.resolve("cache/settings/furrow-0.log")))
                .containsOnlyOnce("a broken promise")
                .contains("Java 25");
    }

    private void place(double x, double y) {
        act(() -> {
            live.stage.setX(x);
            live.stage.setY(y);
            live.stage.setWidth(800);
            live.stage.setHeight(600);
        });
    }
}
