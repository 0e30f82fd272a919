package furrow.app.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

    /** The size of ordinary text in the style sheets. */
    public static final int FONT_SIZE = 13;

    private static final Pattern TEXT_SIZE =
            Pattern.compile("((?:font|font-size|icon-size|cell-size):[a-z ]*)([\\d.]+)");
    private static final List<String> FONTS = List.of(
            "inter/Inter-Regular.otf",
            "inter/Inter-Bold.otf",
            "jetbrains_mono/JetBrainsMono-Regular.ttf",
            "jetbrains_mono/JetBrainsMono-Bold.ttf");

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

    public void applyTo(Scene scene, int fontSize) {
        Application.setUserAgentStylesheet(base);
        scene.getStylesheets()
                .setAll(Stream.of(
                                name().toLowerCase(Locale.ROOT).replace('_', '-'),
                                "components",
                                "grid",
                                "charts",
                                "importer",
                                "steps",
                                "clean")
                        .map(sheet -> resource("/furrow/themes/" + sheet + ".css"))
                        .map(address ->
                                fontSize == FONT_SIZE ? address : scaled(address, (double) fontSize / FONT_SIZE))
                        .toList());
    }

    /** JavaFX's relative sizes compound from parent to child and miss the fonts of canvases, so the sheet itself is scaled. */
    private static String scaled(String address, double factor) {
        try (InputStream in = URI.create(address).toURL().openStream()) {
            String sheet = TEXT_SIZE
                    .matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll(size -> "$1" + Math.round(2 * factor * Double.parseDouble(size.group(2))) / 2.0);
            return "data:text/css;base64," + Base64.getEncoder().encodeToString(sheet.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Image icon() {
        return new Image(resource("/furrow/app/icon.png"));
    }

    private static String resource(String path) {
        return requireNonNull(Theme.class.getResource(path), path).toExternalForm();
    }
}
