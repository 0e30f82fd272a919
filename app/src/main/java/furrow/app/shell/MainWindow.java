package furrow.app.shell;

import furrow.app.actions.Actions;
import furrow.app.actions.Menus;
import furrow.app.actions.ShortcutKeys;
import furrow.app.editor.EditorView;
import furrow.app.history.HistoryModel;
import furrow.app.history.HistoryView;
import furrow.app.look.Theme;
import furrow.app.profiler.ProfilerView;
import furrow.app.settings.SettingsModel;
import furrow.app.tables.OpenTable;
import furrow.app.tables.TablePane;
import furrow.app.tables.TableTabs;
import furrow.app.tables.Tables;
import furrow.app.tables.VariableList;
import furrow.app.text.Code;
import furrow.app.welcome.WelcomeView;
import furrow.app.workspace.Home;
import furrow.engine.syntax.Language;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.controlsfx.control.NotificationPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lays the views out on a stage, and opens the files that are dropped on it. */
public final class MainWindow {
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final Stage stage;
    private final Workbench bench;
    private final SettingsModel settings;
    private final HistoryModel history;
    private final WorkspaceModel workspace;
    private final Choosers choosers;
    private final Overlay overlay = new Overlay();

    private final ObjectProperty<Language> clicksLanguage = new SimpleObjectProperty<>(Language.BRACKETS);
    private final Panels panels;
    private final StackPane centre = new StackPane();
    private final WelcomeView welcome;
    private final Actions actions = new Actions();
    private final TableTabs tabs;
    private final SidePanel side;
    private final EditorView editor;
    private final Node desk;

    /** Shows the window. Closing it closes the workbench and the home. */
    public MainWindow(Stage stage, Workbench bench, Home home) {
        this.stage = stage;
        this.bench = bench;
        Theme.loadFonts();
        settings = new SettingsModel(
                bench.session(), home, bench.activities(), bench.summaries()::clearCache, bench::reportLater);
        history = new HistoryModel(home, bench.activities().window(), bench::reportLater);
        workspace = new WorkspaceModel(bench, home, settings);
        choosers = new Choosers(stage);
        FaultSheet.install(bench, home, overlay);
        bench.scripts().onEnd(history::add);
        settings.language().subscribe(bench.editor().queries()::setUsual);
        Tables tables = bench.tables();
        tabs = new TableTabs(tables, bench.activities(), bench.notices(), this::edit);
        editor = new EditorView(
                bench.editor(),
                bench.scripts(),
                Bindings.createObjectBinding(
                        () -> List.of(tables.current().get(), List.copyOf(tables.variables())),
                        tables.current(),
                        tables.variables()),
                this::closeQuery);
        tabs.onPane(bench.charts()::attach);
        settings.language().subscribe(clicksLanguage::set);
        tabs.onPane(pane -> pane.table().shownQuery().language().bindBidirectional(clicksLanguage));
        side = new SidePanel(tabs, tables);
        panels = new Panels(
                bench,
                new ProfilerView(bench.profiler(), bench.editor()::highlight, perform("profile.export")),
                HistoryView.of(history, this::edit));
        StepActions stepActions = new StepActions(bench, choosers, overlay);
        desk = desk(stepActions);
        welcome = new WelcomeView(
                perform("open.file"),
                bench::openSample,
                () -> {
                    editor.open().set(true);
                    writeQuery();
                },
                perform("open.recent"),
                settings.language(),
                settings::setLanguage);
        // The desk is laid out behind the welcome view, so that a dropped file has nothing to wait for.
        centre.getChildren().addAll(desk, welcome, overlay);
        showWelcome(true);
        Stream.of(tables.open(), tables.losses()).forEach(list -> list.subscribe(this::chooseView));
        bench.restoring().subscribe((_, _) -> chooseView());

        stepActions.install(this);
        new HelpActions(this, bench, overlay).install();
        Features.install(this, bench, overlay);
        new DataActions(this, bench, choosers, overlay).install();
        DatabaseActions databases = new DatabaseActions(this, bench, overlay);
        databases.install();
        new PartActions(this, bench, overlay, databases).install();
        BorderPane root = new BorderPane(notifications(), new Menus(actions), null, new StatusLine(bench), null);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(root, Math.min(1360, screen.getWidth()), Math.min(860, screen.getHeight() - 40));
        settings.preferences()
                .map(chosen -> Map.entry(chosen.chosenTheme().orElseGet(Theme::ofSystem), chosen.fontSize()))
                .subscribe(look -> look.getKey().applyTo(scene, look.getValue()));
        acceptDrops(scene);
        ShortcutKeys.keepFromTyping(scene);
        stage.titleProperty()
                .bind(Bindings.createStringBinding(
                        () -> Stream.of(
                                        tables.selected()
                                                .get()
                                                .map(OpenTable::title)
                                                .orElse(""),
                                        workspace.title().get(),
                                        "Furrow")
                                .filter(part -> !part.isEmpty())
                                .collect(Collectors.joining(" – ")),
                        tables.selected(),
                        tables.variables(),
                        workspace.title()));
        Runnable stopWarmUp = WarmUp.schedule(bench, scene);
        stage.setOnHidden(_ -> {
            stopWarmUp.run();
            workspace.close();
            bench.close();
            home.close();
        });
        stage.getIcons().add(Theme.icon());
        stage.setMinWidth(720);
        stage.setMinHeight(480);
        stage.setScene(scene);
        Placement.keep(stage, home, bench::reportLater);
        stage.show();
    }

