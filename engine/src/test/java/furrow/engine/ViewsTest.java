package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsTest {
    @Test
    void aLaterScriptSeesAViewOfTheChangedTable(@TempDir Path folder) {
        try (Session session = new Session(Settings.defaults().withCacheFolder(folder))) {
            session.run("t <- data.table(px = 1L); sql('CREATE VIEW v AS SELECT max(px) AS m FROM t')")
                    .close();
            session.run("t[, px := 2L]").close();
            try (Result result = session.run("v$m")) {
                assertThat(result.snapshot().cells(0, 0, 1, ZoneOffset.UTC)).containsExactly("2");
            }
        }
    }
}
