package furrow.app.editor;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.List;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab for each named query, above the editor that they share. */
final class QueryTabs extends HBox {
    private final Queries queries;
    private final Consumer<String> close;
    private final Runnable focusEditor;
    private final TabPane tabs = Controls.styled(new TabPane(), Styles.DENSE);
    private boolean following;

    /** {@code close} closes the query of a name. */
    QueryTabs(Queries queries, Consumer<String> close, Runnable focusEditor) {
        this.queries = queries;
        this.close = close;
        this.focusEditor = focusEditor;
        getStyleClass().add("query-tabs");
        tabs.setAccessibleText("Queries");
        tabs.setFocusTraversable(false);
        tabs.getSelectionModel().selectedIndexProperty().subscribe((_, index) -> {
            if (!following && index.intValue() >= 0) {
                queries.select(queries.names().get(index.intValue()));
            }
        });
        tabs.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                rename();
            } else {
                focusEditor.run();
            }
        });
        queries.names().subscribe(this::follow);
        queries.selected().subscribe(_ -> follow());
        setHgrow(tabs, Priority.ALWAYS);
        getChildren().addAll(tabs, Controls.iconButton("New query", Feather.PLUS, () -> {
            queries.add();
            focusEditor.run();
        }));
    }

    /** Turns the selected tab's name into a text box. */
    void rename() {
        Tab tab = tabs.getSelectionModel().getSelectedItem();
        TextField box = new TextField(queries.selected().get());
        box.setAccessibleText("Name of the query");
        box.setOnAction(_ -> {
            boolean renamed = queries.rename(box.getText().strip());
            box.pseudoClassStateChanged(Styles.STATE_DANGER, !renamed);
            if (renamed) {
                focusEditor.run();
            }
        });
        box.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                focusEditor.run();
            }
        });
        box.focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                Platform.runLater(this::follow);
            }
        });
        tab.setText("");
        tab.setGraphic(box);
        box.requestFocus();
        box.selectAll();
    }

    private void follow() {
        List<String> names = queries.names();
        List<Tab> shown = tabs.getTabs();
        if (names.isEmpty()) {
            return;
        }
        following = true;
        while (shown.size() > names.size()) {
            shown.removeLast();
        }
        for (int i = 0; i < names.size(); i++) {
            if (i == shown.size()) {
                shown.add(new Tab());
            }
            String name = names.get(i);
            shown.get(i).setText(Visible.cut(Visible.of(name), 40));
            shown.get(i).setGraphic(new FontIcon(Feather.CODE));
            shown.get(i).setOnCloseRequest(event -> {
                event.consume();
                close.accept(name);
            });
        }
        tabs.getSelectionModel()
                .select(Math.max(0, names.indexOf(queries.selected().get())));
        following = false;
    }
}
