package furrow.app.chart;

import static java.util.Objects.requireNonNull;

import furrow.app.look.Controls;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The panel beside a chart for its titles, its panels, its second axis and its scales. It shows what suits the kind. */
final class ChartOptions extends ScrollPane {
    private final ChartModel model;
    private final Map<String, TextField> fields = new LinkedHashMap<>();
    private final Map<ChartState.Option, CheckBox> switches = new EnumMap<>(ChartState.Option.class);
    private final Picker panels;
    private final Picker second;
    private final CheckBox stacked = new CheckBox("Stacked");

    ChartOptions(ChartModel model) {
        this.model = model;
        getStyleClass().add("chart-options");
        panels = new Picker(
                "Column whose values get a panel each",
                "panel-column",
                name -> model.changeColumns(draft -> draft.panels = name));
        second = new Picker(
                "Column on the second axis",
                "second-column",
                name -> model.changeColumns(draft -> {
                    draft.second = name;
                    draft.titles.remove(Picture.SECOND);
                }));
        stacked.setOnAction(_ ->
                model.change(draft -> draft.stacking = stacked.isSelected() ? ChartState.STACKED : ChartState.GROUPED));
        setContent(new VBox(
                field(Picture.CHART, "Title"),
                field(Picture.X, "Name of the x axis"),
                field(Picture.Y, "Name of the y axis"),
                field(Picture.SECOND, "Name of the second axis"),
                second,
                panels,
                option(ChartState.Option.OWN_SCALES, "Each panel has its own scale"),
                stacked,
                option(ChartState.Option.NO_GAPS, "Leave out nights and weekends"),
                option(ChartState.Option.LOG_X, "Log scale along x"),
                option(ChartState.Option.LOG_Y, "Log scale of the values")));
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setMinHeight(0);
        model.request().subscribe(request -> request.ifPresent(this::follow));
        model.titles()
                .subscribe(titles -> fields.forEach((which, field) -> {
                    if (!field.getText().strip().equals(titles.getOrDefault(which, ""))) {
                        field.setText(titles.getOrDefault(which, ""));
                    }
                }));
    }

    /** Gives the keys to the field for one of the titles. */
    void edit(String which) {
        requireNonNull(fields.get(which)).requestFocus();
    }

    private void follow(Request request) {
        ChartState state = request.state();
        Kind kind = request.kind();
        panels.offerColumns("Panels by", request, _ -> true, state.panels(), "none");
        second.offerColumns(
                kind == Kind.CANDLES ? "Volume" : "Second axis",
                request,
                type -> kind.takesSecond() && kind.takesAsY(type, request.isMeasured()),
                state.second(),
                "none");
        Controls.show(
                requireNonNull(fields.get(Picture.SECOND)), !state.second().isEmpty());
        Controls.show(stacked, kind.stacks());
        stacked.setSelected(request.isStacked());
        stacked.setDisable(state.has(ChartState.Option.LOG_Y));
        switches.forEach((option, box) -> {
            box.setSelected(state.has(option));
            Controls.show(
                    box,
                    kind.takes(option, request.type(state.x()))
                            && (option != ChartState.Option.OWN_SCALES
                                    || !state.panels().isEmpty()));
        });
    }

    private TextField field(String which, String prompt) {
        TextField field = Controls.styled(new TextField(), which + "-title");
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        field.textProperty()
                .subscribe((_, text) -> model.change(
                        draft -> draft.titles.compute(which, (_, _) -> text.isBlank() ? null : text.strip())));
        fields.put(which, field);
        return field;
    }

    private CheckBox option(ChartState.Option option, String name) {
        CheckBox box = new CheckBox(name);
        box.setOnAction(_ -> model.change(draft -> draft.set(option, box.isSelected())));
        switches.put(option, box);
        return box;
    }
}
