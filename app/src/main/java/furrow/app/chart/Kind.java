package furrow.app.chart;

import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The kinds of chart, and the columns and options that each can show. */
enum Kind {
    HISTOGRAM("Histogram", "Histogram"),
    BAR("Bar", "Bar Chart"),
    LINE("Line", "Line Chart"),
    SCATTER("Scatter", "Scatter Chart"),
    STEP("Step line", "Step Line Chart"),
    AREA("Area", "Area Chart"),
    BOX("Box plot", "Box Plot"),
    HEAT("Heat map", "Heat Map"),
    CANDLES("Candles", "Candle Chart");

    private final String label;
    private final String title;

    Kind(String label, String title) {
        this.label = label;
        this.title = title;
    }

    static Optional<Kind> named(String id) {
        return Stream.of(values()).filter(kind -> kind.id().equals(id)).findFirst();
    }

    /** The name that a workspace stores. */
    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    String label() {
        return label;
    }

    /** What the menu calls it. */
    String title() {
        return title;
    }

    boolean isLine() {
        return this == LINE || this == STEP;
    }

    /** Whether it follows values along x, which is usually a time. */
    boolean isTrend() {
        return isLine() || this == AREA || this == CANDLES;
    }

    /** Whether it compares groups of rows, which are usually the values of a text. */
    boolean isComparison() {
        return this == BAR || this == BOX || this == HEAT;
    }

    /** Whether it shows a count, a sum or a mean, given the period and the type along x. */
    boolean measures(String per, DataType x) {
        return isLine() ? !per.isEmpty() || !Range.suits(x) : this == BAR || this == AREA || this == HEAT;
    }

    /** A chart of this kind in place of another. It keeps the columns that mean the same in both. */
    ChartState takingOver(ChartState now) {
        Kind before = named(now.kind()).orElse(this);
        return now.with(draft -> {
            draft.kind = id();
            if (before != this && !sharesColumnsWith(before, now)) {
                draft.y = before == SCATTER && isLine() ? draft.y : List.of();
                draft.x = "";
                draft.per = "";
                draft.series = "";
                draft.second = "";
                draft.panels = before == CANDLES ? "" : draft.panels;
                draft.hidden = List.of();
                draft.titles.keySet().retainAll(Set.of(Picture.CHART));
                draft.set(ChartState.Option.LOG_X, false);
                draft.set(ChartState.Option.LOG_Y, false);
                draft.unzoom();
            }
        });
    }

    private boolean sharesColumnsWith(Kind before, ChartState now) {
        if (this == SCATTER) {
            return before.isLine();
        }
        boolean flatHeat = this == HEAT && now.series().isEmpty() && now.y().size() < 2;
        if (flatHeat || Stream.of(this, before).anyMatch(Set.of(HISTOGRAM, SCATTER, CANDLES)::contains)) {
            return false;
        }
        return isTrend() == before.isTrend() || !now.per().isEmpty();
    }

    boolean stacks() {
        return this == HISTOGRAM || this == BAR || this == AREA;
    }

    boolean takesSecond() {
        return isTrend() || this == BAR;
    }

    boolean takesAsX(DataType type) {
        return Range.suits(type) || !(this == HISTOGRAM || this == SCATTER || this == CANDLES);
    }

    /** {@code measured} is whether the column would be added up. */
    boolean takesAsY(DataType type, boolean measured) {
        boolean amount = type.isQuantity() || type.is(DataType.Kind.DURATION);
        if (measured) {
            return amount || type.is(DataType.Kind.LOGICAL);
        }
        return (isLine() || this == SCATTER) ? Range.suits(type) : amount && this != HISTOGRAM;
    }

    /** Whether an option means anything, given the type along x. */
    boolean takes(ChartState.Option option, DataType x) {
        return switch (option) {
            case LOG_X -> x.isQuantity() && !isComparison();
            case NO_GAPS -> (x.isTimestamp() || x.is(DataType.Kind.DATE));
            case OWN_SCALES -> this != SCATTER && this != HEAT && this != CANDLES;
            case LOG_Y, BESIDE_GRID -> true;
        };
    }
}
