package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import furrow.app.grid.GridModel;
import furrow.app.grid.Sheet;
import furrow.app.grid.SortOrder;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Activity;
import furrow.app.work.Notices;
import furrow.engine.Opened;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One tab: a variable's table, perhaps seen through a sort that leaves the variable as it is. */
public final class OpenTable {
    private static final int MOST_MILLIS_HELD_BACK = 250;

    private final String name;
    private final Session session;
    private final Activities activities;
    private final Notices notices;
    private final GridModel grid;
    private final StringProperty query = new SimpleStringProperty("");
    private final BooleanProperty importing = new SimpleBooleanProperty();
    private final CompletableFuture<Boolean> firstRows = new CompletableFuture<>();
    private @Nullable Table bound;
    private @Nullable Path file;
    private @Nullable Activity pending;
    private @Nullable SortOrder wantedOrder;
    private int generation;

    OpenTable(String name, Session session, Activities activities, Notices notices) {
        this.name = name;
        this.session = session;
        this.activities = activities;
        this.notices = notices;
        grid = new GridModel(activities.window(), notices::report);
        grid.onChange(() -> {
            if (!firstRows.isDone() && grid.isFilled()) {
                firstRows.complete(true);
            }
        });
    }

    /** The variable that holds the table. */
    public String name() {
        return name;
    }

    public boolean isResult() {
        return name.equals(Tables.RESULT);
    }

    public String title() {
        return isResult() ? "Result" : Visible.of(name);
    }

    public GridModel grid() {
        return grid;
    }

    /** The query whose answer is shown, or empty for a variable as it stands. */
    public ReadOnlyStringProperty query() {
        return query;
    }

    public ReadOnlyBooleanProperty importing() {
        return importing;
    }

    /** The file, as long as the table is still just what the file held. */
    Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** The variable's table when it was last shown. */
    @Nullable
    Table bound() {
        return bound;
    }

    /** Sorts by a column: ascending, then descending, then not at all. */
    public void sortBy(int column) {
        SortOrder now = wantedOrder;
        if (now == null || now.column() != column) {
            sort(new SortOrder(column, false));
        } else {
            sort(now.descending() ? null : new SortOrder(column, true));
        }
    }

    /** Writes the query for an order, and runs it like any other. */
    public void sort(@Nullable SortOrder order) {
        Table table = bound;
        if (table == null || importing.get()) {
            notices.tell("The table can be sorted as soon as it is imported");
            return;
        }
        String rows = "";
        if (order != null) {
            String column = table.names().get(order.column());
            if (table.position(column) != order.column()) {
                notices.report(FurrowException.name("two columns are named " + column + ". Rename one to sort by it."));
                return;
            }
            rows = "[order(" + (order.descending() ? "-" : "") + Lexer.quoteName(column) + ")]";
        }
        String script = Lexer.quoteName(name) + rows;
        String shownQuery = order == null ? "" : script;
        int mine = supersede();
        wantedOrder = order;
        pending = activities.start(
                script,
                monitor -> sheetOf(requireNonNull(session.run(script, monitor).snapshot())),
                sheet -> ifCurrent(mine, sheet, () -> {
                    grid.show(sheet, order);
                    query.set(shownQuery);
                    notices.tell(
                            order == null
                                    ? ""
                                    : "Sorted in "
                                            + Figures.time(
                                                    requireNonNull(pending).nanos()));
                }),
                failure -> {
                    if (mine == generation) {
                        wantedOrder = grid.order();
                        notices.report(failure);
                    }
                });
    }

    /** Imports a file, showing its rows as they are read. A failure closes the tab, unless that has moved on. */
    void load(Path source, Consumer<Opened> loaded, Runnable abandoned) {
        int mine = supersede();
        file = source;
        importing.set(true);
        Consumer<Snapshot> preview = snapshot -> {
            Sheet sheet = sheetOf(snapshot);
            activities.window().execute(() -> ifCurrent(mine, sheet, () -> grid.update(sheet)));
            awaitFirstRows();
        };
        record Loaded(Opened opened, Sheet sheet) {}
        pending = activities.start(
                "Import " + source.getFileName(),
                monitor -> {
                    Opened opened = session.open(source, name, monitor, preview);
                    return new Loaded(opened, sheetOf(opened.snapshot()));
                },
                done -> ifCurrent(mine, done.sheet(), () -> {
                    replace(done.sheet());
                    file = source;
                    loaded.accept(done.opened());
                }),
                failure -> {
                    if (mine == generation) {
                        abandoned.run();
                        notices.report(failure);
                    }
                });
    }

    /** Shows the variable's new table. */
    void replace(Sheet sheet) {
        supersede();
        if (isResult() || grid.order() != null) {
            grid.show(sheet, null);
        } else {
            grid.update(sheet);
        }
        bound = sheet.table();
        file = null;
        wantedOrder = null;
        query.set("");
        importing.set(false);
    }

    void close() {
        supersede();
        grid.close();
    }

    /** Cancels the tab's work, and makes sure that whatever it still delivers is dropped. */
    private int supersede() {
        if (pending != null) {
            pending.monitor().cancel();
        }
        return ++generation;
    }

    private void ifCurrent(int delivered, Sheet sheet, Runnable take) {
        if (delivered == generation) {
            take.run();
        } else {
            sheet.close();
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
