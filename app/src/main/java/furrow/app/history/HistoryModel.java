package furrow.app.history;

import furrow.app.text.Code;
import furrow.app.text.Words;
import furrow.app.workspace.Home;
import furrow.app.workspace.Kept;
import furrow.engine.syntax.Secrets;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.FilteredList;

/** The last queries of all windows, newest first, each once. */
public final class HistoryModel {
    private static final int KEPT = 500;
    private static final int LONGEST_TEXT = 20_000;

    private final Kept<Log> kept;
    private final ObservableList<Entry> entries = FXCollections.observableArrayList();
    private final FilteredList<Entry> found = new FilteredList<>(entries);

    /** A query, when it last ran by the user's clock, and how that went. */
    public record Entry(String text, boolean sql, String time, String outcome) {
        public Code code() {
            return Code.stored(sql, text);
        }
    }

    record Log(List<Entry> entries) {
        Log with(Entry entry) {
            return new Log(Stream.concat(Stream.of(entry), entries.stream().filter(old -> !old.text.equals(entry.text)))
                    .limit(KEPT)
                    .toList());
        }
    }

    public HistoryModel(Home home, Executor window, Consumer<Throwable> failed) {
        kept = new Kept<>(home, "history", Log.class, new Log(List.of()), failed);
        var _ = kept.load().thenAcceptAsync(log -> entries.addAll(log.entries), window);
    }

    public void add(Code code, String outcome) {
        if (code.text().length() <= LONGEST_TEXT) {
            keep(code, outcome);
        }
    }

    /** Adds a text of any length, because there is no other copy of it. */
    public void keep(Code code, String outcome) {
        if (!code.text().isBlank()) {
            String time = LocalDateTime.now(ZoneId.systemDefault())
                    .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT));
            Entry entry = new Entry(Secrets.hide(code.text().strip()), code.isSql(), time, outcome);
            entries.setAll(new Log(entries).with(entry).entries);
            kept.change(log -> log.with(entry));
        }
    }

    /** The entries that the last search found. */
    public ObservableList<Entry> found() {
        return found;
    }

    public void search(String words) {
        found.setPredicate(entry -> Words.allIn(words, entry.text + " " + entry.time + " " + entry.outcome));
    }

    void clear() {
        entries.clear();
        kept.change(_ -> new Log(List.of()));
    }
}
