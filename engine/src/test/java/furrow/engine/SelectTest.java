package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.engine.io.ImportOptions;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The arguments {@code select} and {@code drop} of {@code fread}. */
class SelectTest extends InSession {
    private static final String TEXT = "id,name,1\n7,x,0.5\n8,y,1.5\n";

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "parquet", "arrow", "jsonl", "xlsx", "ftab"})
    void pickColumnsOfEveryFormat(String extension) {
        session.setQuoted("f", folder.resolve("t." + extension).toString());
        session.run("fwrite(data.table(id = 7:8, name = c('x', 'y'), `1` = c(0.5, 1.5)), f)")
                .close();
        assertThat(Sessions.csv(session, "fread(f, select = c('1', 'id'))")).isEqualTo("1,id\n0.5,7\n1.5,8");
        assertThat(Sessions.csv(session, "fread(f, select = 2:1, col.names = c('a', 'b'))"))
                .isEqualTo("a,b\nx,7\ny,8");
        assertThat(Sessions.csv(session, "fread(f, drop = c(1, 3))")).isEqualTo("name\nx\ny");
        assertThat(Sessions.csv(session, "fread(f, drop = '1', select = NULL)")).isEqualTo("id,name\n7,x\n8,y");
        assertThat(Sessions.csv(session, "fread(f)")).isEqualTo(TEXT.strip());
    }

    @Test
    void pickFromAllFilesOfAFolderAndItsKeys() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("s/day=1")).resolve("a.csv"), "a,b\n1,2\n");
        Files.writeString(Files.createDirectories(folder.resolve("s/day=2")).resolve("a.csv"), "b,c\n3,4\n");
        session.setQuoted("f", folder.resolve("s").toString());
        assertThat(Sessions.csv(session, "x <- fread(f, select = c('day', 'c')); x"))
                .isEqualTo("day,c\n1,\n2,4");
    }

    @Test
    void namedTypesSelectAndConvert() throws IOException {
        session.setQuoted("f", Files.writeString(folder.resolve("t.csv"), TEXT).toString());
        assertThat(Sessions.csv(session, "fread(f, select = c(id = 'character'))[, .(class(id), ncol(.SD))]"))
                .isEqualTo("V1,V2\ncharacter,1");
    }

    @Test
    void theProblemsOfOtherColumnsAreLeftOutWhateverIsInTheCache() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n1,2\n3,4\n5,x6\n7\n");
        for (int round = 0; round < 2; round++) {
            Opened opened = session.open(file, select("a"), "t", new Monitor(""), Snapshot::close);
            opened.snapshot().close();
            assertThat(opened.problemCount()).isOne();
            assertThat(opened.problems().getFirst().reason()).contains("1 of 2 cells");
            Sessions.open(session, file, "whole");
        }
    }

    @Test
    void aFollowedFileKeepsItsSelection() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), TEXT);
        try (Follower follower = session.follow(file, select("name"), "t")) {
            assertThat(follower.poll(new Monitor(""))).isTrue();
            Files.writeString(file, "9,z,2.5\n", StandardOpenOption.APPEND);
            assertThat(follower.poll(new Monitor(""))).isTrue();
        }
        assertThat(Sessions.csv(session, "t")).isEqualTo("name\nx\ny\nz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            select = 'nmae'                   | no such column. It has id, name, 1.
            drop = 4                          | columns are 1 to 3
            select = 0                        | columns are 1 to 3
            select = -1                       | numbers from 1
            select = c(1, 1)                  | `id` twice
            drop = 1:3                        | leaves no column
            select = 1, drop = 2              | not both
            select = 1, col.names = letters   | 26 names for 1 columns
            """)
    void mistakesAreNamed(String arguments, String message) throws IOException {
        session.setQuoted("f", Files.writeString(folder.resolve("t.csv"), TEXT).toString());
        assertThatThrownBy(() -> session.run("fread(f, " + arguments + ")")).hasMessageContaining(message);
    }

    private static ImportOptions select(String name) {
        return ImportOptions.of(Map.of("select", List.of(name)));
    }
}
