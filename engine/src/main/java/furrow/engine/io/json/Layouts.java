package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import furrow.engine.io.Malformed;
import furrow.engine.io.csv.SpelledValues;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.Field;
import furrow.engine.io.typed.Fields;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a document that are not simply objects. Each part that runs beside the others has its own parser. */
final class Layouts implements Chunks {
    /** The column for the keys of the rows. */
    private static final String KEY = "key";

    private static final int ROOM = 1 << 14;

    private final FileChannel file;
    private final Records records;
    private final JsonRows.Columns columns;
    private final Fields fields;

    /** Whether the keys of the rows are the first column. They are not if they only number them. */
    private final boolean keyed;

    private final boolean header;
    private final List<Field> values = new ArrayList<>();

    /** Adds the fields that are known before any row is read. */
    Layouts(FileChannel file, Records records, JsonRows.Columns columns, Fields fields, @Nullable Boolean header)
            throws IOException {
        this.file = file;
        this.records = records;
        this.columns = columns;
        this.fields = fields;
        Outline part = records.part();
        Outline listed = records.names();
        this.header =
                records.orient() == Orient.VALUES && listed == null && (header == null ? startsWithNames() : header);
        List<String> names = listed != null
                ? firstList(listed, 0)
                : this.header
                        ? firstList(part, 1)
                        : records.orient() == Orient.COLUMNS ? List.copyOf(part.members.keySet()) : List.of();
        Outline keys = switch (records.orient()) {
            case INDEX -> part;
            case COLUMNS -> part.sample().getFirst().isObject() ? part.sample().getFirst() : null;
            case RECORDS, VALUES -> records.index();
        };
        keyed = keys != null && !keys.counts;
        if (keyed) {
            boolean taken = names.contains(KEY) || part.sample().stream().anyMatch(row -> row.members.containsKey(KEY));
            fields.addApart(taken ? "_" + KEY : KEY);
        }
        names.forEach(name -> values.add(fields.add(name, null)));
    }

    boolean hasHeader() {
        return header;
    }

    /** Whether the first row is all words, above a row that has a number, quoted or not. */
    private boolean startsWithNames() throws IOException {
        if (records.part().count < 2) {
            return false;
        }
        try (JsonParser parser = parserAt(records.part())) {
            parser.nextToken();
            boolean words = true;
            while (words && parser.nextToken() != JsonToken.END_ARRAY) {
                words = parser.currentToken() == JsonToken.VALUE_STRING && SpelledValues.isWords(parser.getText());
            }
            return words
                    && parser.nextToken() == JsonToken.START_ARRAY
                    && labels(parser).stream().anyMatch(cell -> cell.matches("-?\\d+(\\.\\d+)?"));
        }
    }

    /** The texts of a list, or of the list that is so many levels down at its start. */
    private List<String> firstList(Outline list, int levels) throws IOException {
        try (JsonParser parser = parserAt(list)) {
            return levels == 0 || parser.nextToken() == JsonToken.START_ARRAY ? labels(parser) : List.of();
        }
    }

