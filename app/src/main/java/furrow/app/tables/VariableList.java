package furrow.app.tables;

import atlantafx.base.theme.Tweaks;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.Variable;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The session's tables and other variables. A click shows a table; the current one is marked DT. */
public final class VariableList extends VBox {
    public VariableList(Tables tables, Runnable openFile) {
        getStyleClass().add("sidebar");
        ListView<Variable> list = Controls.styled(new ListView<>(tables.variables()), Tweaks.EDGE_TO_EDGE);
        list.setAccessibleText("Tables and variables");
        list.setCellFactory(_ -> new VariableCell(tables));
        list.setOnKeyPressed(key -> {
            Variable chosen = list.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && chosen != null) {
                show(tables, chosen);
            }
        });
        tables.current().subscribe((_, _) -> list.refresh());
        setVgrow(list, Priority.ALWAYS);
        HBox heading = new HBox(
                new Label("TABLES"), Controls.spacer(), Controls.iconButton("Open a file", Feather.PLUS, openFile));
        getChildren().addAll(Controls.styled(heading, "heading"), list);
    }

    private static void show(Tables tables, Variable variable) {
        if (!variable.columns().isEmpty()) {
            tables.show(variable.name());
        }
    }

    private static final class VariableCell extends ListCell<Variable> {
        private final Tables tables;

        VariableCell(Tables tables) {
            this.tables = tables;
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Variable variable, boolean empty) {
            super.updateItem(variable, empty);
            setGraphic(variable == null ? null : row(variable));
            setOnMouseClicked(click -> {
                if (variable != null && click.getButton() == MouseButton.PRIMARY) {
                    show(tables, variable);
                }
            });
            setContextMenu(
                    variable == null
                            ? null
                            : new ContextMenu(Controls.item("Remove", "", () -> tables.remove(variable.name()))));
        }

        private Node row(Variable variable) {
            boolean isTable = !variable.columns().isEmpty();
            String detail = isTable
                    ? Figures.count(variable.rows()) + " × "
                            + Figures.count(variable.columns().size())
                    : Visible.of(variable.description());
            VBox texts =
                    new VBox(Controls.label(Visible.of(variable.name()), "name"), Controls.label(detail, "detail"));
            Label badge = Controls.label("DT", "badge");
            badge.setMinWidth(USE_PREF_SIZE);
            badge.setTooltip(new Tooltip("The current table: DT and bare conditions refer to it"));
            Controls.show(badge, variable.name().equals(tables.current().get()));
            FontIcon icon = new FontIcon(isTable ? Feather.GRID : Feather.TAG);
            return Controls.styled(new HBox(icon, texts, Controls.spacer(), badge), "variable");
        }
    }
}
