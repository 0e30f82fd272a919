package furrow.engine.io.json;

import static java.lang.Double.doubleToRawLongBits;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.io.csv.NumberReader;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the objects of one parser into rows. */
final class JsonRows {
    private static final int LONGEST_TIME = 40;
    private static final int SHORT_TEXT = 24;
    private static final int MANY_KEYS = 1 << 14;

    private final JsonFactory json;
    private final JsonParser parser;
    private final ChunkWriter out;
    private final Runnable manyKeys;
    private final NumberReader numbers = new NumberReader('.', ',');
    private final IsoReader times = new IsoReader();
    private final Map<String, Key> keys = new HashMap<>();
    private final Key start = new Key("", null);
    private final byte[] ascii = new byte[LONGEST_TIME];
    private long row;

    /** A key, and the one that followed it last time, which spares nearly every lookup. */
    private static final class Key {
        final SerializedString name;
        final @Nullable ColumnCells cells;

        @Nullable
        Key next;

        long lastRow = -1;

        Key(String name, @Nullable ColumnCells cells) {
            this.name = new SerializedString(name);
            this.cells = cells;
        }
    }

    JsonRows(JsonFactory json, JsonParser parser, ChunkWriter out, Runnable manyKeys) {
        this.manyKeys = manyKeys;
        this.json = json;
        this.parser = parser;
        this.out = out;
    }

    /** Reads the object that the parser is at. */
    void read() throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(parser, "each row must be an object, as in {\"price\": 1.5}");
        }
        Key key = start;
        while (true) {
            // The parser compares the expected key as bytes, and looks a name up only if it is another.
            boolean expected = parser.nextFieldName((key.next == null ? start : key.next).name) && key.next != null;
            if (parser.currentToken() != JsonToken.FIELD_NAME) {
                break;
            }
            if (!expected) {
                key.next = keys.computeIfAbsent(parser.currentName(), own -> new Key(own, out.column(own)));
            }
            key = requireNonNull(key.next);
            if (key.lastRow == row) {
                throw new JsonParseException(parser, "the key \"" + key.name + "\" appears twice in one object");
            }
            key.lastRow = row;
            readValue(requireNonNull(key.cells));
        }
        if (keys.size() > MANY_KEYS) {
            manyKeys.run();
        }
        row++;
        out.advance(1);
    }

    private void readValue(ColumnCells cells) throws IOException {
        JsonToken token = parser.nextToken();
        switch (token) {
            case VALUE_NULL -> {}
            case START_OBJECT, START_ARRAY -> cells.setText(out.row(), nested());
            case VALUE_STRING -> readText(cells, true);
            default -> {
                // Once a column is text, its values keep their own characters.
                if (cells.isText() || !readScalar(cells, token)) {
                    readText(cells, false);
                }
            }
        }
    }

    private boolean readScalar(ColumnCells cells, JsonToken token) throws IOException {
        if (token.isBoolean()) {
            cells.set(out.row(), DataType.LOGICAL, token == JsonToken.VALUE_TRUE ? 1 : 0);
        } else if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            cells.set(out.row(), DataType.INTEGER, parser.getLongValue());
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT && fitsDouble()) {
            cells.set(out.row(), DataType.DOUBLE, doubleToRawLongBits(parser.getDoubleValue()));
        } else {
            return false;
        }
        return !cells.isText();
    }

    private boolean fitsDouble() throws IOException {
        double size = Math.abs(parser.getDoubleValue());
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

    private void readText(ColumnCells cells, boolean mayBeTime) throws IOException {
        char[] characters = parser.getTextCharacters();
        int offset = parser.getTextOffset();
        int length = parser.getTextLength();

        // A String is made and encoded with vector instructions, which pays for all but short texts.
        if (length > (cells.isText() ? SHORT_TEXT : LONGEST_TIME) || !narrow(characters, offset, length)) {
            cells.setText(out.row(), new String(characters, offset, length));
        } else if (cells.isText() || !mayBeTime || !readTime(cells, length) || cells.isText()) {
            cells.setText(out.row(), ascii, 0, length);
        }
    }

    /** Copies the characters as bytes, and tells whether they are ASCII.  */
    private boolean narrow(char[] characters, int offset, int length) {
        int all = 0;
        for (int i = 0; i < length; i++) {
            all |= characters[offset + i];
            ascii[i] = (byte) characters[offset + i];
        }
        return all <= 0x7F;
    }

    /** JSON has no type for times, so ISO 8601 texts are taken as them. */
    private boolean readTime(ColumnCells cells, int length) {
        IsoReader.Form form = times.read(ascii, 0, length);
        boolean timeOfDay = form == IsoReader.Form.INVALID && length >= 8 && times.readTime(ascii, 0, length);
        Unit unit = Unit.holding(times.nanos());
        if ((form == IsoReader.Form.INVALID && !timeOfDay)
                || Math.abs(times.seconds()) >= Long.MAX_VALUE / unit.perSecond()) {
            return false;
        }
        if (form == IsoReader.Form.DATE) {
            cells.set(out.row(), DataType.DATE, times.seconds() / Days.SECONDS);
        } else {
            Kind kind = timeOfDay ? Kind.TIME : form == IsoReader.Form.CLOCK ? Kind.CLOCK : Kind.INSTANT;
            cells.set(out.row(), new DataType(kind, unit), unit.ticks(times.seconds(), times.nanos()));
        }
        return true;
    }

    private String nested() throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = json.createGenerator(text)) {
            for (int depth = 0; ; parser.nextToken()) {
                JsonToken token = parser.currentToken();
                if (token.isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth == 0 || text.getBuffer().length() > ColumnCells.LONGEST) {
                    break;
                }
            }
        }
        return text.toString();
    }
}
