package furrow.app.look;

import furrow.app.text.Visible;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A line of a list: a name, which gives way when room is short, and a detail at its right. */
public final class DetailCell<T> extends ListCell<T> {
    private static final int LONGEST_NAME = 300;

    private final Function<T, String> nameOf;
    private final Function<T, String> detailOf;
    private final Label name = Controls.label("", "name");
    private final Label detail = Controls.label("", "detail");
    private final HBox row = Controls.styled(new HBox(name, Controls.spacer(), detail), "detailed");

    public DetailCell(Function<T, String> nameOf, Function<T, String> detailOf) {
        this.nameOf = nameOf;
        this.detailOf = detailOf;
        detail.setMinWidth(USE_PREF_SIZE);
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable T item, boolean empty) {
        super.updateItem(item, empty);
        refresh();
    }

    public void refresh() {
        T item = getItem();
        setGraphic(item == null ? null : row);
        if (item != null) {
            name.setText(Visible.of(Visible.cut(nameOf.apply(item), LONGEST_NAME)));
            detail.setText(Visible.of(detailOf.apply(item)));
        }
        setAccessibleText(item == null ? null : name.getText() + ", " + detail.getText());
    }
}
