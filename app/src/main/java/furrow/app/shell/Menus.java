package furrow.app.shell;

import furrow.app.look.Controls;
import furrow.app.look.Theme;
import furrow.app.tables.TablePane;
import furrow.app.tables.Tables;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;

/** The menu bar, which is also the list of every action and its shortcut. */
final class Menus extends MenuBar {
    Menus(MainWindow window, Workbench bench) {
        setUseSystemMenuBar(true);
        Tables tables = bench.tables();
        menu(
                "_File",
                Controls.item("Open…", "Shortcut+O", window::chooseFiles),
                Controls.item("Open Sample", "", bench::openSample),
                Controls.item(
                        "Close Tab", "Shortcut+W", () -> tables.selected().get().ifPresent(tables::close)),
                new SeparatorMenuItem(),
                Controls.item("Quit", "Shortcut+Q", () -> getScene().getWindow().hide()));
        menu(
                "_Table",
                Controls.item("Copy", "Shortcut+C", () -> window.pane().ifPresent(pane -> pane.copy(false))),
                Controls.item(
                        "Copy with Column Names",
                        "Shortcut+Shift+C",
                        () -> window.pane().ifPresent(pane -> pane.copy(true))),
                Controls.item(
                        "Select All",
                        "Shortcut+A",
                        () -> tables.selected()
                                .get()
                                .ifPresent(tab -> tab.grid().selectAll())),
                new SeparatorMenuItem(),
                Controls.item("Go to Row…", "Shortcut+G", () -> window.pane().ifPresent(TablePane::askForRow)),
                Controls.item(
                        "Go to Grid",
                        "Shortcut+T",
                        () -> window.pane().ifPresent(pane -> pane.grid().requestFocus())));
        menu(
                "_Query",
                Controls.item("Run", "Shortcut+Enter", window.editor()::run),
                Controls.item("Cancel", "Esc", bench.activities()::cancelNewest),
                new SeparatorMenuItem(),
                Controls.item("Go to Editor", "Shortcut+E", window::writeQuery));
        ToggleGroup themes = new ToggleGroup();
        menu(
                "_View",
                Stream.of(Theme.values())
                        .map(theme -> themeItem(theme, themes, window.theme()))
                        .toArray(MenuItem[]::new));
    }

    private void menu(String title, MenuItem... items) {
        getMenus().add(new Menu(title, null, items));
    }

    private static MenuItem themeItem(Theme theme, ToggleGroup group, ObjectProperty<Theme> chosen) {
        RadioMenuItem item = new RadioMenuItem(theme.label() + " Theme");
        item.setToggleGroup(group);
        item.setOnAction(_ -> chosen.set(theme));
        chosen.subscribe(now -> item.setSelected(now == theme));
        return item;
    }
}
