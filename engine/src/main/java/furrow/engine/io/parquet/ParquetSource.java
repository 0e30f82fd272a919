package furrow.engine.io.parquet;

import dev.hardwood.HardwoodContext;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowGroupPredicate;
import dev.hardwood.reader.RowReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.SortedBy;
import furrow.engine.io.Staged;
import furrow.engine.io.partition.KeyNote;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.store.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file: columns of plain types in batches, and beside them the others row by row. */
public final class ParquetSource implements Chunks {
    /** Held, since a logger that nothing refers to forgets its level. The library logs to standard error. */
    private static final Logger LOG = Logger.getLogger("dev.hardwood");

    private static final int CELLS_A_BATCH = 1 << 19;

    private final ParquetFileReader file;
    private final List<SchemaNode> nodes;
    private final ArrowNote note;
    private final List<Plain> plain = new ArrayList<>();
    private final List<Integer> others = new ArrayList<>();
    private final List<RowGroupPredicate> stretches = new ArrayList<>();

    private record Plain(int position, DataType type) {}

    static {
        LOG.setLevel(Level.OFF);
    }

    private ParquetSource(ParquetFileReader file, long bytes, int threads, Fields fields) {
        this.file = file;
        nodes = file.getFileSchema().getRootNode().children();
        note = ArrowNote.in(file.getFileMetaData().keyValueMetadata());
        // The library selects columns by paths of names, so other names leave only all columns or none.
        boolean selectable = nodes.stream()
                        .map(SchemaNode::name)
                        .filter(name -> !name.isBlank() && !name.contains("."))
                        .distinct()
                        .count()
                == nodes.size();
        boolean batches = selectable || nodes.stream().allMatch(node -> plainType(node) != null);
        for (int k = 0; k < nodes.size(); k++) {
            DataType type = plainType(nodes.get(k));
            if (DataType.INTEGER.equals(type)) {
                type = Objects.requireNonNullElse(note.duration(nodes.get(k).name()), type);
            }
            fields.add(nodes.get(k).name(), type);
            if (type != null && batches) {
                plain.add(new Plain(k, type));
            } else {
                others.add(k);
            }
        }
        // A row group belongs to the stretch of bytes in which its middle lies.
        int count = Math.clamp(file.getFileMetaData().rowGroups().size(), 1, 2 * threads);
        for (int k = 0; k < count; k++) {
            stretches.add(RowGroupPredicate.byteRange(
                    bytes * k / count, k == count - 1 ? Long.MAX_VALUE : bytes * (k + 1) / count));
        }
    }

    private static @Nullable DataType plainType(SchemaNode node) {
        return node instanceof SchemaNode.PrimitiveNode leaf && leaf.repetitionType() != RepetitionType.REPEATED
                ? ParquetTypes.plainType(leaf)
                : null;
    }

    public static Staged read(ImportRequest request, Stage stage) throws IOException {
        int threads = request.job().threads();
        try (HardwoodContext context = HardwoodContext.create(threads);
                ParquetFileReader file =
                        ParquetFileReader.open(new ChannelFile(request.channel(), request.file()), context)) {
            TypedImport typed = new TypedImport(request, stage);
            ParquetSource source = new ParquetSource(file, request.channel().size(), threads, typed.fields());
            Staged staged = typed.read(source, new LinkedHashMap<>(Map.of("format", "Parquet")), request.newProblems());
            source.describe(staged);
            long expected = Math.min(source.expectedRows(), request.options().mostRows());
            if (staged.columns().getFirst().rows() != expected) {
                throw new Malformed("it is damaged: it promises " + expected + " rows, but holds "
                        + staged.columns().getFirst().rows());
            }
            return staged;
        }
    }

    private void describe(Staged staged) {
        for (String name : List.of(SortedBy.NOTE, KeyNote.NOTE)) {
            String text = file.getFileMetaData().keyValueMetadata().get(name);
            if (text != null) {
                staged.settings().put(name, text);
            }
        }
    }

    @Override
    public int count() {
        return stretches.size();
    }

    @Override
    public long expectedRows() {
        return file.getFileMetaData().rowGroups().stream()
                .mapToLong(RowGroup::numRows)
                .sum();
    }

    @Override
    public void read(int chunk, ChunkWriter out) throws IOException {
        out.column(nodes.size() - 1);
        try (RowReader rows = others.isEmpty()
                ? null
                : file.buildRowReader()
                        .projection(projection(others))
                        .filter(stretches.get(chunk))
                        .build()) {
            if (!plain.isEmpty()) {
                readBatches(stretches.get(chunk), rows, out);
            }
            while (rows != null && rows.hasNext()) {
                if (!plain.isEmpty()) {
                    throw unevenColumns();
                }
                readRow(rows, out, out.row());
                out.advance(1);
            }
        }
    }

    private ColumnProjection projection(List<Integer> positions) {
        return positions.size() == nodes.size()
                ? ColumnProjection.all()
                : ColumnProjection.columns(
                        positions.stream().map(k -> nodes.get(k).name()).toArray(String[]::new));
    }

    private static Malformed unevenColumns() {
        return new Malformed("it is damaged: its columns differ in length");
    }

    private void readRow(RowReader rows, ChunkWriter out, int row) throws IOException {
        if (!rows.hasNext()) {
            throw unevenColumns();
        }
        rows.next();
        for (int k = 0; k < others.size(); k++) {
            int position = others.get(k);
            Object value = rows.isNull(k) ? null : ParquetTypes.toJava(rows.getValue(k), nodes.get(position));
            DataType duration = note.duration(nodes.get(position).name());
            if (duration != null && value instanceof Long ticks) {
                out.column(position).set(row, duration, ticks);
            } else {
                JavaValues.set(out.column(position), row, value);
            }
        }
    }

    private void readBatches(RowGroupPredicate stretch, @Nullable RowReader rows, ChunkWriter out) throws IOException {
        int batchRows = Math.clamp(CELLS_A_BATCH / nodes.size(), 64, 8 * Batch.ROWS);
        Batch batch = new Batch();
        try (ColumnReaders columns = file.buildColumnReaders(
                        projection(plain.stream().map(Plain::position).toList()))
                .filter(stretch)
                .batchSize(batchRows)
                .build()) {
            while (columns.nextBatch()) {
                for (int done = 0, count; done < columns.getRecordCount(); done += count) {
                    count = Math.min(out.room(), columns.getRecordCount() - done);
                    for (int k = 0; k < plain.size(); k++) {
                        batch.reset(count);
                        PlainValues.copy(
                                columns.getColumnReader(k),
                                done,
                                plain.get(k).type,
                                batch,
                                out.column(plain.get(k).position),
                                out.row());
                    }
                    for (int i = 0; rows != null && i < count; i++) {
                        readRow(rows, out, out.row() + i);
                    }
                    out.advance(count);
                }
            }
        }
    }
}
