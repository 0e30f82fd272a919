package furrow.app.grid;

import furrow.app.text.Failures;
import furrow.app.text.Visible;
import furrow.engine.column.Mark;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    private final Monitor monitor;
    private final Consumer<List<Page>> arrived;
    private final Consumer<Throwable> failed;
    private final LinkedHashMap<Key, Page> pages = new LinkedHashMap<>(KEPT, 0.75f, true);
    private long needed;
    private boolean busy;
    private boolean closed;

    private record Key(long firstRow, int position) {
        // Written out: the generated ones are linked on first use, which delays the first rows.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.firstRow == firstRow && key.position == position;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(firstRow * 1021 + position);
        }
    }

    /**
     * Some rows of one column, with null for a missing value.
     *
     * @param depths those of the rows of a report, or none
     * @param failure why their file did not give them, or empty
     */
    record Page(
            long firstRow,
            int position,
            @Nullable String[] cells,
            @Nullable Mark[] marks,
            int[] depths,
            String failure) {
        boolean isLost() {
            return !failure.isEmpty();
        }

        @Nullable
        String cell(long row) {
            return cells[(int) (row - firstRow)];
        }

        int depth(long row) {
            return depths[(int) (row - firstRow)];
        }
    }

    /** Some rows of the columns at these positions of the table. */
    record Patch(long firstRow, long endRow, int[] positions) {}

    Pages(Sheet sheet, Executor window, Monitor monitor, Consumer<List<Page>> arrived, Consumer<Throwable> failed) {
        this.sheet = sheet;
        this.window = window;
        this.monitor = monitor;
        this.arrived = arrived;
        this.failed = failed;
    }

    /** Whether a page's text may be only the start of its cell. */
    static boolean mayBeCut(String cell) {
        return cell.endsWith(Visible.ELLIPSIS) && Visible.width(cell) >= LONGEST_TEXT - 2;
    }

    Sheet sheet() {
        return sheet;
    }

    /** The page that holds a cell, if it has arrived. */
    @Nullable
    Page page(long row, int position) {
        return pages.get(new Key(row - row % ROWS, position));
    }

    boolean has(Patch patch) {
        return absent(patch).isEmpty();
    }

    /** Asks for the cells in view and, with those in hand, for the ones that a scroll would show next. */
    void want(Patch visible, int[] nearPositions) {
        // However many cells a very large screen shows, they must not evict each other.
        needed = ((visible.endRow() - visible.firstRow()) / ROWS + 4) * nearPositions.length;
        if (busy || closed) {
            return;
        }
        List<Key> keys = absent(visible);
        if (keys.isEmpty()) {
            keys = absent(new Patch(
                    Math.max(0, visible.firstRow() - ROWS),
                    Math.min(sheet.table().rows(), visible.endRow() + ROWS),
                    nearPositions));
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

    private List<Key> absent(Patch patch) {
        List<Key> keys = new ArrayList<>();
        for (long row = patch.firstRow() - patch.firstRow() % ROWS; row < patch.endRow(); row += ROWS) {
            for (int position : patch.positions()) {
                if (page(row, position) == null) {
                    keys.add(new Key(row, position));
                }
            }
        }
        return keys;
    }

    private void fetch(List<Key> keys) {
        busy = true;
        READER.execute(() -> {
            try {
                long start = System.nanoTime();
                List<Page> read = readAll(keys);
                monitor.addWork(
                        "fetch cells",
                        start,
                        read.stream().mapToLong(page -> page.cells().length).sum());
                window.execute(() -> receive(read));
            } catch (RuntimeException | Error failure) {
                window.execute(() -> {
                    busy = false;
                    failed.accept(failure);
                });
            }
        });
    }

    /** Columns that are still in a file take milliseconds each, so they are read side by side. */
    private List<Page> readAll(List<Key> keys) {
        Map<Integer, List<Key>> columns = new TreeMap<>();
        boolean slow = false;
        for (Key key : keys) {
            columns.computeIfAbsent(key.position(), _ -> new ArrayList<>()).add(key);
            slow |= sheet.table().column(key.position()).isUnread(key.firstRow(), key.firstRow() + 1);
        }
        return (slow ? columns.values().parallelStream() : columns.values().stream())
                .flatMap(column -> column.stream().map(this::readOrLose))
                .toList();
    }

    /** A part that its file no longer has is not asked for again, and does not keep the other cells from showing. */
    private Page readOrLose(Key key) {
        try {
            return read(key);
        } catch (FurrowException failure) {
            if (failure.category() != FurrowException.Category.FILE) {
                throw failure;
            }
            return new Page(
                    key.firstRow(), key.position(), new String[0], new Mark[0], new int[0], Failures.message(failure));
        }
    }

    private Page read(Key key) {
        int count = (int) Math.min(ROWS, sheet.table().rows() - key.firstRow());
        @Nullable String[] cells = sheet.snapshot().cells(key.position(), key.firstRow(), count, sheet.zone());
        for (int i = 0; i < count; i++) {
            String cell = cells[i];
            cells[i] = cell != null && cell.length() > LONGEST_TEXT ? Visible.cut(cell, LONGEST_TEXT) : cell;
        }
        return new Page(
                key.firstRow(),
                key.position(),
                cells,
                sheet.snapshot().marks(key.position(), key.firstRow(), count),
                sheet.depths(key.firstRow(), count),
                "");
    }

    private void receive(List<Page> read) {
        busy = false;
        if (closed) {
            return;
        }
        read.forEach(page -> pages.put(new Key(page.firstRow(), page.position()), page));
        while (pages.size() > KEPT + needed) {
            pages.pollFirstEntry();
        }
        arrived.accept(read);
    }
}
