package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import furrow.engine.cache.Binary;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;

/** Lets a sheet find its header as the same rows would in delimited text. */
public final class RowsAsText {
    private static final int LONGEST_CELL = 100;

    private RowsAsText() {}

    /** The position of the header among some first rows, or -1 if they have none. An empty row has no cells. */
    public static int headerOf(List<List<String>> rows, ImportRequest request) throws IOException {
        byte[] text = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell.substring(0, Math.min(cell.length(), LONGEST_CELL))
                                .replaceAll("\\p{Cntrl}", " "))
                        .collect(joining("\t", "", "\n")))
                .collect(joining())
                .getBytes(UTF_8);
        if (new String(text, UTF_8).isBlank()) {
            return -1;
        }
        ImportOptions tabs = ImportOptions.of(Map.of("sep", List.of("\t"), "quote", List.of("")));
        try (FileChannel scratch = request.cache().scratch()) {
            Binary.write(scratch, 0, text, text.length);
            Layout layout = CsvReader.layoutOf(
                    request.reading(scratch, tabs), new Source(scratch, 0, text.length), request.newProblems());
            return layout.header() ? (int) layout.headerLine() - 1 : -1;
        }
    }
}
