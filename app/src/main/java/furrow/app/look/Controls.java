package furrow.app.look;

import atlantafx.base.theme.Styles;
import furrow.app.work.Activities;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Makes the small controls that views share. */
public final class Controls {
    private Controls() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return styled(new Label(text), styleClasses);
    }

    public static Button button(String text, Feather icon, Runnable action, String... styleClasses) {
        Button button = styled(new Button(text, new FontIcon(icon)), styleClasses);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    /** A button that shows only its icon, and its name when pointed at. */
    public static Button iconButton(String name, Feather icon, Runnable action) {
        Button button = button("", icon, action, Styles.FLAT, "icon-only");
        button.setTooltip(tooltip(name));
        button.setAccessibleText(name);
        button.setFocusTraversable(false);
        return button;
    }

    /** A button that opens a folded part of the window, or folds it again, with an icon for each. */
    public static Button foldButton(String part, BooleanProperty open, Feather opening, Feather folding) {
        Button button = iconButton("", opening, () -> open.set(!open.get()));
        open.subscribe(shown -> {
            button.setGraphic(new FontIcon(shown ? folding : opening));
            button.setAccessibleText((shown ? "Fold the " : "Open the ") + part);
            button.getTooltip().setText(button.getAccessibleText());
        });
        return button;
    }

    /** A tooltip that fits the smallest window, however long its text is or becomes. */
    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxSize(600, 420);
        return tooltip;
    }

    /** A menu item; the shortcut is such as "Shortcut+O", or empty. */
    public static MenuItem item(String text, String shortcut, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setAccelerator(shortcut.isEmpty() ? null : KeyCombination.valueOf(shortcut));
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** Takes up the spare width of a row. */
    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    /** Shows a node, or hides it and frees its room. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Calls {@code refresh} whenever work starts or ends, and several times a second while any is running. */
    public static void whileRunning(Activities activities, Runnable refresh) {
        Timeline ticks = new Timeline(new KeyFrame(Duration.millis(200), _ -> refresh.run()));
        ticks.setCycleCount(Animation.INDEFINITE);
        activities.running().subscribe(() -> {
            if (activities.running().isEmpty()) {
                ticks.stop();
            } else {
                ticks.play();
            }
            refresh.run();
        });
        refresh.run();
    }
}
