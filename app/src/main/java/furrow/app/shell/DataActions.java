package furrow.app.shell;

import static furrow.app.actions.Action.Menu.FILE;
import static java.util.Objects.requireNonNullElse;

import furrow.app.actions.Actions;
import furrow.app.actions.Palette;
import furrow.app.exporter.ExportModel;
import furrow.app.grid.CopiedCells;
import furrow.app.importer.ImportView;
import furrow.app.importer.PastedCells;
import furrow.app.importer.SourceBar;
import furrow.app.importer.SourcesModel;
import furrow.app.importer.WatchModel;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.workspace.Home;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.Clipboard;
import org.controlsfx.control.NotificationPane;
import org.controlsfx.control.action.Action;

/** The actions that bring tables in from files and write them out. */
record DataActions(MainWindow window, Workbench bench, Home home, Choosers choosers, Overlay overlay) {
    void install() {
        Actions actions = window.actions();
        SourcesModel sources = bench.sources();
        actions.add(
                "open.folder",
                "Open Folder…",
                FILE,
                "Alt+Shift+O",
                () -> choosers.folder().map(List::of).ifPresent(window.workspace()::open));
        actions.add("open.paste", "Paste as Table", FILE, "Alt+Shift+V", this::paste);
        actions.add("save.export", "Export…", FILE, "Shortcut+Shift+E", this::exportable, tab -> export(tab, false));
        actions.add(
                "save.selection",
                "Export the Selection…",
                FILE,
                "Alt+Shift+E",
                this::exportable,
                tab -> export(tab, true));
        actions.add(
                "remake.settings",
                "Import Settings…",
                FILE,
                "Shortcut+Shift+I",
                () -> sources.atHand().filter(_ -> window.workspace().isReady()),
                sources::edit);
        actions.add(
                "remake.reload",
                "Reload",
                FILE,
                "Alt+Shift+R",
                () -> selected().flatMap(tab -> sources.watch(tab).source()),
                this::reload);
        actions.add(
                "remake.follow",
                "Follow the File, or Stop",
                FILE,
                "Shortcut+Shift+F",
                () -> selected().map(sources::watch).filter(WatchModel::canFollow),
                WatchModel::toggleFollowing);
        sources.setEditor(model -> overlay.show(new ImportView(model, sources::importAgain, overlay::close)));
        SourceBar.install(
                window.tabs(), sources, actions.get("remake.reload")::perform, actions.get("remake.follow")::perform);
    }

    /** Puts a way to the import settings beside the error of an import. */
    static void offerSettings(NotificationPane errors, SourcesModel sources) {
        sources.failed()
                .subscribe(failed -> errors.getActions()
                        .setAll(failed.map(source -> new Action("Import Settings…", _ -> sources.edit(source))).stream()
                                .toList()));
    }

    private Optional<OpenTable> selected() {
        return bench.tables().selected().get().filter(_ -> window.workspace().isReady());
    }

    private Optional<OpenTable> exportable() {
        return selected().filter(ExportModel::canExport);
    }

    /** What scripts have done to the table is done again, so that a reload does not undo it. */
    private void reload(Step.Source source) {
        if (bench.tables().journal().sourceOf(source.table()).isPresent()) {
            bench.sources().importAgain(source);
        } else {
            window.actions().get("remake.tables").perform();
        }
    }

    private void export(OpenTable tab, boolean selection) {
        ExportModel export = new ExportModel(tab, selection, bench.session(), bench.activities(), bench.notices());
        List<Palette.Choice> formats = export.choices(name -> choosers.toSave("Export", name));
        overlay.show(Palette.of("Export " + export.size() + " as", formats, overlay::close));
    }

    private void paste() {
        Clipboard clipboard = Clipboard.getSystemClipboard();
        String text = CopiedCells.textOn(clipboard);
        if (clipboard.hasFiles()) {
            window.workspace().open(choosers.noted(clipboard.getFiles()));
        } else if (text.isBlank()) {
            bench.notices().tell("The clipboard holds no cells");
        } else {
            PastedCells cells = new PastedCells(text, requireNonNullElse(clipboard.getHtml(), ""));
            home.disk().execute(() -> {
                try {
                    Step.Source source = cells.keep(home);
                    bench.activities().window().execute(() -> bench.sources().importAgain(source));
                } catch (RuntimeException failure) {
                    bench.reportLater(failure);
                }
            });
        }
    }
}
