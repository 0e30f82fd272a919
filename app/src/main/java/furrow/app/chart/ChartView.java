package furrow.app.chart;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A table's chart, under the controls that choose its kind and its columns. */
final class ChartView extends BorderPane {
    private static final String COUNT = "count";

    private final ChartModel model;
    private final PlotPane plot;
    private final Map<Kind, ToggleButton> kinds = new EnumMap<>(Kind.class);
    private final ComboBox<String> x = picker("Column along x", "x-column");
    private final ComboBox<String> y = picker("Column along y", "y-column");
    private final ComboBox<String> measure = picker("What the bars measure", "measure");
    private final Label xLabel = Controls.label("x", "hint");
    private final Label yLabel = Controls.label("y", "hint");
    private final Button showAll;
    private boolean following;

    ChartView(ChartModel model, Runnable export) {
        this.model = model;
        getStyleClass().add("chart-view");
        plot = new PlotPane(model);
        showAll = Controls.iconButton("Show all", Feather.MAXIMIZE, model::showAll);
        HBox kindButtons = new HBox();
        for (Kind kind : Kind.values()) {
            String place = kind.ordinal() == 0
                    ? Styles.LEFT_PILL
                    : kind.ordinal() == Kind.values().length - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL;
            ToggleButton button = Controls.styled(new ToggleButton(kind.label()), place, kind.id());
            button.setMinWidth(USE_PREF_SIZE);
            button.setOnAction(_ -> {
                model.choose(kind);
                button.setSelected(true);
            });
            kinds.put(kind, button);
            kindButtons.getChildren().add(button);
        }
        measure.getItems().setAll(COUNT, "sum", "mean");
        Stream.of(x, y, measure).forEach(picker -> picker.valueProperty().subscribe((_, _) -> picked()));
        Stream.of(xLabel, yLabel).forEach(label -> label.setMinWidth(USE_PREF_SIZE));
        Label message = Controls.label("", "hint");
        message.textProperty().bind(model.message());
        message.setWrapText(true);
        message.setMouseTransparent(true);
        setTop(Controls.styled(
                new HBox(
                        kindButtons,
                        xLabel,
                        x,
                        yLabel,
                        measure,
                        y,
                        Controls.spacer(),
                        showAll,
                        Controls.iconButton("Export as PNG", Feather.DOWNLOAD, export)),
                "tools"));
        setCenter(new StackPane(plot, message));
        setMinSize(0, 0);
        plot.setMinSize(0, 0);
        model.request().subscribe(request -> {
            getTop().setVisible(request.isPresent());
            request.ifPresent(this::follow);
        });
    }

    ChartModel model() {
        return model;
    }

    PlotPane plot() {
        return plot;
    }

    private void follow(Request request) {
        following = true;
        ChartState state = request.state();
        Kind kind = request.kind();
        kinds.forEach((own, button) -> button.setSelected(own == kind));
        offer(x, Choices.names(request.table(), kind::takesAsX), state.x());
        offer(y, Choices.names(request.table(), kind::takesAsY), state.y());
        measure.setValue(state.y().isEmpty() ? COUNT : state.measure());
        measure.setDisable(y.getItems().isEmpty());
        Controls.show(measure, kind == Kind.BAR);
        Controls.show(y, !state.y().isEmpty());
        Controls.show(yLabel, kind != Kind.HISTOGRAM);
        xLabel.setText(kind == Kind.BAR ? "by" : "x");
        yLabel.setText(kind == Kind.BAR ? "show" : "y");
        showAll.setVisible(request.isZoomed());
        following = false;
    }

    private void picked() {
        if (following) {
            return;
        }
        boolean counts = measure.isVisible() && measure.getValue().equals(COUNT);
        String likely = model.request()
                .get()
                .filter(_ -> measure.isVisible())
                .map(request -> Choices.measured(request.table()))
                .orElse("");
        model.choose(
                Objects.requireNonNullElse(x.getValue(), ""),
                counts ? "" : Objects.requireNonNullElse(y.getValue(), likely),
                measure.getValue().equals("mean") ? "mean" : "sum");
    }

    private static void offer(ComboBox<String> picker, List<String> names, String chosen) {
        if (!names.equals(picker.getItems())) {
            picker.getItems().setAll(names);
        }
        picker.setValue(chosen.isEmpty() ? null : chosen);
    }

    private static ComboBox<String> picker(String name, String styleClass) {
        ComboBox<String> picker = Controls.styled(new ComboBox<>(), styleClass);
        picker.setAccessibleText(name);
        // Else opening the list would measure every one of 12,000 names.
        picker.getProperties().put("comboBoxRowsToMeasureWidth", 100);
        picker.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable String column) {
                return column == null ? "" : Visible.cut(Visible.of(column), 60);
            }

            @Override
            public String fromString(String text) {
                return text;
            }
        });
        return picker;
    }
}
