package furrow.app.actions;

import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;

/** Keeps the keys of a shortcut from also typing their character into whatever has the focus. */
public final class ShortcutKeys {
    /** There Option is the way to type many characters. Elsewhere that is AltGr, which never comes as Alt alone. */
    private static final boolean ALT_TYPES = System.getProperty("os.name", "").startsWith("Mac");

    private boolean commanding;

    private ShortcutKeys() {}

    public static void keepFromTyping(Scene scene) {
        ShortcutKeys keys = new ShortcutKeys();
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> keys.commanding = isCommand(key, scene));
        scene.addEventFilter(KeyEvent.KEY_RELEASED, _ -> keys.commanding = false);
        scene.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (keys.commanding) {
                key.consume();
            }
        });
    }

    private static boolean isCommand(KeyEvent key, Scene scene) {
        return key.isAltDown()
                && ((!ALT_TYPES && !key.isControlDown())
                        || scene.getAccelerators().keySet().stream().anyMatch(shortcut -> shortcut.match(key)));
    }
}
