package furrow.app.look;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.List;
import java.util.Locale;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.text.Font;

/** The looks of the window. Each is a base theme, one style sheet of colours, and the sheets that they all share. */
public enum Theme {
    LIGHT("Light", new PrimerLight().getUserAgentStylesheet()),
    DARK("Dark", new PrimerDark().getUserAgentStylesheet()),
    HIGH_CONTRAST("High Contrast", new PrimerDark().getUserAgentStylesheet());

    private static final List<String> FONTS =
            List.of("inter/Inter-Regular.otf", "inter/Inter-Bold.otf", "jetbrains_mono/JetBrainsMono-Regular.ttf");

    private final String label;
    private final String base;

    Theme(String label, String base) {
        this.label = label;
        this.base = base;
    }

    /** The theme that matches the desktop's. */
    public static Theme ofSystem() {
        return Platform.getPreferences().getColorScheme() == ColorScheme.DARK ? DARK : LIGHT;
    }

    /** Loads the fonts that the style sheets name. It must come before any theme is applied. */
    public static void loadFonts() {
        FONTS.forEach(font -> Font.loadFont(resource("/com/formdev/flatlaf/fonts/" + font), 13));
    }

    public String label() {
        return label;
    }

    public void applyTo(Scene scene) {
        Application.setUserAgentStylesheet(base);
        scene.getStylesheets()
                .setAll(
                        resource("/furrow/themes/"
                                + name().toLowerCase(Locale.ROOT).replace('_', '-') + ".css"),
                        resource("/furrow/themes/components.css"),
                        resource("/furrow/themes/grid.css"),
                        resource("/furrow/themes/charts.css"));
    }

    public static Image icon() {
        return new Image(resource("/furrow/app/icon.png"));
    }

    private static String resource(String path) {
        return requireNonNull(Theme.class.getResource(path), path).toExternalForm();
    }
}
