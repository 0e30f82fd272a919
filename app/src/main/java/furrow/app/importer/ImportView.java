package furrow.app.importer;

import atlantafx.base.theme.Styles;
import furrow.app.journal.Step;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The sheet of import settings: the form, the preview, and the call that does the same. */
public final class ImportView extends VBox {
    private final ImportModel model;
    private final FlowPane form = Controls.styled(new FlowPane(), "form");

    /** {@code apply} imports with the new settings; {@code close} takes the sheet away. */
    public ImportView(ImportModel model, Consumer<Step.Source> apply, Runnable close) {
        this.model = model;
        getStyleClass().addAll("sheet", "import");
        for (Setting setting : Setting.values()) {
            form.getChildren().add(field(setting));
        }
        PreviewView preview = new PreviewView(model);
        setVgrow(preview, Priority.ALWAYS);

        TextField call = Controls.styled(new TextField(), "fread");
        call.setEditable(false);
        call.setAccessibleText("The same as a call");
        HBox.setHgrow(call, Priority.ALWAYS);
        Button applying = Controls.button(
                "Apply",
                Feather.CHECK,
                () -> {
                    close.run();
                    apply.accept(model.source());
                },
                Styles.ACCENT);
        applying.setDefaultButton(true);
        call.textProperty().bind(model.call());
        model.reading()
                .subscribe(reading -> applying.setDisable(
                        !reading && !model.preview().get().failure().isEmpty()));
        HBox foot = new HBox(call, Controls.button("Cancel", Feather.X, close), applying);
        Label title = Controls.label("Import " + Visible.of(model.source().fileName()), "headline");
        getChildren().addAll(title, form, preview, Controls.styled(foot, "foot"));
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null) {
                model.close();
            }
        });
    }

    @Override
    public void requestFocus() {
        form.getChildren().stream()
                .filter(Node::isVisible)
                .findFirst()
                .ifPresent(field -> ((VBox) field).getChildren().getLast().requestFocus());
    }

    private Node field(Setting setting) {
        Control control =
                setting == Setting.SHEET ? sheets() : setting.choices().isEmpty() ? text(setting) : box(setting);
        String name = setting == Setting.SHEET && model.isArchive() ? "File in the archive" : setting.label;
        control.setId("import-" + setting.argument.replace('.', '-'));
        control.setAccessibleText(name);
        Label label = Controls.label(name, "name");
        label.setLabelFor(control);
        Label detected = Controls.label("", "hint");
        VBox field = Controls.styled(new VBox(new HBox(label, detected), control), "field");
        field.getStyleClass()
                .add("for-" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        label.setMinWidth(USE_PREF_SIZE);
        control.setMaxWidth(Double.MAX_VALUE);
        model.preview().subscribe(_ -> {
            Controls.show(field, model.offers(setting));
            detected.setText(setting == Setting.SHEET ? "" : Visible.of(model.detected(setting)));
        });
        return field;
    }

    private Control text(Setting setting) {
        TextField field = new TextField(model.text(setting));
        field.setPromptText(
                switch (setting) {
                    case MISSING -> "NA, null, …";
                    case WIDTHS -> "Such as 10, 4, 8";
                    case SOURCE_COLUMN -> "None";
                    default -> Setting.DETECT;
                });
        field.textProperty().subscribe((_, text) -> model.set(setting, text));
        return field;
    }

    private Control box(Setting setting) {
        ComboBox<String> box = new ComboBox<>();
        // Choices only ever join the list, since taking one out would clear what is typed.
        model.preview()
                .subscribe(_ -> model.choices(setting).stream()
                        .filter(choice -> !box.getItems().contains(choice))
                        .forEach(box.getItems()::add));
        box.setEditable(List.of(Setting.SEPARATOR, Setting.QUOTE, Setting.ENCODING, Setting.RECORDS)
                .contains(setting));
        return bound(box, setting);
    }

    /** It takes typing too, since a workbook that cannot be read does not tell its sheets. */
    private Control sheets() {
        ComboBox<String> box = new ComboBox<>();
        box.setEditable(true);
        model.preview().subscribe(_ -> {
            if (!box.getItems().equals(model.sheets())) {
                box.getItems().setAll(model.sheets());
            }
            String detected = model.detected(Setting.SHEET);
            box.setPromptText(detected.isEmpty() ? "Name or number" : detected);
        });
        return bound(box, Setting.SHEET);
    }

    private Control bound(ComboBox<String> box, Setting setting) {
        box.setValue(model.text(setting));
        box.getEditor().setText(model.text(setting));
        (box.isEditable() ? box.getEditor().textProperty() : box.valueProperty())
                .subscribe((_, text) -> model.set(setting, text == null ? "" : text));
        return box;
    }
}
