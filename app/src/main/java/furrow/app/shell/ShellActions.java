package furrow.app.shell;

import static furrow.app.actions.Action.Menu.FILE;
import static furrow.app.actions.Action.Menu.QUERY;
import static furrow.app.actions.Action.Menu.VIEW;

import furrow.app.actions.Actions;
import furrow.app.actions.Palette;
import furrow.app.editor.Queries;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.look.Theme;
import furrow.app.profiler.ProfilerModel;
import furrow.app.settings.SettingsModel;
import furrow.app.settings.SettingsView;
import furrow.app.tables.VariableList;
import furrow.app.text.Visible;
import furrow.app.workspace.Workspace;
import furrow.engine.syntax.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The actions on files, queries and the window. */
final class ShellActions {
    private final MainWindow window;
    private final Workbench bench;
    private final Actions actions;
    private final Choosers choosers;
    private final Overlay overlay;

    ShellActions(MainWindow window, Workbench bench, Choosers choosers, Overlay overlay) {
        this.window = window;
        this.bench = bench;
        this.choosers = choosers;
        this.overlay = overlay;
        actions = window.actions();
    }

    void addForFiles() {
        WorkspaceModel workspace = window.workspace();
        actions.add("open.new", "New Workspace", FILE, "Shortcut+Shift+N", workspace::startNew);
        actions.add("open.file", "Open…", FILE, "Shortcut+O", () -> workspace.open(choosers.toOpen()));
        actions.add(
                "open.recent",
                "Open Recent…",
                FILE,
                "Shortcut+Shift+R",
                () -> choose("Open a recent workspace", recent()));
        actions.add("open.sample", "Open Sample", FILE, "Shortcut+Shift+O", bench::openSample);
        actions.add(
                "save.file",
                "Save",
                FILE,
                "Shortcut+S",
                () -> workspace.file().ifPresentOrElse(workspace::save, this::saveAs));
        actions.add("save.as", "Save As…", FILE, "Shortcut+Shift+S", this::saveAs);
        actions.add("save.revert", "Revert to Saved", FILE, "Shift+F5", workspace::file, workspace::revert);
        actions.add("remake.tables", "Make All Tables Again", FILE, "F5", bench.remaker()::all);
        actions.add(
                "remake.anyway",
                "Run the Held-Back Steps Anyway",
                FILE,
                "Alt+F5",
                bench.remaker().heldBack()::get,
                Runnable::run);
        actions.add(
                "remake.relink",
                "Relink a Missing File…",
                FILE,
                "Shortcut+F5",
                () -> bench.tables().losses().stream()
                        .filter(loss -> loss.cause() instanceof Step.Source)
                        .findFirst(),
                this::mend);
        actions.add("settings.open", "Settings…", FILE, "Shortcut+Comma", this::showSettings);
        actions.add(
                "close.tab", "Close Tab", FILE, "Shortcut+W", bench.tables().selected()::get, bench.tables()::close);
        actions.add(
                "close.undo",
                "Reopen Closed Tab",
                FILE,
                "Shortcut+Shift+T",
                bench.closedTabs()::newest,
                bench.tables()::show);
        actions.add("close.window", "Quit", FILE, "Shortcut+Q", window::close);
    }

    void addForQueries(VariableList variables) {
        Queries queries = bench.editor().queries();
        actions.add("run.script", "Run", QUERY, "Shortcut+Enter", window.editor()::run);
        actions.add(
                "run.statement",
                "Run the Statement at the Caret",
                QUERY,
                "Shortcut+Shift+Enter",
                window.editor()::runStatement);
        actions.add("run.cancel", "Cancel", QUERY, "Esc", bench.activities()::cancelNewest);
        actions.add("query.new", "New Query", QUERY, "Shortcut+N", inEditor(queries::add));
        actions.add("query.next", "Next Query", QUERY, "Shortcut+J", inEditor(queries::selectNext));
        actions.add("query.rename", "Rename Query", QUERY, "Shortcut+F2", inEditor(window.editor()::renameQuery));
        actions.add(
                "query.close",
                "Close Query",
                QUERY,
                "Shortcut+Shift+W",
                () -> window.closeQuery(queries.selected().get()));
        actions.add(
                "text.language",
                "Switch Between SQL and data.table",
                QUERY,
                "Alt+Q",
                inEditor(
                        () -> bench.editor().choose(bench.editor().code().isSql() ? Language.BRACKETS : Language.SQL)));
        actions.add(
                "text.comment",
                "Comment or Uncomment Lines",
                QUERY,
                "Shortcut+Slash",
                inEditor(window.editor()::toggleComments));
        actions.add("editor.focus", "Go to Editor", QUERY, "Shortcut+E", window::writeQuery);
        actions.add(
                "editor.variable", "Set a Variable", QUERY, "Shortcut+Shift+V", inEditor(variables::askForVariable));
    }

