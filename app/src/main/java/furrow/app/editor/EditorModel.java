package furrow.app.editor;

import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.engine.Session;
import furrow.engine.Variable;
import furrow.engine.profile.Excerpt;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The script being written, and what is wrong with it. */
public final class EditorModel {
    private final Session session;
    private final Activities activities;
    private final StringProperty text = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Mistake>> mistake = new SimpleObjectProperty<>(Optional.empty());
    private final Supplier<List<Variable>> variables;
    private final Supplier<String> currentTable;
    private List<Token> tokens = Lexer.tokens("");
    private long checks;
    private final Queries queries = new Queries(text);
    private final ObjectProperty<List<Place>> highlighted = new SimpleObjectProperty<>(List.of());

    /** What is wrong at a place of the editor's text. */
    public record Mistake(String reason, Place place) {
        public String message() {
            return Visible.of("Line " + place.line() + ": " + reason);
        }
    }

    public EditorModel(
            Session session, Activities activities, Supplier<List<Variable>> variables, Supplier<String> currentTable) {
        this.session = session;
        this.activities = activities;
        this.variables = variables;
        this.currentTable = currentTable;
        text.subscribe((_, script) -> {
            tokens = Lexer.tokens(script);
            highlighted.set(List.of());
            clearMistake();
        });
    }

    public StringProperty text() {
        return text;
    }

    public Queries queries() {
        return queries;
    }

    public ReadOnlyObjectProperty<List<Place>> highlighted() {
        return highlighted;
    }

    /** Highlights parts of scripts that have run, going to the query that still holds their text. */
    public void highlight(List<Excerpt> parts) {
        if (!parts.isEmpty() && !text.get().contains(parts.getFirst().script())) {
            queries.all().stream()
                    .filter(query -> query.text().contains(parts.getFirst().script()))
                    .findFirst()
                    .ifPresent(query -> queries.select(query.name()));
        }
        String whole = text.get();
        highlighted.set(parts.stream()
                .filter(part -> whole.contains(part.script()))
                .map(part -> {
                    int offset = whole.lastIndexOf(part.script());
                    return new Place(whole, offset + part.start(), offset + part.end());
                })
                .toList());
    }

    public ReadOnlyObjectProperty<Optional<Mistake>> mistake() {
        return mistake;
    }

    /** Adds a line to the end of the script. */
    public void append(String line) {
        text.set(text.get().isBlank() ? line : text.get().stripTrailing() + "\n" + line);
    }

    /** Forgets the mistake that is shown, and any that is being looked for. */
    public void clearMistake() {
        checks++;
        mistake.set(Optional.empty());
    }

    /** Marks the failure of a script that was the part of {@code whole} from {@code offset}, if that is still there. */
    public boolean mark(QueryException failure, String whole, int offset) {
        Place place = failure.place();
        if (!whole.equals(text.get()) || !whole.startsWith(place.script(), offset)) {
            return false;
        }
        checks++;
        mistake.set(Optional.of(
                new Mistake(failure.reason(), new Place(whole, offset + place.start(), offset + place.end()))));
        return true;
    }

    /** Looks for mistakes in the background, without reading a row. */
    void check() {
        if (mistake.get().isPresent() || !activities.running().isEmpty()) {
            return; // A failed run knows more, and running work may be about to define the names in question.
        }
        String script = text.get();
        long check = ++checks;
        activities.quietly(() -> session.check(script)
                .ifPresent(found -> activities.window().execute(() -> {
                    if (check == checks) {
                        mark(found, script, 0);
                    }
                })));
    }

    List<Token> tokens() {
        return tokens;
    }

    Completions completions(int caret, boolean asked) {
        var words = new Completions.Vocabulary(variables.get(), currentTable.get(), Session.functions());
        return Completions.at(tokens, Math.min(caret, text.get().length()), words, asked);
    }
}
