package furrow.app.actions;

import furrow.app.look.Controls;
import furrow.app.look.SearchList;
import furrow.app.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;

/** Finds anything by a few letters of its name. */
public final class Palette {
    private Palette() {}

    /** One thing that can be chosen. */
    public record Choice(String title, String detail, Runnable run) {
        public static Choice of(Action action) {
            String keys = action.shortcut().isEmpty()
                    ? ""
                    : KeyCombination.valueOf(action.shortcut()).getDisplayText().replace("\u21B5", "Enter");
            return new Choice(action.title(), keys, action::perform);
        }
    }

    /** {@code close} is called before the choice runs. */
    public static Region of(String prompt, List<Choice> choices, Runnable close) {
        ObservableList<Choice> found = FXCollections.observableArrayList();
        Consumer<String> search = words -> found.setAll(choices.stream()
                .filter(choice -> Words.allIn(words, choice.title()))
                .sorted(Comparator.comparing(
                        choice -> !choice.title().regionMatches(true, 0, words, 0, words.length())))
                .toList());
        return Controls.styled(
                new SearchList<>(prompt, found, search, Choice::title, Choice::detail, choice -> {
                    close.run();
                    choice.run().run();
                }),
                "sheet",
                "palette");
    }
}
