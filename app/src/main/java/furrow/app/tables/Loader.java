package furrow.app.tables;

import furrow.app.grid.Sheet;
import furrow.app.journal.Step;
import furrow.app.work.Activities;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.task.Monitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Imports a file into a tab, showing its rows as they are read. */
final class Loader {
    private static final int MOST_MILLIS_HELD_BACK = 250;

    private final Session session;
    private final Activities activities;
    private final TabWork work;
    private final Display display;
    private final CompletableFuture<Boolean> firstRows = new CompletableFuture<>();

    /** The source with the version that was read, and its whole table. */
    record Loaded(Step.Source read, Opened opened, Sheet sheet) {}

    Loader(Session session, Activities activities, TabWork work, Display display) {
        this.session = session;
        this.activities = activities;
        this.work = work;
        this.display = display;
        display.grid().onChange(() -> {
            if (!firstRows.isDone() && display.grid().isFilled()) {
                firstRows.complete(true);
            }
        });
    }

    /** Neither receiver is called if the tab has moved on. */
    void load(Step.Source source, Consumer<Loaded> loaded, Consumer<Throwable> failed) {
        int ticket = work.supersede();
        Consumer<Snapshot> preview = snapshot -> {
            Sheet sheet = sheetOf(snapshot);
            activities.window().execute(() -> work.deliver(ticket, sheet, () -> preview(sheet)));
            awaitFirstRows();
        };
        work.start(
                ticket,
                "Import " + source.fileName(),
                monitor -> read(source, preview, monitor),
                Loaded::sheet,
                loaded,
                failed);
    }

    private Loaded read(Step.Source source, Consumer<Snapshot> preview, Monitor monitor) {
        // A folder's version takes a look at each file, for which its first rows do not wait.
        FutureTask<Step.Source> version = new FutureTask<>(source::asItIs);
        if (!Files.isDirectory(Path.of(source.file()))) {
            version.run();
        }
        Opened opened = source.open(session, monitor, preview.andThen(_ -> version.run()));
        version.run();
        return new Loaded(version.resultNow(), opened, sheetOf(opened.snapshot()));
    }

    /** Rows that are still arriving are not shown under the marks of a query that they have not been through. */
    private void preview(Sheet sheet) {
        if (display.shown().get().equals(RowQuery.NONE)) {
            display.grid().update(sheet);
        } else {
            activities.quietly(sheet::close);
        }
    }

    /** Holds the import back for a moment: once it runs on every core, the first rows take twice as long to appear. */
    private void awaitFirstRows() {
        firstRows
                .completeOnTimeout(false, MOST_MILLIS_HELD_BACK, TimeUnit.MILLISECONDS)
                .join();
    }

    private Sheet sheetOf(Snapshot snapshot) {
        return new Sheet(snapshot, session.settings().zone());
    }
}
