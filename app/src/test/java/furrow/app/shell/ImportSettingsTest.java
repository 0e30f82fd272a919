package furrow.app.shell;

import static furrow.app.LiveWindow.act;
import static furrow.app.LiveWindow.get;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.tables.OpenTable;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class ImportSettingsTest extends WindowFixture {
    @Test
    void anAmbiguousDateLeadsFromItsProblemToTheSettingsWhichTheWorkspaceKeeps() throws IOException {
        open(write("days.csv", "day,n\n01/02/2024,1\n03/04/2024,2\n"));
        TableView<?> problems = robot.lookup(".problems").query();
        assertThat(get(() -> problems.getColumns().stream()
                        .map(column -> column.getText() + "=" + column.getCellData(0))
                        .toList()))
                .contains("Column=day", "Text=01/02/2024")
                .anyMatch(cell -> cell.startsWith("Reason=no date shows"));

        click("Choose…");
        choose("date-order", "Day first");
        awaitShown("2024-04-03");
        assertThat(get(() -> List.copyOf(this.<ListView<String>>find(".raw").getItems())))
                .containsExactly("day,n", "01/02/2024,1", "03/04/2024,2");
        click("Apply");
        awaitRows("2024-02-01|1", "2024-04-03|2");
        assertThat(get(() -> problems.getItems().size())).isZero();

        restart();
        awaitRows("2024-02-01|1", "2024-04-03|2");
    }

    @Test
    void aTotalComesBackWithOneClickAndWidthsCutOneColumn() throws IOException {
        open(write("costs.csv", "k,n\na,1\nb,2\nTotal,3\n"));
        awaitRows("a|1", "b|2");
        click("Keep");
        awaitRows("a|1", "b|2", "Total|3");

        open(write("codes.txt", "A01Bern202501\nB02Oslo202502\nC03Rome202503\n"));
        click("Choose…");
        enter("widths", "3, 4, 6");
        awaitShown("Oslo");
        click("Apply");
        awaitRows("A01|Bern|202501", "B02|Oslo|202502", "C03|Rome|202503");
    }

    @Test
    void otherRecordsOfAJsonDocumentAreOffered() throws IOException {
        open(write("reply.json", "{\"data\": [{\"id\": 1}], \"included\": {\"people\": [{\"name\": \"Ada\"}]}}"));
        awaitRows("1");
        perform("remake.settings");
        live.await(
                "the paths",
                () -> this.<Node>find("#import-records") instanceof ComboBox<?> box
                        && box.getItems().contains("included.people"));
        choose("records", "included.people");
        awaitShown("Ada");
        click("Apply");
        awaitRows("Ada");
    }

    @Test
    void theCallThatIsShownReadsWhatApplyReads() throws IOException {
        open(write("odd.txt", "made by: me\nunit price:code=x:n\n1,5:'a:b':7\nnone, really:c:8\n"));
        shortcut(KeyCode.SHIFT, KeyCode.I);
        choose("sep", ":");
        choose("quote", "Single");
        choose("dec", "Comma");
        choose("header", "Yes");
        choose("encoding", "Latin-1");
        enter("skip", "1");
        enter("na-strings", "\"none, really\", -");
        enter("source-column", "from");
        awaitShown("odd.txt");
        enter("find", "code");
        setType("Text");
        enter("find", "");
        act(() -> this.<ListView<String>>find("#import-columns")
                .getSelectionModel()
                .select("n"));
        setType("Double");
        String call = get(() -> this.<TextField>find(".fread").getText());
        assertThat(call)
                .contains("sep = \":\"", "skip = 1", "colClasses = c(`code=x` = \"character\", n = \"numeric\")");

        click("Apply");
        awaitRows("1.5|a:b|7|odd.txt", "NA|c|8|odd.txt");
        assertThat(get(() -> live.grid().type(2).isDouble())).isTrue();
        run(call);
        awaitRows("1.5|a:b|7|odd.txt", "NA|c|8|odd.txt");
        assertThat(get(() -> live.table().isResult() && live.grid().type(2).isDouble()))
                .isTrue();
    }

    @Test
    void allColumnsBecomeTextAtOnceBesideATableThatAScriptChanged() throws IOException {
        dropTrades();
        run("trades[, x := 1]");
        perform("remake.settings");
        awaitShown("LYNX");
        setType("Text");
        click("Apply");
        awaitRows("ORCA|101.5|first", "LYNX|99.25|NA", "ORCA|250|", "WREN|100|=1+1");
        assertThat(get(() ->
                        live.bench.tables().open().stream().map(OpenTable::name).toList()))
                .containsExactly("trades", "trades_2");
    }

    @Test
    void aFailedImportOffersTheSettings() throws IOException {
        Path file = write("inches.csv", "item,size\nnail,2\n\"pipe,3\n");
        act(() -> live.drop(file));
        live.awaitIdle();
        click("Import Settings…");
        live.await(
                "the cause",
                () -> this.<Node>find(".failure") instanceof Label cause
                        && cause.getText().contains("quote"));
        choose("quote", "None");
        awaitShown("\"pipe");
        click("Apply");
        awaitRows("nail|2", "\"pipe|3");
    }

    @Test
    void aWorkbookOffersItsSheetsAndNoSeparator() throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "test", "1.0")) {
            for (String name : List.of("North", "South")) {
                Worksheet sheet = book.newWorksheet(name);
                sheet.value(0, 0, "town");
                sheet.value(1, 0, name + "ampton");
            }
        }
        open(file);
        perform("remake.settings");
        awaitShown("Northampton");
        assertThat(get(() ->
                        List.copyOf(this.<ComboBox<String>>find("#import-sheet").getItems())))
                .containsExactly("North", "South");
        assertThat(get(() -> this.<Node>find("#import-sep").getParent().isVisible()))
                .isFalse();
        choose("sheet", "South");
        click("Apply");
        awaitRows("Southampton");
    }

    @Test
    void aDroppedFolderIsOneTableWithTheSettingsOfItsFiles() throws IOException {
        Files.createDirectories(folder.resolve("eod/year=2024"));
        write("eod/year=2024/a.csv", "n;m\n1;x\n");
        write("eod/year=2024/b.csv", "n;m\n2;y\n");
        open(folder.resolve("eod"));
        awaitRows("1|x|2024", "2|y|2024");
        perform("remake.settings");
        awaitShown("semicolon");
        enter("source-column", "file");
        click("Apply");
        awaitRows("1|x|2024|year=2024/a.csv", "2|y|2024|year=2024/b.csv");
    }

    @Test
    void pastedCellsAreATableThatOutlastsTheCache() {
        act(() -> Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, "zip\ttown\n00501\tHoltsville, NY\n")));
        perform("open.paste");
        awaitRows("00501|Holtsville, NY");
        assertThat(get(() -> live.table().name())).isEqualTo("pasted");
        restart();
        awaitRows("00501|Holtsville, NY");
    }

    @Test
    void pastedCellsAreDeletedOnlyIfNothingCanNeedThem() throws IOException {
        paste("1");
        save(folder.resolve("kept.furrow"));
        act(() -> live.bench.tables().remove("pasted"));
        Path dropped = paste("2");
        act(() -> live.bench.tables().remove("pasted"));
        Path drafted = paste("3");
        restart();
        awaitRows("3|x");
        assertThat(dropped).doesNotExist();
        assertThat(drafted).exists();
        perform("save.revert");
        awaitRows("1|x");
    }

    @Test
    void freadListsItsProblemsUntilItReadsWithoutAny() throws IOException {
        String call = "days <- fread("
                + Lexer.quoteText(write("days.csv", "day,n\n01/02/2024,1\n").toString());
        run(call + ")");
        assertThat(get(() -> List.copyOf(live.bench.sources().problems())))
                .singleElement()
                .satisfies(flaw -> assertThat(flaw.problem().reason()).startsWith("no date shows"));
        click("Choose…");
        choose("date-order", "Day first");
        awaitShown("2024-02-01");
        click("Apply");
        awaitRows("2024-02-01|1");
        run(call + ", date.order = 'mdy')");
        awaitRows("2024-01-02|1");
        assertThat(get(() -> live.bench.sources().problems().size())).isZero();
    }

    private Path paste(String id) {
        act(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, "id\tv\n" + id + "\tx\n")));
        perform("open.paste");
        awaitRows(id + "|x");
        return get(() -> Path.of(live.bench.sources().atHand().orElseThrow().file()));
    }

    private void open(Path file) {
        act(() -> live.drop(file));
        live.awaitCells();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T extends Node> T find(String selector) {
        return (T) live.stage.getScene().lookup(selector);
    }

    private void awaitShown(String text) {
        live.await(
                text,
                () -> !robot.from(this.<Node>find(".overlay"))
                        .lookup(text)
                        .queryAll()
                        .isEmpty());
    }

    /** Waits for the control to come to rest, since a notice slides in. */
    private void click(String text) {
        live.await(text, () -> !robot.lookup(text).queryAll().isEmpty());
        robot.sleep(500).clickOn(text);
    }

    private void choose(String setting, String choice) {
        live.await(setting, () -> find("#import-" + setting + " .arrow") != null);
        act(() -> this.<ComboBox<String>>find("#import-" + setting).setValue(choice));
    }

    private void enter(String setting, String text) {
        act(() -> this.<TextField>find("#import-" + setting).setText(text));
    }

    private void setType(String type) {
        act(() -> this.<MenuButton>find("#import-type").getItems().stream()
                .filter(item -> item.getText().equals(type))
                .findFirst()
                .orElseThrow()
                .fire());
    }
}
