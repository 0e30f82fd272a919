package furrow.engine;

import static java.lang.Double.doubleToRawLongBits;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ExportFormat;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type survives every format, within the limits that docs/files.md gives, and damage never passes for data. */
class ExportTest {
    private static final List<String> TEXTS = List.of(
            "=1+1",
            "007",
            "",
            " padded ",
            "a,b;c\td",
            "say \"hi\"",
            "two\r\nlines",
            "NA",
            "日本 😀",
            "_x0041_",
            "\u0001",
            "<&>");
    private static final double[] DOUBLES = {0.1, -1e-300, 1e300, 1 / 3.0, 5, Double.MIN_VALUE, Double.MAX_VALUE};

    @TempDir
    Path folder;

    private Session session;

    @BeforeEach
    void open() {
        session = new Session(Sessions.settings(folder.resolve("cache")).withThreads(3));
    }

    @AfterEach
    void leaveNoMemory() {
        session.close();
        assertThat(session.liveRegions()).isZero();
    }

    @ParameterizedTest
    @EnumSource(ExportFormat.class)
    void everyTypeComesBack(ExportFormat format) {
        for (int rows : new int[] {1, 70, 5000}) {
            Table table = table(new Random(rows), rows);
            Path file = folder.resolve(rows + "." + format.extension());
            session.export(table, format, file, new Monitor(""));
            try (Snapshot back = read(file)) {
                assertThat(back.table().names()).isEqualTo(table.names());
                for (int k = 0; k < table.width(); k++) {
                    assertThat(values(back.table().column(k), format))
                            .as(table.names().get(k))
                            .isEqualTo(values(table.column(k), format));
                    DataType type = table.column(k).type();
                    if (format == ExportFormat.FTAB
                            || format.name().startsWith("ARROW")
                            || format == ExportFormat.PARQUET) {
                        assertThat(back.table().column(k).type().kind()).isEqualTo(type.kind());
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "csv.gz"})
    void duckDbReadsOurFiles(String extension) throws SQLException {
        Path file = folder.resolve("t." + extension);
        Sessions.open(session, Sessions.QUERIES.resolve("data/trades.csv"), "trades");
        session.run("fwrite(trades, " + Lexer.quoteText(file.toString()) + ")").close();
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement();
                ResultSet sums = statement.executeQuery(
                        "SELECT concat_ws(',', count(sym), sum(size), max(price), max(date), sum(epoch(ts))::BIGINT, count_if(odd)) FROM '"
                                + file + "'")) {
            sums.next();
            assertThat(
                            Sessions.csv(
                                    session,
                                    "trades[, .(sum(!is.na(sym)), sum(size, na.rm = TRUE), max(price, na.rm = TRUE), max(date), sum(as.integer(ts)), sum(odd))]"))
                    .endsWith("\n" + sums.getString(1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "arrow", "arrows", "json", "xlsx", "ftab", "csv.gz"})
    void aFileThatIsCutShortIsRefused(String extension) throws IOException {
        Path whole = folder.resolve("whole." + extension);
        session.export(table(new Random(1), 5000), ExportFormat.of(whole), whole, new Monitor(""));
        byte[] bytes = Files.readAllBytes(whole);
        for (int length : new int[] {20, bytes.length / 3, bytes.length - 200, bytes.length - 8}) {
            Path cut = Files.write(folder.resolve("cut" + length + "." + extension), Arrays.copyOf(bytes, length));
            assertThatThrownBy(() -> read(cut), cut.toString())
                    .isInstanceOf(FurrowException.class)
                    .hasMessageContaining("cannot read " + cut);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "arrow", "jsonl", "xlsx"})
    void changedBytesNeverCrashAReader(String extension) throws IOException {
        Random random = new Random(3);
        Path file = folder.resolve("t." + extension);
        session.export(table(random, 5), ExportFormat.of(file), file, new Monitor(""));
        byte[] whole = Files.readAllBytes(file);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("furrow.seeds", 60); round++) {
            byte[] bytes = whole.clone();
            random.ints(3, 0, bytes.length).forEach(at -> bytes[at] = (byte) random.nextInt());
            try (Snapshot back = read(Files.write(file, bytes))) {
                back.table().columns().forEach(column -> values(column, ExportFormat.CSV));
            } catch (FurrowException e) {
                assertThat(e).hasMessageContaining(file.toString());
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aChangedByteInASavedTableIsRefused() throws IOException {
        Path file = folder.resolve("t.ftab");
        session.export(table(new Random(1), 500), ExportFormat.FTAB, file, new Monitor(""));
        byte[] bytes = Files.readAllBytes(file);
        bytes[100] ^= 1;
        assertThatThrownBy(() -> read(Files.write(file, bytes))).hasMessageContaining("damaged");
        bytes[bytes.length - 1] = 8;
        assertThatThrownBy(() -> read(Files.write(file, bytes))).hasMessageContaining("newer Furrow");
    }

    /** The sample was saved by the first release, and is never written again. */
    @Test
    void aSavedTableOfVersionOneOpensWhole() throws IOException {
        Path samples = Sessions.ROOT.resolve("engine/src/test/samples");
        Sessions.open(session, samples.resolve("version-1.ftab"), "saved");
        assertThat(Sessions.csv(session, "saved") + "\n").isEqualTo(Files.readString(samples.resolve("version-1.csv")));
        assertThat(Sessions.csv(session, "c(key(saved), sapply(saved, class))"))
                .isEqualTo(
                        "V1\nid\ninteger\nDate\ntimestamp\ncharacter\nnumeric\nlogical\ndecimal\ntime\nduration\nlocal timestamp");
    }

    @Test
    void aTableTooLongForASheetIsRefusedAndTheOldFileStays() throws IOException {
        Path file = Files.writeString(folder.resolve("t.xlsx"), "old");
        assertThatThrownBy(() ->
                        session.run("fwrite(data.table(n = 1:1048576), " + Lexer.quoteText(file.toString()) + ")"))
                .hasMessageContaining("1,048,575 rows");
        assertThat(file).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz"})
    void aRowOfOnlyMissingValuesComesBack(String extension) {
        session.setQuoted("file", folder.resolve("t." + extension).toString());
        session.run("fwrite(data.table(s = c('a', NA, 'b', NA), none = NA, n = c(1L, NA, NA, NA)), file)")
                .close();
        assertThat(Sessions.csv(session, "fread(file)")).isEqualTo("s,none,n\na,,1\n,,\nb,,\n,,");
    }

    private Snapshot read(Path file) {
        return session.open(file, "back", new Monitor(""), Snapshot::close).snapshot();
    }

    /** Numbers by value. A sheet holds instants as what the session's clock shows, which here is in UTC. */
    private static List<String> values(Column column, ExportFormat format) {
        return Stream.of(ValueText.of(column, 0, (int) column.rows(), ZoneOffset.UTC))
                .map(text -> text != null && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?(e[-+]\\d+)?")
                        ? new BigDecimal(text).stripTrailingZeros().toString()
                        : text != null && format == ExportFormat.XLSX ? text.replaceFirst("Z$", "") : text)
                .toList();
    }

    private static Table table(Random random, int rows) {
        Map<String, Column> columns = new LinkedHashMap<>();
        columns.put("row", new SequenceColumn(1, rows));
        columns.put(
                "text, \"odd\".name",
                ArrayColumn.ofTexts(IntStream.range(0, rows)
                        .mapToObj(row -> row == 0
                                ? "first"
                                : random.nextInt(9) == 0 ? null : TEXTS.get(random.nextInt(TEXTS.size())))
                        .toList()));
        BiConsumer<DataType, LongSupplier> add = (type, value) -> {
            BitSet missing = new BitSet();
            IntStream.range(1, rows).filter(_ -> random.nextInt(9) == 0).forEach(missing::set);
            columns.put(
                    type + " " + columns.size(),
                    new ArrayColumn(type, LongStream.generate(value).limit(rows).toArray(), missing, null));
        };
        add.accept(DataType.LOGICAL, () -> random.nextInt(2));
        add.accept(DataType.INTEGER, () -> random.nextInt(1000) - 500L);
        add.accept(DataType.INTEGER, () -> random.nextBoolean() ? random.nextLong() : Long.MIN_VALUE);
        add.accept(
                DataType.DOUBLE,
                () -> doubleToRawLongBits(
                        random.nextBoolean() ? random.nextGaussian() : DOUBLES[random.nextInt(DOUBLES.length)]));
        add.accept(DataType.DOUBLE, () -> doubleToRawLongBits(random.nextInt(3) / (double) random.nextInt(3)));
        add.accept(DataType.decimal(2), () -> random.nextInt());
        add.accept(DataType.decimal(4), random::nextLong);
        add.accept(DataType.DATE, () -> random.nextInt(-100_000, 2_900_000));
        for (Unit unit : Unit.values()) {
            long reach = unit == Unit.NANOSECONDS ? Long.MAX_VALUE / 2 : 250_000_000_000L * unit.perSecond();
            add.accept(new DataType(DataType.Kind.INSTANT, unit), () -> random.nextLong(-reach / 100, reach));
            add.accept(new DataType(DataType.Kind.CLOCK, unit), () -> random.nextLong(reach));
            add.accept(new DataType(DataType.Kind.TIME, unit), () -> random.nextLong(Days.SECONDS * unit.perSecond()));
            add.accept(new DataType(DataType.Kind.DURATION, unit), () -> random.nextInt());
        }
        return new Table(List.copyOf(columns.keySet()), List.copyOf(columns.values()));
    }
}
