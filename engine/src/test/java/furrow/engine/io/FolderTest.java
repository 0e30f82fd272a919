package furrow.engine.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import furrow.engine.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Several files as one table. */
class FolderTest extends ImportFixture {
    private static final List<List<String>> SPELLINGS = List.of(
            List.of("1.234", "2.500", "7", "1.234,50", ""),
            List.of("1.234", "2.500", "1,234", "0.5", "NA"),
            List.of("1", "4", "2,3", "-", "1,05"),
            List.of("03/04/2025", "05/06/2025", "25/04/2025", "n/a"),
            List.of("03/04/2025", "4/25/2025", "2025-01-02", "25/04/2025"),
            List.of("2025-01-02", "2025-01-02 10:00", "2025-01-02 10:00:00.123456", "9999-12-31 23:59"),
            List.of("10:00", "10:00:00.5", "None"),
            List.of("1.50", "007", "2", "NA", "X"),
            List.of("9007199254740993", "1", "0.5"),
            List.of("true", "FALSE", "null", "?", "1"));

    private int folders;

    @Test
    void filesReadAsTheirRowsWouldInOneFile() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            String separator = String.valueOf("\t;|".charAt(seed % 3));
            List<List<String>> columns =
                    random.ints(3, 0, SPELLINGS.size()).mapToObj(SPELLINGS::get).toList();
            String header = String.join(separator, "n", "a", "b", "c") + "\n";
            List<String> bodies = new ArrayList<>();
            for (int file = 0; file < 3; file++) {
                StringBuilder body = new StringBuilder();
                for (int row = random.nextInt(3); row > 0; row--) {
                    body.append(row);
                    columns.forEach(cells -> body.append(separator).append(cells.get(random.nextInt(cells.size()))));
                    body.append('\n');
                }
                bodies.add(body.toString());
            }
            Result whole = read(header + String.join("", bodies));
            Result parts = read(files(bodies.stream().map(header::concat).toArray(String[]::new)));
            assertThat(parts.types()).as("%s", bodies).isEqualTo(whole.types());
            assertThat(parts.columns()).as("%s", bodies).isEqualTo(whole.columns());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name,2023,2024/x,1,2 | k,2023,2024/y,2020,2021/z,2021,2022 | name,2023,2024,k/x,1,2,/,2020,2021,y/,2021,2022,z
            k,2023,2024/a,1,2    | k,2023,2024/y,2020,2021/z,2021,2022 | k,2023,2024/a,1,2/y,2020,2021/z,2021,2022
            k,2023,2024/y,2020,2021/z,2021,2022 | k,2024,2025/a,1,2    | k,2023,2024,2025/y,2020,2021,/z,2021,2022,/a,,1,2
            k,7,3/x,1,2          | k,7,3/y,4,4                         | k,7,3/x,1,2/y,4,4
            k,v/x,1              | y,2/z,3                             | k,v/x,1/y,2/z,3
            k,v/ann,oslo         | bob,rome/cy,lima                    | k,v/ann,oslo/bob,rome/cy,lima
            k,v/x,1              | who,where/bob,rome                  | k,v,who,where/x,1,,/,,bob,rome
            a,5,1/b,2,2          | g,1,2/c,9,0                         | V1,V2,V3/a,5,1/b,2,2/g,1,2/c,9,0
            k;v/x;1,5            | k,v/y,2.5                           | k,v/x,1.5/y,2.5
            k,v;w/x,1;2/y,3      | k,v;w/z,4;5                         | k,v;w/x,1;2/y,3/z,4;5
            """)
    void filesAgreeOnTheirHeaderAndSeparator(String first, String second, String expected) throws IOException {
        assertThat(read(files(first.replace('/', '\n'), second.replace('/', '\n')))
                        .csv())
                .isEqualTo(expected.replace('/', '\n') + "\n");
    }

    @Test
    void smallFilesWithOneHeaderAreOneImportAndKeepTheirOwnKeysAndLines() throws IOException {
        for (int k = 10; k < 40; k++) {
            write(
                    "many/k=" + k + "/a.csv",
                    "n,memo\r\n" + (k == 31 ? "0,\"two\nlines\"\r\nx,y" : k == 20 ? "" : k + ",y\r\n\r\n"));
        }
        Result result = read(folder.resolve("many"), "source.column", "from");
        assertThat(result.csv())
                .contains(
                        "19,y,19,k=19/a.csv\n21,y,21,k=21/a.csv\n",
                        "lines\",31,k=31/a.csv\nx,y,31,k=31/a.csv\n32,y,32,");
        assertThat(result.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.line()).isEqualTo(4);
            assertThat(problem.reason()).startsWith("in k=31/a.csv");
        });
        assertThat(cached(".table")).hasSize(1);
        assertThat(read(folder.resolve("many"), "nrows", "2").csv()).isEqualTo("n,memo,k\n10,y,10\n11,y,11\n");
        write("many/k=39/a.csv", "n,memo\r\n93,y\r\n");
        assertThat(read(folder.resolve("many")).csv()).endsWith("93,y,39\n");
        assertThat(cached(".table")).hasSize(1);
    }

    @Test
    void smallFilesThatWouldReadOtherwiseTogetherAreReadApart() throws IOException {
        Path mixed = files("town,n\nKöln,1\n", "");
        Files.write(mixed.resolve("1.csv"), "town,n\nZürich,2\n".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(read(mixed).csv()).isEqualTo("town,n\nKöln,1\nZürich,2\n");
        assertThat(read(files("1,2\n3,4\n", "1,2\n5,6\n")).csv()).isEqualTo("V1,V2\n1,2\n3,4\n1,2\n5,6\n");
        assertThat(read(files("Report\nk,n\na,1\nb,2\n", "Report\nk,n\nc,3\nd,4\n"))
                        .csv())
                .isEqualTo("k,n\na,1\nb,2\nc,3\nd,4\n");
        assertThat(read(files("k,n\na,1\n,\n", "k,n\nb,2\n"), "source.column", "f")
                        .csv())
                .isEqualTo("k,n,f\na,1,0.csv\nb,2,1.csv\n");
        assertThat(read(files("k,n\na,1\nTotal,1\n", "k,n\nb,2\n")).problems())
                .extracting(Problem::text)
                .containsExactly("Total,1");
    }

    @Test
    void aColumnThatTheFilesSpellDifferentlyIsTextAndAProblem() throws IOException {
        Result result = read(files("day,n\n25/04/2025,1\n", "day,n\n04/25/2025,2\n"));
        assertThat(result.columns().getFirst()).containsExactly("25/04/2025", "04/25/2025");
        assertThat(result.problems()).extracting(Problem::column).containsExactly("day");
    }

    @Test
    void otherFilesCanSettleATypeThatIsAskedFor() throws IOException {
        Path settled = files("day,n\n03/04/2025,1\n", "day,n\n25/04/2025,2\n");
        assertThat(read(settled, "colClasses", "day=Date").columns().getFirst())
                .containsExactly("2025-04-03", "2025-04-25");
        assertThat(read(settled).problems()).isEmpty();
        assertThatThrownBy(() -> read(files("day,n\n03/04/2025,1\n"), "colClasses", "day=Date"))
                .hasMessageContainingAll("`day`", "date.order");
    }

    @Test
    void jsonKeepsItsCharactersInAColumnThatIsTextElsewhere() throws IOException {
        write("j/day=1/a.jsonl", "{\"code\": 1.50}");
        write("j/day=2/b.jsonl", "{\"code\": \"X\"}");
        assertThat(read(folder.resolve("j")).csv()).isEqualTo("code,day\n1.50,1\nX,2\n");
        assertThat(read(folder.resolve("j"), "colClasses", "character").types()).containsOnly("text");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAreFollowedAndNoRowIsReadTwice() throws IOException {
        Path store = write("s/day=1/a.csv", "n\n1\n").getParent().getParent();
        Files.createSymbolicLink(
                store.resolve("day=2"), write("far/b.csv", "n\n2\n").getParent());
        Files.createSymbolicLink(store.resolve("day=3"), Path.of("day=1"));
        Files.createSymbolicLink(store.resolve("current"), Path.of("day=1"));
        Files.createSymbolicLink(store.resolve("day=1/up"), Path.of(".."));
        for (Path path : List.of(store, store.resolve("*/*.csv"), store.resolve("**/*.csv"))) {
            assertThat(read(path).csv()).isEqualTo("n,day\n1,1\n2,2\n1,3\n");
            assertThat(read(path).problems()).extracting(Problem::text).containsExactly("current/a.csv");
        }
        Files.createSymbolicLink(store.resolve("day=4"), Path.of("../gone"));
        assertThatThrownBy(() -> read(store)).hasMessageContainingAll("day=4", "link to ../gone");
        assertThat(read(store.resolve("day=1*/*.csv")).csv()).isEqualTo("n,day\n1,1\n");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFolderThatCannotBeReadIsAnError() throws IOException {
        write("s/day=1/a.csv", "n\n1\n");
        Path shut = write("s/day=2/a.csv", "n\n2\n").getParent();
        var permissions = Files.getPosixFilePermissions(shut);
        Files.setPosixFilePermissions(shut, Set.of());
        try {
            assumeFalse(Files.isReadable(shut), "this user can read every folder");
            assertThatThrownBy(() -> read(folder.resolve("s"))).hasMessageContainingAll("day=2", "permission");
        } finally {
            Files.setPosixFilePermissions(shut, permissions);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/00000000000000000000.json, Delta",
        "_spark_metadata/0, Spark",
        ".hoodie/hoodie.properties, Hudi",
        "metadata/v2.metadata.json, Iceberg",
        "metadata/00001-9c12.metadata.json, Iceberg"
    })
    void aTableWithALogIsRefusedHoweverItIsReached(String log, String format) throws IOException {
        write("lake/t/" + log, "{\"a\": 1}");
        Path part = write("lake/t/data/day=1/a.csv", "n\n1\n");
        write("lake/plain/b.tsv", "n\n2\n");
        for (String path : List.of("lake", "lake/t", "lake/t/data", "lake/t/data/day=1", "lake/*/*/*/*.csv")) {
            assertThatThrownBy(() -> read(folder.resolve(path))).as(path).hasMessageContaining(format);
        }
        assertThat(read(folder.resolve("lake/**/*.tsv")).csv()).isEqualTo("n\n2\n");
        assertThat(read(part).csv()).isEqualTo("n\n1\n");
    }

    private Path files(String... texts) throws IOException {
        String name = "set" + folders++;
        for (int k = 0; k < texts.length; k++) {
            write(name + "/" + k + ".csv", texts[k]);
        }
        return folder.resolve(name);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