    void addForPanels(Panels panels) {
        ProfilerModel profiler = bench.profiler();
        actions.add("palette.open", "Command Palette…", VIEW, "Shortcut+P", this::showPalette);
        actions.add("panel.profiler", "Profiler", VIEW, "Shortcut+1", inEditor(() -> panels.show("Profiler")));
        actions.add("panel.output", "Output", VIEW, "Shortcut+2", inEditor(() -> panels.show("Output")));
        actions.add("panel.problems", "Problems", VIEW, "Shortcut+3", inEditor(() -> panels.show("Problems")));
        actions.add("panel.history", "History", VIEW, "Shortcut+4", inEditor(() -> panels.show("History")));
        actions.add(
                "panel.toggle",
                "Open or Fold the Panels",
                VIEW,
                "Shortcut+B",
                () -> panels.open().set(!panels.open().get()));
        actions.add("profile.timeline", "Calls or Timeline", VIEW, "Shortcut+5", () -> {
            panels.show("Profiler");
            profiler.showsTimeline().set(!profiler.showsTimeline().get());
        });
        actions.add(
                "profile.baseline",
                "Compare Other Runs with This One",
                VIEW,
                "Shortcut+6",
                profiler.chosen()::get,
                _ -> profiler.toggleBaseline());
        actions.add(
                "profile.export",
                "Export the Profile…",
                VIEW,
                "Shortcut+Shift+P",
                profiler.chosen()::get,
                _ -> choosers.toSave("Export as a Chrome trace", "trace.json")
                        .ifPresent(file -> profiler.export(file, bench.notices())));
    }

    void addForLooks() {
        SettingsModel settings = window.settings();
        for (Theme theme : Theme.values()) {
            actions.add(
                    "theme." + theme,
                    theme.label() + " Theme",
                    VIEW,
                    "Shortcut+" + (7 + theme.ordinal()),
                    () -> settings.change(old -> old.withTheme(theme.name())));
        }
        actions.add(
                "font.larger",
                "Larger Text",
                VIEW,
                "Shortcut+Equals",
                () -> settings.change(old -> old.withFontSize(old.fontSize() + 1)));
        actions.add(
                "font.smaller",
                "Smaller Text",
                VIEW,
                "Shortcut+Minus",
                () -> settings.change(old -> old.withFontSize(old.fontSize() - 1)));
        actions.add(
                "font.usual",
                "Usual Text Size",
                VIEW,
                "Shortcut+0",
                () -> settings.change(old -> old.withFontSize(Theme.FONT_SIZE)));
    }

    void mend(Replay.Loss loss) {
        if (loss.cause() instanceof Step.Source source) {
            choosers.toFind("Where is " + source.fileName() + " now?")
                    .ifPresent(moved -> window.workspace().relink(source, moved));
        } else if (loss.heldBack()) {
            bench.remaker().anyway(loss);
        } else if (loss.canBeSkipped()) {
            bench.remaker().skipping(loss);
        } else {
            bench.remaker().missing();
        }
    }

    private Runnable inEditor(Runnable action) {
        return () -> {
            window.writeQuery();
            action.run();
        };
    }

    private void saveAs() {
        String name = window.workspace().file().map(WorkspaceModel::nameOf).orElse("workspace");
        choosers.toSave("Save the workspace", name + Workspace.EXTENSION).ifPresent(window.workspace()::saveAs);
    }

    private void showSettings() {
        overlay.show(new SettingsView(window.settings(), window.workspace()::setZone, overlay::close));
    }

    private void showPalette() {
        Queries queries = bench.editor().queries();
        choose(
                "Find an action, a table, a query or a workspace",
                Stream.of(
                                actions.all().stream()
                                        .filter(action -> action.enabled().getAsBoolean())
                                        .map(Palette.Choice::of),
                                bench.tables().variables().stream()
                                        .filter(variable -> !variable.columns().isEmpty())
                                        .map(table -> new Palette.Choice(
                                                table.name(),
                                                "table",
                                                () -> bench.tables().show(table.name()))),
                                queries.names().stream()
                                        .map(name -> new Palette.Choice(
                                                name, "query", inEditor(() -> queries.select(name)))),
                                recent())
                        .flatMap(choices -> choices));
    }

    private Stream<Palette.Choice> recent() {
        return window.settings().preferences().get().recent().stream()
                .map(Path::of)
                .map(file -> new Palette.Choice(
                        WorkspaceModel.nameOf(file),
                        Visible.cut(String.valueOf(file.getParent()), 44),
                        () -> window.workspace().open(List.of(file))));
    }

    private void choose(String prompt, Stream<Palette.Choice> choices) {
        overlay.show(Palette.of(prompt, choices.toList(), overlay::close));
    }
}
