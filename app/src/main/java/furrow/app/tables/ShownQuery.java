package furrow.app.tables;

import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.text.Code;
import furrow.app.text.QueryText;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.SqlForm;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Language;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The query behind a tab's grid, in the language that the user reads. Its SQL is written in the background. */
public final class ShownQuery {
    private static final Wording NONE = new Wording(Code.brackets(""), "");

    private final OpenTable table;
    private final Session session;
    private final Latest latest;
    private final ObjectProperty<Language> language = new SimpleObjectProperty<>(Language.BRACKETS);
    private final ObjectProperty<Wording> wording = new SimpleObjectProperty<>(NONE);
    private List<Object> subject = List.of();
    private boolean writing;
    private Consumer<Code> waiting = _ -> {};

    /** A query, or an empty text if clicks have done nothing; and why it is not in SQL, if that was wanted. */
    public record Wording(Code code, String obstacle) {}

    ShownQuery(OpenTable table, Session session, Activities activities, Notices notices) {
        this.table = table;
        this.session = session;
        latest = new Latest(activities, notices);
        language.subscribe((_, _) -> follow());
        table.importing().subscribe((_, _) -> follow());
        table.grid().onChange(this::follow);
    }

    public ObjectProperty<Language> language() {
        return language;
    }

    public ReadOnlyObjectProperty<Wording> wording() {
        return wording;
    }

    /** Hands over the query, as soon as it is that of the rows in the grid. */
    void handTo(Consumer<Code> receiver) {
        if (writing) {
            waiting = receiver;
        } else if (!wording.get().code().text().isEmpty()) {
            receiver.accept(wording.get().code());
        }
    }

    void close() {
        latest.cancel();
    }

    private void follow() {
        GridModel grid = table.grid();
        String query = table.query().get();
        Optional<Sheet> sheet = grid.sheet()
                .filter(_ -> language.get() == Language.SQL && table.source().isPresent());
        Arrangement layout = grid.arrangement();
        List<Object> now = List.of(query, sheet, layout.hidden(), layout.order(), layout.frozen());
        if (now.equals(subject)) {
            return;
        }
        subject = now;
        latest.cancel();
        if (sheet.isEmpty() || (query.isEmpty() && layout.hidden().isEmpty())) {
            take(new Wording(Code.brackets(query), ""));
            return;
        }
        List<String> shown =
                IntStream.range(0, grid.columns()).mapToObj(grid::name).toList();
        String script = query.isEmpty() ? QueryText.name(table.name()) : query;
        writing = true;
        latest.ask(
                sheet.get(),
                (_, monitor) -> {
                    try {
                        return new Wording(new Code(Language.SQL, SqlForm.of(script, shown, session, monitor)), "");
                    } catch (FurrowException failure) {
                        return new Wording(Code.brackets(script), failure.getMessage());
                    }
                },
                this::take);
    }

    private void take(Wording written) {
        Consumer<Code> receiver = waiting;
        waiting = _ -> {};
        writing = false;
        wording.set(written);
        handTo(receiver);
    }
}
