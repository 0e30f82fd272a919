package furrow.app.editor;

import furrow.app.text.Code;
import furrow.app.text.LanguageGuess;
import furrow.engine.syntax.Language;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * The text in the editor, and its language. That follows the text whenever the text begins to look like another, so a
 * language that was chosen by hand stays while the same script is edited.
 */
final class Buffer {
    private final StringProperty text = new SimpleStringProperty("");
    private final ObjectProperty<Language> language = new SimpleObjectProperty<>(Language.BRACKETS);
    private Optional<Language> guess = Optional.empty();
    private Language undecided = Language.BRACKETS;

    Buffer() {
        text.subscribe((_, script) -> follow(script));
    }

    StringProperty text() {
        return text;
    }

    ReadOnlyObjectProperty<Language> language() {
        return language;
    }

    Code code() {
        return new Code(language.get(), text.get());
    }

    void load(Code code) {
        text.set(code.text());
        choose(code.language());
    }

    void choose(Language chosen) {
        undecided = chosen;
        language.set(chosen);
    }

    private void follow(String script) {
        Optional<Language> before = guess;
        guess = LanguageGuess.of(script);
        if (script.isBlank()) {
            undecided = language.get();
        } else if (!guess.equals(before)) {
            language.set(guess.orElse(undecided));
        }
    }
}
