package furrow.app.chart;

import furrow.app.grid.Parts;
import furrow.app.look.Controls;
import furrow.engine.chart.Period;
import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;

/** The controls above a chart that choose its kind and its columns. They wrap when the chart is narrow. */
final class ChartTools extends FlowPane {
    private static final String COUNT = "count";
    private static final List<String> PERIODS = List.of(
            "second",
            "10 seconds",
            "minute",
            "5 minutes",
            "15 minutes",
            "30 minutes",
            "hour",
            "day",
            "week",
            "month",
            "quarter",
            "year");

    private final ChartModel model;
    private final Picker kind;
    private final Picker x;
    private final Picker per;
    private final Picker measure;
    private final Picker y;
    private final Button several = Controls.iconButton("Several columns", Feather.PLUS, this::askForColumns);
    private final Picker series;

    ChartTools(ChartModel model) {
        this.model = model;
        getStyleClass().add("pickers");
        kind = new Picker("Kind of chart", "kind", id -> Kind.named(id).ifPresent(model::choose));
        x = new Picker(
                "Column along x",
                "x-column",
                name -> model.changeColumns(draft -> {
                    draft.x = name;
                    draft.titles.remove(Picture.X);
                    draft.unzoom();
                }));
        per = new Picker("Period", "period", period -> model.changeColumns(draft -> draft.per = period));
        measure = new Picker("What is measured", "measure", this::chooseMeasure);
        y = new Picker("Column along y", "y-column", name -> chooseY(List.of(name)));
        several.setFocusTraversable(true);
        y.getChildren().add(several);
        series = new Picker(
                "Column whose values get a series each",
                "series-column",
                name -> model.changeColumns(draft -> {
                    draft.series = name;
                    draft.hidden = List.of();
                }));
        getChildren().addAll(kind, x, per, measure, y, series);
        setMinWidth(0);
        // Its parent asks for its height at this width, whatever it then gives it.
        widthProperty().subscribe((_, width) -> setPrefWrapLength(width.doubleValue()));
        setPrefWrapLength(Short.MAX_VALUE);
        model.request().subscribe(request -> request.ifPresent(this::follow));
    }

    private void follow(Request request) {
        ChartState state = request.state();
        Kind shown = request.kind();
        boolean measured = request.isMeasured();
        kind.offer(
                "",
                Stream.of(Kind.values()).map(Kind::id).toList(),
                shown.id(),
                id -> Kind.named(id).map(Kind::label).orElse(""));
        x.offerColumns("x", request, shown::takesAsX, state.x(), "");
        per.offer(
                "per",
                periods(request),
                state.per(),
                period -> period.isEmpty() ? shown.isLine() ? "row" : ChartState.AUTO : period);
        // A pivot's cells are measures already.
        boolean chooses =
                measured && (!request.pivot().isPivot() || !state.per().isEmpty());
        measure.offer(
                "show",
                !chooses
                        ? List.of()
                        : columns(request).isEmpty() ? List.of(COUNT) : List.of(COUNT, ChartState.SUM, ChartState.MEAN),
                state.y().isEmpty() ? COUNT : state.measure(),
                UnaryOperator.identity());
        boolean many = state.y().size() > 1;
        y.offerColumns(
                chooses ? "of" : "y",
                request,
                type -> !state.y().isEmpty() && shown.takesAsY(type, measured),
                many || state.y().isEmpty() ? "" : state.y().getFirst(),
                many ? state.y().size() + " columns" : "");
        series.offerColumns(
                shown == Kind.HEAT ? "rows" : "by", request, _ -> shown != Kind.CANDLES, state.series(), "none");
    }

    private static List<String> periods(Request request) {
        Kind kind = request.kind();
        DataType type = request.type(request.state().x());
        boolean offered = kind != Kind.SCATTER && (Range.isMoment(type) || (kind.isLine() && Range.suits(type)));
        Stream<String> named = PERIODS.stream().filter(name -> {
            boolean ofDays = Period.named(name).orElseThrow().unit().isDateBased();
            return type.isTimestamp() || type.is(ofDays ? DataType.Kind.DATE : DataType.Kind.TIME);
        });
        return offered
                ? Stream.concat(kind.isLine() ? Stream.of("", ChartState.AUTO) : Stream.of(""), named)
                        .toList()
                : List.of();
    }

    private static List<String> columns(Request request) {
        return Choices.names(request.table(), type -> request.kind().takesAsY(type, request.isMeasured()));
    }

    private void chooseMeasure(String chosen) {
        model.request()
                .get()
                .ifPresent(request -> model.changeColumns(draft -> {
                    String likely = new Choices(request.table(), request.pivot(), "", "")
                            .likelyY(request.kind(), draft.x, true);
                    draft.y = chosen.equals(COUNT) ? List.of() : draft.y.isEmpty() ? List.of(likely) : draft.y;
                    draft.measure = chosen.equals(COUNT) ? ChartState.SUM : chosen;
                    draft.titles.remove(Picture.Y);
                }));
    }

    private void chooseY(List<String> names) {
        model.request()
                .get()
                .ifPresent(request -> model.changeColumns(draft -> {
                    draft.y = names;
                    draft.titles.remove(Picture.Y);
                    draft.zoom(request.state().zoomX(), List.of());
                }));
    }

    private void askForColumns() {
        model.request()
                .get()
                .ifPresent(request -> Parts.popOver(
                        new ColumnChecks(
                                columns(request),
                                request.state().y(),
                                name -> request.pivot().name(name, List.of()),
                                this::chooseY),
                        several,
                        several.getLayoutBounds()));
    }
}
