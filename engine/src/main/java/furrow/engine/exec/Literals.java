package furrow.engine.exec;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Token;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.math.BigInteger;

/** The values of numbers, strings and constants as they are written. */
public final class Literals {
    private Literals() {}

    /** The number or logical that a text spells exactly as Furrow would write it, or else the text. */
    public static Vector read(String text) {
        if (text.equals("TRUE") || text.equals("FALSE")) {
            return Vector.of(text.equals("TRUE"));
        }
        if (text.matches("-?(0|[1-9]\\d{0,18})") && new BigInteger(text).bitLength() < 64) {
            return Vector.of(Long.parseLong(text));
        }
        return text.matches("-?((0|[1-9]\\d*)?\\.\\d+([eE][-+]?\\d+)?|[1-9]\\d*[eE][-+]?\\d+)")
                ? Vector.of(Double.parseDouble(text))
                : Vector.of(text);
    }

    static Value valueOf(Token token) {
        if (token.kind() == Token.Kind.STRING) {
            return Vector.of(token.value());
        }
        return switch (token.value()) {
            case "TRUE", "FALSE" -> Vector.of(token.is("TRUE"));
            case "NULL" -> Value.Nothing.NULL;
            case "NA" -> Vector.missing(DataType.LOGICAL);
            case "NA_integer_" -> Vector.missing(DataType.INTEGER);
            case "NA_real_" -> Vector.missing(DataType.DOUBLE);
            case "NA_character_" -> Vector.missing(DataType.TEXT);
            case "Inf" -> Vector.of(Double.POSITIVE_INFINITY);
            case "NaN" -> Vector.of(Double.NaN);
            default -> number(token.value());
        };
    }

    private static Vector number(String written) {
        String digits = written.endsWith("L") ? written.substring(0, written.length() - 1) : written;
        double value = Double.parseDouble(digits);
        if (!digits.chars().allMatch(Character::isDigit)) {
            return written.endsWith("L") && value == Math.rint(value) && value < 0x1p53
                    ? Vector.of((long) value)
                    : Vector.of(value);
        }
        try {
            return Vector.of(Long.parseLong(digits));
        } catch (NumberFormatException e) {
            throw new FurrowException(
                    FurrowException.Category.TYPE,
                    "this does not fit a 64-bit integer. Put it between quotes to keep every digit, or add .0 for a double.",
                    e);
        }
    }
}
