package furrow.app.shell;

import static java.util.Objects.requireNonNullElse;

import furrow.app.journal.Step;
import furrow.app.settings.SettingsModel;
import furrow.app.text.Visible;
import furrow.app.workspace.Draft;
import furrow.app.workspace.Home;
import furrow.app.workspace.Workspace;
import furrow.engine.error.FurrowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The window's workspace file: opening, saving, and the draft that brings everything back after a quit or a crash. */
public final class WorkspaceModel implements AutoCloseable {
    private static final int DRAFT_MILLIS = 500;

    private final Workbench bench;
    private final Home home;
    private final SettingsModel settings;
    private final Restorer restorer;
    private final StringProperty title = new SimpleStringProperty("");
    private final Deque<Runnable> afterStart = new ArrayDeque<>();
    private String file = "";
    private Workspace saved;
    private @Nullable Draft drafted;

    /** Like {@link #saved}, but in step with the home's thread, which alone uses it. */
    private @Nullable Workspace onFile;

    /** Whether the newest draft has reached the disk. It too belongs to the home's thread. */
    private boolean isDrafted;

    private boolean started;
    private boolean closed;
    private boolean putOff;

    WorkspaceModel(Workbench bench, Home home, SettingsModel settings) {
        this.bench = bench;
        this.home = home;
        this.settings = settings;
        restorer = new Restorer(bench);
        saved = Workspace.empty(settings.defaultZone());
        onDisk(
                this::lastDraft,
                draft -> {
                    if (draft.isPresent() && restorer.capture().isBlank()) {
                        show(draft.get(), this::start);
                    } else {
                        draft.ifPresent(this::shelve);
                        start();
                    }
                },
                this::start);
    }

    /** The workspace's name, with a dot after it if it has unsaved changes; empty if it has no file. */
    public ReadOnlyStringProperty title() {
        return title;
    }

    public Optional<Path> file() {
        return file.isEmpty() ? Optional.empty() : Optional.of(Path.of(file));
    }

    public Workspace capture() {
        return restorer.capture();
    }

    public boolean isReady() {
        return started && !bench.restoring().get();
    }

    /** Opens the first workspace among these files, and then the others as tables. */
    public void open(List<Path> files) {
        if (!started) {
            afterStart.add(() -> open(files));
            return;
        }
        List<Path> data =
                files.stream().filter(path -> !Workspace.isNamedLikeOne(path)).toList();
        Optional<Path> first = files.stream()
                .filter(Workspace::isNamedLikeOne)
                .map(path -> path.toAbsolutePath().normalize())
                .findFirst();
        if (first.isEmpty() || (first.equals(file()) && draft().isModified())) {
            if (!data.isEmpty()) {
                bench.open(data);
            }
            return;
        }
        bench.notices().errors().clear();
        Path path = first.get();
        onDisk(
                () -> bench.keptFiles().read(path),
                workspace -> {
                    settings.change(old -> old.withRecent(path));
                    // A shelved draft comes back as unsaved work, not as a file to save into.
                    replace(
                            new Draft(home.holds(path) ? "" : path.toString(), workspace, workspace),
                            () -> data.forEach(bench.tables()::openFile));
                },
                () -> {});
    }

    public void startNew() {
        bench.notices().errors().clear();
        Workspace empty = Workspace.empty(settings.defaultZone());
        replace(new Draft("", empty, empty), () -> {});
    }

    /** Goes back to what the file holds. */
    void revert(Path path) {
        onDisk(
                () -> bench.keptFiles().read(path),
                workspace -> replace(new Draft(file, workspace, workspace), () -> {}),
                () -> {});
    }

    /** Saves into the open file, unless something else has changed that meanwhile. */
    void save(Path path) {
        write(path, () -> {
            if (Files.exists(path) && !bench.keptFiles().read(path).equals(onFile)) {
                throw FurrowException.value(
                        "not saved: " + path
                                + " has changed since it was opened. Use Save As to keep your version, or Revert to take the file's.");
            }
        });
    }

    public void saveAs(Path path) {
        write(
                (Workspace.isNamedLikeOne(path) ? path : Path.of(path + Workspace.EXTENSION))
                        .toAbsolutePath()
                        .normalize(),
                () -> {
                    if (!Workspace.isNamedLikeOne(path) && Files.exists(Path.of(path + Workspace.EXTENSION))) {
                        throw FurrowException.value("not saved: " + path + Workspace.EXTENSION
                                + " exists. Choose it by its whole name to replace it.");
                    }
                });
    }

    /** Points a source at its file's new place, and makes the missing tables. */
    public void relink(Step.Source source, Path moved) {
        String path = moved.toAbsolutePath().normalize().toString();
        bench.tables().journal().amend(step -> step.withPaths(old -> old.equals(source.file()) ? path : old));
        bench.remaker().missing();
    }

    /** Times are binned and compared in the zone, so the tables are made again. */
    public void setZone(ZoneId zone) {
        bench.activities().whenIdle(() -> {
            bench.session().configure(bench.session().settings().withZone(zone));
            bench.steps().forget();
            bench.remaker().all();
        });
    }

    @Override
    public void close() {
        bench.activities().cancelAll();
        bench.recorder().awaitEnd();
        keepDraft();
        if (started) {
            onDisk(() -> sweep(Instant.MAX, Set.of()), _ -> {}, () -> {});
        }
        closed = true;
    }

