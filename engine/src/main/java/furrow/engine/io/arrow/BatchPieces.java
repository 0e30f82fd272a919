package furrow.engine.io.arrow;

import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.Pieces;
import furrow.engine.io.typed.RowTexts;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import org.apache.arrow.vector.FieldVector;

/** A column of an Arrow file. A piece is a batch, or several short ones. */
record BatchPieces(Messages messages, List<List<Messages.Batch>> pieces, int column, DataType type) implements Pieces {
    @Override
    public int count() {
        return pieces.size();
    }

    @Override
    public long rows(int piece) {
        return pieces.get(piece).stream().mapToLong(Messages.Batch::rows).sum();
    }

    @Override
    public long bytes(int piece) {
        return Math.max(
                1,
                pieces.get(piece).stream()
                        .mapToLong(batch -> batch.bytes()[column])
                        .sum());
    }

    @Override
    public Claim claim(int piece) {
        return Claim.NONE;
    }

    @Override
    public Column load(int piece, Job job) {
        try (SomeColumns reader = new SomeColumns(messages, List.of(column), pieces.get(piece))) {
            FieldVector vector = reader.getVectorSchemaRoot().getVector(0);
            if (type.isText()) {
                RowTexts texts = new RowTexts(job, String.valueOf(vector.getName()), rows(piece));
                forEachRow(reader, job, row -> texts.add(ArrowValues.textOrBytes(reader, vector, row)));
                return texts.finish();
            }
            ColumnWriter writer = new ColumnWriter(job, type, rows(piece), ArrowValues.boundsOf(vector), null);
            ColumnWriter.Appender values = writer.appender(0);
            IntToLongFunction bits = ArrowValues.bitsOf(vector);
            forEachRow(reader, job, row -> {
                if (vector.isNull(row)) {
                    values.addMissing();
                } else {
                    values.add(bits.applyAsLong(row));
                }
            });
            values.flush();
            return writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void forEachRow(SomeColumns reader, Job job, IntConsumer action) throws IOException {
        while (reader.loadNextBatch()) {
            job.monitor().checkCancelled();
            for (int row = 0, rows = reader.getVectorSchemaRoot().getRowCount(); row < rows; row++) {
                action.accept(row);
            }
        }
    }
}