    /** A name for each item of a list: its text, the texts of a list joined, or the name that an object gives. */
    private static List<String> labels(JsonParser parser) throws IOException {
        List<String> labels = new ArrayList<>();
        for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
            Fields.requireAtMost(labels.size() + 1);
            labels.add(
                    switch (token) {
                        case START_ARRAY -> String.join(".", labels(parser));
                        case START_OBJECT -> nameIn(parser);
                        case VALUE_NULL -> "";
                        default -> parser.getText();
                    });
        }
        return labels;
    }

    private static String nameIn(JsonParser parser) throws IOException {
        String name = "";
        for (String key; (key = parser.nextFieldName()) != null; parser.skipChildren()) {
            boolean text = parser.nextToken() == JsonToken.VALUE_STRING;
            name = text && (key.equals("name") || (name.isEmpty() && key.matches("id|label|title")))
                    ? parser.getText()
                    : name;
        }
        return name;
    }

    private JsonParser parserAt(Outline part) throws IOException {
        JsonParser parser = Json.FACTORY.createParser(new Tape(file, part.start, part.end, ROOM));
        parser.nextToken();
        return parser;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public long expectedRows() {
        return (records.orient() == Orient.COLUMNS ? records.part().sample().getFirst() : records.part()).count;
    }

    @Override
    public void read(int chunk, ChunkWriter out) throws IOException {
        List<JsonRows> readers = new ArrayList<>();
        try {
            Key keys = Key.ofColumn(KEY, keyed ? out.column(0) : null);
            List<Outline> parts = records.orient() == Orient.COLUMNS
                    ? List.copyOf(records.part().members.values())
                    : Stream.of(records.part(), records.index())
                            .filter(Objects::nonNull)
                            .toList();
            for (Outline part : parts) {
                readers.add(new JsonRows(new Tape(file, part.start, part.end, ROOM), out, columns));
                readers.getLast().parser.nextToken();
            }
            switch (records.orient()) {
                case INDEX -> readIndex(readers.getFirst(), keys, out);
                case COLUMNS -> readColumns(readers, keys, out);
                case RECORDS, VALUES -> readValues(readers, keys, out);
            }
        } catch (JsonParseException e) {
            // The whole document was found valid, and this parser does not know its lines.
            throw new Malformed(e.getOriginalMessage());
        } finally {
            for (JsonRows reader : readers) {
                reader.close();
            }
        }
    }

    private void readIndex(JsonRows rows, Key keys, ChunkWriter out) throws IOException {
        while (rows.parser.nextToken() == JsonToken.FIELD_NAME) {
            if (keyed) {
                rows.readKey(keys);
            }
            JsonToken token = rows.parser.nextToken();
            if (token == JsonToken.START_OBJECT) {
                rows.readObject();
            } else if (token != JsonToken.VALUE_NULL) {
                rows.readCell(rows.columnNamed("value"), token);
            }
            out.advance(1);
        }
    }

    private void readColumns(List<JsonRows> readers, Key keys, ChunkWriter out) throws IOException {
        List<Key> cells = IntStream.range(0, readers.size())
                .mapToObj(k -> cellsAt(k, out))
                .toList();
        for (long left = expectedRows(); left > 0; left--) {
            String label = null;
            for (int k = 0; k < readers.size(); k++) {
                JsonRows column = readers.get(k);
                JsonToken token = column.parser.nextToken();
                if (token == JsonToken.FIELD_NAME) {
                    if (label != null && !label.equals(column.parser.currentName())) {
                        throw new Malformed("its columns differ in their keys. Read it with orient = \"index\".");
                    }
                    label = column.parser.currentName();
                    if (keyed && k == 0) {
                        column.readKey(keys);
                    }
                    token = column.parser.nextToken();
                }
                column.readCell(cells.get(k), token);
            }
            out.advance(1);
        }
    }

    private void readValues(List<JsonRows> readers, Key keys, ChunkWriter out) throws IOException {
        JsonRows rows = readers.getFirst();
        JsonRows index = readers.getLast();
        List<Key> cells = new ArrayList<>();
        if (header && rows.parser.nextToken() == JsonToken.START_ARRAY) {
            rows.parser.skipChildren();
        }
        for (JsonToken start; (start = rows.parser.nextToken()) != JsonToken.END_ARRAY && start != null; ) {
            if (start != JsonToken.START_ARRAY) {
                throw new Malformed("each row must be a list, as in [\"ORCA\", 1.5]");
            }
            if (keyed) {
                index.readCell(keys, index.parser.nextToken());
            }
            int k = 0;
            for (JsonToken token; (token = rows.parser.nextToken()) != JsonToken.END_ARRAY; k++) {
                if (k == cells.size()) {
                    cells.add(cellsAt(k, out));
                }
                rows.readCell(cells.get(k), token);
            }
            out.advance(1);
        }
    }

    /** The column at a position among the values, which is added if a row is longer than all before it. */
    private Key cellsAt(int position, ChunkWriter out) {
        if (position == values.size()) {
            values.add(fields.add("V" + (position + 1), null));
        }
        return Key.ofColumn("", out.column(values.get(position)));
    }
}
