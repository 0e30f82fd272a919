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
import org.jspecify.annotations.Nullable;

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
            Supplier<Optional<Path>> file =
                    () -> refuses(format) ? Optional.empty() : chooser.apply(suggestedName(format));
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
        boolean bare = !String.valueOf(chosen.getFileName()).contains(".");
        Path file = bare ? Path.of(chosen + "." + format.extension()) : chosen;
        // Which format the name asks for is settled with the writing, which also knows what each can hold.
        if (refuses(null)) {
            return;
        }
        ShownCells cells = new ShownCells(tab.grid(), range(), !selection);
        activities.start(
                "Export " + file.getFileName(),
                monitor -> {
                    try (cells) {
                        // The chooser has asked only about the name that was typed.
                        if (bare && Files.exists(file)) {
                            throw FurrowException.value(
                                    "not exported: " + file + " exists. Choose it by its whole name to replace it.");
                        }
                        return export(cells, file, exact, monitor);
                    }
                },
                notices::tell,
                notices::report);
    }

    /** Says so if the cells cannot be exported, or are too many for a format. */
    private boolean refuses(@Nullable ExportFormat format) {
        notices.errors().clear();
        try {
            if (!canExport(tab)) {
                throw FurrowException.value("not exported: " + tab.title() + " is being read. Try again then.");
            }
            if (tab.isPreview() && !selection) {
                throw FurrowException.value(
                        "not exported: this is only a preview. Write all rows with fwrite(), or select the rows to export.");
            }
            if (format != null) {
                int levels = tab.grid().head(range().endColumn() - 1).bands().size();
                format.requireRoom(range().rows(), range().columns(), levels + 1);
            }
            return false;
        } catch (FurrowException refusal) {
            notices.report(refusal);
            return true;
        }
    }

    /** Gives what the user should know about the file. */
    private String export(ShownCells cells, Path file, boolean exact, Monitor monitor) {
        ExportFormat format = ExportFormat.of(file);
        if (format == ExportFormat.XLSX) {
            Table table = cells.table();
            session.export(table, cells.look(session, monitor), file, monitor);
            return outcome(table, file, "");
        }
        try (Snapshot data = cells.data(session, monitor)) {
            String totals = cells.hasTotals() ? ", without the totals, which only an Excel workbook keeps" : "";
            if (exact || !format.isDelimited()) {
                session.export(data.table(), format, file, monitor);
                return outcome(data.table(), file, totals);
            }
            FormulaGuard guard = new FormulaGuard();
            session.export(data.table(), format, file, guard, monitor);
            return outcome(data.table(), file, totals + Guarded.note(guard.count(), exactTitle(format)));
        }
    }

    private static String outcome(Table table, Path file, String note) {
        return "Exported " + Figures.size(table.rows(), table.width()) + " to "
                + Visible.of(note.isEmpty() ? file.toString() : file.getFileName() + note);
    }

    private CellRange range() {
        GridModel grid = tab.grid();
        return selection && grid.rows() > 0
                ? grid.selection().range()
                : new CellRange(0, grid.rows(), 0, grid.columns());
    }
}
