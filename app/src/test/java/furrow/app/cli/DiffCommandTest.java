package furrow.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
    @TempDir
    Path folder;

    private String old;
    private String now;

    private record Outcome(int status, String out, String err) {}

    @BeforeEach
    void writeFiles() throws IOException {
        old = write("old.csv", "id,\"net, due\",seen\n1,2.50,a\n2,3,a\n3,4,a\n");
        now = write("new.csv", "id;net, due;seen\n4;1,5;b\n2;3,01;b\n1;2,5;a\n");
    }

    @Test
    void differencesArePrintedAndSummedUp() {
        assertThat(diff(old, now, "--key", "id", "--ignore", "seen")).isEqualTo(new Outcome(1, """
                change,id,"net, due.old","net, due"
                changed,2,3,3.01
                removed,3,,4
                added,4,,1.5
                """, """
                1 row changed, 1 added, 1 removed, 1 the same.
                Changed cells: net, due (1).
                """));
        assertThat(diff(old, now, "-k", "id,seen", "--ignore", "net, due", "--show", "cells", "--format", "tsv")
                        .out())
                .startsWith("change\tid\tseen\tcolumn\told\tnew\nremoved\t2\ta");
    }

    @Test
    void theSameTablesInAnyOrderOrWithinTheToleranceGiveNothing() throws IOException {
        String near = write("near.csv", "seen,id,\"net, due\"\na,3,4.01\na,1,2.5\na,2,3\n");
        assertThat(diff(old, near, "--key", "id", "--tolerance", "0.01")).isEqualTo(new Outcome(0, "", ""));
        assertThat(diff(old, near, "--key", "id").status()).isEqualTo(1);
        assertThat(diff(old, old)).isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void anotherColumnIsADifference() throws IOException {
        Path out = folder.resolve("out.csv");
        Outcome outcome =
                diff(old, write("fewer.csv", "id,seen\n1,a\n2,a\n3,a\n"), "--key", "id", "-o", out.toString());
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("Only in the old table: net, due.");
        assertThat(out).hasContent("change,id,seen.old,seen\n");
    }

    @Test
    void troubleIsTwo() {
        assertThat(diff(old, now, "--key", "idd"))
                .isEqualTo(new Outcome(
                        2, "", "furrow: the old table has no column `idd` to match rows by. Did you mean `id`?\n"));
        assertThat(diff(old, folder.resolve("none.csv").toString()).status()).isEqualTo(2);
        assertThat(diff(old, now, "--tolerance", "5%").status()).isEqualTo(2);
        assertThat(diff(old, now, "-o", now).status()).isEqualTo(2);
        assertThat(diff(old).status()).isEqualTo(2);
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private static Outcome diff(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        int status = FurrowCommand.run(
                new Terminal(out, new PrintWriter(err), () -> false),
                _ -> {},
                Stream.concat(Stream.of("diff"), Stream.of(arguments)).toArray(String[]::new));
        return new Outcome(status, out.toString(UTF_8), err.toString());
    }
}
