package furrow.app.importer;

import furrow.app.grid.GridModel;
import furrow.app.journal.Step;
import furrow.app.work.Activities;
import furrow.engine.Follower;
import furrow.engine.Session;
import furrow.engine.io.ImportOptions;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One spell of following a file. It holds the file's rows on the side, for the table's steps to start from. It belongs to
 * the window's thread, and reads on others, one read at a time.
 */
final class Following implements AutoCloseable {
    private final Step.Source source;
    private final Activities activities;
    private final Session rows;
    private final Follower follower;
    private @Nullable Monitor reading;
    private boolean hasRows;

    /** What a read has brought, and the source with the version that its file had before it. */
    record Read(boolean grown, Step.Source source, List<SourcesModel.Flaw> flaws) {}

    Following(Step.Source source, Session session, Activities activities) {
        this.source = source;
        this.activities = activities;
        rows = session.scratch();
        follower = rows.follow(Path.of(source.file()), ImportOptions.of(source.options()), source.table());
    }

    /** Keeps a grid at its end as rows are added, if that is where it was. */
    static void holdEnd(GridModel grid, BooleanSupplier following) {
        grid.onChange(new Runnable() {
            private long rows;
            private boolean atEnd;

            @Override
            public void run() {
                boolean leftBehind = atEnd && grid.rows() > rows && following.getAsBoolean();
                rows = grid.rows();
                atEnd = grid.visible().endRow() >= rows;
                if (leftBehind) {
                    grid.scrollToEnd();
                }
            }
        });
    }

    /** Whether a source is this one's file, read in the same way. */
    boolean isOf(Step.Source other) {
        return source.bare().equals(other.bare());
    }

    /** A session in which the table is what has been read, once there is a complete line. */
    Session rows() {
        return rows;
    }

    boolean hasRows() {
        return hasRows;
    }

    /** Reads on. The first read may be long, so it shows progress and can be cancelled. */
    void poll(Consumer<Read> done, Consumer<Throwable> failed) {
        Consumer<Read> finish = read -> {
            hasRows |= read.grown();
            done.accept(read);
        };
        if (reading == null) {
            reading = activities
                    .start("Follow " + source.fileName(), this::read, finish, failed)
                    .monitor();
            return;
        }
        Monitor monitor = activities.monitorFor(Activities.FOLLOWING);
        reading = monitor;
        activities.quietly(() -> {
            try {
                Read read = read(monitor);
                activities.window().execute(() -> finish.accept(read));
            } catch (RuntimeException | Error failure) {
                activities.window().execute(() -> failed.accept(failure));
            }
        });
    }

    @Override
    public void close() {
        if (reading != null) {
            reading.cancel();
        }
        activities.quietly(() -> {
            follower.close();
            rows.close();
        });
    }

    private Read read(Monitor monitor) {
        Step.Source read = source.asItIs().asFollowed();
        boolean grown = follower.poll(monitor);
        return new Read(grown, read, SourcesModel.Flaw.of(source, follower.problems(), follower.problemCount()));
    }
}
