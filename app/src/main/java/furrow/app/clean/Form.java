package furrow.app.clean;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The questions of one action, and the change that their answers stand for. */
abstract class Form {
    final Subject subject;
    final String title;
    final List<Field<?>> fields = new ArrayList<>();

    /** Tries the answers of one moment, away from the window's thread. */
    interface Proposal {
        Outcome tryOn(Trial trial);

        static Proposal asking(String question) {
            return _ -> Outcome.asking(question);
        }
    }

    /** Looks at the data in the background, to suggest answers. */
    interface Explorer {
        <T> void explore(Function<Trial, T> look, Consumer<T> found);
    }

    Form(Subject subject, String title) {
        this.subject = subject;
        this.title = title;
    }

    /** Reads the fields. It throws a {@link furrow.engine.error.FurrowException} that says what is wrong with them. */
    abstract Proposal propose();

    /** Whether every row must be tried before the change is made: they decide the statement, or something may be lost. */
    boolean needsAllRows() {
        return false;
    }

    /** Whether its outcomes have a sample. */
    boolean showsRows() {
        return true;
    }

    /** Whether the change leaves no row that passes the tab's filter. */
    boolean emptiesTheView() {
        return false;
    }

    /** Called once, when the form opens. */
    void suggest(Explorer explorer) {}

    final <F extends Field<?>> F ask(F field) {
        fields.add(field);
        return field;
    }
}
