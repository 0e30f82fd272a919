package furrow.app.summary;

import furrow.app.chart.ShownRows;
import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.grid.HeaderSketch;
import furrow.app.grid.Unasked;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.work.Activities;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.column.Column;
import furrow.engine.summary.Distribution;
import furrow.engine.summary.Statistics;
import furrow.engine.summary.Tally;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/**
 * The summaries of the selected table's columns. They are computed one at a time, in the order in which they are
 * missed: first from samples, which takes milliseconds, and then from all rows. Reading all rows stops whenever the
 * user's own work runs or the view moves. A long column that is still in its files waits until it is asked for. It belongs to the window's thread.
 */
public final class Summaries implements AutoCloseable {
    /** How many columns to either side of the view get a sketch before they are scrolled to. */
    private static final int MARGIN = 16;

    /** Reading all rows takes every core, so it waits until the view has stopped moving for this long. */
    private static final int MILLIS_AT_REST = 300;

    private final Session session;
    private final Tables tables;
    private final Activities activities;
    private final SummaryCache cache;
    private final Map<OpenTable, ShownRows> shown = new HashMap<>();
    private final Map<Column, Known> known = new WeakHashMap<>();

    private final Set<Column> asked = Collections.newSetFromMap(new WeakHashMap<>());
    private final BooleanProperty detailed = new SimpleBooleanProperty();
    private ZoneId zone;
    private @Nullable Running running;
    private boolean closed;
    private boolean viewAtRest;

    /** What is known of a column so far. */
    record Known(
            @Nullable Distribution distribution, @Nullable Statistics statistics, String problem) {
        static final Known NOTHING = new Known(null, null, "");
    }

    /** The ways to learn more of a column, most urgent first. */
    private enum Stage {
        GLANCE,
        GLANCE_AT_STATISTICS,
        GLANCE_AHEAD,
        STATISTICS,
        COUNT;

        boolean readsAllRows() {
            return this == STATISTICS || this == COUNT;
        }

        /** A sample of rows that are still in files costs as much as all of them, so only a count may be the first to read those. */
        boolean adds(Known known, boolean unread) {
            return known.problem.isEmpty()
                    && (!unread || this == COUNT)
                    && switch (this) {
                        case GLANCE, GLANCE_AHEAD -> known.distribution == null;
                        case GLANCE_AT_STATISTICS -> known.statistics == null;
                        case STATISTICS -> known.statistics != null && known.statistics.sampled();
                        case COUNT -> known.distribution == null ? unread : known.distribution.sampled();
                    };
        }
    }

    private record Task(Stage stage, List<Column> columns) {}

    private record Running(Task task, Optional<CellRange> view, Monitor monitor) {}

    public Summaries(Session session, Tables tables, Activities activities) {
        this.session = session;
        this.tables = tables;
        this.activities = activities;
        zone = session.settings().zone();
        cache = new SummaryCache(session.settings().cacheFolder().resolve("summaries"));
        tables.open().subscribe(this::followTabs);
        tables.selected().subscribe((_, _) -> schedule());
        activities.running().subscribe(this::schedule);
        detailed.subscribe((_, _) -> schedule());
    }

    /** Whether the focused column's statistics are wanted. */
    public BooleanProperty detailed() {
        return detailed;
    }

    /** The distribution of the column at a position of a tab's table, if there is one yet. */
    public Optional<Distribution> distribution(OpenTable table, int position) {
        return column(table, position).map(column -> of(column).distribution);
    }

    /** Whether all that is in view has been summarised from all rows. */
    public boolean isSettled() {
        return running == null && next().isEmpty();
    }

    /** Removes what was kept between runs. It deletes files, so it is for the background. */
    public void clearCache() {
        cache.clear();
    }

    @Override
    public void close() {
        closed = true;
        schedule();
        activities.quietly(cache::close);
    }

    Optional<Column> column(OpenTable table, int position) {
        return Optional.ofNullable(shown.get(table))
                .flatMap(ShownRows::get)
                .filter(rows -> position >= 0 && position < rows.width())
                .map(rows -> rows.column(position));
    }

    Known of(Column column) {
        return known.getOrDefault(column, Known.NOTHING);
    }

    /** Whether a column is summarised only when that is asked for. */
    boolean waits(Column column) {
        return !asked.contains(column) && Unasked.isTooDear(column, 0, column.rows());
    }

    void ask(OpenTable table, Column column) {
        asked.add(column);
        showSketches(table);
    }

    /** A count that was kept from an earlier run leaves the rows in their files, but they may then be read. */
    private boolean isUnread(Column column) {
        return of(column).distribution == null && column.isUnread(0, column.rows());
    }

    private void followTabs() {
        shown.keySet().retainAll(tables.open());
        for (OpenTable table : tables.open()) {
            if (!shown.containsKey(table)) {
                ShownRows rows = new ShownRows(table);
                shown.put(table, rows);
                showSketches(table);
                rows.onChange(this::schedule);
            }
        }
    }

    /** Also tells all who follow the grid, such as the panel, that there is news. */
    private void showSketches(OpenTable table) {
        table.grid()
                .showSketches(position ->
                        distribution(table, position).map(Summaries::sketch).orElse(null));
    }

