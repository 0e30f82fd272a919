package furrow.app.look;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A search box over a list. The arrows move in the list while the box keeps the keys; Enter or a click takes a line. */
public final class SearchList<T> extends VBox {
    private final TextField box = new TextField();
    private final ListView<T> list;

    /** Each line has a name and, at its right, a detail. {@code search} narrows the items. */
    public SearchList(
            String prompt,
            ObservableList<T> items,
            Consumer<String> search,
            Function<T, String> name,
            Function<T, String> detail,
            Consumer<T> take) {
        getStyleClass().add("search-list");
        list = Controls.styled(new ListView<>(items), Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        list.setAccessibleText("Matches");
        list.setPlaceholder(Controls.label("Nothing found", "hint"));
        list.setCellFactory(_ -> {
            DetailCell<T> cell = new DetailCell<>(name, detail);
            cell.setOnMouseClicked(click -> {
                if (!cell.isEmpty() && click.getClickCount() == 1) {
                    take.accept(cell.getItem());
                }
            });
            return cell;
        });
        box.setPromptText(prompt);
        box.setAccessibleText(prompt);
        box.textProperty().subscribe(words -> {
            search.accept(words);
            select(0);
        });
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            int at = list.getSelectionModel().getSelectedIndex();
            switch (key.getCode()) {
                case DOWN -> select(at + 1);
                case UP -> select(at - 1);
                case ENTER -> items.stream().skip(Math.max(0, at)).findFirst().ifPresent(take);
                default -> {
                    return;
                }
            }
            key.consume();
        });
        setVgrow(list, Priority.ALWAYS);
        HBox.setHgrow(box, Priority.ALWAYS);
        getChildren().addAll(Controls.styled(new HBox(box), "search"), list);
    }

    /** Puts a control at the right of the search box. */
    public void addTool(Node tool) {
        ((HBox) box.getParent()).getChildren().add(tool);
    }

    @Override
    public void requestFocus() {
        box.requestFocus();
    }

    private void select(int index) {
        int at = Math.max(0, Math.min(index, list.getItems().size() - 1));
        list.getSelectionModel().select(at);
        list.scrollTo(Math.max(0, at - 2));
    }
}
