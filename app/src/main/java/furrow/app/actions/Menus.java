package furrow.app.actions;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furrow.app.look.Controls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The menu bar, which also makes the shortcuts work. */
public final class Menus extends MenuBar {
    /** Shows the actions that there are now. */
    public Menus(Actions actions) {
        setUseSystemMenuBar(true);
        for (Action.Menu place : Action.Menu.values()) {
            List<Action> own = actions.all().stream()
                    .filter(action -> action.menu() == place)
                    .toList();
            if (!own.isEmpty()) {
                getMenus().add(menu(titleOf(place, actions), own));
            }
        }
    }

    /** Alt and its first letter open a menu, unless that is an action's shortcut. */
    private static String titleOf(Action.Menu place, Actions actions) {
        char letter = place.name().charAt(0);
        boolean taken =
                actions.all().stream().anyMatch(action -> action.shortcut().equals("Alt+" + letter));
        return (taken ? "" : "_") + letter + place.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static Menu menu(String title, List<Action> actions) {
        Menu menu = new Menu(title);
        for (List<Action> group : actions.stream()
                .collect(groupingBy(Action::group, LinkedHashMap::new, toList()))
                .values()) {
            if (!menu.getItems().isEmpty()) {
                menu.getItems().add(new SeparatorMenuItem());
            }
            for (Action action : group) {
                MenuItem item = Controls.item(action.title(), action.shortcut(), action::perform);
                // Only an open menu disables its items: one that stayed disabled would swallow its shortcut later.
                menu.showingProperty()
                        .subscribe((_, showing) ->
                                item.setDisable(showing && !action.enabled().getAsBoolean()));
                menu.getItems().add(item);
            }
        }
        return menu;
    }
}
