package furrow.app.chart;

import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of chart, and the columns that each can show. */
enum Kind {
    HISTOGRAM("Histogram"),
    BAR("Bar"),
    LINE("Line"),
    SCATTER("Scatter");

    private final String label;

    Kind(String label) {
        this.label = label;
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

    /** Whether each row is a point, which takes two columns. */
    boolean showsPoints() {
        return this == LINE || this == SCATTER;
    }

    boolean takesAsX(DataType type) {
        return this == BAR || Range.suits(type);
    }

    boolean takesAsY(DataType type) {
        return showsPoints() ? Range.suits(type) : this == BAR && (type.isQuantity() || type.is(DataType.Kind.LOGICAL));
    }
}
