package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javafx.scene.input.KeyCode;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** Files that hold several tables. */
class SeveralTablesTest extends WindowFixture {
    @Test
    void anArchiveAsksForItsFileAndAWorkbookOffersItsOtherSheets() throws IOException {
        Path book = folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(book);
                Workbook sheets = new Workbook(out, "test", "1.0")) {
            for (String name : List.of("North", "South")) {
                Worksheet sheet = sheets.newWorksheet(name);
                sheet.value(0, 0, "town");
                sheet.value(1, 0, name + "ampton");
            }
        }
        Path archive = folder.resolve("all.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("2024/jan.csv"));
            zip.write("n\n1\n".getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("towns.xlsx"));
            Files.copy(book, zip);
        }
        act(() -> live.drop(archive));
        choose("towns");
        awaitRows("Northampton");
        assertThat(get(() -> List.copyOf(live.bench.sources().problems()))).isEmpty();
        settle();
        robot.clickOn("Open Another…");
        choose("South");
        awaitRows("Southampton");
        perform("open.part");
        choose("jan");
        awaitRows("1");
        assertThat(get(() -> live.bench.tables().journal().variables())).containsExactly("towns", "South", "jan");
    }

    @Test
    void aDroppedSqliteFileListsItsTables() throws SQLException {
        Path file = folder.resolve("why? shop.db");
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement sql = writer.createStatement()) {
            sql.executeUpdate(
                    "CREATE TABLE a (n); CREATE TABLE \"Order Lines\" (n); INSERT INTO \"Order Lines\" VALUES (7)");
        }
        act(() -> live.drop(file));
        choose("Lines");
        awaitRows("7");
        assertThat(scriptText()).contains("why_shop_db <- dbConnect(", "Order_Lines <- dbGetQuery(why_shop_db");
    }

    private void choose(String words) {
        live.await("the list", () -> live.stage.getScene().lookup(".palette") != null);
        settle();
        assertThat(get(() -> List.copyOf(live.bench.notices().errors()))).isEmpty();
        type(words);
        robot.push(KeyCode.ENTER);
    }
}
