package furrow.app.editing;

import furrow.app.importer.SourcesModel;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.io.ImportOptions;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.Optional;

/** Saves a table over the file that it came from. */
public record SaveModel(Session session, Tables tables, SourcesModel sources, Activities activities, Notices notices) {
    /** The user's file that a tab's table began as. */
    public Optional<Step.Source> sourceOf(OpenTable tab) {
        return tab.source().flatMap(_ -> sources.watch(tab).source()).filter(source -> !source.isPasted());
    }

    /** Writes all of the table, whatever the tab filters or hides, once the edits that are on their way are made. */
    public void save(OpenTable tab) {
        activities.whenIdle(() -> sourceOf(tab)
                .ifPresent(source -> activities.start(
                        "Save to " + source.fileName(),
                        monitor -> write(source, monitor),
                        size -> saved(tab, "Saved " + size + " to " + Visible.of(source.fileName())),
                        notices::report)));
    }

    private String write(Step.Source source, Monitor monitor) {
        try (Snapshot snapshot = session.snapshot(source.table()).orElseThrow()) {
            Table table = snapshot.table();
            session.save(table, Path.of(source.file()), ImportOptions.of(source.options()), source.version(), monitor);
            return Figures.size(table.rows(), table.width());
        }
    }

    /** Reading the file again clears the marks. A table that it would not give back exactly stays as it is. */
    private void saved(OpenTable tab, String news) {
        tables.journal()
                .sourceOf(tab.name())
                .filter(source -> source.kept().isEmpty())
                .ifPresent(sources::importAgain);
        activities.whenIdle(() -> tab.tell(news));
    }
}
