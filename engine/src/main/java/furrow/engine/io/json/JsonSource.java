package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import furrow.engine.cache.Binary;
import furrow.engine.cache.Stage;
import furrow.engine.io.ChannelView;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Staged;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.TypedImport;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads objects as rows: one a line, or in an array. Their keys are the columns, and nested values stay JSON text. */
public final class JsonSource implements Chunks {
    private static final int DEEPEST = 200;
    private static final int CHUNK_BYTES = 4 << 20;
    private static final int LOOK_BYTES = 1 << 16;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(ColumnCells.LONGEST)
                    .build())
            .build();

    private final FileChannel file;
    private final List<Long> starts = new ArrayList<>(List.of(0L));
    private final long expectedRows;
    private boolean counted;

    private JsonSource(FileChannel file, boolean byLines) throws IOException {
        this.file = file;
        byte[] head = Binary.read(file, 0, (int) Math.min(LOOK_BYTES, file.size()));
        expectedRows = file.size()
                * IntStream.range(0, head.length).filter(at -> head[at] == '}').count()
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

    public static Staged read(ImportRequest request, Stage stage, String head) throws IOException {
        String firstLine = head.lines().findFirst().orElse("").strip();
        if (firstLine.contains("{") && firstLine.endsWith("}") && !firstLine.matches("(?s)\\P{ASCII}*\\[.*")) {
            try {
                return new TypedImport(request, stage)
                        .read(
                                new JsonSource(request.channel(), true),
                                Map.of("format", "JSON Lines"),
                                request.newProblems());
            } catch (Malformed e) {
                // Read in one piece, an object may span lines after all, and a real fault gets its line number.
            }
        }
        return new TypedImport(request, stage)
                .read(new JsonSource(request.channel(), false), Map.of("format", "JSON"), request.newProblems());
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
    public void read(int chunk, ChunkWriter out) throws IOException {

        try (JsonParser parser =
                JSON.createParser(new ChannelView(file, starts.get(chunk), starts.get(chunk + 1)).stream())) {
            JsonRows rows = new JsonRows(JSON, parser, out, this::countKeys);
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                if (token != JsonToken.START_ARRAY) {
                    rows.read();
                }
                while (token == JsonToken.START_ARRAY && parser.nextToken() != JsonToken.END_ARRAY) {
                    rows.read();
                }
            }
        } catch (StreamConstraintsException e) {
            throw new Malformed(
                    e.getOriginalMessage().contains("nesting")
                            ? "it is nested more than " + DEEPEST + " deep, which is the limit"
                            : e.getOriginalMessage().startsWith("String")
                                    ? "a cell is longer than 64 MB, which is the limit"
                                    : "a key or a number is past the limit on its length");
        } catch (JsonProcessingException e) {
            String subject =
                    e.getLocation() == null ? "it" : "line " + e.getLocation().getLineNr();
            throw new Malformed(
                    subject + " is not valid JSON: " + e.getOriginalMessage().replaceAll("(?s) \\(start marker.*", ""));
        }
    }

    /** Rows that keep adding columns take quadratic time, so a file that has too many is refused before that. */
    private synchronized void countKeys() {
        if (counted) {
            return;
        }
        counted = true;
        Set<String> keys = new HashSet<>();
        try (JsonParser parser = JSON.createParser(new ChannelView(file).stream())) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                if (token == JsonToken.FIELD_NAME) {
                    keys.add(parser.currentName());
                    Fields.requireAtMost(keys.size());
                    parser.nextToken();
                    parser.skipChildren();
                }
            }
        } catch (IOException e) {
            // Reading the rows meets the same fault, and reports it.
        }
    }
}
