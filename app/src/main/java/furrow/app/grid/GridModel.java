package furrow.app.grid;

import furrow.app.text.Visible;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a grid shows and what is selected in it. It belongs to the window's thread, and reads no row there. */
public final class GridModel implements AutoCloseable {
    private final Executor window;
    private final Consumer<Throwable> failed;
    private final Viewport viewport = new Viewport();
    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable Pages pages;
    private @Nullable Pages incoming;
    private Selection selection = Selection.of(0, 0);
    private @Nullable SortOrder order;

    public GridModel(Executor window, Consumer<Throwable> failed) {
        this.window = window;
        this.failed = failed;
    }

    /** Calls the listener after every change to what is shown. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Takes over a sheet and shows it from its first row. */
    public void show(Sheet sheet, @Nullable SortOrder sheetOrder) {
        close();
        order = sheetOrder;
        selection = Selection.of(0, selection.column());
        viewport.scrollToRow(0);
        adopt(pagesOf(sheet));
    }

    /** Takes over a later state of the same table. It replaces the present one in place, once its cells are read. */
    public void update(Sheet sheet) {
        CellRange visible = viewport.visible();
        boolean coversView = visible.endRow() <= sheet.table().rows()
                && visible.endColumn() <= sheet.table().width();
        order = null;
        dropIncoming();
        if (pages == null || visible.isEmpty() || !coversView) {
            adopt(pagesOf(sheet));
        } else {
            incoming = pagesOf(sheet);
            incoming.want(visible);
        }
    }

    /** The sheet that is shown, if there is one yet. */
    public Optional<Sheet> sheet() {
        return Optional.ofNullable(pages).map(Pages::sheet);
    }

    public long rows() {
        return viewport.rows();
    }

    public int columns() {
        return viewport.columns().count();
    }

    public @Nullable SortOrder order() {
        return order;
    }

    public Selection selection() {
        return selection;
    }

    public CellRange visible() {
        return viewport.visible();
    }

    /** Whether there are cells in view, and all of them have arrived. */
    public boolean isFilled() {
        return pages != null && !visible().isEmpty() && pages.has(visible());
    }

    /** A cell as it would be shown with room to spare, if it has arrived. */
    public Optional<String> shown(long row, int column) {
        return Optional.ofNullable(page(row, column))
                .map(page -> viewport.columns().format(column).show(page.cell(row)));
    }

    public String name(int column) {
        return viewport.columns().name(column);
    }

    /** Moves the focus to a cell, or the nearest one, and scrolls it into view. */
    public void focus(long row, int column, boolean extend) {
        select(extend ? selection.extendedTo(row, column) : Selection.of(row, column), true);
    }

    /** Selects a row and brings it to the middle of the view. Rows count from 0. */
    public void goToRow(long row) {
        viewport.scrollToRow(row - viewport.pageRows() / 2);
        focus(row, selection.column(), false);
    }

    public void selectAll() {
        select(new Selection(rows() - 1, columns() - 1, 0, 0), false);
    }

    /** Fits a column to its heading and to the cells in view. */
    void autoFit(int column) {
        int widest = 0;
        for (long row = visible().firstRow(); row < visible().endRow(); row++) {
            widest = Math.max(widest, Visible.width(shown(row, column).orElse("")));
        }
        viewport.columns().fit(column, widest);
        changed();
    }

    void select(Selection wanted, boolean reveal) {
        selection = wanted.within(rows(), columns());
        if (reveal && columns() > 0) {
            viewport.revealRow(selection.row());
            viewport.revealColumn(selection.column());
        }
        changed();
    }

    /** Changes the geometry, and fetches the cells that come into view. */
    void move(Consumer<Viewport> change) {
        change.accept(viewport);
        changed();
    }

    Viewport viewport() {
        return viewport;
    }

    Pages.@Nullable Page page(long row, int column) {
        return pages == null || row >= rows() ? null : pages.page(row, column);
    }

    @Override
    public void close() {
        dropIncoming();
        if (pages != null) {
            pages.close();
            pages = null;
        }
    }

    private void dropIncoming() {
        if (incoming != null) {
            incoming.close();
            incoming = null;
        }
    }

    private Pages pagesOf(Sheet sheet) {
        return new Pages(sheet, window, read -> arrived(sheet, read), failed);
    }

    private void arrived(Sheet sheet, List<Pages.Page> read) {
        Pages next = incoming;
        if (next != null && next.sheet().equals(sheet)) {
            incoming = null;
            adopt(next);
        }
        boolean atRightEnd = viewport.left() > 0 && viewport.lastLeft() - viewport.left() <= viewport.rowHeight();
        read.forEach(viewport.columns()::admit);
        if (atRightEnd) {
            // Columns that have just grown must not push the last one out of view.
            viewport.scrollToLeft(viewport.lastLeft());
        }
        changed();
    }

    private void adopt(Pages next) {
        if (pages != null) {
            pages.close();
        }
        pages = next;
        ColumnLayout layout = new ColumnLayout(next.sheet().headings());
        layout.inherit(viewport.columns());
        viewport.show(layout, next.sheet().table().rows());
        select(selection, false);
    }

    private void changed() {
        viewport.scrollBy(0, 0);
        if (pages != null) {
            pages.want(visible());
        }
        listeners.forEach(Runnable::run);
    }
}
