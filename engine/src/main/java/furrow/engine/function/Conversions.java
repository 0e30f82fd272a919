package furrow.engine.function;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import furrow.engine.column.AmountStyle;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowSet;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The conversions that are asked for, and the tests of a value's type. */
final class Conversions {
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");

    private Conversions() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        "is.na(x)",
                        "Whether a value is missing or NaN.",
                        call -> Lists.onColumns(call, x -> Logic.isMissing(call, x)));
        addTest(
                topic.of(Reach.ROW),
                "is.nan",
                "Whether a number is NaN, which is not the same as missing.",
                Double::isNaN);
        addTest(
                topic.of(Reach.ROW),
                "is.finite",
                "Whether a number is neither missing, NaN nor infinite.",
                Double::isFinite);
        addTest(topic.of(Reach.ROW), "is.infinite", "Whether a number is Inf or -Inf.", Double::isInfinite);
        addTypeTest(topic, "is.numeric", "numbers", DataType::isQuantity);
        addTypeTest(topic, "is.integer", "integers", DataType.INTEGER::equals);
        addTypeTest(topic, "is.double", "doubles", DataType::isDouble);
        addTypeTest(topic, "is.character", "text", DataType::isText);
        addTypeTest(topic, "is.logical", "logicals", DataType.LOGICAL::equals);
        topic.add(Nature.SCHEMA, "is.null(x)", "Whether x is NULL.", call -> Vector.of(call.isNull("x")));
        topic.add(
                Nature.SCHEMA,
                "class(x)",
                "The name of the type of x; as in R, \"character\" for text, \"numeric\" for a double and \"Date\" for a date.",
                call -> Vector.of(
                        call.value("x") instanceof Vector x
                                ? className(x.type())
                                : call.value("x").describe().replaceFirst("^a ", "")));
        topic.of(Reach.CONVERSION)
                .add(
                        "as.numeric(x, units)",
                        "Converts to double: days of a date, seconds of other times, NA for text that is no number. units are those of difftime.",
                        call -> {
                            if (call.has("units") && !call.vector("x").type().is(DataType.Kind.DURATION)) {
                                throw FurrowException.type(
                                        "units belong to the difference of two timestamps. Write difftime(a, b, units = \"days\").");
                            }
                            return call.has("units")
                                    ? TimeFunctions.inUnits(call, call.vector("x"))
                                    : toDouble(call, call.vector("x"));
                        });
        topic.alias("as.double", "as.numeric");
        topic.of(Reach.CONVERSION)
                .add(
                        "as.integer(x)",
                        "Converts to integer, dropping any fraction.",
                        call -> toInteger(call, call.vector("x")));
        topic.of(Reach.ROW)
                .add(
                        "as.character(x)",
                        "Converts to text. Doubles get up to 15 digits.",
                        call -> toText(call, call.vector("x")));
        topic.of(Reach.CONVERSION)
                .add(
                        "as.logical(x)",
                        "Converts to logical: numbers other than 0 are TRUE, and so are \"TRUE\", \"true\" and \"T\".",
                        call -> {
                            Vector x = call.vector("x");
                            return !x.type().isText()
                                    ? Casts.logical(call, x)
                                    : TextKernels.read(call, DataType.LOGICAL, x, Conversions::readLogical);
                        });
        topic.add(
                Nature.DATA_SHAPED,
                "type.convert(x, as.is = TRUE)",
                "Texts as logicals, integers or doubles if all of them are such, and else as they are.",
                call -> Lists.onColumns(call, x -> x.type().isText() ? guessed(call, x) : x));
    }

    private static Vector guessed(Invocation call, Vector texts) {
        for (String conversion : List.of("as.logical", "as.integer", "as.numeric")) {
            Predicate<String> fits = text -> switch (conversion) {
                case "as.logical" -> readLogical(text).isPresent();
                case "as.integer" -> isInteger(text.strip());
                default ->
                    readDouble(text).isPresent()
                            && (isInteger(text.strip())
                                    || !WHOLE.matcher(text.strip()).matches());
            };
            Vector misfits = TextKernels.read(
                    call.quietly(),
                    DataType.LOGICAL,
                    texts,
                    text -> OptionalLong.of(TextKernels.spellsMissing(text) || fits.test(text) ? 0 : 1));
            if (new RowSet(call.job(), call.lazy(misfits)).count() == 0) {
                return call.builtin(conversion, texts);
            }
        }
        return texts;
    }

    /** Longer rows of digits stay text, since a double would lose some. */
    private static boolean isInteger(String text) {
        return WHOLE.matcher(text).matches() && text.length() < 40 && new BigInteger(text).bitLength() < Long.SIZE;
    }

    private static OptionalLong readLogical(String text) {
        return switch (text) {
            case "TRUE", "true", "True", "T" -> OptionalLong.of(1);
            case "FALSE", "false", "False", "F" -> OptionalLong.of(0);
            default -> OptionalLong.empty();
        };
    }

    static Vector toText(Builder builder, Vector x) {
        DataType type = x.type();
        if (type.isText()) {
            return x;
        }
        type.requireUnstyled();
        if (type.isDouble()) {
            MathContext digits = new MathContext(15, RoundingMode.HALF_EVEN);
            return TextKernels.write(builder, x, bits -> {
                double value = longBitsToDouble(bits);
                boolean plain = !Double.isFinite(value) || value == Math.rint(value);
                return ValueText.of(
                        plain
                                ? value + 0.0
                                : BigDecimal.valueOf(value).round(digits).doubleValue());
            });
        }
        Vector shown = type.isTimestamp() ? Clocks.reading(builder.quietly(), x, builder.zone()) : x;
        DataType shownType = shown.type();
        return TextKernels.write(builder, shown, value -> {
            String text = ValueText.of(shownType, value, ZoneOffset.UTC);
            return type.isTimestamp() ? text.replace('T', ' ') : text;
        });
    }

    /** Like {@link #toText}, but amounts and per cents get the symbols of their file. */
    static Vector asWritten(Builder builder, Vector x) {
        AmountStyle style = x.type().style();
        return style == null
                ? toText(builder, x)
                : TextKernels.write(builder, x, bits -> style.write(ValueText.of(longBitsToDouble(bits))));
    }

    private static void addTest(Registry.Topic topic, String name, String help, DoublePredicate test) {
        topic.add(
                name + "(x)",
                help,
                call -> Logic.isTrue(
                        call.quietly(),
                        call.apply(
                                DataType.LOGICAL,
                                Loops.unary(bits -> test.test(longBitsToDouble(bits)) ? 1 : 0),
                                call.doubles("x"))));
    }

    private static void addTypeTest(Registry.Topic topic, String name, String what, Predicate<DataType> test) {
        topic.add(
                Nature.SCHEMA,
                name + "(x)",
                "Whether x holds " + what + ".",
                call -> Vector.of(call.value("x") instanceof Vector x && test.test(x.type())));
    }

    static Vector toDouble(Builder builder, Vector x) {
        if (x.type().isText()) {
            return TextKernels.read(builder, DataType.DOUBLE, x, Conversions::readDouble);
        }
        return x.type().hasUnit()
                ? TimeArithmetic.seconds(builder, x)
                : Casts.to(builder, Casts.styled(builder, x, null), DataType.DOUBLE);
    }

    private static Vector toInteger(Builder builder, Vector x) {
        if (x.type().isText()) {
            return TextKernels.read(builder, DataType.INTEGER, x, Conversions::readInteger);
        }
        if (x.type().isDouble()) {
            Vector numbers = Choices.coalesce(builder.quietly(), x, Vector.missing(DataType.DOUBLE));
            return builder.apply(DataType.INTEGER, Loops.unary(bits -> truncate(longBitsToDouble(bits))), numbers);
        }
        long divisor = Math.powExact(10L, x.type().places());
        return divisor == 1
                ? Casts.relabel(builder, x, DataType.INTEGER)
                : builder.apply(DataType.INTEGER, Loops.monotone(ticks -> ticks / divisor), x);
    }

    private static long truncate(double value) {
        if (value < -0x1p63 || value >= 0x1p63) {
            throw FurrowException.value(ValueText.of(value) + " is too large for an integer");
        }
        return (long) value;
    }

    private static OptionalLong readDouble(String padded) {
        String text = padded.strip();
        String number = spelledForJava(text);
        // Java's syntax would also take a type suffix, as in 5d.
        if (text.isEmpty() || "dDfF".indexOf(number.charAt(number.length() - 1)) >= 0) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(doubleToRawLongBits(JavaDoubleParser.parseDouble(number)));
        } catch (NumberFormatException notANumber) {
            return OptionalLong.empty();
        }
    }

    /** R also reads 0x1A, and inf and nan in any case. */
    private static String spelledForJava(String text) {
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        if (text.length() < at + 3 || (text.charAt(at + 1) | ' ') < 'a') {
            return text;
        }
        String word = text.substring(at).toLowerCase(Locale.ROOT);
        return text.substring(0, at)
                + switch (word) {
                    case "inf", "infinity" -> "Infinity";
                    case "nan" -> "NaN";
                    default -> word.startsWith("0x") && !word.contains("p") ? word + "p0" : word;
                };
    }

    private static OptionalLong readInteger(String text) {
        OptionalLong bits = readDouble(text);
        double value = longBitsToDouble(bits.orElse(doubleToRawLongBits(Double.NaN)));
        if (!Double.isFinite(value)) {
            return OptionalLong.empty();
        }
        // Past 2^53 the double has lost digits that the text still has.
        return OptionalLong.of(
                Math.abs(value) < 0x1p53
                        ? (long) value
                        : exactly(text.strip().toLowerCase(Locale.ROOT), value).longValueExact());
    }

    private static BigInteger exactly(String number, double near) {
        if (number.matches("[-+]?0x\\p{XDigit}+")) {
            return new BigInteger(number.replace("0x", ""), 16);
        }
        return (number.contains("x") ? new BigDecimal(near) : new BigDecimal(number)).toBigInteger();
    }

    private static String className(DataType type) {
        return type.isText()
                ? "character"
                : type.isDouble() ? "numeric" : type.equals(DataType.DATE) ? "Date" : type.toString();
    }
}
