package furrow.engine.io.csv;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/** Writes a table as delimited UTF-8 text. Workers format pieces, which go out in order. */
public final class CsvWriter {
    private static final int CELLS_A_PIECE = 1 << 16;

    private final Table table;
    private final byte separator;
    private final OutputStream out;
    private final Job job;
    private final int pieceRows;
    private final Map<Integer, CellOutput> waiting = new HashMap<>();
    private final Deque<CellOutput> spare = new ArrayDeque<>();
    private int nextPiece;

    private CsvWriter(Table table, char separator, OutputStream out, Job job) {
        this.table = table;
        this.separator = (byte) separator;
        this.out = out;
        this.job = job;
        this.pieceRows = Math.clamp(CELLS_A_PIECE / table.width(), 64, Batch.ROWS);
    }

    /** Writes a header and all rows. The stream is flushed and left open. */
    public static void write(Table table, char separator, OutputStream out, Job job) throws IOException {
        if (separator > 126 || separator == '"' || separator == '\n' || separator == '\r') {
            throw FurrowException.value("the separator must be one ASCII character, other than a quote or a line end");
        }
        try (Job.Step step = job.step("write CSV")) {
            if (table.width() > 0) {
                new CsvWriter(table, separator, out, job).writeAll();
            }
            out.flush();
            step.rows(table.rows(), table.rows());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void writeAll() throws IOException {
        CellOutput header = new CellOutput(separator);
        for (String name : table.names()) {
            byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
            header.text(bytes, 0, bytes.length);
            header.endCell();
        }
        header.endRow();
        header.drainTo(out);
        job.forEachWith(Math.toIntExact(Math.ceilDiv(table.rows(), pieceRows)), Formatter::new);
    }

    private synchronized CellOutput takeOutput() {
        return spare.isEmpty() ? new CellOutput(separator) : spare.pop();
    }

    private synchronized void deliver(int piece, CellOutput output) {
        waiting.put(piece, output);
        try {
            for (CellOutput next; (next = waiting.remove(nextPiece)) != null; nextPiece++) {
                next.drainTo(out);
                spare.push(next);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        job.monitor().progress(Math.min(1, (double) nextPiece * pieceRows / table.rows()));
    }

    private final class Formatter implements IntConsumer {
        private final Batch[] batches = new Batch[table.width()];
        private final DataType[] types = new DataType[table.width()];
        private final TextBuffer[] texts = new TextBuffer[table.width()];

        Formatter() {
            Arrays.setAll(batches, _ -> new Batch(pieceRows));
            Arrays.setAll(types, column -> table.column(column).type());
        }

        @Override
        public void accept(int piece) {
            long from = (long) piece * pieceRows;
            int count = (int) Math.min(pieceRows, table.rows() - from);
            for (int column = 0; column < batches.length; column++) {
                table.column(column).read(from, count, batches[column]);
                if (types[column].isText()) {
                    texts[column] = batches[column].texts();
                }
            }
            CellOutput output = takeOutput();
            for (int row = 0; row < count; row++) {
                format(row, output);
            }
            deliver(piece, output);
        }

        private void format(int row, CellOutput output) {
            for (int column = 0; column < batches.length; column++) {
                if (!batches[column].isMissing(row)) {
                    if (types[column].isText()) {
                        TextBuffer text = texts[column];
                        output.text(text.bytes(), text.start(row), text.end(row));
                    } else {
                        output.value(types[column], batches[column].values[row]);
                    }
                }
                output.endCell();
            }
            output.endRow();
        }
    }
}