    private static HeaderSketch sketch(Distribution distribution) {
        return new HeaderSketch(
                distribution.bars().stream().mapToDouble(Tally::rows).toArray(),
                (double) distribution.missing() / Math.max(1, distribution.rows()));
    }

    private void schedule() {
        if (!zone.equals(session.settings().zone())) {
            zone = session.settings().zone();
            known.clear();
        }
        Optional<Task> next = next();
        if (running == null) {
            next.ifPresent(this::start);
        } else if (running.task.stage.readsAllRows()
                && !(next.equals(Optional.of(running.task)) && view().equals(running.view))) {
            running.monitor.cancel();
        }
    }

    private Optional<CellRange> view() {
        return tables.selected().get().map(table -> table.grid().visible());
    }

    private Optional<Task> next() {
        return tables.selected()
                .get()
                .filter(_ -> !closed)
                .flatMap(table -> Stream.of(Stage.values())
                        .filter(stage ->
                                !stage.readsAllRows() || activities.running().isEmpty())
                        .map(stage -> new Task(
                                stage,
                                positions(table.grid(), stage)
                                        .flatMap(position -> column(table, position).stream())
                                        .filter(column -> !waits(column) && stage.adds(of(column), isUnread(column)))
                                        .limit(stage.readsAllRows() ? 1 : Long.MAX_VALUE)
                                        .toList()))
                        .filter(task -> !task.columns.isEmpty())
                        .findFirst());
    }

    private Stream<Integer> positions(GridModel grid, Stage stage) {
        Stream<Integer> focused = Stream.of(grid.focusedPosition()).filter(_ -> detailed.get());
        return switch (stage) {
            case GLANCE, COUNT ->
                Stream.concat(focused, grid.visiblePositions().stream()).distinct();
            case GLANCE_AT_STATISTICS, STATISTICS -> focused;
            case GLANCE_AHEAD ->
                IntStream.range(
                                Math.max(0, grid.visible().firstColumn() - MARGIN),
                                Math.min(grid.columns(), grid.visible().endColumn() + MARGIN))
                        .mapToObj(grid::position);
        };
    }

    private void start(Task task) {
        Monitor monitor = activities.monitorFor("Column summaries");
        running = new Running(task, view(), monitor);
        Snapshot held = new Snapshot(new Table(Collections.nCopies(task.columns.size(), ""), task.columns));
        List<Known> before = task.columns.stream().map(this::of).toList();
        ZoneId used = zone;
        boolean waits = task.stage.readsAllRows() && !viewAtRest;
        activities.quietly(() -> {
            for (int millis = 0; waits && millis < MILLIS_AT_REST && !monitor.isCancelled(); millis += 5) {
                LockSupport.parkNanos(5_000_000);
            }
            List<Known> after;
            try (held) {
                after = IntStream.range(0, before.size())
                        .mapToObj(i -> learn(task.stage, task.columns.get(i), before.get(i), monitor, used))
                        .toList();
            }
            activities.window().execute(() -> {
                for (int i = 0; used.equals(zone) && i < after.size(); i++) {
                    known.put(task.columns.get(i), after.get(i));
                }
                running = null;
                viewAtRest = task.stage.readsAllRows() && !monitor.isCancelled();
                shown.keySet().stream().filter(_ -> !closed).toList().forEach(this::showSketches);
                schedule();
            });
        });
    }

    private Known learn(Stage stage, Column column, Known before, Monitor monitor, ZoneId used) {
        try {
            return switch (stage) {
                case GLANCE, GLANCE_AHEAD ->
                    new Known(
                            session.compute(monitor, job -> Distribution.glance(job, column, used)),
                            before.statistics,
                            "");
                case COUNT ->
                    new Known(
                            kept(column, Distribution.class, monitor, used, job -> Distribution.of(job, column, used)),
                            before.statistics,
                            "");
                case GLANCE_AT_STATISTICS ->
                    new Known(
                            before.distribution,
                            session.compute(monitor, job -> Statistics.glance(job, column, used)),
                            "");
                case STATISTICS ->
                    new Known(
                            before.distribution,
                            kept(column, Statistics.class, monitor, used, job -> Statistics.of(job, column, used)),
                            "");
            };
        } catch (RuntimeException | Error failure) {
            return Failures.isCancellation(failure) ? before : new Known(null, null, Failures.message(failure));
        }
    }

    /** Only an imported column is sure to hold the same values in another run. */
    private <T> T kept(Column column, Class<T> kind, Monitor monitor, ZoneId used, Function<Job, T> summary) {
        Supplier<T> compute = () -> session.compute(monitor, summary);
        Optional<String> subject = session.origin(column)
                .map(origin ->
                        column.type() + " " + column.type().places() + " " + column.rows() + " " + used + " " + origin);
        if (subject.isPresent()
                && (cache.isReady()
                        || column.rows() > 64L * session.settings().tuning().localSortRows())) {
            return cache.get(subject.get(), kind, compute);
        }
        // A few million rows are read sooner than the cache opens.
        T computed = compute.get();
        subject.ifPresent(key -> activities.quietly(() -> cache.get(key, kind, () -> computed)));
        return computed;
    }
}
