package furrow.app.grid;

import furrow.app.text.CellFormat;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import furrow.engine.column.Mark;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a grid shows and what is selected in it. It belongs to the window's thread, and reads no row there. */
public final class GridModel implements AutoCloseable {
    private final Executor window;
    private final Monitor fetches;
    private final Consumer<Throwable> failed;
    private final Viewport viewport = new Viewport();
    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable Pages pages;
    private @Nullable Pages incoming;
    private Selection selection = Selection.of(0, 0);
    private Arrangement arrangement = Arrangement.NONE;
    private Marks marks = Marks.NONE;
    private IntFunction<@Nullable HeaderSketch> sketches = _ -> null;
    private Map<Integer, Span> heat = Map.of();
    private String loss = "";

    /**
     * What the grid shows of the query behind its rows.
     *
     * @param typed the text in each column's filter box
     * @param sought the text that was looked for in all columns, or empty
     */
    public record Marks(List<SortOrder> sort, Map<String, String> typed, String sought) {
        public static final Marks NONE = new Marks(List.of(), Map.of(), "");
    }

    /** The least and the greatest finite number of a column. */
    public record Span(double least, double greatest) {}

    public GridModel(Executor window, Monitor fetches, Consumer<Throwable> failed) {
        this.window = window;
        this.fetches = fetches;
        this.failed = failed;
    }

    /** Calls the listener after every change to what is shown. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Takes over a sheet and shows it from its first row. */
    public void show(Sheet sheet, Marks sheetMarks, Arrangement sheetArrangement) {
        selection = Selection.of(0, selection.column());
        viewport.scrollToRow(0);
        showInPlace(sheet, sheetMarks, sheetArrangement);
    }

    /** Like {@link #show}, but at the same rows. */
    public void showInPlace(Sheet sheet, Marks sheetMarks, Arrangement sheetArrangement) {
        close();
        boolean clicked = !sheetMarks.equals(marks) && !sheetMarks.equals(Marks.NONE);
        marks = sheetMarks;
        arrangement = sheetArrangement;
        adopt(pagesOf(sheet), clicked);
    }

