package furrow.app.welcome;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.look.LanguageSwitch;
import furrow.app.look.Theme;
import furrow.engine.syntax.Language;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.ImageView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the window shows while no table is open. */
public final class WelcomeView extends VBox {
    private static final List<Example> EXAMPLES = List.of(
            new Example(
                    "keep some rows",
                    "price > 100 & sym == \"ORCA\"",
                    "SELECT * FROM trades WHERE price > 100 AND sym = 'ORCA'"),
            new Example(
                    "sort, and pick columns",
                    "DT[order(-size), .(ts, sym, size)]",
                    "SELECT ts, sym, size FROM trades ORDER BY size DESC"),
            new Example(
                    "sum up each group",
                    "DT[, .(mean(price), .N), by = sym]",
                    "SELECT sym, avg(price), count(*) FROM trades GROUP BY sym"));

    private record Example(String meaning, String brackets, String sql) {}

    /** The examples are in the usual language, which can be chosen above them. */
    public WelcomeView(
            Runnable openFile,
            Runnable openSample,
            Runnable writeQuery,
            Runnable openRecent,
            ObservableValue<Language> language,
            Consumer<Language> choose) {
        getStyleClass().add("welcome");
        ImageView icon = new ImageView(Theme.icon());
        icon.setFitWidth(64);
        icon.setFitHeight(64);
        HBox buttons = new HBox(
                Controls.button("Open a file…", Feather.FOLDER, openFile, Styles.ACCENT),
                Controls.button("Recent…", Feather.CLOCK, openRecent),
                Controls.button("Try sample trades and quotes", Feather.TRENDING_UP, openSample),
                Controls.button("Write a query", Feather.CODE, writeQuery));
        VBox target = new VBox(
                icon,
                Controls.label("Drop a file here", "headline"),
                Controls.label(
                        "Scroll it at once, however large it is. Your file is only read, never changed.", "hint"),
                Controls.styled(buttons, "choices"));
        GridPane examples = Controls.styled(new GridPane(), "examples");
        language.subscribe(chosen -> {
            examples.getChildren().clear();
            for (Example example : EXAMPLES) {
                examples.addRow(
                        examples.getRowCount(),
                        Controls.label(chosen == Language.SQL ? example.sql() : example.brackets(), "code"),
                        Controls.label(example.meaning(), "hint"));
            }
        });
        HBox choice = new HBox(
                Controls.label("I write my queries in", "hint"),
                new LanguageSwitch("is the language of new queries", language, choose));
        setFillWidth(false);
        getChildren().addAll(Controls.styled(target, "target"), Controls.styled(choice, "language"), examples);
    }
}
