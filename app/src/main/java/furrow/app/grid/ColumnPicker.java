package furrow.app.grid;

import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PopOver;
import org.jspecify.annotations.Nullable;

/** A pop-over in which one of a table's columns is found by its name or number, however many there are. */
public final class ColumnPicker extends VBox {
    private final Table table;
    private final @Nullable GridModel grid;
    private final IntConsumer chosen;
    private final ListView<Integer> list = new ListView<>();
    private @Nullable PopOver popOver;

    /** {@code chosen} gets a position in the table. Given a grid, ticks also say which columns it shows. */
    public ColumnPicker(Table table, @Nullable GridModel grid, IntConsumer chosen) {
        this.table = table;
        this.grid = grid;
        this.chosen = chosen;
        getStyleClass().addAll("chooser", "columns");
        TextField search = Parts.search("Column name or number", list, this::choose);
        Label count = Controls.label("", "detail");
        search.textProperty().subscribe(text -> {
            list.getItems().setAll(matching(table.names(), text));
            list.getSelectionModel().selectFirst();
            list.scrollTo(0);
            count.setText(Figures.count(list.getItems().size(), "column"));
        });
        list.setAccessibleText("Columns");
        list.setCellFactory(_ -> new TickedCell());
        list.setOnKeyPressed(key -> {
            Integer position = list.getSelectionModel().getSelectedItem();
            if (position != null && key.getCode() == KeyCode.ENTER) {
                choose(position);
            } else if (position != null && key.getCode() == KeyCode.SPACE) {
                hide(List.of(position), !isHidden(position));
            }
        });
        HBox foot = Controls.styled(new HBox(count, Controls.spacer()), "line");
        if (grid != null) {
            foot.getChildren().addAll(forAll("Show These", false), forAll("Hide These", true));
        }
        getChildren().addAll(search, list, foot);
    }

    /** The positions of the names that contain a text, or have it as their number; the best matches first. */
    public static List<Integer> matching(List<String> names, String text) {
        String sought = text.strip().toLowerCase(Locale.ROOT);
        long number = sought.matches("\\d[\\d,]{0,12}") ? Long.parseLong(sought.replace(",", "")) : 0;
        int[] ranks = new int[names.size()];
        for (int position = 0; position < ranks.length; position++) {
            String name = Visible.of(names.get(position)).toLowerCase(Locale.ROOT);
            int found = name.indexOf(sought);
            ranks[position] =
                    name.equals(sought) ? 0 : position + 1 == number ? 1 : found == 0 ? 2 : found > 0 ? 3 : -1;
        }
        return IntStream.range(0, ranks.length)
                .filter(position -> ranks[position] >= 0)
                .boxed()
                .sorted(Comparator.comparingInt(position -> ranks[position]))
                .toList();
    }

    public void showUnder(Node owner) {
        popOver = Parts.popOver(this, owner, owner.getLayoutBounds());
    }

    private void choose(int position) {
        if (popOver != null) {
            popOver.hide();
        }
        chosen.accept(position);
    }

    private Node forAll(String title, boolean hidden) {
        Button button = new Button(title);
        button.setOnAction(_ -> hide(list.getItems(), hidden));
        return button;
    }

    private boolean isHidden(int position) {
        return grid != null
                && grid.arrangement().hidden().contains(table.names().get(position));
    }

    private void hide(List<Integer> positions, boolean hidden) {
        if (grid != null) {
            grid.arrange(grid.arrangement()
                    .withHidden(positions.stream().map(table.names()::get).toList(), hidden));
            list.refresh();
        }
    }

    private final class TickedCell extends ColumnCell {
        private final CheckBox shown = new CheckBox();

        TickedCell() {
            super(() -> table);
            if (grid != null) {
                line.getChildren().addFirst(shown);
            }
            shown.setFocusTraversable(false);
            shown.setOnAction(_ -> hide(List.of(getItem()), !shown.isSelected()));
            setOnMouseClicked(_ -> {
                if (getItem() != null) {
                    choose(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Integer position, boolean empty) {
            super.updateItem(position, empty);

            if (position != null) {

                shown.setSelected(!isHidden(position));
                shown.setAccessibleText("Show " + Visible.of(table.names().get(position)));
                setAccessibleText(getAccessibleText() + (shown.isSelected() ? "" : ", hidden"));
            }
        }
    }
}
