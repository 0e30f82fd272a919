package furrow.app.clean;

import furrow.app.steps.Edit;
import furrow.app.text.Failures;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** An open form. Each answer is tried at once: on the first rows of a long table, and then on all of them. */
public final class FormModel implements AutoCloseable {
    private static final int FIRST_ROWS = 20_000;

    private final Form form;
    private final Session session;
    private final Activities activities;
    private final Notices notices;
    private final Consumer<Edit> apply;
    private final Monitor open = new Monitor("suggest");
    private final ObjectProperty<Outcome> outcome = new SimpleObjectProperty<>(Outcome.asking(""));
    private final StringProperty progress = new SimpleStringProperty("");

    private Monitor trying = new Monitor("preview");
    private boolean isCurrent;
    private boolean wanted;

    FormModel(Form form, Session session, Activities activities, Notices notices, Consumer<Edit> apply) {
        this.form = form;
        this.session = session;
        this.activities = activities;
        this.notices = notices;
        this.apply = apply;
        form.fields.forEach(field -> field.value().subscribe((_, _) -> retry()));
        form.suggest(this::explore);
        retry();
    }

    public String title() {
        return form.title;
    }

    public List<Field<?>> fields() {
        return form.fields;
    }

    public ReadOnlyObjectProperty<Outcome> outcome() {
        return outcome;
    }

    /** What the outcome still lacks; empty once it holds for the present answers and for all rows. */
    public ReadOnlyStringProperty progress() {
        return progress;
    }

    /** Makes the change; if it is still being tried, as soon as that ends without a warning. */
    public void apply() {
        Edit edit = outcome.get().edit();
        wanted = !isCurrent;
        if (isCurrent && edit != null && !open.isCancelled()) {
            close();
            apply.accept(edit);
        }
    }

    @Override
    public void close() {
        open.cancel();
        trying.cancel();
    }

    boolean showsRows() {
        return form.showsRows();
    }

    private String table() {
        return form.subject.name();
    }

    private void retry() {
        trying.cancel();
        trying = new Monitor("preview");
        isCurrent = false;
        wanted = false;
        long rows = form.subject.table().rows();
        progress.set("Trying it on " + Figures.count(rows, "row") + "…");
        try {
            attempt(form.propose(), rows > FIRST_ROWS && !form.needsAllRows());
        } catch (FurrowException mistake) {
            show(refusal(mistake), "");
        }
    }

    private void attempt(Form.Proposal proposal, boolean firstRows) {
        Monitor monitor = trying;
        Function<Trial, Outcome> work = trial -> {
            try {
                if (firstRows) {
                    trial.shorten(table(), FIRST_ROWS);
                }
                return proposal.tryOn(trial);
            } catch (FurrowException mistake) {
                return refusal(mistake);
            }
        };
        inBackground(monitor, work, found -> {
            if (firstRows) {
                // What the first rows lost is not counted twice.
                trying = new Monitor("preview");
                attempt(proposal, false);
            }
            show(
                    found,
                    firstRows ? "These are the first " + Figures.count(FIRST_ROWS, "row") + " alone. Trying all…" : "");
        });
    }

    private void show(Outcome found, String lacking) {
        isCurrent = true;
        outcome.set(found);
        progress.set(lacking);
        if (wanted && !found.warns()) {
            apply();
        }
        wanted = false;
    }

    private <T> void explore(Function<Trial, T> look, Consumer<T> found) {
        inBackground(open, look, found);
    }

    private <T> void inBackground(Monitor monitor, Function<Trial, T> work, Consumer<T> done) {
        activities.quietly(() -> {
            Runnable delivery;
            try (Trial trial = new Trial(session, table(), monitor)) {
                T answer = work.apply(trial);
                delivery = () -> done.accept(answer);
            } catch (RuntimeException | Error failure) {
                delivery = () -> {
                    show(Outcome.refusing(Failures.message(failure)), "");
                    notices.report(failure);
                };
            }
            Runnable delivered = delivery;
            activities.window().execute(() -> {
                if (!monitor.isCancelled() && !open.isCancelled()) {
                    delivered.run();
                }
            });
        });
    }

    /** The user has not written the statement, so a place in it would say nothing. */
    private static Outcome refusal(FurrowException mistake) {
        return Outcome.refusing(
                mistake instanceof QueryException placed ? Visible.of(placed.reason()) : Failures.message(mistake));
    }
}
