package furrow.app.database;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.engine.syntax.Lexer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks for a database's address, and writes the statement that connects to it. */
public final class ConnectSheet extends GridPane {
    private static final List<Map.Entry<String, String>> EXAMPLES = List.of(
            Map.entry("PostgreSQL", "jdbc:postgresql://localhost:5432/name"),
            Map.entry("Trino", "jdbc:trino://localhost:8080/catalog"),
            Map.entry("SQL Server", "jdbc:sqlserver://localhost:1433;databaseName=name"),
            Map.entry("SQLite", "jdbc:sqlite:file.db"),
            Map.entry("Another", "jdbc:"));

    private final TextField address = new TextField();
    private final TextField user = new TextField();
    private final TextField driver = new TextField();

    /** The statement gives the database to a variable of this name. */
    public ConnectSheet(String variable, Consumer<String> connect, Runnable close) {
        getStyleClass().addAll("sheet", "settings", "connect");
        ComboBox<String> kind = new ComboBox<>();
        EXAMPLES.forEach(example -> kind.getItems().add(example.getKey()));
        kind.getSelectionModel().selectFirst();
        kind.getSelectionModel().selectedIndexProperty().subscribe(index -> {
            address.setText(EXAMPLES.get(index.intValue()).getValue());
            driver.setDisable(index.intValue() < EXAMPLES.size() - 1);
        });
        driver.setPromptText("the path of its jar file");
        Runnable done = () -> {
            close.run();
            connect.accept(variable + " <- dbConnect("
                    + Lexer.quoteText(address.getText().strip()) + argument("user", user) + argument("driver", driver)
                    + ")");
        };
        Stream.of(address, user, driver).forEach(field -> field.setOnAction(_ -> done.run()));
        add(Controls.label("Connect to a Database", "headline"), 0, 0, 2, 1);
        row("Kind", kind);
        row("Address", address);
        row("User", user);
        row("Driver", driver);
        add(
                Controls.label(
                        "Furrow only reads. It asks for a password if one is needed, and never stores it.", "hint"),
                0,
                getRowCount(),
                2,
                1);
        add(
                new HBox(Controls.spacer(), Controls.button("Connect", Feather.DATABASE, done, Styles.ACCENT)),
                0,
                getRowCount(),
                2,
                1);
    }

    @Override
    public void requestFocus() {
        address.requestFocus();
    }

    private static String argument(String name, TextField field) {
        return field.isDisabled() || field.getText().isBlank()
                ? ""
                : ", " + name + " = " + Lexer.quoteText(field.getText().strip());
    }

    private void row(String name, Node control) {
        Label label = new Label(name);
        label.setLabelFor(control);
        control.setAccessibleText(name);
        addRow(getRowCount(), label, control);
    }
}
