package furrow.engine.sql.function;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import furrow.engine.time.Unit;
import furrow.engine.time.Written;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as the text that {@code CAST} writes and reads. */
final class CastText {
    private static final int LONGEST_NUMBER = 400;
    private static final Pattern RADIX = Pattern.compile("0[xX]\\p{XDigit}{1,16}|0[bB][01]{1,64}");
    private static final Pattern DIGIT_GAP = Pattern.compile("(?<=\\d)_(?=\\d)");
    private static final Pattern IDLE_ZEROS = Pattern.compile("(\\.\\d*[1-9])0+(?!\\d)");

    private CastText() {}

    static String write(DataType type, long value, ZoneId zone) {
        return switch (type.kind()) {
            case LOGICAL -> value != 0 ? "true" : "false";
            case DOUBLE -> write(Double.longBitsToDouble(value));
            case DURATION -> ValueText.of(type, value, zone) + " seconds";
            case TIME, CLOCK -> tidy(ValueText.of(type, value, zone));
            case INSTANT -> {
                String text = tidy(ValueText.of(type, value, zone)).replace("Z", "+00");
                yield text.endsWith(":00") ? text.substring(0, text.length() - 3) : text;
            }
            default -> ValueText.of(type, value, zone);
        };
    }

    static String write(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        String text = Double.toString(value);
        int e = text.indexOf('E');
        int exponent = e < 0 ? 0 : Integer.parseInt(text, e + 1, text.length(), 10);
        if (exponent >= -4 && exponent < 16) {
            String plain =
                    e < 0 ? text : new BigDecimal(text).stripTrailingZeros().toPlainString();
            return plain.contains(".") ? plain : plain + ".0";
        }
        return text.substring(0, text.startsWith(".0E", e - 2) ? e - 2 : e)
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** A number or a logical that stands for the value, or null if the text is none of this type. */
    static @Nullable Object read(String padded, SqlType target, ZoneId zone) {
        String text = padded.strip();
        DataType type = target.type();
        return switch (type.kind()) {
            case LOGICAL ->
                switch (padded.toLowerCase(Locale.ROOT)) {
                    case "true", "t", "yes", "y", "1" -> true;
                    case "false", "f", "no", "n", "0" -> false;
                    default -> null;
                };
            case DOUBLE -> inexact(text);
            case INTEGER, DECIMAL -> ticks(exact(text), target);
            case DURATION -> {
                IntervalText interval = IntervalText.read(text);
                yield interval == null || interval.months() != 0
                        ? null
                        : Unit.MICROSECONDS.ticks(interval.days() * Days.SECONDS, 0) + interval.micros();
            }
            default -> time(text, type, zone);
        };
    }

    /** Null if it is no number, or one of hundreds of digits. */
    static @Nullable BigDecimal exact(String written) {
        String text = withoutGaps(written);
        if (!looksNumeric(text)) {
            return RADIX.matcher(text).matches()
                    ? new BigDecimal(new BigInteger(text.substring(2), (text.charAt(1) | ' ') == 'x' ? 16 : 2))
                    : null;
        }
        try {
            BigDecimal number = new BigDecimal(text);
            return Math.abs((long) number.scale()) > LONGEST_NUMBER ? null : number;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    private static @Nullable Long ticks(@Nullable BigDecimal number, SqlType target) {
        if (number == null) {
            return null;
        }
        BigInteger ticks =
                number.setScale(target.type().places(), RoundingMode.HALF_UP).unscaledValue();
        boolean fits = target.wide() || ticks.bitLength() < Long.SIZE;
        return fits && target.admits(ticks.longValueExact()) ? ticks.longValue() : null;
    }

    private static @Nullable Double inexact(String written) {
        String text = withoutGaps(written);
        try {
            return looksNumeric(text)
                    ? (Double) JavaDoubleParser.parseDouble(text)
                    : switch (text.toLowerCase(Locale.ROOT)) {
                        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                        case "nan", "+nan", "-nan" -> Double.NaN;
                        default -> null;
                    };
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    private static String withoutGaps(String number) {
        return number.indexOf('_') < 0 ? number : DIGIT_GAP.matcher(number).replaceAll("");
    }

    /** Spares most texts the cost of an exception. */
    private static boolean looksNumeric(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean sign = (c == '-' || c == '+') && (at == 0 || (text.charAt(at - 1) | ' ') == 'e');
            if ((c < '0' || c > '9') && c != '.' && c != 'e' && c != 'E' && !sign) {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= LONGEST_NUMBER;
    }

    /** Only a timestamp with a zone minds an offset. */
    private static @Nullable Long time(String given, DataType type, ZoneId zone) {
        String text = given.endsWith(" UTC") ? given.replace(" UTC", "Z") : given;
        Written written = type.is(Kind.TIME) ? Written.timeAlone(text) : null;
        written = written != null ? written : Written.iso(text);
        if (written != null && written.form() == IsoReader.Form.INSTANT && !type.is(Kind.INSTANT)) {
            written = Written.beforeOffset(text);
        }
        if (written == null) {
            return null;
        }
        if (type.is(Kind.DATE)) {
            return written.day(zone);
        }
        written = type.is(Kind.INSTANT) ? written.in(zone) : type.is(Kind.TIME) ? written.timeOfDay(zone) : written;
        return type.unit().ticks(written.seconds(), written.nanos());
    }

    private static String tidy(String time) {
        String spaced = time.replace('T', ' ');
        return spaced.indexOf('.') < 0 ? spaced : IDLE_ZEROS.matcher(spaced).replaceFirst(end -> end.group(1));
    }
}
