package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.ArrayColumn;
import furrow.engine.io.ExportFormat;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookOutputTest extends InSession {
    @ParameterizedTest
    @ValueSource(strings = {"fwrite", "file", "stream"})
    void instantsAreWhatTheSessionsClockShowsAndNoTwoBecomeOne(String way) throws IOException {
        session.configure(session.settings().withZone(ZoneId.of("America/New_York")));
        Path source = Files.writeString(folder.resolve("t.csv"), """
                usual,autumn,local
                2024-07-01T12:00:00.123Z,2024-11-03T04:59:59Z,2024-11-03T01:30:00
                2024-01-01T03:00:00Z,2024-11-03T05:30:00Z,2024-03-10T02:30:00
                2024-03-10T07:00:00Z,2024-11-03T06:30:00Z,2024-07-01T12:00:00
                """);
        Sessions.open(session, source, "t");
        Path file = folder.resolve("t.xlsx");
        session.setQuoted("file", file.toString());
        try (Snapshot table = session.snapshot("t").orElseThrow()) {
            switch (way) {
                case "fwrite" -> session.run("fwrite(t, file)").close();
                case "file" -> session.export(table.table(), ExportFormat.XLSX, file, new Monitor(""));
                default -> {
                    try (OutputStream out = Files.newOutputStream(file)) {
                        session.export(table.table(), ExportFormat.XLSX, out, new Monitor(""));
                    }
                }
            }
        }
        assertThat(Sessions.csv(session, "fread(file)")).isEqualTo("""
                usual,autumn,local
                2024-07-01T08:00:00.123,2024-11-03T00:59:59,2024-11-03T01:30:00
                2023-12-31T22:00:00,2024-11-03T01:30:00-04:00,2024-03-10T02:30:00
                2024-03-10T03:00:00,2024-11-03T01:30:00-05:00,2024-07-01T12:00:00""");
    }

    @Test
    void spacesAndLineBreaksAreMarkedAsMeantAndComeBack() throws IOException {
        List<String> texts = List.of(" a", "b ", "   ", "\t", "c\nd", "e\r\n", "f  g", "plain");
        Path file = folder.resolve("t.xlsx");
        Table table = new Table(List.of(" name "), List.of(ArrayColumn.ofTexts(texts)));
        session.export(table, ExportFormat.XLSX, file, new Monitor(""));
        try (ZipFile book = new ZipFile(file.toFile())) {
            byte[] sheet = book.getInputStream(book.getEntry("xl/worksheets/sheet1.xml"))
                    .readAllBytes();
            assertThat(new String(sheet, UTF_8).split("<t xml:space=\"preserve\">"))
                    .hasSize(texts.size() + 1);
        }
        session.setQuoted("file", file.toString());
        try (Result back = session.run("fread(file)")) {
            assertThat(back.snapshot().cells(0, 0, texts.size(), ZoneOffset.UTC))
                    .containsExactlyElementsOf(texts);
        }
    }
}
