package furrow.app.exporter;

import furrow.app.actions.Palette;
import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.tables.OpenTable;
import furrow.app.text.Figures;
import furrow.app.text.Guarded;
import furrow.app.text.Visible;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.csv.FormulaGuard;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The export of a tab's shown rows and columns, in the shown order, or of just the selected ones. */
public record ExportModel(OpenTable tab, boolean selection, Session session, Activities activities, Notices notices) {
    /** Rows that are still arriving would make a file that looks whole and is not. */
    public static boolean canExport(OpenTable tab) {
        return !tab.importing().get()
                && tab.grid().sheet().isPresent()
                && tab.grid().columns() > 0;
    }

    /** The ways to export. {@code chooser} asks for a file, given a name to suggest. */
    public List<Palette.Choice> choices(Function<String, Optional<Path>> chooser) {
        List<Palette.Choice> choices = new ArrayList<>();
        for (ExportFormat format : ExportFormat.values()) {
            Supplier<Optional<Path>> file = () -> chooser.apply(suggestedName(format));
            String extension = "." + format.extension();
            choices.add(new Palette.Choice(
                    title(format), extension, () -> file.get().ifPresent(chosen -> write(chosen, format))));
            if (format.isDelimited()) {
                choices.add(new Palette.Choice(
                        exactTitle(format) + ": a spreadsheet may run texts such as =1+1",
                        extension,
                        () -> file.get().ifPresent(chosen -> write(chosen, format, true))));
            }
        }
        return choices;
    }

    private static String exactTitle(ExportFormat format) {
        return format + " with exact characters";
    }

    private static String title(ExportFormat format) {
        return switch (format) {
            case CSV -> "CSV, comma-separated text";
            case TSV -> "TSV, tab-separated text";
            case PARQUET -> "Parquet";
            case ARROW -> "Arrow file";
            case ARROW_STREAM -> "Arrow stream";
            case JSONL -> "JSON Lines";
            case JSON -> "JSON array";
            case XLSX -> "Excel workbook";
            case FTAB -> "Furrow table, which opens with no import";
        };
    }

    public String size() {
        return Figures.size(range().rows(), range().columns());
    }

    private String suggestedName(ExportFormat format) {
        // Never the table's bare name, which is usually that of the file it came from.
        return (tab.isResult() ? "result" : tab.name().replaceAll("[^\\p{L}\\p{N}]", "_"))
                + (selection ? "-selection." : "-export.")
                + format.extension();
    }

    /**
     * Writes in the background. The file's extension overrules the format, which is for a name without one. Text stays
     * text for a spreadsheet.
     */
    public void write(Path chosen, ExportFormat format) {
        write(chosen, format, false);
    }

    private void write(Path chosen, ExportFormat format, boolean exact) {
        notices.errors().clear();
        if (!canExport(tab)) {
            notices.report(FurrowException.value("not exported: " + tab.title() + " is being read. Try again then."));
            return;
        }
        if (tab.isPreview() && !selection) {
            notices.report(
                    FurrowException.value(
                            "not exported: this is only a preview. Write all rows with fwrite(), or select the rows to export."));
            return;
        }
        boolean bare = !String.valueOf(chosen.getFileName()).contains(".");
        Path file = bare ? Path.of(chosen + "." + format.extension()) : chosen;
        GridModel grid = tab.grid();
        CellRange range = range();
        String size = size();
        List<Integer> positions = IntStream.range(range.firstColumn(), range.endColumn())
                .mapToObj(grid::position)
                .toList();
        Snapshot held = grid.sheet().orElseThrow().borrow();
        activities.start(
                "Export " + file.getFileName(),
                monitor -> {
                    try (held) {
                        // The chooser has asked only about the name that was typed.
                        if (bare && Files.exists(file)) {
                            throw FurrowException.value(
                                    "not exported: " + file + " exists. Choose it by its whole name to replace it.");
                        }
                        Table part = held.table().withColumns(positions).slice(range.firstRow(), range.rows());
                        return export(part, file, exact, monitor);
                    }
                },
                note -> notices.tell("Exported " + size + " to "
                        + Visible.of(note.isEmpty() ? file.toString() : file.getFileName() + note)),
                notices::report);
    }

    /** Gives what the user should know about the file, if anything. */
    private String export(Table table, Path file, boolean exact, Monitor monitor) {
        ExportFormat format = ExportFormat.of(file);
        if (exact || !format.isDelimited()) {
            session.export(table, format, file, monitor);
            return "";
        }
        FormulaGuard guard = new FormulaGuard();
        session.export(table, format, file, guard, monitor);
        return Guarded.note(guard.count(), exactTitle(format));
    }

    private CellRange range() {
        GridModel grid = tab.grid();
        return selection && grid.rows() > 0
                ? grid.selection().range()
                : new CellRange(0, grid.rows(), 0, grid.columns());
    }
}
