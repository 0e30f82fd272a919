package furrow.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Other people's files, from the folder {@code shared} beside the checkout. */
class CorpusTest {
    private static final Path SHARED = Sessions.ROOT.resolve("../shared");
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final String WITH_TOTAL = "pollock/survey/public-toilet-borough-grid.csv";
    private static final ImportOptions KEEPING = ImportOptions.of(Map.of(ImportOptions.SET_ASIDE, List.of("FALSE")));

    @TempDir
    static Path folder;

    @BeforeEach
    void needTheFiles() {
        assumeTrue(Files.isDirectory(SHARED), "there is no " + SHARED);
    }

    @TestFactory
    Stream<DynamicTest> filesGiveTheirRowsColumnsAndValues() throws IOException {
        return Files.readAllLines(SHARED.resolve("corpus/expected.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> DynamicTest.dynamicTest(cells[0], () -> {
                    try (Session session = new Session(Sessions.settings(folder));
                            Snapshot read = session.open(
                                            SHARED.resolve("corpus/" + cells[0]),
                                            cells[0].equals(WITH_TOTAL) ? KEEPING : ImportOptions.DETECT,
                                            "x",
                                            new Monitor(""),
                                            Snapshot::close)
                                    .snapshot()) {
                        assertThat(read.table().rows() + " x " + read.table().width())
                                .as(cells[0])
                                .isEqualTo(cells[1] + " x " + cells[2]);
                        if (cells[3].contains("values in ")) {
                            checkValues(
                                    read.table(),
                                    SHARED.resolve("corpus/" + cells[3].replaceAll(".*values in ([^;]*).*", "$1")),
                                    cells[0]);
                        }
                    }
                }));
    }

    @Test
    void aTotalThatTheCorpusCountsAsARowIsSetAside() {
        try (Session session = new Session(Sessions.settings(folder))) {
            Sessions.open(session, SHARED.resolve("corpus/" + WITH_TOTAL), "DT");
            assertThat(Sessions.csv(session, "DT[, .(.N, s = sum(`Total number of toilets`, na.rm = TRUE))]"))
                    .isEqualTo("N,s\n33,847");
        }
    }

    @TestFactory
    Stream<DynamicTest> filesThatOtherToolsMisreadGiveTheirAnswers() throws Exception {
        return answered("cases", "CASES");
    }

    @TestFactory
    Stream<DynamicTest> untidyFilesGiveTheirAnswersOrARefusalThatNamesTheCause() throws Exception {
        return answered("untidy", "MISREAD");
    }

    @TestFactory
    Stream<DynamicTest> filesThatOtherToolsRefuseOrLeaveUnusableGiveTheirAnswers() throws Exception {
        return answered("untidy", "UNUSABLE");
    }

    /** Has a script write its files, and checks those of one of its lists. */
    private static Stream<DynamicTest> answered(String script, String list) throws Exception {
        Path inputs = folder.resolve(list);
        String program = """
   import json, runpy, sys
   sys.argv = sys.argv[1:]
   cases = runpy.run_path(sys.argv[0], run_name="__main__")[sys.argv[2]]
   print(json.dumps([[name, *rest] for name, _, *rest in cases]))""";
        Process python = new ProcessBuilder(
                        "python3",
                        "-c",
                        program,
                        SHARED.resolve("inputs/" + script + ".py").toString(),
                        inputs.toString(),
                        list)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        JsonNode cases = JSON.readTree(python.getInputStream().readAllBytes());
        assertThat(python.waitFor()).isZero();
        return cases.valueStream()
                .map(parts -> DynamicTest.dynamicTest(parts.get(0).asText(), () -> {
                    try (Session session = new Session(Sessions.settings(folder))) {
                        Sessions.open(session, inputs.resolve(parts.get(0).asText()), "DT");
                        assertThat(withoutTrailingZeros(
                                        Sessions.csv(session, parts.get(1).asText())))
                                .isEqualTo(withoutTrailingZeros(parts.get(2).asText()));
                    } catch (FurrowException e) {
                        if (!parts.has(3)) {
                            throw e;
                        }
                        assertThat(e).hasMessageContaining(parts.get(3).asText());
                    }
                }));
    }

    private static String withoutTrailingZeros(String csv) {
        return csv.replaceAll("(?m)((?:^|,)-?\\d+)(?:\\.0+|(\\.\\d*[1-9])0+)(?=,|$)", "$1$2");
    }

    private static void checkValues(Table table, Path truth, String file) throws IOException {
        List<CSVRecord> csv = truth.toString().endsWith(".csv")
                ? CSVFormat.DEFAULT
                        .parse(new StringReader(Files.readString(truth)))
                        .getRecords()
                : null;
        JsonNode json = csv == null ? JSON.readTree(truth.toFile()) : null;
        for (int k = 0; k < table.width(); k++) {
            List<String> ours = Arrays.asList(ValueText.of(table.column(k), 0, (int) table.rows(), ZoneOffset.UTC));
            int column = k;
            if (json != null && json.has("schema")) {
                checkArrow(ours, table.column(k).type(), json, k, file);
            } else {
                List<String> theirs = csv != null
                        ? csv.stream().skip(1).map(row -> row.get(column)).toList()
                        : json.valueStream()
                                .map(row -> row.get(table.names().get(column)).asText())
                                .toList();
                assertThat(ours.stream().map(text -> Objects.requireNonNullElse(text, "")))
                        .as(file + " column " + k)
                        .isEqualTo(theirs);
            }
        }
    }

    /** Arrow's own JSON lists each batch's raw values. Of nested and dictionary columns, only the gaps are compared. */
    private static void checkArrow(List<String> ours, DataType type, JsonNode truth, int column, String file) {
        JsonNode field = truth.at("/schema/fields/" + column);
        Iterator<String> cells = ours.iterator();
        for (JsonNode batch : truth.get("batches")) {
            JsonNode values = batch.at("/columns/" + column);
            for (int row = 0; row < values.get("count").asInt(); row++) {
                String cell = cells.next();
                String place = file + " column " + column + " row " + row;
                if (values.at("/VALIDITY/" + row).asInt() == 0) {
                    assertThat(cell).as(place).isNull();
                } else if (values.has("DATA") && !field.has("dictionary")) {
                    assertThat(canonical(cell))
                            .as(place)
                            .isEqualTo(canonical(arrowText(
                                    field.get("type"), values.at("/DATA/" + row).asText(), type)));
                } else if (!field.has("dictionary")) {
                    assertThat(cell).as(place).isNotNull();
                }
            }
        }
    }

    private static String arrowText(JsonNode arrowType, String raw, DataType type) {
        return switch (arrowType.get("name").asText()) {
            case "bool" -> raw.toUpperCase(Locale.ROOT);
            case "decimal" ->
                new BigDecimal(new BigInteger(raw), arrowType.get("scale").asInt()).toPlainString();
            case "date" ->
                LocalDate.ofEpochDay(Math.floorDiv(
                                Long.parseLong(raw),
                                arrowType.get("unit").asText().equals("DAY") ? 1 : 86_400_000))
                        .toString();
            case "time", "timestamp", "duration" ->
                ValueText.of(
                        type.in(Unit.valueOf(arrowType.get("unit").asText() + "S")),
                        Long.parseLong(raw),
                        ZoneOffset.UTC);
            case "binary", "fixedsizebinary" -> {
                byte[] bytes = HexFormat.of().parseHex(raw);
                yield Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes)
                        ? new String(bytes, UTF_8)
                        : "0x" + raw.toLowerCase(Locale.ROOT);
            }
            default -> raw;
        };
    }

    private static String canonical(String text) {
        return text != null && text.matches("-?\\d+(\\.\\d+)?")
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text;
    }
}
