package furrow.engine.sql.function;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An interval as it is written, as in {@code 1 year 2 days 03:00:00}. */
record IntervalText(long months, long days, long micros) {
    static final int DAYS_A_MONTH = 30;

    private static final Pattern PIECE = Pattern.compile(
            "\\s*(?:(?<sign>[-+]?)(?<hours>\\d{1,9}):(?<minutes>[0-5]?\\d)"
                    + "(?::(?<seconds>[0-5]?\\d(?:\\.\\d{1,9})?))?|(?<amount>[-+]?\\d{1,15}(?:\\.\\d{1,15})?)\\s*(?<unit>[a-z]*))\\s*");

    /** Null if the text is no interval. */
    static @Nullable IntervalText read(String written) {
        String small = written.strip().toLowerCase(Locale.ROOT);
        String text = small.replaceFirst("^@", "").replaceFirst("\\sago$", "");
        IntervalText sum = new IntervalText(0, 0, 0);
        Matcher piece = PIECE.matcher(text);
        for (int at = 0; at == 0 || at < text.length(); at = piece.end()) {
            if (!piece.region(at, text.length()).lookingAt()) {
                return null;
            }
            String unit = Objects.requireNonNullElse(piece.group("unit"), "second");
            DatePart part = DatePart.find(unit.isEmpty() && piece.group().equals(text) ? "second" : unit);
            if (part == null || !part.isLength()) {
                return null;
            }
            BigDecimal amount = piece.group("amount") == null ? seconds(piece) : new BigDecimal(piece.group("amount"));
            try {
                sum = sum.plus(small.endsWith("ago") ? amount.negate() : amount, part);
            } catch (ArithmeticException tooLong) {
                return null;
            }
        }
        return sum;
    }

    String write() {
        StringJoiner text = new StringJoiner(" ");
        BiConsumer<Long, String> add = (count, unit) -> {
            if (count != 0) {
                text.add(count + " " + unit + (Math.abs(count) == 1 ? "" : "s"));
            }
        };
        add.accept(months / 12, "year");
        add.accept(months % 12, "month");
        add.accept(days, "day");
        if (micros != 0 || text.length() == 0) {
            String withinHour = CastText.write(SqlType.TIME, Math.abs(micros % DatePart.HOUR.micros), ZoneOffset.UTC)
                    .substring(2);
            long hours = Math.abs(micros / DatePart.HOUR.micros);
            text.add((micros < 0 ? "-" : "") + (hours < 10 ? "0" : "") + hours + withinHour);
        }
        return text.toString();
    }

    private static BigDecimal seconds(Matcher clock) {
        BigDecimal seconds = new BigDecimal(Objects.requireNonNullElse(clock.group("seconds"), "0"))
                .add(BigDecimal.valueOf(
                        3600 * Long.parseLong(clock.group("hours")) + 60 * Long.parseLong(clock.group("minutes"))));
        return clock.group("sign").equals("-") ? seconds.negate() : seconds;
    }

    /** A fraction of a month becomes days, and one of a day becomes hours. */
    private IntervalText plus(BigDecimal amount, DatePart part) {
        BigDecimal[] moreMonths =
                amount.multiply(BigDecimal.valueOf(part.months)).divideAndRemainder(BigDecimal.ONE);
        BigDecimal day = BigDecimal.valueOf(DatePart.DAY.micros);
        BigDecimal rest = part.months > 0 && part.months < 12
                ? moreMonths[1]
                        .multiply(BigDecimal.valueOf(DAYS_A_MONTH))
                        .setScale(0, RoundingMode.DOWN)
                        .multiply(day)
                : amount.multiply(BigDecimal.valueOf(part.micros));
        BigDecimal moreDays = part.isOfClock() ? BigDecimal.ZERO : rest.divideToIntegralValue(day);
        return new IntervalText(
                Math.toIntExact(months + moreMonths[0].intValueExact()),
                Math.toIntExact(days + moreDays.intValueExact()),
                Math.addExact(
                        micros,
                        rest.subtract(moreDays.multiply(day)).toBigInteger().longValueExact()));
    }
}
