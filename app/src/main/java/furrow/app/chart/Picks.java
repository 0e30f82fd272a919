package furrow.app.chart;

import furrow.app.text.QueryText;
import furrow.engine.chart.Interval;
import furrow.engine.chart.Range;
import furrow.engine.column.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the conditions that keep the rows picked in a chart or a summary. */
public final class Picks {
    private Picks() {}

    public static String within(String column, DataType type, Interval values) {
        String name = QueryText.name(column);
        return values.holdsOneValue()
                ? QueryText.equalTo(name, type, values.from())
                : name + " >= " + QueryText.literal(type, values.from()) + " & " + name
                        + (values.closed() ? " <= " : " < ") + QueryText.literal(type, values.to());
    }

    /** Charts and summaries count NaN as missing, as this function does. */
    public static String missing(String column) {
        return "is.na(" + QueryText.name(column) + ")";
    }

    static String within(String column, Range range, ZoneId zone) {
        return within(column, range.type(), Interval.of(range, zone));
    }

    /** Null stands for the missing values. */
    static String among(String column, DataType type, List<@Nullable String> values) {
        List<@Nullable String> present = new ArrayList<>(values);
        present.removeIf(Objects::isNull);
        List<String> choices = new ArrayList<>();
        if (!present.isEmpty()) {
            String name = QueryText.name(column);
            choices.add(
                    present.size() == 1
                            ? QueryText.equalTo(name, type, present.getFirst())
                            : QueryText.among(name, type, present));
        }
        if (present.size() < values.size()) {
            choices.add(missing(column));
        }
        return QueryText.any(choices);
    }
}