    /** Takes over a later state of the same table. It replaces the present one in place, once its cells are read. */
    public void update(Sheet sheet) {
        Pages.Patch visible = patchInView();
        boolean coversView = visible.endRow() <= sheet.table().rows()
                && IntStream.of(visible.positions())
                        .allMatch(position -> position < sheet.table().width());
        dropIncoming();
        if (pages == null || visible().isEmpty() || !coversView) {
            adopt(pagesOf(sheet), false);
        } else {
            incoming = pagesOf(sheet);
            incoming.want(visible, visible.positions());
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

    public Marks marks() {
        return marks;
    }

    public Arrangement arrangement() {
        return arrangement;
    }

    /** Lays the columns out anew. The focus stays with its column. */
    public void arrange(Arrangement changed) {
        int focused = focusedPosition();
        int before = selection.column();
        arrangement = changed;
        viewport.columns().arrange(changed);
        // A number style may need more room.
        viewport.columnsInView(0).forEach(column -> {
            for (long row = visible().firstRow(); row < visible().endRow(); row++) {
                Optional.ofNullable(page(row, column)).ifPresent(viewport.columns()::admit);
            }
        });
        int now = columnOf(focused);
        select(now == before ? selection : Selection.of(selection.row(), now < 0 ? before : now), false);
    }

    /** Puts a column in another's place. */
    public void moveColumn(int column, int target) {
        if (pages != null && target >= 0 && target < columns() && target != column) {
            arrange(arrangement.moved(
                    name(column), name(target), pages.sheet().table().names()));
            move(view -> view.revealColumn(target));
        }
    }

    /** The position in the sheet's table of a column of the grid, which may hide and move them. */
    public int position(int column) {
        return viewport.columns().position(column);
    }

    /** The table position of the focused column, or -1 if there are no columns. */
    public int focusedPosition() {
        return columns() == 0 ? -1 : position(selection.column());
    }

    /** The table positions of the columns in view, from left to right. */
    public List<Integer> visiblePositions() {
        return viewport.columnsInView(0).map(this::position).boxed().toList();
    }

    /** The table positions of the selected columns, from left to right. */
    public List<Integer> selectedPositions() {
        CellRange range = selection.range();
        return IntStream.range(range.firstColumn(), Math.min(columns(), range.endColumn()))
                .mapToObj(this::position)
                .toList();
    }

    /** Focuses the column at a position of the table, and shows it again if it was hidden. */
    public void goToPosition(int position) {
        if (pages != null && columnOf(position) < 0) {
            arrange(arrangement.withHidden(List.of(pages.sheet().table().names().get(position)), false));
        }
        focus(selection.row(), columnOf(position), false);
    }

    /**
     * Makes room in the headers for sketches, and draws them again. The source is asked at every frame, by table
     * position, and gives null for a sketch that it does not have yet.
     */
    public void showSketches(IntFunction<@Nullable HeaderSketch> source) {
        sketches = source;
        move(view -> view.setSketched(true));
    }

    @Nullable
    HeaderSketch sketch(int column) {
        return sketches.apply(position(column));
    }

    /** Colours the cells of the columns at these table positions by where they lie in a span. */
    public void showHeat(Map<Integer, Span> spans) {
        heat = spans;
        changed();
    }

    public @Nullable Span heat(int column) {
        return heat.get(position(column));
    }

    /** Why some cells that were scrolled to could not be read from their file, or empty. */
    public String loss() {
        return loss;
    }

    public Selection selection() {
        return selection;
    }

    public CellRange visible() {
        return viewport.visible();
    }

    /** Whether there are cells in view, and all of them have arrived. */
    public boolean isFilled() {
        return pages != null && incoming == null && !visible().isEmpty() && pages.has(patchInView());
    }

    /** A cell as it would be shown with room to spare, if it has arrived. */
    public Optional<String> shown(long row, int column) {
        return Optional.ofNullable(page(row, column))
                .map(page -> outline()
                        .map(outline -> outline.label(position(column), page.depth(row)))
                        .orElseGet(() -> format(column).show(page.cell(row))));
    }

    /** Nothing unless the sheet is a report. */
    Optional<Outline> outline() {
        return sheet().flatMap(Sheet::outline);
    }

    /** Whether a cell is the key at which a group folds. */
    boolean folds(long row, int column) {
        Pages.Page page = page(row, column);
        return page != null
                && outline()
                        .filter(outline -> outline.folding(position(column), page.depth(row)) != Outline.Folding.NONE)
                        .isPresent();
    }

    /** The character cells that a column has for its text. */
    public int width(int column) {
        return viewport.columns().width(column);
    }

    /** How many of the first columns stay in view. */
    public int frozenColumns() {
        return viewport.columns().frozen();
    }

    /** What sets a cell apart, if anything does and it has arrived. */
    public @Nullable Mark mark(long row, int column) {
        Pages.Page page = page(row, column);
        return page == null ? null : page.marks()[(int) (row - page.firstRow())];
    }

    public String name(int column) {
        return viewport.columns().name(column);
    }

    public DataType type(int column) {
        return viewport.columns().format(column).type();
    }

    public CellFormat format(int column) {
        return viewport.columns().format(column);
    }

    public Outline.Head head(int column) {
        return viewport.columns().head(column);
    }

    /** What a column is called, safe to show on one line. */
    public String label(int column) {
        return Visible.of(head(column).whole());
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

    public void goToStart() {
        viewport.scrollToLeft(0);
        focus(0, 0, false);
    }

    public void scrollToEnd() {
        move(view -> view.scrollToRow(view.lastTopRow()));
    }

    public void selectAll() {
        select(new Selection(rows() - 1, columns() - 1, 0, 0), false);
    }

    /** Fits a column to its heading and to the cells in view. */
    void autoFit(int column) {
        int widest = 0;
        for (long row = visible().firstRow(); row < visible().endRow(); row++) {
            Pages.Page page = page(row, column);
            String text = page == null ? "" : viewport.columns().format(column).styled(page.cell(row));
            widest = Math.max(widest, Visible.width(text));
        }
        resize(column, viewport.columns().fitting(column, widest));
    }

    void resize(int column, int cells) {
        arrange(arrangement.withWidth(name(column), Math.max(1, cells)));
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
        Pages.Page page = answer(row, column);
        return page == null || page.isLost() ? null : page;
    }

    /** Whether a cell's file has failed to give it. */
    public boolean isLost(long row, int column) {
        Pages.Page page = answer(row, column);
        return page != null && page.isLost();
    }

    private Pages.@Nullable Page answer(long row, int column) {
        return pages == null || row >= rows() ? null : pages.page(row, position(column));
    }

    @Override
    public void close() {
        dropIncoming();
        if (pages != null) {
            pages.close();
            pages = null;
        }
    }

    private int columnOf(int position) {
        return IntStream.range(0, columns())
                .filter(column -> position(column) == position)
                .findFirst()
                .orElse(-1);
    }

    private Pages.Patch patchInView() {
        CellRange visible = visible();
        return new Pages.Patch(visible.firstRow(), visible.endRow(), positionsInView(0));
    }

    private int[] positionsInView(int margin) {
        return viewport.columnsInView(margin).map(this::position).toArray();
    }

    private void dropIncoming() {
        if (incoming != null) {
            incoming.close();
            incoming = null;
        }
    }

    private Pages pagesOf(Sheet sheet) {
        return new Pages(sheet, window, fetches, read -> arrived(sheet, read), failed);
    }

    private void arrived(Sheet sheet, List<Pages.Page> read) {
        Pages next = incoming;
        if (next != null && next.sheet().equals(sheet)) {
            incoming = null;
            adopt(next, false);
        }
        boolean atRightEnd = viewport.left() > 0 && viewport.lastLeft() - viewport.left() <= viewport.rowHeight();
        for (Pages.Page page : read) {
            if (page.isLost()) {
                loss = page.failure();
            } else {
                viewport.columns().admit(page);
            }
        }
        if (atRightEnd) {
            // Columns that have just grown must not push the last one out of view.
            viewport.scrollToLeft(viewport.lastLeft());
        }
        changed();
    }

    private void adopt(Pages next, boolean clicked) {
        if (pages != null) {
            pages.close();
        }
        pages = next;
        heat = Map.of();
        loss = "";
        ColumnLayout layout = new ColumnLayout(next.sheet().headings(), arrangement);
        layout.inherit(viewport.columns(), clicked);
        viewport.show(layout, next.sheet().table().rows());
        select(selection, false);
    }

    private void changed() {
        viewport.scrollBy(0, 0);
        if (pages != null) {
            pages.want(patchInView(), positionsInView(2));
        }
        listeners.forEach(Runnable::run);
    }
}
