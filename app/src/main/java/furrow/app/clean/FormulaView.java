package furrow.app.clean;

import furrow.app.editor.FormulaBox;
import furrow.app.look.SearchList;
import furrow.app.text.Words;
import furrow.engine.table.Table;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A formula's box, above the columns that a click writes into it. */
final class FormulaView extends VBox {
    private final FormulaBox box;

    FormulaView(FormulaBox box, Table table) {
        this.box = box;
        getStyleClass().add("formula");
        ObservableList<String> found = FXCollections.observableArrayList();
        SearchList<String> columns = new SearchList<>(
                "Insert a column",
                found,
                words -> found.setAll(table.names().stream()
                        .filter(name -> Words.allIn(words, name))
                        .toList()),
                name -> name,
                name -> Trial.column(table, name).type().toString(),
                name -> box.insert(Statements.column(name)));
        setVgrow(columns, Priority.ALWAYS);
        getChildren().addAll(box, columns);
    }

    @Override
    public void requestFocus() {
        box.requestFocus();
    }
}
