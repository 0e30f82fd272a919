package furrow.app.look;

import atlantafx.base.theme.Styles;
import furrow.engine.syntax.Language;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** A button for each language, of which one is down. */
public final class LanguageSwitch extends HBox {
    /** {@code purpose} completes "SQL …" and "data.table …" in the tooltips. */
    public LanguageSwitch(String purpose, ObservableValue<Language> shown, Consumer<Language> choose) {
        getStyleClass().addAll("either", "languages");
        setMinWidth(USE_PREF_SIZE);
        for (Language language : Language.values()) {
            ToggleButton button = new ToggleButton(nameOf(language)) {
                @Override
                public void fire() {
                    choose.accept(language);
                }
            };
            button.getStyleClass().add(getChildren().isEmpty() ? Styles.LEFT_PILL : Styles.RIGHT_PILL);
            button.setAccessibleText(nameOf(language) + " " + purpose);
            button.setTooltip(Controls.tooltip(button.getAccessibleText()));
            button.setFocusTraversable(false);
            shown.subscribe(now -> button.setSelected(now == language));
            getChildren().add(button);
        }
    }

    public static String nameOf(Language language) {
        return language == Language.SQL ? "SQL" : "data.table";
    }
}
