package furrow.app.filter;

import atlantafx.base.theme.Styles;
import furrow.app.grid.Parts;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.controlsfx.control.RangeSlider;
import org.jspecify.annotations.Nullable;

/** The contents of a column's pop-over: a range slider, and a check list of its values. Each change filters at once. */
public final class ValuesView extends VBox {
    private static final PseudoClass MISSING = PseudoClass.getPseudoClass("missing");

    private final ValuesModel model;
    private final ListView<ValuesModel.Item> list;
    private final RangeSlider slider = new RangeSlider(0, 1, 0, 1);
    private boolean placing;

    public ValuesView(ValuesModel model) {
        this.model = model;
        getStyleClass().addAll("chooser", "values");
        String column = Visible.of(model.subject().column());
        list = new ListView<>(model.items());
        list.setAccessibleText("Values of " + column);
        list.setCellFactory(_ -> new ValueCell());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.SPACE || key.getCode() == KeyCode.ENTER) {
                toggle(list.getFocusModel().getFocusedItem());
            }
        });
        TextField search = Parts.search("Search the values", list, this::toggle);
        search.textProperty().subscribe((_, text) -> model.search(text));
        BooleanProperty excluding = new SimpleBooleanProperty(model.isExcluding());
        excluding.subscribe((_, dropped) -> model.exclude(dropped));
        Button clear = Controls.styled(new Button("Clear"), Styles.FLAT, "clear");
        clear.setOnAction(_ -> {
            place(0, 1);
            model.replace("");
            list.refresh();
        });
        Label note = Controls.label("", "detail");
        note.textProperty().bind(model.note());
        getChildren().add(new HBox(Controls.label(column, "title"), Controls.spacer(), clear));
        if (model.isOrdered()) {
            getChildren().add(range(column));
        }
        getChildren().addAll(search, list, new HBox(note, Controls.spacer(), Parts.either("Keep", "Drop", excluding)));
        getChildren().forEach(child -> child.getStyleClass().add("line"));
    }

    /** Stops the counting, when the pop-over closes. */
    public void close() {
        model.cancel();
    }

    private Node range(String column) {
        Label low = Controls.label("", "end");
        Label high = Controls.label("", "end");
        Runnable label = () -> model.scale().get().ifPresent(scale -> {
            low.setText(scale.at(slider.getLowValue()));
            high.setText(scale.at(slider.getHighValue()));
        });
        PauseTransition rest = new PauseTransition(Duration.millis(120));
        rest.setOnFinished(_ -> model.scale().get().ifPresent(scale -> {
            model.replace(scale.typed(slider.getLowValue(), slider.getHighValue()));
            list.refresh();
        }));
        Runnable moved = () -> {
            label.run();
            if (!placing) {
                rest.playFromStart();
            }
        };
        slider.setBlockIncrement(0.02);
        slider.setAccessibleText("Range of " + column);
        slider.lowValueProperty().subscribe((_, _) -> moved.run());
        slider.highValueProperty().subscribe((_, _) -> moved.run());
        model.scale().subscribe(scale -> {
            slider.setDisable(scale.isEmpty());
            String[] ends = model.subject().typed().split("\\.\\.", -1);
            if (scale.isPresent() && ends.length == 2) {
                place(scale.get().placeOf(ends[0], 0), scale.get().placeOf(ends[1], 1));
            }
            label.run();
        });
        return Controls.styled(new VBox(slider, new HBox(low, Controls.spacer(), high)), "range");
    }

    private void place(double low, double high) {
        placing = true;
        slider.setHighValue(high);
        slider.setLowValue(low);
        placing = false;
    }

    private void toggle(ValuesModel.@Nullable Item item) {
        if (item != null) {
            place(0, 1);
            model.toggle(item);
            list.refresh();
        }
    }

    private final class ValueCell extends ListCell<ValuesModel.Item> {
        private final CheckBox tick = new CheckBox();
        private final Label count = Controls.label("", "count");
        private final HBox line = Parts.line(this, tick, count);

        ValueCell() {
            tick.setMnemonicParsing(false);
            line.setMouseTransparent(true);
            setOnMouseClicked(_ -> toggle(getItem()));
        }

        @Override
        protected void updateItem(ValuesModel.@Nullable Item item, boolean empty) {
            super.updateItem(item, empty);
            setGraphic(item == null ? null : line);
            setAccessibleText(null);
            if (item != null) {
                tick.setText(item.label());
                tick.setSelected(model.isTicked(item));
                tick.pseudoClassStateChanged(MISSING, item.missing());
                count.setText(Figures.count(item.count()));
                setAccessibleText(item.label() + ", " + Figures.count(item.count(), "row")
                        + (tick.isSelected() ? ", ticked" : ""));
            }
        }
    }
}
