package furrow.app.cli;

import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a command's table goes, and in what form. */
final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "Write the result to this file.")
    private @Nullable Path file;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, csv, tsv, jsonl or arrow. Default: OUT's extension, table on a terminal, else csv.")
    private @Nullable Format format;

    @Nullable
    Path file() {
        return file;
    }

    /** Whether the user has said how the table is to come. */
    boolean areGiven() {
        return file != null || format != null;
    }

    /** Whether the table is lined up for a person to read. */
    boolean isAligned(Terminal terminal) {
        return format == Format.TABLE || (!areGiven() && terminal.interactive().getAsBoolean());
    }

    /** Whether the output would replace this file. */
    boolean replaces(@Nullable Path other) {
        return file != null
                && other != null
                && file.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize());
    }

    Printer printer(Session session, Monitor monitor, Terminal terminal) {
        if (file == null) {
            Printer.requireReadable(format, terminal);
        }
        return new Printer(session, monitor, terminal, format);
    }

    void write(Snapshot value, Printer printer) throws IOException {
        if (file == null) {
            printer.print(value);
        } else {
            printer.save(value, file);
        }
    }
}
