package furrow.app.tables;

import atlantafx.base.theme.Styles;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.engine.Variable;
import furrow.engine.syntax.Lexer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The variables that are not tables. A number, a logical or a text can be changed in place. */
final class ValueList extends VBox {
    private static final int MOST_SHOWN = 200;
    private static final Pattern ASSIGNMENT = Pattern.compile("\\s*(.+?)\\s*(?:<-|=)\\s*(.*?)\\s*");

    private final Tables tables;
    private final VariableList.Commands commands;
    private final TextField adding = new TextField();

    ValueList(Tables tables, VariableList.Commands commands) {
        this.commands = commands;
        this.tables = tables;
        getStyleClass().add("values");
        adding.setId("new-variable");
        adding.setPromptText("name = value");
        adding.setAccessibleText("New variable, as name = value");
        adding.setOnAction(_ -> add());
        getChildren().add(adding);
        Stream.of(tables.variables(), tables.stale())
                .forEach(source -> source.subscribe(() -> {
                    getChildren().retainAll(adding);
                    getChildren()
                            .addAll(
                                    0,
                                    tables.variables().stream()
                                            .filter(variable ->
                                                    variable.columns().isEmpty())
                                            .limit(MOST_SHOWN)
                                            .map(this::row)
                                            .toList());
                }));
    }

    Node heading() {
        return Controls.styled(new HBox(new Label("VARIABLES")), "heading");
    }

    void ask() {
        adding.requestFocus();
    }

    private void add() {
        Matcher typed = ASSIGNMENT.matcher(adding.getText());
        boolean valid = typed.matches()
                && Lexer.quoteName(typed.group(1)).equals(typed.group(1))
                && !typed.group(1).equals("DT")
                && tables.variables().stream()
                        .noneMatch(known -> known.name().equals(typed.group(1))
                                && !known.columns().isEmpty());
        adding.pseudoClassStateChanged(Styles.STATE_DANGER, !valid);
        if (valid) {
            tables.set(typed.group(1), typed.group(2));
            adding.clear();
        }
    }

    private Node row(Variable variable) {
        String shown = Visible.of(variable.description());
        TextField value = new TextField(Visible.cut(shown, 1000));
        value.setAccessibleText("Value of " + variable.name());
        value.setEditable(
                Step.Setting.isLiteral(value.getText()) && value.getText().equals(variable.description()));
        value.setOnAction(_ -> {
            if (value.isEditable()) {
                tables.set(variable.name(), value.getText().strip());
            }
        });
        value.focusedProperty().subscribe((_, _) -> value.setText(Visible.cut(shown, 1000)));
        value.setPrefWidth(60);
        value.setMinWidth(60);
        HBox.setHgrow(value, Priority.ALWAYS);
        value.pseudoClassStateChanged(PseudoClass.getPseudoClass("fixed"), !value.isEditable());
        Label name = Controls.label(Visible.of(variable.name()), "name");
        name.setLabelFor(value);
        return new HBox(
                name,
                value,
                VariableList.staleMark(variable.name(), tables, commands),
                Controls.iconButton("Remove " + name.getText(), Feather.X, () -> commands.remove(variable.name())));
    }
}
