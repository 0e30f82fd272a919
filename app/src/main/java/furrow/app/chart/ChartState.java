package furrow.app.chart;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A table's chart, as a workspace stores it. Columns are given by name, and an empty text means none.
 *
 * @param kind the {@linkplain Kind#id id} of a kind; empty until a chart was shown
 * @param x empty while the columns are still Furrow's to choose
 * @param y none for the number of rows. Workspaces of versions 1 and 2 have one name in place of the list
 * @param measure what is shown of {@code y} where rows are taken together: {@code sum} or {@code mean}
 * @param per the period by which rows are taken together, or {@code auto}; empty for the kind's own way
 * @param series the column whose values get a series each
 * @param panels the column whose values get a panel each
 * @param second the column on the second axis
 * @param stacking {@code stacked} or {@code grouped}; empty for whichever suits
 * @param options the ids of those that are on
 * @param hidden the names of the series that are hidden
 * @param titles what the user calls the {@code chart} and the axes {@code x}, {@code y} and {@code second}
 * @param zoomX the exact first and last value in view, or none for all
 * @param zoomY likewise, for a scatter plot
 */
public record ChartState(
        String kind,
        String x,

        @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        List<String> y,

        String measure,
        String per,
        String series,
        String panels,
        String second,
        String stacking,
        List<String> options,
        List<String> hidden,
        Map<String, String> titles,
        List<String> zoomX,
        List<String> zoomY) {
    public static final ChartState NONE = new Draft().done();

    static final String SUM = "sum";
    static final String MEAN = "mean";
    static final String AUTO = "auto";
    static final String STACKED = "stacked";
    static final String GROUPED = "grouped";

    /** The things that are on or off. */
    public enum Option {
        LOG_X,
        LOG_Y,
        NO_GAPS,
        OWN_SCALES,
        BESIDE_GRID;

        String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public ChartState {
        y = List.copyOf(y);
        options = List.copyOf(options);
        hidden = List.copyOf(hidden);
        titles = Map.copyOf(titles);
        zoomX = List.copyOf(zoomX);
        zoomY = List.copyOf(zoomY);
    }

    public boolean has(Option option) {
        return options.contains(option.id());
    }

    /** The columns that the chart shows. */
    List<String> columns() {
        return Stream.concat(Stream.of(x, series, panels, second), y.stream())
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** The same chart of columns that have other names. */
    ChartState renamed(UnaryOperator<String> newName) {
        return with(draft -> {
            draft.x = newName.apply(x);
            draft.y = y.stream().map(newName).toList();
            draft.series = newName.apply(series);
            draft.panels = newName.apply(panels);
            draft.second = newName.apply(second);
            draft.hidden = series.isEmpty() ? hidden.stream().map(newName).toList() : hidden;
        });
    }

    /** This state with some changes. */
    public ChartState with(Consumer<Draft> changes) {
        Draft draft = new Draft();
        draft.kind = kind;
        draft.x = x;
        draft.y = y;
        draft.measure = measure;
        draft.per = per;
        draft.series = series;
        draft.panels = panels;
        draft.second = second;
        draft.stacking = stacking;
        draft.options.addAll(options);
        draft.hidden = hidden;
        draft.titles.putAll(titles);
        draft.zoom(zoomX, zoomY);
        changes.accept(draft);
        return draft.done();
    }

    /** A state while it is being changed. */
    public static final class Draft {
        public String kind = "";
        public String x = "";
        public List<String> y = List.of();
        public String measure = SUM;
        public String per = "";
        public String series = "";
        public String panels = "";
        public String second = "";
        public String stacking = "";
        public List<String> hidden = List.of();
        public final Map<String, String> titles = new HashMap<>();
        private final Set<String> options = new TreeSet<>();
        private List<String> zoomX = List.of();
        private List<String> zoomY = List.of();

        private Draft() {}

        public void set(Option option, boolean on) {
            if (on) {
                options.add(option.id());
            } else {
                options.remove(option.id());
            }
        }

        public void zoom(List<String> across, List<String> up) {
            zoomX = across;
            zoomY = up;
        }

        void unzoom() {
            zoom(List.of(), List.of());
        }

        private ChartState done() {
            return new ChartState(
                    kind,
                    x,
                    y,
                    measure,
                    per,
                    series,
                    panels,
                    second,
                    stacking,
                    List.copyOf(options),
                    hidden,
                    titles,
                    zoomX,
                    zoomY);
        }
    }
}
