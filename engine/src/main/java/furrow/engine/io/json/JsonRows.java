package furrow.engine.io.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import furrow.engine.column.DataType;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.ColumnCells;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns what one parser gives into cells. It goes through a nested value once, for its text, its shape and its fields. */
final class JsonRows implements Closeable {
    private static final int SHORT_TEXT = 24;
    private static final int MANY_KEYS = 1 << 14;

    /** Bounds the heap that objects within objects can take if their keys are data. */
    private static final int MOST_NESTED_KEYS = 50_000;

    private static final SerializedString NO_NAME = new SerializedString("");

    final JsonParser parser;

    private final Tape tape;
    private final ChunkWriter out;
    private final Columns columns;
    private final Scalars scalars = new Scalars();
    private final Key row = Key.ofColumn("", null);
    private long objects;
    private int nestedKeys;

    /** What the source says about the columns that its objects name. */
    interface Columns {
        boolean isWanted(String name);

        /** Called for each row once there are very many, with the depth at which their keys lie. */
        void countAll(int depth);

        /** The refusal of a path at which there is no object with a key. */
        RuntimeException noneAt(String path);
    }

    JsonRows(Tape tape, ChunkWriter out, Columns columns) throws IOException {
        this.tape = tape;
        this.out = out;
        this.columns = columns;
        parser = Json.FACTORY.createParser(tape);
    }

    /** Sets the row's cells from the object that the parser is at. */
    void readObject() throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(parser, "each row must be an object, as in {\"price\": 1.5}");
        }
        long object = objects++;
        for (Key last = null, key; ; last = key) {
            key = last == null ? row.first : last.next;
            // The parser compares the expected key as bytes, and looks a name up only if it is another.
            if (!parser.nextFieldName(key == null ? NO_NAME : key.name) || key == null) {
                if (parser.currentToken() != JsonToken.FIELD_NAME) {
                    break;
                }
                key = columnNamed(parser.currentName());
                expect(row, last, key);
            }
            if (key.lastObject == object) {
                throw Json.repeated(parser, key.name.getValue());
            }
            key.lastObject = object;
            readCell(key, parser.nextToken());
        }
        if (row.fields.size() > MANY_KEYS) {
            columns.countAll(parser.getParsingContext().getNestingDepth() + 1);
        }
    }

    Key columnNamed(String name) {
        return row.fields.computeIfAbsent(name, _ -> {
            ColumnCells cells = out.column(name);
            return Key.ofColumn(name, columns.isWanted(name) ? cells : null);
        });
    }

    private static void expect(Key owner, @Nullable Key last, @Nullable Key key) {
        if (last == null) {
            owner.first = key;
        } else {
            last.next = key;
        }
    }

    /** Sets a column's cell from the value that starts with a token. */
    void readCell(Key column, JsonToken token) throws IOException {
        ColumnCells cells = column.cells;
        if (cells == null) {
            parser.skipChildren();
        } else if (token.isStructStart()) {
            tape.keep(parser);
            readNested(column, token);
            tape.setKept(parser, cells, out.row());
        } else if (token != JsonToken.VALUE_NULL) {
            readPlain(column, token);
        }
    }

    private void readNested(Key place, JsonToken start) throws IOException {
        if (start == JsonToken.START_OBJECT) {
            readFields(place);
            return;
        }
        Key items = place.items();
        for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
            readInner(items, token);
        }
    }

    private void readFields(Key owner) throws IOException {
        owner.finding.noteObject();
        long object = objects++;
        for (Key last = null, key; ; last = key) {
            key = last == null ? owner.first : last.next;
            if (!parser.nextFieldName(key == null ? NO_NAME : key.name) || key == null) {
                if (parser.currentToken() != JsonToken.FIELD_NAME) {
                    return;
                }
                key = field(owner, parser.currentName());
                expect(owner, last, key);
            }
            JsonToken token = parser.nextToken();
            if (key == null) {
                parser.skipChildren();
            } else if (key.lastObject == object) {
                key.finding.noteRepeat();
                parser.skipChildren();
            } else {
                key.lastObject = object;
                readInner(key, token);
            }
        }
    }

    private @Nullable Key field(Key owner, String name) {
        Key known = owner.fields.get(name);
        if (known != null) {
            return known;
        }
        if (nestedKeys == MOST_NESTED_KEYS) {
            owner.finding.noteMap();
        }
        Key added = owner.addField(name);
        nestedKeys += added == null ? 0 : 1;
        return added;
    }

    private void readInner(Key place, JsonToken token) throws IOException {
        if (token.isStructStart()) {
            readNested(place, token);
        } else if (token != JsonToken.VALUE_NULL) {
            if (place.asks) {
                place.asks = false;
                place.cells = requireNonNull(place.column).inner(place.path);
            }
            readPlain(place, token);
        }
    }

    /** Once a column is text, its values keep their own characters. */
    private void readPlain(Key place, JsonToken token) throws IOException {
        ColumnCells cells = place.cells;
        DataType type;
        if (token != JsonToken.VALUE_STRING) {
            type = scalars.unquoted(parser, token);
            if (type == null) {
                place.finding.noteOverlong();
            }
        } else {
            int length = place.finding.isText() ? -1 : scalars.narrow(parser, Scalars.LONGEST_TIME);
            type = length < 0 ? null : scalars.time(length, true);
            if (type == null) {
                place.finding.noteText();
            }
        }
        if (type != null) {
            place.finding.note(type, scalars.value);
            if (cells != null && !cells.isText()) {
                cells.set(out.row(), type, scalars.value);
            }
        }
        if (cells != null && (type == null || cells.isText())) {
            setText(cells);
        }
    }

    private void setText(ColumnCells cells) throws IOException {
        // A String is made and encoded with vector instructions, which pays for all but short texts.
        int length = scalars.narrow(parser, SHORT_TEXT);
        if (length < 0) {
            cells.setText(out.row(), parser.getText());
        } else {
            cells.setText(out.row(), scalars.ascii, 0, length);
        }
    }

    /** Sets a cell to the key that the parser is at. A key is always quoted, so one that is all digits is a number. */
    void readKey(Key column) throws IOException {
        ColumnCells cells = requireNonNull(column.cells);
        String key = parser.currentName();
        int length = cells.isText() ? -1 : scalars.narrow(parser, Scalars.LONGEST_TIME);
        DataType time = length < 0 ? null : scalars.time(length, true);
        boolean number = length > 0 && Outline.isWholeNumber(key);
        if (number || time != null) {
            cells.set(out.row(), time != null ? time : DataType.INTEGER, number ? Long.parseLong(key) : scalars.value);
        }
        if (cells.isText() || (!number && time == null)) {
            cells.setText(out.row(), key);
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
