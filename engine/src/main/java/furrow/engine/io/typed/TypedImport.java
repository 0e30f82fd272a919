package furrow.engine.io.typed;

import furrow.engine.cache.Block;
import furrow.engine.cache.Piece;
import furrow.engine.cache.PieceBuilder;
import furrow.engine.cache.Stage;
import furrow.engine.cache.StagedColumn;
import furrow.engine.cache.StagedRows;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.Evidence;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads chunks in parallel into staged columns. Every value settles its column's type: a chunk that was written before
 * a type widened, or before a dictionary was given up, is read again.
 */
public final class TypedImport {
    private static final ChunkWriter.Written UNREAD = new ChunkWriter.Written(List.of(), 0, true, List.of());

    private final Job job;
    private final Stage stage;
    private final ImportOptions options;
    private final Consumer<Table> preview;
    private final Fields fields;
    private long expectedRows;
    private long previewedRows;

    public TypedImport(Job job, Stage stage, ImportOptions options, Consumer<Table> preview) {
        this.job = job;
        this.stage = stage;
        this.options = options;
        this.preview = preview;
        fields = new Fields(options, () -> stage.newTextCoder(expectedRows));
    }

    public TypedImport(ImportRequest request, Stage stage) {
        this(request.job(), stage, request.options(), request.preview());
    }

    public Fields fields() {
        return fields;
    }

    public Staged read(Chunks chunks, Map<String, String> settings, Problems problems) {
        expectedRows = Math.min(chunks.expectedRows(), options.mostRows());
        List<ChunkWriter.Written> written = new ArrayList<>(Collections.nCopies(chunks.count(), UNREAD));
        try (Job.Step step = job.step("read")) {
            do {
                Collections.fill(written, UNREAD);
                for (int[] stale = staleChunks(written); stale.length > 0; stale = staleChunks(written)) {
                    readAll(chunks, stale, written);
                }
            } while (fields.startAgainTrimmed());
            if (fields.size() == 0) {
                throw chunks.withoutColumns();
            }
            List<Field> own = fields.inOrder();
            List<StagedColumn> columns = columns(
                    Stream.concat(own.stream(), fields.inner().stream()).toList(),
                    written.stream().flatMap(chunk -> chunk.pieces().stream()).toList());
            step.rows(0, columns.getFirst().rows());
            reportTurnings(written, problems);
            own.forEach(field -> field.reportFields(problems));
            List<String> names = new ArrayList<>(names(fields.names(), options));
            fields.inner().forEach(field -> names.add(StoredFields.placed(field.name, own)));
            return new Staged(names, columns, settings, problems, Evidence.NONE);
        }
    }

    private void readAll(Chunks chunks, int[] stale, List<ChunkWriter.Written> written) {
        if (options.mostRows() == Long.MAX_VALUE) {
            AtomicInteger done = new AtomicInteger();
            job.forEach(stale.length, task -> {
                written.set(stale[task], readOne(chunks, stale[task], Long.MAX_VALUE));
                job.monitor().progress(ImportRequest.READING_SHARE * done.incrementAndGet() / stale.length);
            });
            return;
        }
        long left = options.mostRows();
        for (int chunk = 0; chunk < written.size(); chunk++) {
            written.set(
                    chunk,
                    left > 0 ? readOne(chunks, chunk, left) : new ChunkWriter.Written(List.of(), 0, false, List.of()));
            left -= written.get(chunk).rows();
        }
    }

    private ChunkWriter.Written readOne(Chunks chunks, int chunk, long mostRows) {
        ChunkWriter writer = new ChunkWriter(fields, chunk, mostRows, new PieceBuilder(stage), this::afterBatch);
        try {
            chunks.read(chunk, writer);
        } catch (ChunkWriter.Stop stop) {
            // It has enough rows, or is stale and will be read again.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return writer.finish();
    }

    /** Shows the first chunk's rows each time they have doubled. */
    private void afterBatch(ChunkWriter writer) {
        job.monitor().checkCancelled();
        if (writer.chunk() == 0 && writer.rowsBefore() > 2 * previewedRows) {
            ChunkWriter.Written sofar = writer.written();
            List<Field> own = fields.inOrder();
            List<StagedColumn> columns = columns(own, sofar.pieces());
            if (isCurrent(sofar)) {
                List<String> names = ColumnNames.distinct(
                        own.stream().map(field -> field.name).toList(), own.size());

                previewedRows = writer.rowsBefore();
                preview.accept(new Table(names, List.copyOf(columns)));
            }
        }
    }

    private int[] staleChunks(List<ChunkWriter.Written> written) {
        return IntStream.range(0, written.size())
                .filter(chunk -> !isCurrent(written.get(chunk)))
                .toArray();
    }

    private boolean isCurrent(ChunkWriter.Written chunk) {
        for (int index = 0; index < chunk.types().size(); index++) {
            DataType own = chunk.types().get(index);
            Field field = fields.get(index);
            DataType type = Objects.requireNonNullElse(field.type(), DataType.LOGICAL);
            if (own != null
                    && (!own.equals(type)
                            || (type.isText()
                                    && !chunk.pieces().stream().allMatch(piece -> hasCurrentText(piece, field))))) {
                return false;
            }
        }
        return !chunk.stale();
    }

    private static boolean hasCurrentText(Piece piece, Field field) {
        Block block = piece.block(field.index);
        return block.form() == Block.Form.MISSING
                || block.isTextIn(field.coder().dictionary());
    }

    private List<StagedColumn> columns(List<Field> some, List<Piece> pieces) {
        StagedRows rows = new StagedRows(pieces);
        List<StagedColumn> columns = new ArrayList<>();
        for (Field field : some) {
            DataType type = field.settledType();
            columns.add(new StagedColumn(
                    rows, field.index, type, type.isText() ? field.coder().dictionary() : null));
        }
        return columns;
    }

    /** The names of a table whose source has these. It refuses options that do not fit them. */
    public static List<String> names(List<String> own, ImportOptions options) {
        List<String> given = options.columnNames();
        if (given != null) {
            ColumnNames.requireOneEach(given, own.size());
        }
        options.requireColumns(own);
        if (IntStream.range(0, own.size())
                .anyMatch(k -> options.asked(own.get(k), k) != null && !options.wantsText(own.get(k), k))) {
            throw FurrowException.value(
                    "the cells of this format have their own types, so `colClasses` can only be \"character\". Convert columns after reading.");
        }
        return ColumnNames.distinct(given != null ? given : own, own.size());
    }

    private void reportTurnings(List<ChunkWriter.Written> written, Problems problems) {
        for (Field field : fields.inOrder()) {
            Field.Turning turning = field.turning();
            if (turning != null) {
                long row = written.stream()
                                .limit(turning.chunk())
                                .mapToLong(ChunkWriter.Written::rows)
                                .sum()
                        + turning.row()
                        + 1;
                problems.add(
                        turning.line() > 0 ? turning.line() : row,
                        field.name,
                        turning.value(),
                        "this value of row " + row + " does not fit the type " + turning.before()
                                + ", so the column is text");
            }
        }
    }
}
