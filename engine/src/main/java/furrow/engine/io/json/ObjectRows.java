package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import furrow.engine.cache.Binary;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the objects at a path as rows, from each document of a file. On the way there it goes into every list. */
final class ObjectRows implements Chunks {
    private static final int CHUNK_BYTES = 4 << 20;
    private static final int LOOK_BYTES = 1 << 16;
    private static final int ROOM = 1 << 17;

    private final FileChannel file;
    private final String path;
    private final JsonRows.Columns columns;

    /** Whether the document is a list of two: an object that describes the rows, and their list. */
    private final boolean headed;

    private final List<Long> starts = new ArrayList<>(List.of(0L));
    private final long expectedRows;

    ObjectRows(FileChannel file, String path, boolean byLines, boolean headed, JsonRows.Columns columns)
            throws IOException {
        this.file = file;
        this.path = path;
        this.headed = headed;
        this.columns = columns;
        byte[] head = Binary.read(file, 0, (int) Math.min(LOOK_BYTES, file.size()));
        char rowEnd = byLines && path.isEmpty() ? '\n' : '}';
        expectedRows = file.size()
                * IntStream.range(0, head.length)
                        .filter(at -> head[at] == rowEnd)
                        .count()
                / head.length;
        for (long at = CHUNK_BYTES; byLines && at < file.size(); at += CHUNK_BYTES) {
            // In JSON Lines a line end is always between two objects.
            byte[] bytes = Binary.read(file, at, (int) Math.min(LOOK_BYTES, file.size() - at));
            long from = at;
            IntStream.range(0, bytes.length)
                    .filter(i -> bytes[i] == '\n')
                    .findFirst()
                    .ifPresent(i -> starts.add(from + i + 1));
        }
        starts.add(file.size());
    }

    @Override
    public int count() {
        return starts.size() - 1;
    }

    @Override
    public long expectedRows() {
        return expectedRows;
    }

    @Override
    public RuntimeException withoutColumns() {
        return path.isEmpty() ? Chunks.super.withoutColumns() : columns.noneAt(path);
    }

    @Override
    public void read(int chunk, ChunkWriter out) throws IOException {
        try (JsonRows rows =
                new JsonRows(new Tape(file, starts.get(chunk), starts.get(chunk + 1), ROOM), out, columns)) {
            if (headed && skipsHeading(rows.parser)) {
                find(rows, path, out);
                return;
            }
            while (rows.parser.nextToken() != null) {
                find(rows, path, out);
            }
        } catch (JsonProcessingException e) {
            throw Json.refusal(e);
        }
    }

    /** Whether a file is one list that holds an object and then a list, and nothing else. */
    static boolean isHeaded(FileChannel file) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(new Tape(file, 0, file.size(), ROOM))) {
            return skipsHeading(parser)
                    && parser.skipChildren().nextToken() == JsonToken.END_ARRAY
                    && parser.nextToken() == null;
        }
    }

    private static boolean skipsHeading(JsonParser parser) throws IOException {
        return parser.nextToken() == JsonToken.START_ARRAY
                && parser.nextToken() == JsonToken.START_OBJECT
                && parser.skipChildren().nextToken() == JsonToken.START_ARRAY;
    }

    /** Follows the rest of the path from the value that the parser is at. */
    private void find(JsonRows rows, String rest, ChunkWriter out) throws IOException {
        JsonParser parser = rows.parser;
        JsonToken start = parser.currentToken();
        if (start == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (!rest.isEmpty()) {
                    find(rows, rest, out);
                } else if (parser.hasToken(JsonToken.VALUE_NULL) && !path.isEmpty()) {
                    // GraphQL leaves a null for a record that it cannot give.
                    out.advance(1);
                } else {
                    readRow(rows, out);
                }
            }
        } else if (rest.isEmpty()) {
            if (start != JsonToken.VALUE_NULL || path.isEmpty()) {
                readRow(rows, out);
            }
        } else if (start == JsonToken.START_OBJECT) {
            for (String key; (key = parser.nextFieldName()) != null; parser.skipChildren()) {
                parser.nextToken();
                if ((rest + ".").startsWith(key + ".")) {
                    find(rows, rest.substring(Math.min(rest.length(), key.length() + 1)), out);
                }
            }
        }
    }

    private static void readRow(JsonRows rows, ChunkWriter out) throws IOException {
        rows.readObject();
        out.advance(1);
    }
}
