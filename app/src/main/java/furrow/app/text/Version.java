package furrow.app.text;

import java.util.ResourceBundle;

/** Which release this is. */
public final class Version {
    private Version() {}

    /** Such as {@code furrow 1.2.0}. */
    public static String text() {
        return "furrow " + ResourceBundle.getBundle("furrow.app.cli.version").getString("version");
    }
}
