package furrow.app.grid;

import furrow.app.look.Controls;
import furrow.app.text.Visible;
import furrow.engine.table.Table;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A line in a list of a table's columns, which holds their positions: the name, and the type at the right. */
public class ColumnCell extends ListCell<Integer> {
    private final Supplier<Table> table;
    private final Label name = new Label();
    private final Label type = Controls.label("", "detail");
    final HBox line = Parts.line(this, name, type);

    public ColumnCell(Supplier<Table> table) {
        this.table = table;
    }

    @Override
    protected void updateItem(@Nullable Integer position, boolean empty) {
        super.updateItem(position, empty);
        setGraphic(position == null ? null : line);
        setAccessibleText(null);
        if (position != null) {
            name.setText(Visible.of(table.get().names().get(position)));
            type.setText(table.get().column(position).type().toString());
            setAccessibleText(name.getText() + ", " + type.getText());
        }
    }
}
