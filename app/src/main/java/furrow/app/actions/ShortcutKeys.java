package furrow.app.actions;

import javafx.event.EventDispatcher;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;

/** Makes the keys of a shortcut run it, and type nothing, whatever has the focus. */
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

    /** For a control that takes every letter for typing, and so would keep Alt and a letter from reaching the menus. */
    public static void letPass(Node control) {
        EventDispatcher own = control.getEventDispatcher();
        control.setEventDispatcher((event, rest) ->
                event instanceof KeyEvent key && key.getCode().isLetterKey() && isCommand(key, control.getScene())
                        ? rest.dispatchEvent(event)
                        : own.dispatchEvent(event, rest));
    }

    private static boolean isCommand(KeyEvent key, Scene scene) {
        return key.isAltDown()
                && ((!ALT_TYPES && !key.isControlDown())
                        || scene.getAccelerators().keySet().stream().anyMatch(shortcut -> shortcut.match(key)));
    }
}
