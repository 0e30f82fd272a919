package furrow.app.actions;

import java.util.function.BooleanSupplier;

/**
 * One command.
 *
 * @param id such as {@code copy.names}; a menu keeps together the actions whose ids agree up to the first dot
 * @param shortcut such as {@code Shortcut+Shift+C}, where Shortcut is Ctrl, or Command on a Mac; or empty
 */
public record Action(String id, String title, Menu menu, String shortcut, BooleanSupplier enabled, Runnable run) {
    /** The menus, in their order. */
    public enum Menu {
        FILE,
        EDIT,
        TABLE,
        COLUMN,
        CLEAN,
        CHART,
        QUERY,
        VIEW,
        HELP
    }

    /** Runs the action, if it is enabled now. */
    public void perform() {
        if (enabled.getAsBoolean()) {
            run.run();
        }
    }

    String group() {
        return id.replaceFirst("\\..*", "");
    }
}
