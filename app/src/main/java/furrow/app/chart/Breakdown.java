package furrow.app.chart;

import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.chart.Division;
import furrow.engine.chart.Measure;
import furrow.engine.chart.Range;
import furrow.engine.chart.Split;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A request's rows, broken down into panels and series. Every kind of plot starts from it, within one job. */
final class Breakdown {
    static final int MOST_SERIES = 250;

    private static final int MOST_SERIES_IN_ALL_PANELS = 1000;

    private final Job job;
    private final Request request;
    private final ChartState state;
    private final Split panels;
    private final Split parts;
    private final List<Series> series = new ArrayList<>();
    private final Tiling tiling;
    private final List<String> notes = new ArrayList<>();

    Breakdown(Job job, Request request) {
        this.job = job;
        this.request = request;
        state = request.state();
        panels = split(state.panels(), Tiling.most(request.width(), request.height()), Split.Order.VALUE);
        tiling = Tiling.of(panels.count(), request.width(), request.height());
        List<String> columns = new ArrayList<>(state.y().isEmpty() ? List.of("") : state.y());
        int onFirstAxis = columns.size();
        if (!state.second().isEmpty()) {
            columns.add(state.second());
        }
        int most = Math.max(1, Math.min(MOST_SERIES, MOST_SERIES_IN_ALL_PANELS / panels.count()) / columns.size());
        // A heat map has the series column up its side.
        Split all = split(request.kind() == Kind.HEAT ? "" : state.series(), most, Split.Order.VALUE);
        for (int at = 0; at < columns.size(); at++) {
            addSeries(columns.get(at), columns, all, at >= onFirstAxis);
        }
        parts = all.without(part -> shown().stream().noneMatch(one -> one.part() == part));
    }

    Job job() {
        return job;
    }

    Request request() {
        return request;
    }

    ChartState state() {
        return state;
    }

    Split panels() {
        return panels;
    }

    Split parts() {
        return parts;
    }

    /** The series that are not hidden. */
    List<Series> shown() {
        return series.stream().filter(one -> !one.hidden()).toList();
    }

    /** About how wide a panel's plotting area is, in points. */
    int width() {
        return tiling.width();
    }

    int height() {
        return tiling.height();
    }

    /** The divisions that a reduction crosses, so that its cells are found by place, panel and part. */
    List<Division> divisions(Division along) {
        return List.of(along, panels, parts);
    }

    /** Something for each column that a shown series has. */
    <T> Map<String, T> perColumn(Function<String, T> reduce) {
        Map<String, T> reduced = new LinkedHashMap<>();
        shown().forEach(one -> reduced.computeIfAbsent(one.column(), reduce));
        return reduced;
    }

    Measure measure(String column) {
        return column.isEmpty()
                ? Measure.COUNT
                : state.measure().equals(ChartState.MEAN)
                        ? Measure.mean(request.column(column))
                        : Measure.sum(request.column(column));
    }

    /** The type in which some columns share an axis. */
    DataType commonType(List<String> columns) {
        return columns.stream().map(request::type).distinct().count() == 1
                ? request.type(columns.getFirst())
                : DataType.DOUBLE;
    }

    /** A column's values in the {@link #commonType}. */
    Column columnAs(DataType type, String name) {
        return type.isDouble() ? Measure.asDoubles(request.column(name)) : request.column(name);
    }

    /** What an axis of these columns is called. */
    String title(List<String> columns) {
        return Visible.of(request.pivot().title(columns));
    }

    /** A figure of a column, written as the grid of a pivot would. */
    String number(String column, double value) {
        return request.pivot()
                .notation(column)
                .filter(_ -> Double.isFinite(value))
                .map(notation -> notation.write(ValueText.of(value)))
                .orElseGet(() -> Wording.number(value));
    }

    /** Like {@link #title}, for their measure. Where no rows were taken together, there is none to name. */
    String measureTitle(List<String> columns, boolean combined) {
        return columns.isEmpty() ? "rows" : (combined ? state.measure() + " of " : "") + title(columns);
    }

