package furrow.engine.function;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.simd.Words;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** C's formats for numbers and text. Doubles are rounded from their exact value, which Java's formatter does not do. */
final class Sprintf {
    private static final int MOST_WIDTH = 1000;

    private Sprintf() {}

    private record Format(String flags, int width, int precision, char conversion) {
        static final Pattern SYNTAX = Pattern.compile("%([-+0 ]*)(\\d{0,4})(?:\\.(\\d{1,3}))?(.?)");

        int digits() {
            return precision < 0 ? 6 : precision;
        }

        String pad(String text) {
            int padding = Math.max(0, width - text.codePointCount(0, text.length()));
            return flags.contains("-") ? text + " ".repeat(padding) : " ".repeat(padding) + text;
        }

        String padNumber(String number) {
            if (width == 0 && flags.isEmpty()) {
                return number;
            }
            boolean negative = number.startsWith("-");
            String sign = negative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
            String digits = negative ? number.substring(1) : number;
            boolean zeros = flags.contains("0") && !flags.contains("-") && Character.isDigit(digits.charAt(0));
            return pad(sign + "0".repeat(zeros ? Math.max(0, width - sign.length() - digits.length()) : 0) + digits);
        }
    }

    static void register(Registry.Topic topic) {
        topic.add(
                "sprintf(fmt, ...)",
                "Formats values with %d, %f, %e, %g, %x and %s, as in sprintf(\"%s: %6.2f\", sym, price).",
                Sprintf::sprintf);
    }

    /** A number in C's {@code %g} format. */
    static String general(double value, int digits) {
        return !Double.isFinite(value) || value == 0 ? ValueText.of(value) : general(new BigDecimal(value), digits);
    }

    private static String general(BigDecimal value, int digits) {
        BigDecimal rounded =
                value.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -4 && exponent < digits
                ? rounded.toPlainString()
                : scientific(rounded, rounded.precision() - 1);
    }

    static String fixed(double value, int decimals) {
        double scale = decimals > 15 ? Double.NaN : Words.powerOfTen(decimals);
        double scaled = Math.abs(value) * scale;
        // A product that is not a tie is on the same side of it as the exact one.
        BigDecimal rounded = scaled < 1e15 && scaled - Math.floor(scaled) != 0.5
                ? BigDecimal.valueOf((long) Math.rint(scaled), decimals)
                : new BigDecimal(Math.abs(value)).setScale(decimals, RoundingMode.HALF_EVEN);
        return value < 0 ? "-" + rounded.toPlainString() : rounded.toPlainString();
    }

    private static Vector sprintf(Invocation call) {
        String template = call.text("fmt");
        Iterator<Vector> values = call.rest().isEmpty()
                ? Collections.emptyIterator()
                : call.restVectors().iterator();
        List<Vector> parts = new ArrayList<>();
        int done = 0;
        for (Matcher found = Format.SYNTAX.matcher(template); found.find(); done = found.end()) {
            parts.add(Vector.of(
                    template.substring(done, found.start()) + (found.group(4).equals("%") ? "%" : "")));
            if (found.group(4).equals("%")) {
                continue;
            }
            int width = found.group(2).isEmpty() ? 0 : Integer.parseInt(found.group(2));
            if (found.group(4).isEmpty()
                    || !"difegxs".contains(found.group(4))
                    || width > MOST_WIDTH
                    || !values.hasNext()) {
                throw FurrowException.type("sprintf cannot fill " + found.group()
                        + ". Use %d, %f, %e, %g, %x or %s with a value for each, and %% for a percent sign.");
            }
            Format format = new Format(
                    found.group(1),
                    width,
                    found.group(3) == null ? -1 : Integer.parseInt(found.group(3)),
                    found.group(4).charAt(0));
            // Pasting writes a missing value as NA too, but without a width.
            Vector part = format(call, format, values.next());
            parts.add(width == 0 ? part : Choices.coalesce(call.quietly(), part, Vector.of(format.pad("NA"))));
        }
        parts.add(Vector.of(template.substring(done)));
        return call.builtin("paste0", parts.toArray(Vector[]::new));
    }

    private static Vector format(Builder builder, Format format, Vector value) {
        return switch (format.conversion) {
            case 's' ->
                TextKernels.map(builder, Casts.to(builder, value, DataType.TEXT), text -> {
                    boolean cut = format.precision >= 0 && format.precision < text.codePointCount(0, text.length());
                    return format.pad(cut ? text.substring(0, text.offsetByCodePoints(0, format.precision)) : text);
                });
            case 'd', 'i', 'x' ->
                TextKernels.write(builder, Casts.wholeNumber(builder, value), number -> whole(format, number));
            default -> {
                DataType type = value.type();
                yield type.equals(DataType.INTEGER) || type.isDecimal()
                        ? TextKernels.write(
                                builder,
                                value,
                                ticks -> format.padNumber(decimal(format, BigDecimal.valueOf(ticks, type.places()))))
                        : TextKernels.write(
                                builder,
                                Casts.to(builder, Casts.number(builder, value), DataType.DOUBLE),
                                bits -> format.padNumber(decimal(format, longBitsToDouble(bits))));
            }
        };
    }

    private static String whole(Format format, long number) {
        if (format.conversion == 'x' && number < 0) {
            throw FurrowException.value("%x is for numbers from 0 up, not " + number);
        }
        String digits =
                Long.toString(number, format.conversion == 'x' ? 16 : 10).substring(number < 0 ? 1 : 0);
        // As in C, a precision is the least number of digits, and the width is then filled with spaces.
        return format.precision < 0
                ? format.padNumber(number < 0 ? "-" + digits : digits)
                : new Format(format.flags.replace("0", ""), format.width, -1, format.conversion)
                        .padNumber((number < 0 ? "-" : "")
                                + "0".repeat(Math.max(0, format.precision - digits.length()))
                                + digits);
    }

    private static String decimal(Format format, double value) {
        if (!Double.isFinite(value)) {
            return ValueText.of(value);
        }
        return format.conversion == 'f' ? fixed(value, format.digits()) : decimal(format, new BigDecimal(value));
    }

    private static String decimal(Format format, BigDecimal value) {
        int digits = format.digits();
        return switch (format.conversion) {
            case 'g' -> general(value, Math.max(1, digits));
            case 'f' ->
                (value.signum() < 0 ? "-" : "")
                        + value.abs().setScale(digits, RoundingMode.HALF_EVEN).toPlainString();
            default ->
                scientific(
                        value.round(new MathContext(digits + 1, RoundingMode.HALF_EVEN))
                                .stripTrailingZeros(),
                        digits);
        };
    }

    private static String scientific(BigDecimal rounded, int decimals) {
        int exponent = rounded.precision() - rounded.scale() - 1;
        String digits = rounded.scaleByPowerOfTen(-exponent)
                .setScale(decimals, RoundingMode.UNNECESSARY)
                .toPlainString();
        return digits + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }
}
