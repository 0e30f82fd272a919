package furrow.app.editing;

import furrow.app.actions.Action;
import furrow.app.actions.Actions;
import furrow.app.grid.CopiedCells;
import furrow.app.grid.Editing;
import furrow.app.grid.GridView;
import furrow.app.steps.Steps;
import furrow.app.tables.TablePane;
import furrow.app.tables.TableTabs;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.Region;

/** Joins the editing of cells, and Save to the Source, to the window. */
public final class EditingActions {
    private EditingActions() {}

    /** {@code show} puts a sheet over the window, and {@code close} takes it away. */
    public static void install(
            Actions actions, TableTabs tabs, Steps steps, SaveModel saving, Consumer<Region> show, Runnable close) {
        tabs.onPane(pane -> pane.grid()
                .allowEditing(
                        new CellsModel(pane.table(), saving.session(), steps, saving.activities(), saving.notices())));
        Supplier<Optional<GridView>> grid = () -> tabs.pane().map(TablePane::grid);
        actions.add("cell.edit", "Edit Cell", Action.Menu.EDIT, "F2", grid, GridView::editCell);
        actions.add(
                "cell.paste",
                "Paste into Cells",
                Action.Menu.EDIT,
                "Shortcut+V",
                () -> grid.get().flatMap(GridView::editing),
                cells -> cells.paste(CopiedCells.textOn(Clipboard.getSystemClipboard())));
        // The grid itself takes the Delete key, which as a shortcut would also work from any list beside it.
        actions.add(
                "cell.clear",
                "Clear Cells",
                Action.Menu.EDIT,
                "",
                () -> grid.get().flatMap(GridView::editing),
                Editing::clear);
        actions.add(
                "save.source",
                "Save to the Source…",
                Action.Menu.FILE,
                "Alt+Shift+S",
                () -> tabs.pane()
                        .map(TablePane::table)
                        .filter(tab -> saving.sourceOf(tab).isPresent()),
                tab -> show.accept(
                        new SaveSheet(tab, saving.sourceOf(tab).orElseThrow(), () -> saving.save(tab), close)));
    }
}
