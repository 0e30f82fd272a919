package furrow.app.tables;

import furrow.app.actions.Action;
import furrow.app.actions.Actions;
import furrow.app.grid.Flattening;
import furrow.app.grid.GridModel;
import furrow.app.look.Controls;
import furrow.app.text.NumberStyle;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** A grid's context menu: those of the window's actions that apply to the focused cell. */
final class CellMenu {
    private CellMenu() {}

    static void attach(TablePane pane, Actions actions) {
        ContextMenu menu = new ContextMenu();
        menu.getStyleClass().add("cell-menu");
        GridModel grid = pane.table().grid();
        pane.grid().setOnContextMenuRequested(event -> {
            if (grid.columns() == 0) {
                return;
            }
            boolean sorted = !grid.marks().sort().isEmpty();
            List<MenuItem> items = menu.getItems();
            items.clear();
            items.addAll(items(actions, "pivot.drill", "copy.cells", "copy.names", "copy.exact", "go.record"));
            separate(items);
            items.addAll(items(actions, "cell.edit", "cell.paste", "cell.clear"));
            separate(items);
            items.addAll(items(actions, "filter.keep", "filter.drop", "filter.values"));
            separate(items);
            items.addAll(items(actions, "sort.ascending", "sort.descending"));
            items.addAll(sorted ? items(actions, "sort.thenAscending", "sort.thenDescending") : List.of());
            items.addAll(items(
                    actions, "group.rows", "group.columns", "fold.rows", "fold.columns", "fold.all", "fold.none"));
            separate(items);
            items.addAll(items(actions, "column.formula", "column.rename", "column.type", "column.delete"));
            items.addAll(items(actions, Flattening.EXPAND.action(), Flattening.UNNEST.action()));
            items.addAll(submenu("Clean Values", actions, "values"));
            items.addAll(submenu("Make Columns", actions, "derive", "combine.lookUp"));
            items.addAll(submenu("Rows", actions, "records", "combine.join", "combine.append"));
            separate(items);
            items.addAll(items(actions, "layout.freeze", "layout.hide", "layout.unhide"));
            if (grid.type(grid.selection().column()).isQuantity()) {
                items.add(formats(grid, actions));
                items.addAll(items(actions, "style.heat"));
            }
            menu.show(pane.getScene().getWindow(), event.getScreenX(), event.getScreenY());
        });
    }

    /** A part in which no action applies gets no line of its own. */
    private static void separate(List<MenuItem> items) {
        if (!items.isEmpty() && !(items.getLast() instanceof SeparatorMenuItem)) {
            items.add(new SeparatorMenuItem());
        }
    }

    private static List<MenuItem> items(Actions actions, String... ids) {
        return Stream.of(ids)
                .map(actions::get)
                .filter(action -> action.enabled().getAsBoolean())
                .map(action -> Controls.item(action.title(), action.shortcut(), action::perform))
                .toList();
    }

    /** A menu of the actions whose ids begin with these words, unless none applies. */
    private static List<MenuItem> submenu(String title, Actions actions, String... groups) {
        Menu menu = new Menu(title);
        for (String group : groups) {
            menu.getItems()
                    .addAll(items(
                            actions,
                            actions.all().stream()
                                    .map(Action::id)
                                    .filter(id -> id.startsWith(group))
                                    .toArray(String[]::new)));
        }
        return menu.getItems().isEmpty() ? List.of() : List.of(menu);
    }

    private static Menu formats(GridModel grid, Actions actions) {
        Menu menu = new Menu("Number Format");
        NumberStyle now = grid.format(grid.selection().column()).style();
        for (NumberStyle style : NumberStyle.values()) {
            String example = style == NumberStyle.AUTOMATIC ? "" : "   " + style.write("1234.56789");
            RadioMenuItem item = new RadioMenuItem(style.label() + example);
            item.setSelected(style == now);
            item.setOnAction(_ -> NumberFormats.set(grid, style));
            menu.getItems().add(item);
        }
        menu.getItems().add(new SeparatorMenuItem());
        menu.getItems().addAll(items(actions, "style.more", "style.fewer"));
        return menu;
    }
}
