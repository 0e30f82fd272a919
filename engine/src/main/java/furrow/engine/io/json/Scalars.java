package furrow.engine.io.json;

import static java.lang.Double.doubleToRawLongBits;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.io.csv.NumberReader;
import furrow.engine.simd.Words;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the type and the value of a token that is neither an object nor a list. It keeps the last one read. */
final class Scalars {
    static final int LONGEST_TIME = 40;

    /** One object for each type, which lets those who are given it compare quickly. */
    private static final DataType[][] TIMES = Stream.of(Kind.TIME, Kind.CLOCK, Kind.INSTANT)
            .map(kind -> Stream.of(Unit.values())
                    .map(unit -> new DataType(kind, unit))
                    .toArray(DataType[]::new))
            .toArray(DataType[][]::new);

    private final NumberReader numbers = new NumberReader('.', ',');
    private final IsoReader times = new IsoReader();

    /** The last text that was {@linkplain #narrow narrowed}. */
    final byte[] ascii = new byte[LONGEST_TIME];

    /** The 64 bits of the last value that had a type. */
    long value;

    /** The type of a logical or a number, or null if none holds all its digits. */
    @Nullable
    DataType unquoted(JsonParser parser, JsonToken token) throws IOException {
        if (token == JsonToken.VALUE_NUMBER_INT) {
            boolean fits = parser.getTextLength() <= DataType.MOST_PLACES
                    || parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
            value = fits ? parser.getLongValue() : 0;
            return fits ? DataType.INTEGER : null;
        }
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            if (readShortDecimal(parser)) {
                return DataType.DOUBLE;
            }
            double number = parser.getDoubleValue();
            value = doubleToRawLongBits(number);
            return fitsDouble(parser, Math.abs(number)) ? DataType.DOUBLE : null;
        }
        value = token == JsonToken.VALUE_TRUE ? 1 : 0;
        return DataType.LOGICAL;
    }

    /** Most doubles have few digits and no exponent. Both sides of the division are then exact, so it rounds rightly. */
    private boolean readShortDecimal(JsonParser parser) throws IOException {
        int length = parser.getTextLength();
        if (length > NumberReader.SAFE_DIGITS + 1) {
            return false;
        }
        char[] text = parser.getTextCharacters();
        int from = parser.getTextOffset();
        boolean negative = text[from] == '-';
        long digits = 0;
        int places = 0;
        for (int i = negative ? 1 : 0; i < length; i++) {
            char next = text[from + i];
            if (next > '9') {
                return false;
            }
            if (next >= '0') {
                digits = 10 * digits + (next - '0');
            } else {
                places = length - 1 - i;
            }
        }
        double size = (double) digits / (double) Words.powerOfTen(places);
        value = doubleToRawLongBits(negative ? -size : size);
        return true;
    }

    private boolean fitsDouble(JsonParser parser, double size) throws IOException {
        // One of the characters is a point or an exponent's letter.
        if (size >= Double.MIN_NORMAL
                && size <= Double.MAX_VALUE
                && parser.getTextLength() <= NumberReader.SAFE_DIGITS + 1) {
            return true;
        }
        String text = parser.getText();
        boolean notFinite = Character.isLetter(text.charAt(text.length() - 1));
        return notFinite || numbers.fitsDouble(text);
    }

    /** Copies a token's characters as bytes if they are at most so many and all ASCII, and gives their count; else -1. */
    int narrow(JsonParser parser, int most) throws IOException {
        char[] characters = parser.getTextCharacters();
        int offset = parser.getTextOffset();
        int length = parser.getTextLength();
        if (length > most) {
            return -1;
        }
        int all = 0;
        for (int i = 0; i < length; i++) {
            all |= characters[offset + i];
            ascii[i] = (byte) characters[offset + i];
        }
        return all <= 0x7F ? length : -1;
    }

    /** JSON has no type for times, so ISO 8601 texts are taken as them. Gives the type of the narrowed text, or null. */
    @Nullable
    DataType time(int length, boolean needsSeconds) {
        IsoReader.Form form = times.read(ascii, 0, length);
        boolean timeOfDay =
                form == IsoReader.Form.INVALID && (length >= 8 || !needsSeconds) && times.readTime(ascii, 0, length);
        Unit unit = Unit.holding(times.nanos());
        if ((form == IsoReader.Form.INVALID && !timeOfDay) || !unit.holds(times.seconds())) {
            return null;
        }
        if (form == IsoReader.Form.DATE) {
            value = times.seconds() / Days.SECONDS;
            return DataType.DATE;
        }
        value = unit.ticks(times.seconds(), times.nanos());
        return TIMES[timeOfDay ? 0 : form == IsoReader.Form.CLOCK ? 1 : 2][unit.ordinal()];
    }
}
