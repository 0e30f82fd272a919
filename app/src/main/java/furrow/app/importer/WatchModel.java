package furrow.app.importer;

import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Failures;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.SourceFiles;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Looks at one tab's file about once a second, to tell when the table is behind it, or to follow it. */
public final class WatchModel implements AutoCloseable {
    private static final long PAUSE_MILLIS = 1000;

    /** The least time from one read of a followed file to the next. */
    private static final long FOLLOW_MILLIS = 250;

    /** A look at a large folder is followed by a pause so many times as long. */
    private static final int PAUSE_FACTOR = 20;

    private static final String UNREADABLE = "";

    private final OpenTable tab;
    private final Session session;
    private final Tables tables;
    private final Activities activities;
    private final Notices notices;
    private final Consumer<List<SourcesModel.Flaw>> flaws;
    private final Consumer<Growth> grower;
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.CURRENT);

    /** The step that the table began with, and the stamp that its file has while it holds what that step read. */
    private Step.@Nullable Source known;

    private CompletableFuture<String> held = CompletableFuture.completedFuture(UNREADABLE);
    private @Nullable Following following;
    private boolean closed;

    /** How the table stands to its file. */
    public enum State {
        CURRENT,
        CHANGED,
        GONE,
        FOLLOWING
    }

    WatchModel(
            OpenTable tab,
            Session session,
            Tables tables,
            Activities activities,
            Notices notices,
            Consumer<List<SourcesModel.Flaw>> flaws,
            Consumer<Growth> grower) {
        this.grower = grower;
        this.flaws = flaws;
        this.tab = tab;
        this.session = session;
        this.tables = tables;
        this.activities = activities;
        this.notices = notices;
        Following.holdEnd(tab.grid(), () -> following != null);
        lookAfter(PAUSE_MILLIS);
    }

    public ReadOnlyObjectProperty<State> state() {
        return state;
    }

    /** The file that the tab was opened from, even if a script has changed its table since. */
    public Optional<Step.Source> source() {
        return tables.journal().recipe(tab.name()).reversed().stream()
                .filter(step -> step instanceof Step.Source && step.makes().contains(tab.name()))
                .map(Step.Source.class::cast)
                .findFirst();
    }

    /** Only a table whose steps begin with a file can have lines added to it. */
    public boolean canFollow() {
        return !tab.importing().get() && firstSource().isPresent();
    }

    public void toggleFollowing() {
        if (following != null) {
            stopFollowing();
        } else if (canFollow()) {
            notices.errors().clear();
            follow();
        }
    }

    /** Starts following, if the table can and does not already. */
    public void follow() {
        if (following == null && canFollow()) {
            following = new Following(firstSource().orElseThrow(), session, activities);
            state.set(State.FOLLOWING);
            readOn(following);
        }
    }

    void importEnded() {
        source().ifPresent(this::learn);
        state.set(State.CURRENT);
    }

    @Override
    public void close() {
        closed = true;
        stopFollowing();
    }

    private void lookAfter(long millis) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, activities.window())
                .execute(this::look);
    }

    private void look() {
        if (closed) {
            return;
        }
        if (following != null) {
            lookAfter(PAUSE_MILLIS);
            return;
        }
        Optional<Step.Source> source = source();
        if (source.isEmpty() || tab.importing().get()) {
            if (source.isEmpty()) {
                state.set(State.CURRENT);
            }
            lookAfter(PAUSE_MILLIS);
            return;
        }
        long started = System.nanoTime();
        if (!source.get().equals(known)) {
            learn(source.get());
        }

        var _ = held.thenApplyAsync(_ -> stampOf(source.get()), activities::quietly)
                .thenAcceptBothAsync(
                        held,
                        (version, old) -> {
                            if (following == null && source.get().equals(known)) {
                                state.set(
                                        version.equals(UNREADABLE)
                                                ? State.GONE
                                                : version.equals(old) ? State.CURRENT : State.CHANGED);
                            }
                            lookAfter(Math.max(PAUSE_MILLIS, PAUSE_FACTOR * (System.nanoTime() - started) / 1_000_000));
                        },
                        activities.window());
    }

    private Optional<Step.Source> firstSource() {
        return tables.journal().firstSourceOf(tab.name());
    }

    private void readOn(Following spell) {
        if (!spell.equals(following)) {
            return;
        }
        long next = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(FOLLOW_MILLIS);
        Runnable again = () -> CompletableFuture.delayedExecutor(
                        next - System.nanoTime(), TimeUnit.NANOSECONDS, activities.window())
                .execute(() -> readOn(spell));
        // A script, a sort or a chart that is under way would be overtaken by every new line.
        spell.poll(
                read -> activities.whenIdle(() -> activities.asFollowing(() -> take(spell, read, again))),
                failure -> giveUp(spell, failure));
    }

    private void take(Following spell, Following.Read read, Runnable again) {
        if (!isWanted(spell)) {
            if (spell.equals(following)) {
                stopFollowing();
                notices.tell(tab.title() + " no longer follows its file, because it is now made in another way");
            }
            return;
        }
        tables.journal().allowGrowth(tab.name());
        Step.Source old = firstSource().orElseThrow();
        boolean sameVersion = old.version().equals(read.source().version());
        if (!spell.hasRows() || (sameVersion && !read.grown()) || tab.earlier().get()) {
            flaws.accept(read.flaws());
            again.run();
            return;
        }
        // Other rows must not go by the same step. The next read gives them their version.
        Step.Source source = read.source().equals(old) ? old.withVersion("") : read.source();
        grower.accept(new Growth(
                source,
                spell.rows(),
                () -> isWanted(spell),
                () -> {
                    if (spell.equals(following)) {
                        flaws.accept(read.flaws());
                    }
                    again.run();
                },
                failure -> giveUp(spell, failure)));
    }

    private boolean isWanted(Following spell) {
        return spell.equals(following) && firstSource().filter(spell::isOf).isPresent();
    }

    private void giveUp(Following spell, Throwable failure) {
        if (spell.equals(following)) {
            stopFollowing();
            notices.report(
                    failure instanceof FurrowException && !Failures.isCancellation(failure)
                            ? FurrowException.value(tab.title() + " no longer follows its file, and stays as it was: "
                                    + Failures.message(failure))
                            : failure);
        }
    }

    public void stopFollowing() {
        if (following != null) {
            following.close();
            following = null;
            state.set(State.CURRENT);
        }
    }

    /** A stamp is cheaper to ask for each second than a version, and sees more changes. */
    private void learn(Step.Source source) {
        known = source;
        held = CompletableFuture.supplyAsync(
                () -> {
                    String stamp = stampOf(source);
                    boolean current = source.version().isEmpty()
                            ? !source.followed()
                            : source.asItIs().equals(source);
                    return current ? stamp : UNREADABLE;
                },
                activities::quietly);
    }

    private static String stampOf(Step.Source source) {
        try {
            return SourceFiles.stampOf(Path.of(source.file()));
        } catch (IOException | UncheckedIOException | FurrowException _) {
            return UNREADABLE;
        }
    }
}
