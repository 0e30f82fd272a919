package furrow.engine.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CsvPropertyTest extends ImportFixture {
    private static final String[] FRAGMENTS = {
        "a",
        "bc",
        ",",
        ";",
        "\t",
        "\"",
        "\"\"",
        "\n",
        "\r\n",
        "\r",
        " ",
        "é",
        "日本",
        "😀",
        "7",
        "\\",
        "'",
        "#",
        "long enough text"
    };

    /** Makes cells, and says by the JDK's own parsers what each must read as. */
    private record Maker(Function<Random, String> cell, UnaryOperator<String> value) {}

    private static final List<Maker> MAKERS = List.of(
            new Maker(random -> Long.toString(random.nextLong() >> random.nextInt(64)), text -> text),
            new Maker(random -> Integer.toString(random.nextInt(300) - 20), text -> text),
            new Maker(CsvPropertyTest::decimal, text -> ValueText.of(Double.parseDouble(text))),
            new Maker(
                    random -> random.nextBoolean() ? "true" : "False", text -> text.equals("true") ? "TRUE" : "FALSE"),
            new Maker(
                    random -> LocalDate.ofEpochDay(random.nextInt(-99_000, 99_000))
                            .toString(),
                    text -> text),
            new Maker(CsvPropertyTest::instant, text -> Instant.parse(text).toString()),
            new Maker(CsvPropertyTest::text, text -> text),
            new Maker(random -> random.nextInt(50) + ".50", text -> text));

    @Test
    void agreesWithCommonsCsvAtEveryChunkSizeAndThreadCount() throws IOException {
        for (int seed = 0; seed < 3; seed++) {
            Case table = new Case(new Random(seed), 4);
            for (int size = 1; size <= table.text.getBytes(UTF_8).length + 1; size++) {
                table.check(size, 1 + (size + seed) % 4);
            }
        }
    }

    @Test
    void agreesWithCommonsCsvOnManyTables() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(100 + seed);
            Case table = new Case(random, 2 + random.nextInt(300));
            for (int count = 1; count <= 4; count++) {
                table.check(1 + random.nextInt(1 << (3 * count)), count);
            }
        }
    }

    @Test
    void agreesWithCommonsCsvAcrossBlocksWithAndWithoutDictionaries() throws IOException {
        for (int rows : new int[] {65_536, 70_001}) {
            Case table = new Case(new Random(rows), rows);
            for (long dictionaryBytes : new long[] {1 << 28, 100_000}) {
                sizes = new ImportSizes(1, dictionaryBytes, 1L << 30, 0);
                table.check(300_000, 3);
                with(table.file, ImportOptions.DETECT, (imported, _) -> {
                    imported.table().columns().forEach(CsvPropertyTest::checkBounds);
                    return 0;
                });
                emptyCache();
            }
        }
    }

    @Test
    void mutatedFilesReadAlikeInAnyChunksOrAreRefused() throws IOException {
        byte[] likely = "\"\"\",,,\n\n\r;\t \\#'.-0e/:\0".getBytes(UTF_8);
        int read = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            byte[] bytes = new Case(random, 2 + random.nextInt(12)).text.getBytes(UTF_8);
            for (int left = 1 + random.nextInt(8); left > 0; left--) {
                byte other = random.nextInt(12) == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
                bytes[random.nextInt(bytes.length)] = other;
            }
            Path file = file(random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
            Object whole = outcome(file, 1 << 19);
            Object chunked = outcome(file, 1 + random.nextInt(60));
            if (whole instanceof Result || chunked instanceof Result) {
                assertThat(chunked).as("seed %d", seed).isEqualTo(whole);
                read++;
            }
        }
        assertThat(read).isGreaterThan(100);
    }

    private Object outcome(Path file, int chunkBytes) throws IOException {
        useChunksOf(chunkBytes);
        try {
            Result result = read(file);
            emptyCache();
            return result;
        } catch (FurrowException e) {
            assertThat(e.getMessage()).contains(file.toString());
            return e.getMessage();
        }
    }

    private static void checkBounds(Column column) {
        Batch batch = new Batch();
        for (long from = 0; from < column.rows(); from += Batch.ROWS) {
            column.read(from, (int) Math.min(Batch.ROWS, column.rows() - from), batch);
            Bounds stated = column.bounds(from, from + batch.size);
            assertThat(stated.union(Bounds.of(batch, column.type().isDouble()))).isEqualTo(stated);
        }
    }

    private static String decimal(Random random) {
        return switch (random.nextInt(4)) {
            case 0 -> Integer.toString(random.nextInt(-999, 999));
            case 1 -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(-30, 12)));
            default ->
                BigDecimal.valueOf(random.nextLong() >> random.nextInt(17, 64), random.nextInt(4, 20))
                        .toPlainString();
        };
    }

    private static String instant(Random random) {
        int nanos = random.nextInt(1000) * (int) Math.pow(1000, random.nextInt(3));
        return Instant.ofEpochSecond(random.nextInt(), random.nextBoolean() ? 0 : nanos)
                .toString();
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(5); left > 0; left--) {
            text.append(FRAGMENTS[random.nextInt(FRAGMENTS.length)]);
        }
        return text.toString();
    }

    /** A random table. Its last row makes the text columns text, however they began. */
    private final class Case {
        final List<List<String>> expected = new ArrayList<>();
        final String separator;
        final String text;
        final Path file;

        Case(Random random, int rows) throws IOException {
            separator = String.valueOf(",;\t|".charAt(random.nextInt(4)));
            String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
            int missingShare = random.nextInt(3) * 20;
            StringBuilder out = new StringBuilder("row");
            for (int column = 0; column < MAKERS.size(); column++) {
                out.append(separator).append('c').append(column);
            }
            for (int row = 0; row < rows; row++) {
                out.append(lineEnd).append(row);
                for (int column = 0; column < MAKERS.size(); column++) {
                    out.append(separator);
                    if (row == rows - 1 && column >= MAKERS.size() - 2) {
                        out.append("last");
                    } else if (random.nextInt(100) >= missingShare) {
                        String cell = MAKERS.get(column).cell.apply(random);
                        boolean quoted = !cell.matches("[-+:.\\w]+") || (missingShare > 0 && random.nextInt(9) == 0);
                        out.append(quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
                    }
                }
            }
            text = out + (random.nextBoolean() ? lineEnd : "");
            file = file(text);
            CSVFormat format = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(separator)
                    .setNullString("")
                    .setQuoteMode(QuoteMode.ALL_NON_NULL)
                    .get();
            List<CSVRecord> records = format.parse(new StringReader(text)).getRecords();
            for (int column = 0; column < MAKERS.size(); column++) {
                List<String> values = new ArrayList<>();
                for (CSVRecord cells : records.subList(1, records.size())) {
                    String cell = cells.get(column + 1);
                    values.add(cell == null ? null : MAKERS.get(column).value.apply(cell));
                }
                expected.add(values);
            }
        }

        void check(int chunkBytes, int threadCount) throws IOException {
            useChunksOf(chunkBytes);
            threads = threadCount;
            Result result = read(file);
            assertThat(parsed()).isTrue();
            assertThat(result.columns().subList(1, result.columns().size()))
                    .as("chunks of %d on %d threads", chunkBytes, threadCount)
                    .isEqualTo(expected);
            if (chunkBytes % 8 == 0) {
                assertThat(read(result.csv()).columns())
                        .as("written and read again")
                        .isEqualTo(result.columns());
            }
            emptyCache();
        }
    }
}
