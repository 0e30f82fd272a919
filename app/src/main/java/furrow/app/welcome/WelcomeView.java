package furrow.app.welcome;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.look.Theme;
import javafx.scene.image.ImageView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the window shows while no table is open. */
public final class WelcomeView extends VBox {
    public WelcomeView(Runnable openFile, Runnable openSample, Runnable writeQuery, Runnable openRecent) {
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
        example(examples, "price > 100 & sym == \"ORCA\"", "keep some rows");
        example(examples, "DT[order(-size), .(ts, sym, size)]", "sort, and pick columns");
        example(examples, "DT[, .(mean(price), .N), by = sym]", "sum up each group");
        setFillWidth(false);
        getChildren().addAll(Controls.styled(target, "target"), examples);
    }

    private static void example(GridPane examples, String query, String meaning) {
        examples.addRow(examples.getRowCount(), Controls.label(query, "code"), Controls.label(meaning, "hint"));
    }
}
