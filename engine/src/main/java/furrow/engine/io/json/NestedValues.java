package furrow.engine.io.json;

import static java.lang.Double.doubleToRawLongBits;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.Shape;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.io.csv.NumberReader;
import furrow.engine.io.typed.ExactCast;
import furrow.engine.kernel.Kernel;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Takes fields and items out of the JSON text of nested values, whatever format they came from. */
public final class NestedValues {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private NestedValues() {}

    /**
     * Gives what lies under some keys. It is missing where there is no such thing, and a failure where it does not fit
     * the type, which only values that were changed or put together since their import can do.
     */
    public static Kernel field(List<String> keys, DataType type) {
        return (in, out) -> {
            TextBuffer texts = in[0].texts();
            TextBuffer results = type.isText() ? out.newTexts() : null;
            Scalars scalars = new Scalars();
            for (int i = 0; i < out.size; i++) {
                boolean found = false;
                if (!out.isMissing(i) && (keys.isEmpty() || isNested(texts, i))) {
                    try (JsonParser parser = parserOf(texts, i)) {
                        found = descend(parser, keys);
                        if (found && results != null) {
                            append(parser, texts, i, results);
                        } else if (found) {
                            out.values[i] = valueOf(parser, type, scalars, keys);
                        }
                    } catch (IOException e) {
                        // A text that only starts like JSON has no fields.
                        found = false;
                    }
                }
                if (!found) {
                    out.setMissing(i);
                }
                if (results != null) {
                    results.endEntry();
                }
            }
        };
    }

    /**
     * Adds each item of a list as JSON, and gives their number. So that no row is lost there is always one: null for
     * no value or an empty list, and any other value itself.
     */
    public static int addItems(Batch values, TextBuffer texts, int i, TextBuffer items) {
        int before = items.size();
        if (!values.isMissing(i) && !(isNested(texts, i) && addParts(texts, i, items))) {
            items.add('"' + new String(JsonStringEncoder.getInstance().quoteAsString(texts.string(i))) + '"');
        }
        if (items.size() == before) {
            items.add(NULL, 0, NULL.length);
        }
        return items.size() - before;
    }

    /** False, with nothing added, unless the text is valid. */
    private static boolean addParts(TextBuffer texts, int i, TextBuffer items) {
        int base = texts.start(i);
        IntStream.Builder edges = IntStream.builder();
        try (JsonParser parser = parserOf(texts, i)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                parser.skipChildren();
                edges.add(0).add(texts.length(i));
            }
            while (!parser.getParsingContext().inRoot() && parser.nextToken() != JsonToken.END_ARRAY) {
                edges.add((int) parser.currentTokenLocation().getByteOffset());
                parser.skipChildren().finishToken();
                edges.add((int) Json.endOf(parser));
            }
        } catch (IOException e) {
            return false;
        }
        for (PrimitiveIterator.OfInt edge = edges.build().iterator(); edge.hasNext(); ) {
            items.add(texts.bytes(), base + edge.nextInt(), base + edge.nextInt());
        }
        return true;
    }

    private static boolean isNested(TextBuffer texts, int i) {
        byte first = (byte) texts.firstBytes(i);
        return first == '{' || first == '[';
    }

    private static JsonParser parserOf(TextBuffer texts, int i) throws IOException {
        return Json.FACTORY.createParser(texts.bytes(), texts.start(i), texts.length(i));
    }

    /** Goes to the value under the keys, and tells whether there is one. */
    private static boolean descend(JsonParser parser, List<String> keys) throws IOException {
        parser.nextToken();
        for (String key : keys) {
            boolean found = false;
            if (parser.currentToken() == JsonToken.START_OBJECT) {
                for (String own; !found && (own = parser.nextFieldName()) != null; ) {
                    parser.nextToken();
                    found = own.equals(key);
                    skipUnless(found, parser);
                }
            } else if (parser.currentToken() == JsonToken.START_ARRAY) {
                for (int left = Shape.positionIn(key); left > 0 && parser.nextToken() != JsonToken.END_ARRAY; left--) {
                    found = left == 1;
                    skipUnless(found, parser);
                }
            }
            if (!found) {
                return false;
            }
        }
        return parser.currentToken() != JsonToken.VALUE_NULL;
    }

    private static void skipUnless(boolean found, JsonParser parser) throws IOException {
        if (!found) {
            parser.skipChildren();
        }
    }

    private static void append(JsonParser parser, TextBuffer texts, int i, TextBuffer results) throws IOException {
        if (parser.currentToken().isStructStart()) {
            int from = texts.start(i) + (int) Json.startOf(parser);
            results.append(texts.bytes(), from, texts.start(i) + (int) Json.endOf(parser.skipChildren()));
        } else {
            byte[] bytes = parser.getText().getBytes(UTF_8);
            results.append(bytes, 0, bytes.length);
        }
    }

    private static long valueOf(JsonParser parser, DataType type, Scalars scalars, List<String> keys)
            throws IOException {
        JsonToken token = parser.currentToken();
        try {
            if (type.isDecimal() || type.is(Kind.DURATION)) {
                return new BigDecimal(parser.getText())
                        .scaleByPowerOfTen(type.places())
                        .longValueExact();
            }
            int length = token == JsonToken.VALUE_STRING ? scalars.narrow(parser, Scalars.LONGEST_TIME) : -1;
            DataType own = length >= 0
                    ? scalars.time(length, false)
                    : token.isNumeric() || token.isBoolean() ? scalars.unquoted(parser, token) : null;
            if (own != null) {
                return own.equals(type)
                        ? scalars.value
                        : ExactCast.between(own, type).applyAsLong(scalars.value);
            }
            return rare(parser.getText(), type);
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
            String field = keys.isEmpty() ? "an item" : "the field `" + String.join(".", keys) + "`";
            throw FurrowException.value(field + " has the type " + type + ", which does not hold its value "
                    + (token.isStructStart() ? parser.getText() + "…" : parser.getText())
                    + ". To get such values as text, write field(…, text = TRUE).");
        }
    }

    /** What JSON has no token for: NaN, the infinities, far years, and a plain value that stood beside lists. */
    private static long rare(String text, DataType type) {
        return switch (type.kind()) {
            case LOGICAL -> {
                if (!text.matches("true|false")) {
                    throw new IllegalArgumentException(text);
                }
                yield text.equals("true") ? 1 : 0;
            }
            case INTEGER -> Long.parseLong(text);
            case DOUBLE -> {
                if (!text.matches("NaN|-?Infinity") && !new NumberReader('.', ',').fitsDouble(text)) {
                    throw new IllegalArgumentException(text);
                }
                yield doubleToRawLongBits(Double.parseDouble(text));
            }
            case DATE -> LocalDate.parse(text).toEpochDay();
            default -> {
                Instant time =
                        type.is(Kind.CLOCK) ? LocalDateTime.parse(text).toInstant(ZoneOffset.UTC) : Instant.parse(text);
                yield BigDecimal.valueOf(time.getEpochSecond())
                        .add(BigDecimal.valueOf(time.getNano(), 9))
                        .scaleByPowerOfTen(type.places())
                        .longValueExact();
            }
        };
    }
}
