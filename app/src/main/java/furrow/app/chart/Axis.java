package furrow.app.chart;

import furrow.app.text.NumberStyle;
import furrow.app.text.Visible;
import furrow.engine.chart.Range;
import furrow.engine.chart.Ticks;
import furrow.engine.column.DataType;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One axis of a plot. Places along it are shares, from 0 at the left or bottom to 1.
 *
 * @param range the values in view, or null for an axis of categories or counts, which does not zoom
 * @param whole all values that there are
 */
record Axis(
        String title,
        List<Mark> marks,
        @Nullable Range range,
        @Nullable Range whole) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.ENGLISH);

    /** A labelled place. */
    record Mark(double share, String label) {}

    /** An axis with at most about so many round values marked. */
    static Axis of(String title, Range range, Range whole, int most, ZoneId zone) {
        Ticks ticks = Ticks.over(range, Math.max(2, most), zone);
        long[] keys = LongStream.of(ticks.keys()).filter(range::contains).toArray();
        List<Mark> marks = new ArrayList<>();
        String day = "";
        for (long key : keys.length < 2
                ? LongStream.of(range.first(), range.last()).distinct().toArray()
                : keys) {
            String exact = range.text(key, zone);
            String label =
                    keys.length < 2 ? Wording.value(range.type(), exact) : label(range.type(), exact, ticks.grain());
            // Times of day say their date only when it changes.
            if (keys.length >= 2 && range.type().isTimestamp() && ticks.grain().isTimeBased()) {
                String own = DAY.format(dateOf(exact));
                label += own.equals(day) ? "" : "\n" + own;
                day = own;
            }
            // Where one number has its thousands marked, all have.
            boolean plain = label.matches("-?\\d{4}")
                    && LongStream.of(keys)
                            .anyMatch(other -> Wording.value(range.type(), range.text(other, zone))
                                    .contains(","));
            marks.add(new Mark(range.share(key), plain ? NumberStyle.THOUSANDS.write(label) : label));
        }
        DataType.Kind kind = range.type().kind();
        String unit = kind == DataType.Kind.INSTANT
                ? " (" + zone.getId().replaceFirst("^Z$", "UTC") + ")"
                : kind == DataType.Kind.DURATION ? " (seconds)" : "";
        return new Axis(Visible.of(title) + unit, marks, range, whole);
    }

    /** The same marks on an axis that does not zoom. */
    Axis fixed() {
        return new Axis(title, marks, null, null);
    }

    private static String label(DataType type, String exact, ChronoUnit grain) {
        if (grain == ChronoUnit.FOREVER) {
            return Wording.value(type, exact);
        }
        if (grain.isDateBased() && !type.is(DataType.Kind.TIME)) {
            LocalDate date = dateOf(exact);
            return grain == ChronoUnit.YEARS
                    ? Integer.toString(date.getYear())
                    : (grain == ChronoUnit.MONTHS ? MONTH : DAY).format(date);
        }
        String time = exact.substring(exact.indexOf('T') + 1).replaceFirst("[Z+-].*", "");
        return grain.compareTo(ChronoUnit.MINUTES) >= 0 ? time.substring(0, "00:00".length()) : time;
    }

    private static LocalDate dateOf(String exact) {
        return LocalDate.parse(exact.replaceFirst("T.*", ""));
    }
}
