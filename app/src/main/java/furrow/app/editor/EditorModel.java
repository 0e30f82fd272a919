package furrow.app.editor;

import furrow.app.text.Code;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.engine.Session;
import furrow.engine.StatementPlaces;
import furrow.engine.Variable;
import furrow.engine.profile.Excerpt;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;

/** The script being written, and what is wrong with it. */
public final class EditorModel {
    private final Session session;
    private final Activities activities;
    private final Buffer buffer = new Buffer();
    private final StringProperty text = buffer.text();
    private final ObjectProperty<Optional<Mistake>> mistake = new SimpleObjectProperty<>(Optional.empty());
    private final Supplier<List<Variable>> variables;
    private final Supplier<String> currentTable;
    private List<Token> tokens = Lexer.tokens("");
    private long checks;
    private Set<String> done = Set.of();
    private final Queries queries = new Queries(buffer);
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
        text.subscribe((_, _) -> read());
        buffer.language().subscribe((_, _) -> read());
    }

    public StringProperty text() {
        return text;
    }

    public ReadOnlyObjectProperty<Language> language() {
        return buffer.language();
    }

    /** Reads the text in this language, whichever it looks like. */
    public void choose(Language language) {
        buffer.choose(language);
    }

    public Code code() {
        return buffer.code();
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

    /** Adds to the end of the script, or begins another query if the script is in the other language. */
    public void append(Code code) {
        if (!text.get().isBlank() && code.language() != language().get()) {
            queries.add();
        }
        buffer.load(text.get().isBlank() ? code : code().followedBy(code.text()));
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

    /** Notes a script that has run. Its statements may have changed what they name, as DROP does, which is no mistake. */
    public void succeeded(Code script) {
        done = Stream.concat(
                        done.stream().filter(text.get()::contains),
                        StatementPlaces.of(script.language(), script.text()).stream()
                                .map(Place::text))
                .collect(Collectors.toSet());
    }

    /** Looks for mistakes in the background, without reading a row. */
    void check() {
        if (mistake.get().isPresent() || !activities.running().isEmpty()) {
            return; // A failed run knows more, and running work may be about to define the names in question.
        }
        Code code = code();
        long check = ++checks;
        Set<String> excused = done;
        activities.quietly(() -> firstMistake(code, excused)
                .ifPresent(found -> activities.window().execute(() -> {
                    if (check == checks) {
                        mistake.set(Optional.of(found));
                    }
                })));
    }

    private Optional<Mistake> firstMistake(Code code, Set<String> excused) {
        StringBuilder rest = new StringBuilder(code.text());
        while (true) {
            QueryException failure =
                    session.check(code.language(), rest.toString()).orElse(null);
            if (failure == null || !failure.place().script().contentEquals(rest)) {
                return Optional.empty();
            }
            Place place = failure.place();
            Place statement = StatementPlaces.around(code.language(), place.script(), place.start());
            if (!excused.contains(statement.text())) {
                return Optional.of(new Mistake(failure.reason(), new Place(code.text(), place.start(), place.end())));
            }
            rest.replace(
                    statement.start(),
                    statement.end(),
                    " ".repeat(statement.text().length()));
        }
    }

    List<Token> tokens() {
        return tokens;
    }

    Completions completions(int caret, boolean asked) {
        boolean sql = code().isSql();
        var words = new Completions.Vocabulary(
                variables.get(), currentTable.get(), sql ? Session.sqlFunctions() : Session.functions());
        int at = Math.min(caret, text.get().length());
        return sql ? SqlCompletions.at(tokens, at, words, asked) : Completions.at(tokens, at, words, asked);
    }

    private void read() {
        tokens = code().isSql() ? SqlKeywords.marked(code().tokens()) : code().tokens();
        highlighted.set(List.of());
        clearMistake();
    }
}
