package furrow.app.work;

import furrow.app.text.Failures;
import furrow.app.text.Visible;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** What the window has to tell the user: a passing status, and errors and warnings that stay until the user dismisses them or tries again. */
public final class Notices {
    private static final int MOST_ERRORS = 4;
    private static final int LONGEST_ERROR = 400;

    private final StringProperty status = new SimpleStringProperty("");
    private final ObservableList<String> errors = FXCollections.observableArrayList();

    private Consumer<Throwable> faults = _ -> {};

    /** Who hears of the failures that are Furrow's own fault. */
    public void onFault(Consumer<Throwable> listener) {
        faults = listener;
    }

    public StringProperty status() {
        return status;
    }

    public ObservableList<String> errors() {
        return errors;
    }

    public void tell(String text) {
        status.set(text);
    }

    public void report(Throwable failure) {
        if (Failures.isCancellation(failure)) {
            tell("Cancelled");
            return;
        }
        if (Failures.isBug(failure)) {
            faults.accept(failure);
        }
        show(Failures.message(failure));
    }

    /** Shows warnings where errors are shown, as many as fit. */
    public void warn(List<String> warnings) {
        int shown = warnings.size() <= MOST_ERRORS ? warnings.size() : MOST_ERRORS - 1;
        warnings.subList(0, shown).forEach(warning -> show(Visible.of(warning)));
        if (shown < warnings.size()) {
            show("… and " + (warnings.size() - shown) + " more such warnings");
        }
    }

    private void show(String text) {
        String message = Visible.cut(text, LONGEST_ERROR);
        if (!errors.contains(message)) {
            errors.add(message);
            errors.remove(0, Math.max(0, errors.size() - MOST_ERRORS));
        }
    }
}
