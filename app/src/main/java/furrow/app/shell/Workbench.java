package furrow.app.shell;

import furrow.app.chart.Charts;
import furrow.app.editor.EditorModel;
import furrow.app.importer.SourcesModel;
import furrow.app.journal.Journal;
import furrow.app.journal.Recorder;
import furrow.app.profiler.ProfilerModel;
import furrow.app.steps.Steps;
import furrow.app.steps.StepsModel;
import furrow.app.summary.Summaries;
import furrow.app.tables.Tables;
import furrow.app.welcome.Sample;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.app.workspace.Home;
import furrow.app.workspace.KeptFiles;
import furrow.engine.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** Everything that one window knows, without its controls. It belongs to the window's thread. */
public final class Workbench implements AutoCloseable {
    private final Session session;
    private final Activities activities;
    private final Notices notices = new Notices();
    private final Tables tables;
    private final Steps steps;
    private final StepsModel stepsModel;
    private final EditorModel editor;
    private final ProfilerModel profiler;
    private final Charts charts;
    private final Summaries summaries;
    private final SourcesModel sources;

    private final KeptFiles keptFiles;
    private final Recorder recorder;
    private final ClosedTabs closedTabs;
    private final Remaker remaker = new Remaker(this);
    private final BooleanProperty restoring = new SimpleBooleanProperty();
    private final Scripts scripts = new Scripts(this);

    /** Takes over the session. The executor runs its tasks on the window's thread. */
    public Workbench(Session session, Home home, Executor window) {
        this.session = session;
        session.showPreviews();
        activities = new Activities(window);
        activities.onLosses(notices::warn);
        keptFiles = new KeptFiles(home);
        Journal journal = new Journal();
        recorder = new Recorder(session, journal, keptFiles, this::reportLater);
        tables = new Tables(session, journal, recorder, activities, notices);
        sources = new SourcesModel(session, tables, activities, notices);
        steps = new Steps(session, tables, sources, recorder, activities, notices, restoring);
        stepsModel = new StepsModel(steps, tables);
        editor = new EditorModel(session, activities, tables::variables, tables.current()::get);
        profiler = new ProfilerModel(activities);
        charts = new Charts(session, tables, activities, notices);
        summaries = new Summaries(session, tables, activities);
        closedTabs = new ClosedTabs(tables, charts);
    }

    public Session session() {
        return session;
    }

    public Activities activities() {
        return activities;
    }

    public Notices notices() {
        return notices;
    }

    public Tables tables() {
        return tables;
    }

    public Steps steps() {
        return steps;
    }

    public StepsModel stepsModel() {
        return stepsModel;
    }

    public SourcesModel sources() {
        return sources;
    }

    public EditorModel editor() {
        return editor;
    }

    public ProfilerModel profiler() {
        return profiler;
    }

    public Charts charts() {
        return charts;
    }

    public Summaries summaries() {
        return summaries;
    }

    /** Whether a workspace's variables are being made again, which a script must not disturb. */
    public BooleanProperty restoring() {
        return restoring;
    }

    /** Reports a failure from any thread. */
    void reportLater(Throwable failure) {
        activities.window().execute(() -> notices.report(failure));
    }

    KeptFiles keptFiles() {
        return keptFiles;
    }

    Recorder recorder() {
        return recorder;
    }

    Remaker remaker() {
        return remaker;
    }

    ClosedTabs closedTabs() {
        return closedTabs;
    }

    Scripts scripts() {
        return scripts;
    }

    public void open(List<Path> files) {
        notices.errors().clear();
        files.forEach(tables::openFile);
    }

    void openSample() {
        Path folder = session.settings().cacheFolder().resolve("sample");
        activities.start(
                "Make the sample",
                monitor -> Sample.write(folder, monitor),
                files -> {
                    open(files);
                    if (editor.text().get().isBlank()) {
                        editor.text().set(editor.code().isSql() ? Sample.SQL : Sample.SCRIPT);
                    }
                },
                notices::report);
    }

    @Override
    public void close() {
        steps.forget();
        charts.close();
        summaries.close();
        sources.close();
        tables.close();
        activities.close();
        session.close();
    }
}
