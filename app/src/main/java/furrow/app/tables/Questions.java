package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import furrow.app.grid.Sheet;
import furrow.app.pivot.Report;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.edit.Edits;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** What clicks ask of a tab's variable: it writes the queries, runs them, and goes back and forth among them. */
final class Questions {
    private static final int LONGEST_TITLE = 200;

    private final OpenTable tab;
    private final Session session;
    private final Activities activities;
    private final Notices notices;
    private final TabWork work;
    private final Display display;
    private final Trail trail;
    private final ObjectProperty<RowQuery> asked = new SimpleObjectProperty<>(RowQuery.NONE);
    private final NamedPivots pivots = new NamedPivots();
    private @Nullable Table bound;

    /** The table that the shown answer came from. */
    private @Nullable Table answered;

    Questions(OpenTable tab, Session session, Activities activities, Notices notices, TabWork work, Display display) {
        this.tab = tab;
        this.session = session;
        this.activities = activities;
        this.notices = notices;
        this.work = work;
        this.display = display;
        trail = new Trail(activities::quietly);
    }

    @Nullable
    Table bound() {
        return bound;
    }

    ReadOnlyObjectProperty<RowQuery> asked() {
        return asked;
    }

    void ask(RowQuery rows, boolean amending) {
        if (rows.equals(asked.get())) {
            return;
        }
        if (bound == null || tab.importing().get()) {
            asked.set(rows);
            notices.tell("This will be done as soon as the table is imported");
        } else {
            run(rows, false, () -> trail.add(rows, result(), amending), () -> {});
        }
    }

    NamedPivots pivots() {
        return pivots;
    }

    /** Gives a pivot another name, or none, wherever it is remembered. */
    void renamePivot(String old, String name) {
        UnaryOperator<RowQuery> renaming =
                rows -> !old.isEmpty() && rows.pivot().name().equals(old)
                        ? rows.withPivot(rows.pivot().withName(name))
                        : rows;
        display.copyLayout(old, name);
        trail.rewrite(renaming);
        pivots.rewrite(renaming);
    }

    /** Keeps the pivot that has no name as one that has. */
    void keepPivot(RowQuery named) {
        display.copyLayout("", named.pivot().name());
        trail.add(named, result(), true);
        pivots.note(named);
    }

    boolean canGo(int steps) {
        return trail.peek(steps).isPresent();
    }

    /** {@code rebind} gives the variable an earlier result again. */
    void go(int steps, Consumer<Table> rebind) {
        Trail.Step step = trail.peek(steps).orElseThrow();
        trail.move(steps);
        Table result = step.table();
        if (result != null) {
            rebind.accept(result);
            bound = result;
        }
        run(step.query(), false, () -> {}, this::showPlain);
    }

    /** Shows the variable's new table, through the same clicks. A result starts without them, unless it is the same one renewed. */
    void replace(Sheet sheet, boolean renewed) {
        work.supersede();
        Table before = bound;
        bound = sheet.table();
        boolean first = before == null;
        boolean same = !first && (renewed || !tab.isResult());
        if (before != null && same) {
            follow(new ColumnChanges(before, bound));
        }
        RowQuery rows = asked.get();
        Table result = result();
        // The first result of a restored tab is the one that its clicks were made on.
        if (tab.isResult() && !same && (!first || rows.equals(RowQuery.NONE))) {
            trail.add(RowQuery.NONE, bound, false);
            if (before != null && !before.names().equals(bound.names())) {
                display.layOut(Map.of());
            }
            asked.set(RowQuery.NONE);
            display.present(sheet, RowQuery.NONE, "", false);
        } else if (rows.equals(RowQuery.NONE)) {
            trail.add(rows, result, false);
            display.present(sheet, rows, "", display.shown().get().equals(rows));
        } else {
            activities.quietly(sheet::close);
            if (trail.peek(0).isEmpty()) {
                trail.add(RowQuery.NONE, result, false);
            }
            run(rows, same, () -> trail.add(rows, result, false), this::showPlain);
        }
    }

    /** Shows the answer again, after the grid has shown something else. */
    void repeat() {
        run(asked.get(), true, () -> {}, this::showPlain);
    }

    void close() {
        trail.close();
    }

    private void follow(ColumnChanges changes) {
        asked.set(changes.follow(asked.get()));
        trail.rewrite(changes::follow);
        pivots.rewrite(changes::follow);
        if (changes.renamesAny()) {
            display.expect(changes);
            tab.renamed(changes::nameOf);
        }
    }

    /** {@code again} says that the question is the same, and only the table is new. */
    private void run(RowQuery rows, boolean again, Runnable succeeded, Runnable failed) {
        int ticket = work.supersede();
        asked.set(rows);
        Consumer<Throwable> giveUp = failure -> {
            asked.set(display.shown().get());
            notices.report(failure);
            failed.run();
        };
        String script;
        try {
            script = rows.script(tab.name(), requireNonNull(bound));
        } catch (FurrowException failure) {
            giveUp.accept(failure);
            return;
        }
        Table table = requireNonNull(bound);
        Optional<Sheet> toRefold = display.grid()
                .sheet()
                .filter(shown -> !again
                        && table.equals(answered)
                        && Report.of(shown).isPresent()
                        && rows.asksTheSameAs(display.shown().get()));
        boolean inPlace = again || toRefold.isPresent();
        work.start(
                ticket,
                Visible.cut(script, LONGEST_TITLE),
                toRefold.map(shown -> refolding(shown.share(), rows)).orElseGet(() -> answering(rows, script, again)),
                sheet -> sheet,
                sheet -> {
                    succeeded.run();
                    answered = table;
                    pivots.note(rows);
                    display.present(sheet, rows, rows.equals(RowQuery.NONE) ? "" : script, inPlace);
                    if (!inPlace) {
                        tab.tell(Figures.count(sheet.leaves().rows(), "row") + " in " + Figures.time(work.nanos()));
                    }
                },
                giveUp);
    }

    private Function<Monitor, Sheet> answering(RowQuery rows, String script, boolean again) {
        Table table = requireNonNull(bound);
        if (rows.pivot().groups()) {
            return monitor -> rows.tabulate(tab.name(), table, session, monitor);
        }
        return display.grid()
                .sheet()
                .filter(_ -> again && keepsRows(rows, table))
                .map(shown -> ViewRows.keeping(shown, tab.name(), rows, session))
                .orElse(monitor ->
                        requireNonNull(session.runReadOnly(script, monitor).snapshot()))
                .andThen(answer -> new Sheet(answer, session.settings().zone()));
    }

    /** Takes over the sheet of a pivot whose figures stay as they are. */
    private Function<Monitor, Sheet> refolding(Sheet held, RowQuery rows) {
        return monitor -> {
            try (held) {
                return Report.of(held).orElseThrow().refolded(rows.pivot(), session, monitor);
            }
        };
    }

    /** Edited cells leave the rows of a view as they are, or the next key would go into another row. */
    private boolean keepsRows(RowQuery rows, Table table) {
        return answered != null
                && rows.equals(display.shown().get())
                && !rows.equals(RowQuery.NONE)
                && table.previewOf() == null
                && Edits.areSameRows(answered, table);
    }

    /** The way out when a query no longer fits its table: what the grid shows may be of an earlier one. */
    private void showPlain() {
        run(RowQuery.NONE, false, () -> trail.add(RowQuery.NONE, result(), false), () -> {});
    }

    private @Nullable Table result() {
        return tab.isResult() ? bound : null;
    }
}
