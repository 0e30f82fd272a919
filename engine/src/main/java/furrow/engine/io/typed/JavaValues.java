package furrow.engine.io.typed;

import static java.lang.Double.doubleToRawLongBits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.Shape;
import furrow.engine.simd.Words;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets cells from the objects that libraries give. What no type of ours holds exactly becomes text. */
public final class JavaValues {
    private static final JsonFactory JSON = new JsonFactory();

    private JavaValues() {}

    /** Lists and maps become JSON text. */
    public static void set(ColumnCells cells, int row, @Nullable Object value) {
        switch (value) {
            case null -> {}
            case Boolean flag -> cells.set(row, DataType.LOGICAL, flag ? 1 : 0);
            case Double number -> cells.set(row, DataType.DOUBLE, doubleToRawLongBits(number));
            case Float number -> cells.set(row, DataType.DOUBLE, doubleToRawLongBits(widen(number)));
            case BigDecimal number -> setDecimal(cells, row, number);
            case BigInteger number when number.bitLength() > 63 -> cells.setText(row, number.toString());
            case Number number -> cells.set(row, DataType.INTEGER, number.longValue());
            case LocalDate date -> cells.set(row, DataType.DATE, date.toEpochDay());
            case LocalTime time -> setTime(cells, row, Kind.TIME, Duration.ofNanos(time.toNanoOfDay()), time);
            case LocalDateTime clock ->
                setTime(
                        cells,
                        row,
                        Kind.CLOCK,
                        Duration.between(Instant.EPOCH, clock.toInstant(ZoneOffset.UTC)),
                        clock);
            case Instant instant ->
                setTime(cells, row, Kind.INSTANT, Duration.between(Instant.EPOCH, instant), instant);
            case Duration duration -> setTime(cells, row, Kind.DURATION, duration, duration);
            case byte[] bytes -> setBytes(cells, row, bytes, 0, bytes.length);
            default -> {
                cells.setText(row, textOf(value));
                Shape declared = cells.declared();
                if (declared != null) {
                    noteWide(value, declared, cells.finding());
                }
            }
        }
    }

    /** Notes the nested values of the sorts that can be past the type that a file declares for them. */
    private static void noteWide(@Nullable Object value, Shape declared, Finding finding) {
        switch (value) {
            case Map<?, ?> map ->
                map.forEach((key, inner) -> {
                    Shape shape = declared.fields() == null
                            ? declared.entries()
                            : declared.fields().get(String.valueOf(key));
                    Finding own = declared.fields() == null ? finding.items() : finding.field(String.valueOf(key));
                    if (shape != null && own != null) {
                        noteWide(inner, shape, own);
                    }
                });
            case List<?> list
            when declared.items() != null ->
                list.forEach(item -> noteWide(item, requireNonNull(declared.items()), finding.items()));
            case BigInteger number when number.bitLength() > 63 -> finding.noteOverlong();
            case BigDecimal number -> {
                BigDecimal shortest = withoutZeros(number);
                if (fits(shortest)) {
                    finding.note(
                            DataType.decimal(shortest.scale()),
                            shortest.unscaledValue().longValue());
                } else {
                    finding.noteOverlong();
                }
            }
            case Instant instant -> {
                Unit unit = Unit.holding(instant.getNano());
                if (unit.holds(instant.getEpochSecond())) {
                    finding.note(
                            new DataType(Kind.INSTANT, unit), unit.ticks(instant.getEpochSecond(), instant.getNano()));
                } else {
                    finding.noteText();
                }
            }
            case null, default -> {}
        }
    }

    private static BigDecimal withoutZeros(BigDecimal number) {
        return number.setScale(Math.max(0, number.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY);
    }

    private static boolean fits(BigDecimal number) {
        return number.scale() >= 0
                && number.scale() <= DataType.MOST_PLACES
                && number.unscaledValue().bitLength() < 64;
    }

    /** The text of a value that has no other type. */
    static String textOf(Object value) {
        return value instanceof List || value instanceof Map ? json(value) : value.toString();
    }

    /** The double that a float was written as: 1.1, not 1.100000023841858. It gives the same float back. */
    public static double widen(float value) {
        return value == (int) value ? value : JavaDoubleParser.parseDouble(Float.toString(value));
    }

    /** Sets bytes as text if they are UTF-8, and else as {@code 0x} and their hexadecimal digits. */
    public static void setBytes(ColumnCells cells, int row, byte[] bytes, int from, int to) {
        if (Words.isAscii(bytes, from, to)) {
            cells.setText(row, bytes, from, to);
        } else {
            cells.setText(row, text(Arrays.copyOfRange(bytes, from, to)));
        }
    }

    static String text(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), bytes)
                ? text
                : "0x" + HexFormat.of().formatHex(bytes);
    }

    private static void setDecimal(ColumnCells cells, int row, BigDecimal number) {
        BigDecimal fitted = fits(number) ? number : withoutZeros(number);
        boolean fits = fits(fitted);

        if (fits && !cells.isText()) {
            cells.set(
                    row,
                    DataType.decimal(fitted.scale()),
                    fitted.unscaledValue().longValue());
        }
        // Setting the value may have turned the column into text, in which equal values must be spelled alike.
        if (!fits || cells.isText()) {
            cells.setText(row, number.toPlainString());
        }
    }

    private static void setTime(ColumnCells cells, int row, Kind kind, Duration since, Object value) {
        Unit unit = Unit.holding(since.toNanosPart());
        if (unit.holds(since.toSeconds())) {
            cells.set(row, new DataType(kind, unit), unit.ticks(since.toSeconds(), since.toNanosPart()));
        } else {
            cells.setText(row, value.toString());
        }
    }

    private static String json(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            write(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        switch (value) {
            case null -> out.writeNull();
            case List<?> list -> {
                out.writeStartArray();
                for (Object item : list) {
                    write(item, out);
                }
                out.writeEndArray();
            }
            case Map<?, ?> map -> {
                out.writeStartObject();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    Object key = entry.getKey();
                    out.writeFieldName(
                            key instanceof byte[] bytes
                                    ? text(bytes)
                                    : key instanceof List || key instanceof Map ? json(key) : String.valueOf(key));
                    write(entry.getValue(), out);
                }
                out.writeEndObject();
            }
            case Boolean _, Number _ -> out.writeObject(value);
            case byte[] bytes -> out.writeString(text(bytes));
            default -> out.writeString(value.toString());
        }
    }
}