    private void write(Path path, Runnable check) {
        Workspace workspace = capture();
        onDisk(
                () -> {
                    check.run();
                    Workspace written = bench.keptFiles().write(path, workspace);
                    onFile = written;
                    return written;
                },
                written -> {
                    belongTo(path.toString(), written);
                    bench.tables().journal().amend(bench.keptFiles().movingTo(written));
                    settings.change(old -> old.withRecent(path));
                    bench.notices().errors().clear();
                    bench.notices().tell("Saved " + Visible.of(file));
                    keepDraft();
                },
                () -> {});
    }

    /** Without unsaved changes, the file itself is the better source: it may have been updated since. */
    private Optional<Draft> lastDraft() {
        return home.read(home.draft(), Draft.FORMAT, bench::reportLater)
                .map(draft -> {
                    if (draft.file().isEmpty() || draft.isModified()) {
                        return draft;
                    }
                    try {
                        Workspace stored = bench.keptFiles().read(Path.of(draft.file()));
                        return stored.equals(draft.saved()) ? draft : new Draft(draft.file(), stored, stored);
                    } catch (FurrowException failure) {
                        bench.reportLater(failure);
                        return new Draft("", draft.saved(), draft.open());
                    }
                })
                .filter(draft -> !draft.file().isEmpty() || !draft.open().isBlank());
    }

    private void start() {
        started = true;
        afterStart.forEach(Runnable::run);
        afterStart.clear();
        keepDrafting();
    }

    private void replace(Draft next, Runnable then) {
        Draft leaving = draft();
        onDisk(
                () -> leaving.isModified() ? Optional.of(writeAside(leaving)) : Optional.<Path>empty(),
                shelved -> {
                    show(next, () -> {
                        shelved.ifPresent(this::announce);
                        then.run();
                    });
                },
                () -> {});
    }

    private void shelve(Draft draft) {
        onDisk(() -> writeAside(draft), this::announce, () -> {});
    }

    /** Unsaved work is never thrown away, so nothing needs confirming. */
    private Path writeAside(Draft draft) {
        String time = LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH.mm.ss.SSS", Locale.ROOT));
        Path path = home.file("Unsaved " + time + Workspace.EXTENSION);
        bench.keptFiles().write(path, draft.open());
        return path;
    }

    private void announce(Path shelved) {
        settings.change(old -> old.withRecent(shelved));
        bench.notices().tell("Your unsaved work is under File > Open Recent");
    }

    private void show(Draft draft, Runnable then) {
        belongTo(draft.file(), draft.saved());
        home.disk().execute(() -> onFile = draft.saved());
        restorer.restore(draft.open(), () -> {
            keepDraft();
            then.run();
        });
    }

    /** A script's relative paths begin at the workspace, as they do for {@code furrow query}. */
    private void belongTo(String path, Workspace content) {
        file = path;
        saved = content;
        bench.session().setFolder(file().map(Path::getParent).orElse(Path.of("")));
    }

    private Draft draft() {
        return new Draft(file, saved, capture());
    }

    private void keepDrafting() {
        // The first draft of a session takes a core for as long as a file's first rows do.
        boolean opening =
                bench.tables().open().stream().anyMatch(tab -> tab.importing().get());
        putOff = opening && !putOff;
        if (!putOff) {
            keepDraft();
        }
        if (!closed) {
            CompletableFuture.delayedExecutor(
                            DRAFT_MILLIS,
                            TimeUnit.MILLISECONDS,
                            bench.activities().window())
                    .execute(this::keepDrafting);
        }
    }

    private void keepDraft() {
        if (closed || !started) {
            return;
        }
        Draft draft = draft();
        if (!draft.equals(drafted)) {
            drafted = draft;
            title.set(file().map(path -> nameOf(path) + (draft.isModified() ? " •" : ""))
                    .orElse(""));
            // Running work may be about to name a file, and a file system's clock can lag.
            Instant settled =
                    bench.activities().running().isEmpty() ? Instant.now().minusSeconds(2) : Instant.MIN;
            Set<String> spared = bench.steps().filesToSpare();
            onDisk(
                    () -> {
                        isDrafted = false;
                        Draft.FORMAT.write(home.draft(), draft);
                        isDrafted = true;
                        return sweep(settled, spared);
                    },
                    _ -> {},
                    () -> {});
        }
    }

    private boolean sweep(Instant before, Set<String> spared) {
        if (isDrafted) {
            bench.keptFiles().sweepDraft(before, spared);
        }
        return isDrafted;
    }

    static String nameOf(Path workspace) {
        return Visible.of(String.valueOf(workspace.getFileName()).replaceFirst("(?i)\\.furrow$", ""));
    }

    private <T> void onDisk(Supplier<T> work, Consumer<T> done, Runnable failed) {
        var _ = CompletableFuture.supplyAsync(work, home.disk())
                .whenCompleteAsync(
                        (result, failure) -> {
                            if (closed) {
                                return;
                            }
                            try {
                                if (failure == null) {
                                    done.accept(result);
                                } else {
                                    bench.notices().report(requireNonNullElse(failure.getCause(), failure));
                                    failed.run();
                                }
                            } catch (RuntimeException fault) {
                                bench.notices().report(fault);
                            }
                        },
                        bench.activities().window());
    }
}
