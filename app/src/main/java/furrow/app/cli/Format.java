package furrow.app.cli;

import furrow.engine.error.FurrowException;
import java.nio.file.Path;
import java.util.Locale;

/** The forms in which a table can be written. */
enum Format {
    TABLE,
    CSV,
    TSV,
    JSONL;

    /** The format that a file's name asks for. A name that promises something else is refused, not filled with CSV. */
    static Format of(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        return switch (extension) {
            case "", "csv", "txt" -> CSV;
            case "tsv", "tab" -> TSV;
            case "jsonl", "ndjson" -> JSONL;
            default ->
                throw FurrowException.value("cannot tell which format to write to " + file
                        + ". End its name in .csv, .tsv or .jsonl, or give --format.");
        };
    }
}
