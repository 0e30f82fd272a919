package furrow.app.shell;

import static furrow.app.actions.Action.Menu.EDIT;

import furrow.app.actions.Action;
import furrow.app.actions.Actions;
import furrow.app.importer.ImportView;
import furrow.app.journal.Step;
import furrow.app.steps.RenameSheet;
import furrow.app.steps.Steps;
import furrow.app.steps.StepsBar;
import furrow.app.steps.StepsPanel;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.tables.VariableList;
import furrow.app.text.Visible;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The actions on a table as a whole and on its steps, and the panel that lists those. */
final class StepActions implements VariableList.Commands {
    private final Workbench bench;
    private final Steps steps;
    private final Choosers choosers;
    private final Overlay overlay;
    private final BooleanProperty listed = new SimpleBooleanProperty();
    private @Nullable StepsPanel panel;

    StepActions(Workbench bench, Choosers choosers, Overlay overlay) {
        this.bench = bench;
        this.choosers = choosers;
        this.overlay = overlay;
        steps = bench.steps();
    }

    void install(MainWindow window) {
        Actions actions = window.actions();
        actions.add(new Action("undo.back", "Undo", EDIT, "Shortcut+Z", steps::canUndo, steps::undo));
        actions.add(new Action("undo.forward", "Redo", EDIT, "Shortcut+Shift+Z", steps::canRedo, steps::redo));
        actions.add("steps.panel", "Steps", EDIT, "Shortcut+U", () -> {
            listed.set(!listed.get());
            window.pane().ifPresent(pane -> (listed.get() ? panel() : pane.grid()).requestFocus());
        });
        actions.add(
                "steps.refresh",
                "Refresh",
                EDIT,
                "Shortcut+Shift+U",
                () -> selected().filter(bench.tables().stale()::containsKey),
                this::refresh);
        Supplier<Optional<String>> named = () -> selected().filter(table -> !table.equals(Tables.RESULT));
        actions.add("whole.source", "Change Source…", EDIT, "", this::selected, this::changeSource);
        actions.add("whole.rename", "Rename Table…", EDIT, "", named, this::rename);
        actions.add("whole.remove", "Remove Table", EDIT, "", named, this::remove);

        StepsBar.install(window.tabs(), bench.stepsModel(), steps, bench.tables(), listed);
        window.tabs().onPane(pane -> pane.addTool("Steps", Feather.GIT_COMMIT, listed));
        Runnable place = () -> window.side()
                .setInner(listed.get() && bench.tables().selected().get().isPresent() ? panel() : null);
        bench.tables().selected().subscribe((_, _) -> place.run());
        // The panel opens with the first step, unless the user has already chosen.
        steps.onApplied(() -> listed.set(true));
        listed.subscribe((_, open) -> {
            steps.onApplied(() -> {});
            place.run();
            if (!open) {
                bench.stepsModel().viewPresent();
            }
        });
    }

    @Override
    public void changeSource(String table) {
        choosers.toFind("Another source for " + Visible.of(table))
                .ifPresent(file -> steps.reviser().changeSource(table, file));
    }

    @Override
    public void rename(String table) {
        overlay.show(new RenameSheet(table, steps, overlay::close));
    }

    @Override
    public void remove(String variable) {
        steps.remove(variable);
    }

    @Override
    public void refresh(String variable) {
        steps.refresh(variable);
    }

    /** It is built when first shown, so that the window starts no later. */
    private StepsPanel panel() {
        if (panel == null) {
            panel = new StepsPanel(bench.stepsModel(), this::editSource, () -> listed.set(false));
        }
        return panel;
    }

    private void editSource(Step first) {
        if (first instanceof Step.Source source) {
            overlay.show(
                    new ImportView(bench.sources().settingsOf(source), steps.reviser()::importAgain, overlay::close));
        } else {
            changeSource(first.makes().getFirst());
        }
    }

    private Optional<String> selected() {
        return bench.tables()
                .selected()
                .get()
                .filter(tab -> !tab.importing().get() && !bench.restoring().get())
                .map(OpenTable::name);
    }
}
