package furrow.app.shell;

import furrow.app.actions.Actions;
import furrow.app.actions.Menus;
import furrow.app.editor.EditorView;
import furrow.app.look.Theme;
import furrow.app.tables.TablePane;
import furrow.app.tables.TableTabs;
import furrow.app.tables.Tables;
import furrow.app.tables.VariableList;
import furrow.app.welcome.WelcomeView;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.FileChooser;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.controlsfx.control.NotificationPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lays the views out on a stage, and opens the files that are dropped on it. */
public final class MainWindow {
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final Stage stage;
    private final Workbench bench;
    private final ObjectProperty<Theme> theme = new SimpleObjectProperty<>(Theme.ofSystem());
    private final StackPane centre = new StackPane();
    private final WelcomeView welcome;
    private final Actions actions = new Actions();
    private final TableTabs tabs;
    private final SidePanel side;
    private final EditorView editor;
    private final Node desk;
    private @Nullable File lastFolder;

    /** Shows the window. Closing it closes the workbench. */
    public MainWindow(Stage stage, Workbench bench) {
        this.stage = stage;
        this.bench = bench;
        Theme.loadFonts();
        Tables tables = bench.tables();
        tabs = new TableTabs(tables, bench.activities(), bench.notices(), query -> {
            bench.editor().append(query);
            writeQuery();
        });
        editor = new EditorView(
                bench.editor(),
                bench.scripts(),
                Bindings.createObjectBinding(
                        () -> List.of(tables.current().get(), List.copyOf(tables.variables())),
                        tables.current(),
                        tables.variables()));
        tabs.onPane(bench.charts()::attach);
        side = new SidePanel(tabs, tables);
        desk = desk();
        welcome = new WelcomeView(this::chooseFiles, bench::openSample, this::writeQuery);
        // The desk is laid out behind the welcome view, so that a dropped file has nothing to wait for.
        centre.getChildren().addAll(desk, welcome);
        showWelcome(true);
        tables.open()
                .subscribe(() -> showWelcome(tables.open().isEmpty()
                        && tables.variables().isEmpty()
                        && bench.editor().text().get().isBlank()));

        ShellActions.addTo(actions, this, bench);
        Features.install(this, bench);
        BorderPane root = new BorderPane(notifications(), new Menus(actions), null, new StatusLine(bench), null);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(root, Math.min(1360, screen.getWidth()), Math.min(860, screen.getHeight() - 40));
        theme.subscribe(chosen -> chosen.applyTo(scene));
        acceptDrops(scene);
        tables.selected()
                .subscribe(table ->
                        stage.setTitle(table.map(tab -> tab.title() + " – ").orElse("") + "Furrow"));
        Runnable stopWarmUp = WarmUp.schedule(bench, scene);
        stage.setOnHidden(_ -> {
            stopWarmUp.run();
            bench.close();
        });
        stage.getIcons().add(Theme.icon());
        stage.setMinWidth(720);
        stage.setMinHeight(480);
        stage.setScene(scene);
        stage.show();
    }

    public ObjectProperty<Theme> theme() {
        return theme;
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

    void chooseFiles() {
        FileChooser chooser = new FileChooser();
        chooser.setTitle("Open");
        chooser.setInitialDirectory(lastFolder != null && lastFolder.isDirectory() ? lastFolder : null);
        List<File> files = chooser.showOpenMultipleDialog(stage);
        if (files != null) {
            open(files);
        }
    }

    private void open(List<File> files) {
        files.forEach(file -> lastFolder = file.getParentFile());
        bench.open(files.stream().map(File::toPath).toList());
    }

    private void showWelcome(boolean shown) {
        boolean leaving = welcome.isVisible() && !shown;
        welcome.setVisible(shown);
        desk.setVisible(!shown);
        if (leaving) {
            editor.focus();
        }
    }

    private Node desk() {
        Panels panels = new Panels(bench);
        SplitPane rows = new SplitPane(editor, side, panels);
        rows.setOrientation(Orientation.VERTICAL);
        rows.setDividerPositions(0.15, 0.735);
        VariableList variables = new VariableList(bench.tables(), this::chooseFiles);
        SplitPane columns = new SplitPane(variables, rows);
        columns.setDividerPositions(0.145);
        Stream.of(editor, panels, variables).forEach(side -> SplitPane.setResizableWithParent(side, false));
        return columns;
    }

    private Node notifications() {
        NotificationPane pane = new NotificationPane(centre);
        ObservableList<String> errors = bench.notices().errors();
        pane.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
        pane.setShowFromTop(false);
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
                open(drop.getDragboard().getFiles());
                drop.setDropCompleted(true);
                drop.consume();
            }
        });
        centre.getStyleClass().add("centre");
    }
}
