package furrow.app.shell;

import static furrow.app.actions.Action.Menu.FILE;
import static furrow.app.actions.Action.Menu.QUERY;
import static furrow.app.actions.Action.Menu.VIEW;

import furrow.app.actions.Actions;
import furrow.app.look.Theme;

/**
 * The actions on files, queries and the window. Besides those below, these shortcuts are kept for them: Shortcut with
 * N, S, P, H, J, B, Comma, Equals, Minus, F2 and the digits; Shortcut+Shift with N, S, R, W, P, E and V.
 */
final class ShellActions {
    private ShellActions() {}

    static void addTo(Actions actions, MainWindow window, Workbench bench) {
        actions.add("open.file", "Open…", FILE, "Shortcut+O", window::chooseFiles);
        actions.add("open.sample", "Open Sample", FILE, "Shortcut+Shift+O", bench::openSample);
        actions.add(
                "close.tab", "Close Tab", FILE, "Shortcut+W", bench.tables().selected()::get, bench.tables()::close);
        actions.add("close.window", "Quit", FILE, "Shortcut+Q", window::close);
        actions.add("run.script", "Run", QUERY, "Shortcut+Enter", window.editor()::run);
        actions.add("run.cancel", "Cancel", QUERY, "Esc", bench.activities()::cancelNewest);
        actions.add("editor.focus", "Go to Editor", QUERY, "Shortcut+E", window::writeQuery);
        for (Theme theme : Theme.values()) {
            actions.add(
                    "theme." + theme,
                    theme.label() + " Theme",
                    VIEW,
                    "Shortcut+" + (7 + theme.ordinal()),
                    () -> window.theme().set(theme));
        }
    }
}
