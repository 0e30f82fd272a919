package furrow.engine.io.csv;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.AmountStyle;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.lines.LineWriter;
import furrow.engine.kernel.PatchedColumn.Cell;
import furrow.engine.time.Unit;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a person has typed for a cell of a known type. It takes what an import takes, and never rounds or guesses. */
public final class TypedCell {
    private static final Pattern PLAIN_NUMBER =
            Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");
    private static final Pattern LEADING_ZERO = Pattern.compile("[-+]?0\\d");
    private static final int LONGEST_QUOTE = 40;

    private final CellReader reader = new CellReader(ImportOptions.DETECT);
    private final String column;
    private final DataType type;
    private final ZoneId zone;

    /** A timestamp without an offset is what the zone's clock shows. */
    public TypedCell(String column, DataType type, ZoneId zone) {
        this.column = column;
        this.type = type;
        this.zone = zone;
    }

    /** The value, or a {@link FurrowException} that says why the column cannot hold it. Null is a missing value. */
    public Cell read(@Nullable String typed) {
        if (typed == null || type.isText()) {
            return typed == null ? Cell.MISSING : Cell.of(typed);
        }
        String text = withoutSymbol(typed.strip());
        byte[] bytes = LineWriter.padded(text);
        int wanted = type.is(Kind.LOGICAL) ? Readings.LOGICAL | Readings.FORCED : Readings.KINDS;
        int readings = reader.read(bytes, 0, bytes.length - Long.BYTES, wanted);
        if (text.isEmpty() || (CellReader.isMissing(readings) && Readings.has(readings, Readings.SURELY_MISSING))) {
            return Cell.MISSING;
        }
        int kinds = CellReader.isMissing(readings) ? Readings.TEXT : readings;
        try {
            return Cell.of(
                    switch (type.kind()) {
                        case LOGICAL -> reader.value(reading(text, kinds & Readings.LOGICAL));
                        case DOUBLE -> real(text, kinds);
                        case INTEGER, DECIMAL -> ticks(text, number(text, kinds));
                        case DURATION ->
                            ticks(
                                    text,
                                    Readings.has(kinds, Readings.TIME)
                                            ? reader.seconds(Readings.TIME)
                                            : number(text, kinds));
                        case TIME -> ticks(text, reader.seconds(reading(text, kinds & Readings.TIME)));
                        case DATE -> reader.value(day(text, kinds, Readings.DATE));
                        case CLOCK -> ticks(text, reader.seconds(day(text, kinds, Readings.CLOCK)));
                        case INSTANT -> ticks(text, instant(text, kinds));
                        case TEXT -> throw new IllegalStateException("text is taken as it is");
                    });
        } catch (ArithmeticException e) {
            throw misfit(text, "is beyond their range");
        }
    }

    /** The exact text of the value that a text spells, or null for a missing one. Any other text stays as it is. */
    public @Nullable String respelled(String text) {
        byte[] bytes = LineWriter.padded(withoutSymbol(text));
        int readings = reader.read(bytes, 0, bytes.length - Long.BYTES, Readings.KINDS);
        if (!Readings.has(readings, type.isQuantity() ? Readings.NUMBERS : Readings.of(type.kind()))) {
            return text;
        }
        if (CellReader.isMissing(readings)) {
            return null;
        }
        try {
            return ValueText.of(type, read(text).bits(), zone);
        } catch (FurrowException misfit) {
            return text;
        }
    }

    /** In a column of amounts, a text that has the column's symbol is read as the column's own cells were. */
    private String withoutSymbol(String text) {
        AmountStyle style = type.style();
        byte[] bytes = LineWriter.padded(text);
        AmountReader amounts = new AmountReader();
        AmountReader.Affixes affixes = style == null ? null : amounts.split(bytes, 0, bytes.length - Long.BYTES);
        if (style == null
                || affixes == null
                || style.symbol().isEmpty()
                || !style.symbol().equals(affixes.symbol())) {
            return text;
        }
        if (affixes.isPercent()) {
            amounts.toFraction();
        }
        int doubles =
                reader.read(amounts.number, 0, amounts.length, Readings.NUMBERS) & Readings.DOUBLE * Readings.BOTH;
        int own = doubles & (style.mark().equals(".") ? Readings.FIRST : Readings.SECOND);
        return doubles == 0 ? text : ValueText.of(longBitsToDouble(reader.value(own == 0 ? doubles : own)));
    }

