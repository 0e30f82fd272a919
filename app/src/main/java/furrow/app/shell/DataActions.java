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
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import org.controlsfx.control.NotificationPane;
import org.controlsfx.control.action.Action;

/** The actions that bring tables in from files and write them out. */
record DataActions(MainWindow window, Workbench bench, Choosers choosers, Overlay overlay) {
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
                () -> selected().filter(tab -> !readingSteps(tab).isEmpty()),
                this::reload);
        actions.add(
                "remake.follow",
                "Follow the File, or Stop",
                FILE,
                "Shortcut+Shift+F",
                () -> selected().map(sources::watch).filter(WatchModel::canFollow),
                WatchModel::toggleFollowing);
        sources.setEditor(model -> overlay.show(new ImportView(model, this::importAgain, overlay::close)));
        SourceBar.install(
                window.tabs(), sources, actions.get("remake.reload")::perform, actions.get("remake.follow")::perform);
    }

    /** Puts beside an error the way to the import settings, or to running a step that was held back. */
    static void offerRemedies(NotificationPane errors, Workbench bench) {
        SourcesModel sources = bench.sources();
        Runnable show = () -> errors.getActions()
                .setAll(Stream.concat(
                                sources
                                        .failed()
                                        .get()
                                        .map(source -> new Action("Import Settings…", _ -> sources.edit(source)))
                                        .stream(),
                                bench
                                        .remaker()
                                        .heldBack()
                                        .get()
                                        .map(run -> new Action("Run Anyway", _ -> run.run()))
                                        .stream())
                        .toList());
        sources.failed().subscribe(show);
        bench.remaker().heldBack().subscribe(show);
    }

    private void importAgain(Step.Source source) {
        if (bench.steps().reviser().hasActionsOn(source)) {
            bench.steps().reviser().importAgain(source);
        } else {
            bench.sources().importAgain(source);
        }
    }

    private Optional<OpenTable> selected() {
        return bench.tables().selected().get().filter(_ -> window.workspace().isReady());
    }

    private Optional<OpenTable> exportable() {
        return selected().filter(ExportModel::canExport);
    }

    /** What scripts have done to the table is done again, so that a reload does not undo it. */
    private void reload(OpenTable tab) {
        Optional<Step.Source> source = bench.sources().watch(tab).source();
        if (source.isEmpty()) {
            bench.remaker().reload(tab.name(), readingSteps(tab));
        } else if (bench.tables().journal().sourceOf(tab.name()).isPresent()) {
            bench.sources().importAgain(source.get().bare());
        } else {
            bench.remaker().reload(tab.name(), List.of(source.get()));
        }
    }

    private List<Step> readingSteps(OpenTable tab) {
        return bench.tables().journal().recipe(tab.name()).stream()
                .filter(step -> !step.inputs().isEmpty())
                .toList();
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
            bench.activities()
                    .start(
                            "Paste",
                            _ -> cells.keep(bench.keptFiles()),
                            bench.sources()::importAgain,
                            bench.notices()::report);
        }
    }
}
