package furrow.app.tables;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.journal.Replay;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.Variable;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The session's tables, those that are missing, and the other variables. A click shows a table; the current one is marked DT. */
public final class VariableList extends VBox {
    private final ValueList values;

    /** What the user can ask for a variable. */
    public interface Commands {
        default void changeSource(String table) {}

        default void rename(String table) {}

        default void remove(String variable) {}

        default void refresh(String variable) {}
    }

    /** {@code mend} asks the user to mend the cause of a missing table. */
    public VariableList(Tables tables, Commands commands, Runnable openFile, Consumer<Replay.Loss> mend) {
        getStyleClass().add("sidebar");
        ListView<Variable> list = Controls.styled(
                new ListView<>(tables.variables()
                        .filtered(variable -> !variable.columns().isEmpty())),
                Tweaks.EDGE_TO_EDGE);
        list.setAccessibleText("Tables");
        list.setCellFactory(_ -> new VariableCell(tables, commands));
        list.setOnKeyPressed(key -> {
            Variable chosen = list.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && chosen != null) {
                tables.show(chosen.name());
            }
        });
        tables.current().subscribe((_, _) -> list.refresh());
        tables.stale().subscribe(list::refresh);
        setVgrow(list, Priority.ALWAYS);
        HBox heading = new HBox(
                new Label("TABLES"), Controls.spacer(), Controls.iconButton("Open a file", Feather.PLUS, openFile));
        VBox missing = new VBox();
        tables.losses()
                .subscribe(() -> missing.getChildren()
                        .setAll(tables.losses().stream()
                                .map(loss -> missing(commands, loss, mend))
                                .toList()));
        values = new ValueList(tables, commands);
        list.setPrefHeight(0);
        getChildren()
                .addAll(
                        Controls.styled(heading, "heading"),
                        list,
                        scrolled(missing),
                        values.heading(),
                        scrolled(values));
    }

    /** Puts the keys into the box that adds a variable. */
    public void askForVariable() {
        values.ask();
    }

    private Node scrolled(Region content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        pane.setMinHeight(0);
        pane.prefHeightProperty().bind(content.heightProperty());
        pane.maxHeightProperty().bind(heightProperty().multiply(0.35));
        return pane;
    }

    private static Node missing(Commands commands, Replay.Loss loss, Consumer<Replay.Loss> mend) {
        Label name =
                Controls.label(loss.variable().equals(Tables.RESULT) ? "Result" : Visible.of(loss.variable()), "name");
        name.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
        name.setTooltip(Controls.tooltip(loss.reason()));
        name.setAccessibleHelp(loss.reason());
        Button again = Controls.button(
                loss.cause() instanceof Step.Source
                        ? "Relink…"
                        : loss.heldBack() ? "Run Anyway" : loss.canBeSkipped() ? "Skip the Step" : "Retry",
                loss.cause() instanceof Step.Source ? Feather.LINK : Feather.REFRESH_CW,
                () -> mend.accept(loss),
                Styles.SMALL,
                Styles.FLAT);
        return Controls.styled(
                new VBox(
                        new HBox(
                                name,
                                Controls.spacer(),
                                Controls.iconButton(
                                        "Remove " + name.getText(), Feather.X, () -> commands.remove(loss.variable()))),
                        again),
                "missing");
    }

    /** A button that is there only while the variable is out of date. */
    static Node staleMark(String variable, Tables tables, Commands commands) {
        if (!tables.stale().containsKey(variable)) {
            return new Region();
        }
        Button mark = Controls.iconButton(
                "Refresh " + Visible.of(variable), Feather.REFRESH_CW, () -> commands.refresh(variable));
        mark.getTooltip().setText(tables.stale().get(variable) + " Click to refresh it.");
        return Controls.styled(mark, "stale");
    }

    private static final class VariableCell extends ListCell<Variable> {
        private final Tables tables;
        private final Commands commands;

        VariableCell(Tables tables, Commands commands) {
            this.commands = commands;
            this.tables = tables;
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Variable variable, boolean empty) {
            super.updateItem(variable, empty);
            setGraphic(variable == null ? null : row(variable));
            setAccessibleText(variable == null ? null : variable.name() + ", " + variable.description());
            setOnMouseClicked(click -> {
                if (variable != null && click.getButton() == MouseButton.PRIMARY) {
                    tables.show(variable.name());
                }
            });
            setContextMenu(
                    variable == null
                            ? null
                            : new ContextMenu(
                                    Controls.item("Change Source…", "", () -> commands.changeSource(variable.name())),
                                    Controls.item("Rename…", "", () -> commands.rename(variable.name())),
                                    Controls.item("Remove", "", () -> commands.remove(variable.name()))));
        }

        private Node row(Variable variable) {
            String detail = variable.rows() < 0
                    ? variable.description()
                    : Figures.count(variable.rows()) + " × "
                            + Figures.count(variable.columns().size());
            VBox texts =
                    new VBox(Controls.label(Visible.of(variable.name()), "name"), Controls.label(detail, "detail"));
            Label badge = Controls.label("DT", "badge");
            badge.setMinWidth(USE_PREF_SIZE);
            badge.setTooltip(new Tooltip("The current table: DT and bare conditions refer to it"));
            Controls.show(
                    badge,
                    variable.name().equals(tables.current().get())
                            && !tables.stale().containsKey(variable.name()));
            FontIcon icon = new FontIcon(Feather.GRID);
            return Controls.styled(
                    new HBox(icon, texts, Controls.spacer(), staleMark(variable.name(), tables, commands), badge),
                    "variable");
        }
    }
}