    private long real(String text, int readings) {
        if (PLAIN_NUMBER.matcher(text).matches()) {
            BigDecimal number = number(text, readings);
            double value = Double.parseDouble(text);
            if (Readings.has(readings, Readings.DOUBLE)
                    || (Double.isFinite(value) && BigDecimal.valueOf(value).compareTo(number) == 0)) {
                return doubleToRawLongBits(value);
            }
            throw misfit(text, "would be rounded to " + ValueText.of(value));
        }
        return reader.value(mark(text, readings & Readings.DOUBLE * Readings.BOTH));
    }

    private BigDecimal number(String text, int readings) {
        if (LEADING_ZERO.matcher(text).lookingAt()) {
            throw misfit(text, "would lose its leading zeros");
        }
        if (PLAIN_NUMBER.matcher(text).matches()) {
            return new BigDecimal(text);
        }
        if (type.is(Kind.INTEGER) && Readings.has(readings, Readings.INTEGER)) {
            return BigDecimal.valueOf(reader.value(Readings.INTEGER));
        }
        double value = longBitsToDouble(reader.value(mark(text, readings & Readings.DOUBLE * Readings.BOTH)));
        if (!Double.isFinite(value)) {
            throw unreadable(text);
        }
        return BigDecimal.valueOf(value);
    }

    /** The reading of a number whose decimal mark can be only one. */
    private int mark(String text, int doubles) {
        if (doubles == Readings.DOUBLE * Readings.BOTH) {
            requireOne(text, DataType.DOUBLE, Readings.DOUBLE);
        }
        return reading(text, doubles);
    }

    /** The reading of a date whose day and month can be in only one order. */
    private int day(String text, int readings, int kind) {
        int own = readings & kind * Readings.BOTH;
        if (own == kind * Readings.BOTH) {
            requireOne(text, kind == Readings.DATE ? DataType.DATE : new DataType(Kind.CLOCK, Unit.SECONDS), kind);
        }
        return reading(text, own);
    }

    private void requireOne(String text, DataType shown, int kind) {
        if (reader.value(kind) != reader.value(kind << 8)) {
            throw FurrowException.value(quoted(text) + " could be " + ValueText.of(shown, reader.value(kind), zone)
                    + " or " + ValueText.of(shown, reader.value(kind << 8), zone) + ". Write one of those.");
        }
    }

    private int reading(String text, int readings) {
        if (readings == Readings.TEXT) {
            throw unreadable(text);
        }
        return Readings.preferred(readings);
    }

    private BigDecimal instant(String text, int readings) {
        if (Readings.has(readings, Readings.INSTANT * Readings.BOTH)) {
            return reader.seconds(day(text, readings, Readings.INSTANT));
        }
        int reading = day(text, readings, Readings.CLOCK);
        List<ZoneOffset> offsets =
                zone.getRules().getValidOffsets(LocalDateTime.ofEpochSecond(reader.value(reading), 0, ZoneOffset.UTC));
        if (offsets.size() != 1) {
            throw FurrowException.value("the clocks of " + zone + (offsets.isEmpty() ? " skip " : " repeat ")
                    + quoted(text) + ". Add an offset, such as +01:00.");
        }
        return reader.seconds(reading)
                .subtract(BigDecimal.valueOf(offsets.getFirst().getTotalSeconds()));
    }

    private long ticks(String text, BigDecimal number) {
        if (number.stripTrailingZeros().scale() > type.places()) {
            throw misfit(text, "would be rounded");
        }
        return number.movePointRight(type.places()).longValueExact();
    }

    private FurrowException unreadable(String text) {
        String example = switch (type.kind()) {
            case LOGICAL -> "TRUE or FALSE";
            case INTEGER, DURATION -> "one as 1200";
            case DATE -> "one as 2024-03-07";
            case TIME -> "one as 13:20:00";
            case CLOCK, INSTANT -> "one as 2024-03-07 13:20:00";
            case DOUBLE, DECIMAL, TEXT -> "one as 1200.5";
        };
        return FurrowException.value(
                holds() + quoted(text) + " is not one. Write " + example + ", or change the column's type.");
    }

    private FurrowException misfit(String text, String fault) {
        return FurrowException.value(holds() + quoted(text) + " " + fault + ". Change the column's type to keep it.");
    }

    private String holds() {
        String values = switch (type.kind()) {
            case INTEGER -> "whole numbers";
            case DOUBLE -> "numbers";
            case DECIMAL -> "numbers with " + type.places() + " places";
            case DURATION -> "durations in seconds";
            default -> type + "s";
        };
        String unit = type.hasUnit()
                ? " to the " + type.unit().name().toLowerCase(Locale.ROOT).replaceFirst("s$", "")
                : "";
        return "`" + column + "` holds " + values + unit + ", and ";
    }

    static String quoted(String text) {
        boolean cut = text.codePointCount(0, text.length()) > LONGEST_QUOTE;
        return '"' + (cut ? text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…" : text) + '"';
    }
}
