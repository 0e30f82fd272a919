package furrow.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.app.text.AlignedText;
import furrow.app.text.Visible;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.io.AtomicFile;
import furrow.engine.io.ExportFormat;
import furrow.engine.task.Monitor;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes tables to standard output or to a file. */
final class Printer {
    private static final int ROWS_ON_A_TERMINAL = 40;

    private final Session session;
    private final Monitor monitor;
    private final Terminal terminal;
    private final @Nullable Format chosen;

    Printer(Session session, Monitor monitor, Terminal terminal, @Nullable Format chosen) {
        this.session = session;
        this.monitor = monitor;
        this.terminal = terminal;
        this.chosen = chosen;
    }

    /** Refuses to show a person what only a program can read. */
    static void requireReadable(@Nullable Format format, Terminal terminal) {
        if (format == Format.ARROW && terminal.interactive().getAsBoolean()) {
            throw FurrowException.value(
                    "Arrow is binary, and standard output is a terminal. Pipe it into a program, or name a file with -o.");
        }
    }

    void print(Snapshot value) throws IOException {
        if (!terminal.interactive().getAsBoolean()) {
            write(value, chosen == null ? Format.CSV : chosen, terminal.out());
        } else if (chosen == null) {
            align(value, ROWS_ON_A_TERMINAL, terminal.out());
        } else {
            requireReadable(chosen, terminal);
            write(value, chosen, new SpelledOut(terminal.out()));
        }
        terminal.out().flush();
    }

    /** The file appears whole or not at all. */
    void save(Snapshot value, Path file) {
        if (chosen == Format.TABLE) {
            AtomicFile.write(file, out -> write(value, Format.TABLE, out));
        } else {
            session.export(
                    value.table(),
                    chosen == null ? ExportFormat.of(file) : ExportFormat.valueOf(chosen.name()),
                    file,
                    monitor);
        }
    }

    private void write(Snapshot value, Format format, OutputStream out) throws IOException {
        if (format == Format.TABLE) {
            align(value, AlignedText.ALL_ROWS, out);
        } else {
            // An Arrow file is read from its end, which a pipe does not allow.
            ExportFormat export =
                    format == Format.ARROW ? ExportFormat.ARROW_STREAM : ExportFormat.valueOf(format.name());
            session.export(value.table(), export, out, monitor);
        }
    }

    private void align(Snapshot value, long rowLimit, OutputStream out) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        AlignedText.write(value, session.settings().zone(), rowLimit, writer);
        writer.flush();
    }

    /** Passes lines on with their control characters spelled out, so that no cell can command the terminal. */
    private static final class SpelledOut extends OutputStream {
        private final OutputStream terminal;
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();

        SpelledOut(OutputStream terminal) {
            this.terminal = terminal;
        }

        @Override
        public void write(int next) throws IOException {
            line.write(next);
            if (next == '\n') {
                terminal.write(Visible.keeping("\t\n", line.toString(UTF_8)).getBytes(UTF_8));
                line.reset();
            }
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            for (int i = from; i < from + count; i++) {
                write(bytes[i]);
            }
        }
    }
}