    public SettingsModel settings() {
        return settings;
    }

    public WorkspaceModel workspace() {
        return workspace;
    }

    TableTabs tabs() {
        return tabs;
    }

    /** The contents of the selected tab. */
    public Optional<TablePane> pane() {
        return tabs.pane();
    }

    public Actions actions() {
        return actions;
    }

    public SidePanel side() {
        return side;
    }

    void close() {
        stage.hide();
    }

    public EditorView editor() {
        return editor;
    }

    void writeQuery() {
        showWelcome(false);
        editor.focus();
    }

    /** A closed query's text stays in the history. */
    void closeQuery(String name) {
        history.keep(bench.editor().queries().remove(name), "closed");
    }

    private void edit(Code query) {
        bench.editor().append(query);
        writeQuery();
    }

    private Runnable perform(String action) {
        return () -> actions.get(action).perform();
    }

    private void chooseView() {
        showWelcome(bench.tables().open().isEmpty() && workspace.capture().isBlank());
    }

    private void showWelcome(boolean shown) {
        boolean leaving = welcome.isVisible() && !shown;
        welcome.setVisible(shown);
        desk.setVisible(!shown);
        if (leaving) {
            editor.focus();
        }
    }

    private Node desk(StepActions stepActions) {
        ShellActions shell = new ShellActions(this, bench, choosers, overlay);

        VariableList variables = new VariableList(bench.tables(), stepActions, perform("open.file"), shell::mend);
        variables.disableProperty().bind(bench.restoring());
        shell.addForFiles();
        shell.addForQueries(variables);
        shell.addForPanels(panels);
        shell.addForLooks();
        SplitPane columns = new SplitPane(variables, new Desk(editor, editor.open(), side, panels, panels.open()));
        columns.setDividerPositions(0.145);
        SplitPane.setResizableWithParent(variables, false);
        return columns;
    }

    private Node notifications() {
        NotificationPane pane = new NotificationPane(centre);
        ObservableList<String> errors = bench.notices().errors();
        pane.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
        pane.setShowFromTop(false);
        DataActions.offerRemedies(pane, bench);
        pane.skinProperty()
                .subscribe((_, _) -> Platform.runLater(
                        () -> pane.lookupAll(".close-button").forEach(close -> close.setAccessibleText("Dismiss"))));
        pane.showingProperty().subscribe((_, showing) -> {
            if (!showing && !errors.isEmpty()) {
                errors.clear();
            }
        });
        errors.subscribe(() -> {
            if (errors.isEmpty()) {
                pane.hide();
            } else {
                pane.setText(String.join("\n", errors));
                pane.show();
            }
        });
        return pane;
    }

    private void acceptDrops(Scene scene) {
        // Filters, so that the editor does not take a dropped file for text.
        scene.addEventFilter(DragEvent.DRAG_OVER, drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
                centre.pseudoClassStateChanged(DROPPING, true);
                drag.consume();
            }
        });
        scene.setOnDragExited(_ -> centre.pseudoClassStateChanged(DROPPING, false));
        scene.addEventFilter(DragEvent.DRAG_DROPPED, drop -> {
            centre.pseudoClassStateChanged(DROPPING, false);
            if (drop.getDragboard().hasFiles()) {
                workspace.open(choosers.noted(drop.getDragboard().getFiles()));
                drop.setDropCompleted(true);
                drop.consume();
            }
        });
        centre.getStyleClass().add("centre");
    }
}
