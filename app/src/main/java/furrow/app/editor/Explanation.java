package furrow.app.editor;

import furrow.app.look.Controls;
import furrow.engine.syntax.Place;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The lines under the editor that explain its underlined mistake. */
final class Explanation extends Label {
    /** A click goes to the mistake's place. */
    Explanation(EditorModel model, Consumer<Place> visit) {
        getStyleClass().add("explanation");
        setGraphic(new FontIcon(Feather.ALERT_CIRCLE));
        setWrapText(true);
        setMaxWidth(Double.MAX_VALUE);
        setOnMouseClicked(_ -> model.mistake().get().ifPresent(mistake -> visit.accept(mistake.place())));
        model.mistake().subscribe(mistake -> {
            setText(mistake.map(EditorModel.Mistake::message).orElse(""));
            Controls.show(this, mistake.isPresent());
        });
    }

    /** Even a folded editor has room for the whole of it. */
    @Override
    protected double computeMinHeight(double width) {
        return Math.min(prefHeight(width), maxHeight(width));
    }
}
