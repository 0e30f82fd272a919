package furrow.app.clean;

import atlantafx.base.theme.Styles;
import furrow.app.clean.Outcome.Remark;
import furrow.app.look.Controls;
import furrow.app.look.RowsView;
import furrow.app.steps.Edit;
import furrow.app.text.Visible;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A form's questions beside what the answers would do, above the statement that does it. */
public final class FormSheet extends VBox {
    private static final int MOST_REMARKS = 6;

    private final FormModel model;
    private final FieldsView fields;
    private final VBox remarks = Controls.styled(new VBox(), "remarks");
    private final RowsView sample = new RowsView();
    private final TextField statement = Controls.styled(new TextField(), "statement");
    private final Button apply;

    FormSheet(FormModel model, FieldsView fields, Runnable close) {
        this.model = model;
        this.fields = fields;
        getStyleClass().addAll("sheet", "clean");
        Label progress = Controls.label("", "hint");
        progress.textProperty().bind(model.progress());
        sample.setFocusTraversable(false);
        statement.setEditable(false);
        statement.setFocusTraversable(false);
        statement.setAccessibleText("The same as a statement");
        apply = Controls.button("Apply", Feather.CHECK, model::apply, Styles.ACCENT);
        apply.setDefaultButton(true);
        Node body;
        if (model.showsRows()) {
            VBox preview = Controls.styled(new VBox(remarks, sample, progress), "outcome");
            ScrollPane questions = Controls.styled(new ScrollPane(fields), "questions");
            questions.setFitToWidth(true);
            questions.setFitToHeight(true);
            body = Controls.styled(new HBox(questions, preview), "body");
            setVgrow(sample, Priority.ALWAYS);
            HBox.setHgrow(preview, Priority.ALWAYS);
            getStyleClass().add("with-rows");
        } else {
            body = Controls.styled(new VBox(fields, remarks), "body");
        }
        setVgrow(body, Priority.ALWAYS);
        HBox.setHgrow(statement, Priority.ALWAYS);
        HBox foot = Controls.styled(new HBox(statement, Controls.button("Cancel", Feather.X, close), apply), "foot");
        getChildren().addAll(Controls.label(model.title(), "headline"), body, foot);
        model.outcome().subscribe(this::show);
        model.progress().subscribe(_ -> enable());
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null) {
                model.close();
            }
        });
    }

    public FormModel model() {
        return model;
    }

    @Override
    public void requestFocus() {
        fields.requestFocus();
    }

    private void show(Outcome outcome) {
        remarks.getChildren()
                .setAll(outcome.remarks().stream()
                        .limit(MOST_REMARKS)
                        .map(FormSheet::line)
                        .toList());
        if (outcome.remarks().size() > MOST_REMARKS) {
            remarks.getChildren()
                    .add(line(Remark.warning("… and " + (outcome.remarks().size() - MOST_REMARKS) + " more")));
        }
        sample.show(outcome.sample());
        sample.setVisible(!outcome.sample().cells().isEmpty());
        Edit edit = outcome.edit();
        statement.setText(edit == null ? "" : Visible.cut(edit.statement(), 2000));
        enable();
    }

    private void enable() {
        apply.setDisable(
                model.outcome().get().edit() == null && model.progress().get().isEmpty());
    }

    private static Label line(Remark remark) {
        Label line =
                Controls.label(remark.text(), "remark", remark.tone().name().toLowerCase(Locale.ROOT));
        line.setWrapText(true);
        line.setMinHeight(USE_PREF_SIZE);
        line.setMaxWidth(Double.MAX_VALUE);
        if (remark.tone() != Outcome.Tone.FACT) {
            line.setGraphic(new FontIcon(
                    remark.tone() == Outcome.Tone.WARNING ? Feather.ALERT_TRIANGLE : Feather.ALERT_CIRCLE));
        }
        return line;
    }
}
