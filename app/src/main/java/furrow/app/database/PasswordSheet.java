package furrow.app.database;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks for a database's password on behalf of a running script. */
public final class PasswordSheet extends VBox {
    private final PasswordField password = new PasswordField();

    /** The answer is empty if the sheet is closed without one. */
    public PasswordSheet(String url, String user, CompletableFuture<Optional<String>> answer, Runnable close) {
        getStyleClass().addAll("sheet", "fault");
        Runnable done = () -> {
            answer.complete(Optional.of(password.getText()));
            password.clear();
            close.run();
        };
        password.setOnAction(_ -> done.run());
        password.setAccessibleText("Password");
        parentProperty().subscribe((_, parent) -> {
            if (parent == null) {
                answer.complete(Optional.empty());
            }
        });
        Label asker = new Label(Visible.of(user.isEmpty() ? url : user + " at " + url));
        asker.setWrapText(true);
        getChildren()
                .addAll(
                        Controls.label("Password", "headline"),
                        asker,
                        password,
                        new HBox(Controls.spacer(), Controls.button("Connect", Feather.DATABASE, done, Styles.ACCENT)));
    }

    @Override
    public void requestFocus() {
        password.requestFocus();
    }
}
