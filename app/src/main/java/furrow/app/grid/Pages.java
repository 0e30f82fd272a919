package furrow.app.grid;

import furrow.app.text.Visible;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cells of a sheet near the visible ones, as text. Only the window's thread calls it, and it never waits. */
final class Pages implements AutoCloseable {
    private static final int ROWS = 32;
    private static final int KEPT = 1024;
    private static final int LONGEST_TEXT = 2000;

    // One thread for all grids: a sheet is closed there too, so never during a read.
    private static final Executor READER = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("furrow-cells").daemon().factory());

    private final Sheet sheet;
    private final Executor window;
    private final Consumer<List<Page>> arrived;
    private final Consumer<Throwable> failed;
    private final LinkedHashMap<Key, Page> pages = new LinkedHashMap<>(KEPT, 0.75f, true);
    private CellRange wanted = new CellRange(0, 0, 0, 0);
    private boolean busy;
    private boolean closed;

    private record Key(long firstRow, int column) {
        // Written out: the generated ones are linked on first use, which delays the first rows.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.firstRow == firstRow && key.column == column;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(firstRow * 1021 + column);
        }
    }

    /** Some rows of one column, with null for a missing value. */
    record Page(long firstRow, int column, @Nullable String[] cells) {
        @Nullable
        String cell(long row) {
            return cells[(int) (row - firstRow)];
        }
    }

    Pages(Sheet sheet, Executor window, Consumer<List<Page>> arrived, Consumer<Throwable> failed) {
        this.sheet = sheet;
        this.window = window;
        this.arrived = arrived;
        this.failed = failed;
    }

    Sheet sheet() {
        return sheet;
    }

    /** The page that holds a cell, if it has arrived. */
    @Nullable
    Page page(long row, int column) {
        return pages.get(new Key(row - row % ROWS, column));
    }

    boolean has(CellRange range) {
        return absent(range).isEmpty();
    }

    /** Asks for these cells, in place of any that were asked for and are not yet being read. */
    void want(CellRange range) {
        wanted = range;
        if (busy || closed) {
            return;
        }
        List<Key> keys = absent(range);
        if (keys.isEmpty()) {
            // With the visible cells in hand, read those that a scroll would show next.
            keys = absent(new CellRange(
                    Math.max(0, range.firstRow() - ROWS),
                    Math.min(sheet.table().rows(), range.endRow() + ROWS),
                    Math.max(0, range.firstColumn() - 2),
                    Math.min(sheet.table().width(), range.endColumn() + 2)));
        }
        if (!keys.isEmpty()) {
            fetch(keys);
        }
    }

    @Override
    public void close() {
        closed = true;
        READER.execute(sheet::close);
    }

    private List<Key> absent(CellRange range) {
        List<Key> keys = new ArrayList<>();
        for (long row = range.firstRow() - range.firstRow() % ROWS; row < range.endRow(); row += ROWS) {
            for (int column = range.firstColumn(); column < range.endColumn(); column++) {
                if (page(row, column) == null) {
                    keys.add(new Key(row, column));
                }
            }
        }
        return keys;
    }

    private void fetch(List<Key> keys) {
        busy = true;
        READER.execute(() -> {
            try {
                List<Page> read = keys.stream().map(this::read).toList();
                window.execute(() -> receive(read));
            } catch (RuntimeException | Error failure) {
                window.execute(() -> {
                    busy = false;
                    failed.accept(failure);
                });
            }
        });
    }

    private Page read(Key key) {
        int count = (int) Math.min(ROWS, sheet.table().rows() - key.firstRow());
        @Nullable String[] cells = sheet.snapshot().cells(key.column(), key.firstRow(), count, sheet.zone());
        for (int i = 0; i < count; i++) {
            String cell = cells[i];
            cells[i] = cell != null && cell.length() > LONGEST_TEXT ? Visible.cut(cell, LONGEST_TEXT) : cell;
        }
        return new Page(key.firstRow(), key.column(), cells);
    }

    private void receive(List<Page> read) {
        busy = false;
        if (closed) {
            return;
        }
        read.forEach(page -> pages.put(new Key(page.firstRow(), page.column()), page));
        // However many cells a very large screen shows, they must not evict each other.
        long needed = (wanted.rows() / ROWS + 4) * (wanted.columns() + 4);
        while (pages.size() > KEPT + needed) {
            pages.pollFirstEntry();
        }
        arrived.accept(read);
    }
}
