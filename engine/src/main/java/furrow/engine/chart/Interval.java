package furrow.engine.chart;

import furrow.engine.api.Api;
import furrow.engine.column.DataType;
import furrow.engine.time.Days;
import java.time.ZoneId;

/**
 * Some neighbouring values, as exact texts from which a filter can be written.
 *
 * @param closed whether {@code to} is one of them; {@code from} always is
 */
@Api
public record Interval(String from, String to, boolean closed) {
    public static Interval of(String value) {
        return new Interval(value, value, true);
    }

    /** The same values as a range, ending just before a round value where that is the natural way to say it. */
    public static Interval of(Range range, ZoneId zone) {
        DataType type = range.type();
        boolean endOfDay = type.is(DataType.Kind.TIME)
                && range.last() >= Days.SECONDS * type.unit().perSecond() - 1;
        boolean closed = range.isDiscrete()
                || endOfDay
                || range.last() == Range.all(type).last();
        return new Interval(range.text(range.first(), zone), range.text(range.last() + (closed ? 0 : 1), zone), closed);
    }

    public boolean holdsOneValue() {
        return closed && from.equals(to);
    }
}