    /** The values of a column, or those with the greatest measure. The plot's note says what is left out. */
    Split split(String name, int most, Measure rank, Split.Order order) {
        if (name.isEmpty()) {
            return Split.WHOLE;
        }
        Column column = request.column(name);
        if (!Split.isAffordable(job, column)) {
            throw FurrowException.limit("the column " + Visible.of(name)
                    + " has too many different values to draw each. "
                    + (Range.suits(column.type())
                            ? "Choose Histogram, or filter the rows first."
                            : "Filter the rows first."));
        }
        Split split = Split.of(job, column, most, rank, order, request.zone());
        if (split.count() < split.different()) {
            notes.add("The " + split.count() + (rank.equals(Measure.COUNT) ? " commonest" : " highest") + " of "
                    + Figures.count(split.different(), "value") + " of " + Visible.cut(Visible.of(name), 30));
        }
        return split;
    }

    /** Says how many rows are shown, and why the others are not. */
    String caption(long shown) {
        long rest = request.table().rows() - shown;
        boolean logarithmic = request.uses(ChartState.Option.LOG_X) || request.uses(ChartState.Option.LOG_Y);
        String why = !notes.isEmpty() || series.stream().anyMatch(Series::hidden)
                ? " not shown"
                : request.isZoomed()
                        ? " out of view or missing"
                        : logarithmic ? " missing or not above zero" : " missing or infinite";
        return Figures.count(shown, "row") + (rest == 0 ? "" : "; " + Figures.count(rest) + why);
    }

    /** Puts the plot together from what each panel shows. */
    Plot plot(IntFunction<Plot.Content> content, Plot.Key key, boolean turned, String caption) {
        List<Plot.Panel> all = new ArrayList<>();
        List<String> titles =
                panels.isWhole() ? List.of("") : Wording.values(request.type(state.panels()), panels.values());
        for (int panel = 0; panel < panels.count(); panel++) {
            List<String> conditions = new ArrayList<>(seriesCondition().stream().toList());
            if (!panels.isWhole()) {
                conditions.add(among(state.panels(), panels.values().subList(panel, panel + 1)));
            }
            all.add(new Plot.Panel(titles.get(panel), panels.values().get(panel), conditions, content.apply(panel)));
        }
        return new Plot(state, all, tiling.columns(), turned, key, caption, String.join("; ", notes));
    }

    /** The legend of the series, which is empty if there is nothing to tell apart. */
    Plot.Key legend() {
        return new Plot.Legend(series.size() > 1 || !parts.isWhole() ? series : List.of());
    }

    /** Whether a row of the grid, given as the exact texts of its cells, belongs to a series. */
    Predicate<Map<String, @Nullable String>> membership(Series one) {
        String column = state.series();
        String value = parts.values().get(one.part());
        return parts.isWhole() ? _ -> true : row -> Objects.equals(row.get(column), value);
    }

    private Split split(String name, int most, Split.Order order) {
        return split(name, most, Measure.COUNT, order);
    }

    private void addSeries(String column, List<String> columns, Split all, boolean second) {
        String own = column.isEmpty() ? "rows" : Visible.of(request.pivot().name(column, columns));
        List<String> values = all.isWhole() ? List.of("") : Wording.values(request.type(state.series()), all.values());
        boolean hideable =
                (columns.size() > 1 || !all.isWhole()) && request.kind() != Kind.HEAT && request.kind() != Kind.CANDLES;
        for (int part = 0; part < all.count(); part++) {
            String name = (all.isWhole() ? own : values.get(part) + (columns.size() == 1 ? "" : ", " + own))
                    + (second ? " (right)" : "");
            series.add(new Series(
                    series.size(),
                    name,
                    column,
                    part,
                    second,
                    hideable && state.hidden().contains(name)));
        }
    }

    /** Picking keeps only the series that are drawn. */
    private Optional<String> seriesCondition() {
        List<@Nullable String> drawn = new ArrayList<>();
        shown().stream()
                .mapToInt(Series::part)
                .distinct()
                .forEach(part -> drawn.add(parts.values().get(part)));
        return drawn.isEmpty() || drawn.size() == parts.different()
                ? Optional.empty()
                : Optional.of(among(state.series(), drawn));
    }

    private String among(String column, List<@Nullable String> values) {
        return Picks.among(column, request.type(column), values);
    }
}
