package furrow.app.editing;

import furrow.app.grid.CellRange;
import furrow.app.grid.Editing;
import furrow.app.grid.GridModel;
import furrow.app.steps.Edit;
import furrow.app.steps.Steps;
import furrow.app.tables.OpenTable;
import furrow.app.tables.RowQuery;
import furrow.app.text.Figures;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.edit.Edits;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Turns what is typed or pasted into one tab's grid into steps of its table. It belongs to the window's thread. */
public final class CellsModel implements Editing {
    private static final int MOST_CELLS = 100_000;

    private final OpenTable tab;
    private final GridModel grid;
    private final Session session;
    private final Steps steps;
    private final Activities activities;
    private final Notices notices;

    /** Each waits for the one before it, since the last thing typed into a cell must count. */
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    public CellsModel(OpenTable tab, Session session, Steps steps, Activities activities, Notices notices) {
        this.tab = tab;
        this.grid = tab.grid();
        this.session = session;
        this.steps = steps;
        this.activities = activities;
        this.notices = notices;
    }

    @Override
    public boolean begin() {
        String obstacle = obstacle();
        if (!obstacle.isEmpty()) {
            notices.tell(obstacle);
        }
        return obstacle.isEmpty();
    }

    private String obstacle() {
        if (tab.source().isEmpty()) {
            return tab.importing().get()
                    ? "Cells can be edited as soon as the table is imported"
                    : "This is the table as it was. Go back to its last step to edit it.";
        }
        if (tab.shown().get().pivot().groups()) {
            return "These figures are computed. Press Enter to see the rows behind one, and edit those.";
        }
        if (tab.isPreview()) {
            return "This table is on a server. To edit its rows here, copy() it into a variable.";
        }
        if (tab.isResult()) {
            return "A result is replaced by the next one. To edit it, give it a name: mine <- .Last.value";
        }
        return grid.rows() == 0 || grid.columns() == 0 || tab.charting().get() ? "No cell is shown" : "";
    }

    @Override
    public void set(long row, int column, String typed) {
        if (begin()) {
            String text = typed.isEmpty() ? null : typed;
            int position = grid.position(column);
            var _ = Edits.exact(
                    tab.source().orElseThrow(),
                    position,
                    text,
                    session.settings().zone());
            submit(new CellChange("Set", row, 1, List.of(position), CellBlock.of(text)));
        }
    }

    @Override
    public void clear() {
        if (begin()) {
            change("Clear", grid.selection().range(), CellBlock.of(null));
        }
    }

    @Override
    public void paste(String text) {
        CellBlock block = CellBlock.parse(text);
        if (block.rows() == 0) {
            notices.tell("The clipboard holds no cells");
        } else if (begin()) {
            CellRange at = grid.selection().range();
            long rows = block.isSingle() ? at.rows() : block.rows();
            int columns = block.isSingle() ? at.columns() : block.columns();
            if (at.firstRow() + rows > grid.rows() || at.firstColumn() + columns > grid.columns()) {
                report(FurrowException.value("the clipboard has " + Figures.size(rows, columns)
                        + ", and from this cell on there is room for "
                        + Figures.size(grid.rows() - at.firstRow(), grid.columns() - at.firstColumn())
                        + ". Start further up or left, or use Paste as Table and Append."));
                return;
            }
            grid.focus(at.firstRow() + rows - 1, at.firstColumn() + columns - 1, false);
            grid.focus(at.firstRow(), at.firstColumn(), true);
            change("Paste into", grid.selection().range(), block);
        }
    }

    @Override
    public void report(Throwable failure) {
        notices.report(failure);
    }

    private void change(String verb, CellRange range, CellBlock texts) {
        if (range.rows() > MOST_CELLS / range.columns()) {
            report(FurrowException.limit("one edit takes at most " + Figures.count(MOST_CELLS, "cell")
                    + ". For more, use a formula or Replace on the column."));
        } else {
            submit(new CellChange(verb, range.firstRow(), (int) range.rows(), grid.selectedPositions(), texts));
        }
    }

    private void submit(CellChange change) {
        Snapshot view = grid.sheet().orElseThrow().borrow();
        Table seen = tab.source().orElseThrow();
        RowQuery question = tab.shown().get();
        Function<Monitor, Edit> work = monitor -> {
            try (view;
                    Snapshot table = session.snapshot(tab.name()).orElseThrow(CellChange::overtaken)) {
                if (!Edits.areSameRows(seen, table.table())) {
                    throw CellChange.overtaken();
                }
                return change.toEdit(tab.name(), view, table.table(), question, session, monitor);
            }
        };
        waiting.add(() -> activities.start("Find the edited rows", work, edit -> apply(edit, seen), this::fail));
        if (waiting.size() == 1) {
            waiting.element().run();
        }
    }

    private void apply(Edit edit, Table seen) {
        if (tab.source().filter(now -> Edits.areSameRows(seen, now)).isPresent()) {
            steps.apply(edit, this::next, this::fail);
        } else {
            fail(CellChange.overtaken());
        }
    }

    private void fail(Throwable failure) {
        report(failure);
        next();
    }

    private void next() {
        waiting.remove();
        if (!waiting.isEmpty()) {
            waiting.element().run();
        }
    }
}
