package furrow.engine.io.arrow;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Blocks;
import furrow.engine.column.DataType;
import furrow.engine.column.Pieces;
import furrow.engine.column.Shape;
import furrow.engine.io.SourceFile;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnFile;
import furrow.engine.io.typed.EmptyPieces;
import furrow.engine.io.typed.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** An Arrow file or stream as its headers describe it, and for each column the way to read it. */
public final class ArrowSource implements ColumnFile {
    private static final int MOST_EXACT_DIGITS = 18;

    private final boolean stream;
    private final Messages messages;
    private final List<Field> fields;
    private final List<List<Messages.Batch>> pieces = new ArrayList<>();
    private final long rows;

    public ArrowSource(SourceFile file, boolean stream) throws IOException {
        this.stream = stream;
        messages = new Messages(file, stream);
        fields = messages.schema.getFields();
        long inPiece = Blocks.ROWS;
        for (Messages.Batch batch : messages.batches) {
            if (inPiece >= Blocks.ROWS) {
                pieces.add(new ArrayList<>());
                inPiece = 0;
            }
            pieces.getLast().add(batch);
            inPiece += batch.rows();
        }
        rows = messages.batches.stream().mapToLong(Messages.Batch::rows).sum();
    }

    @Override
    public List<String> names() {
        return fields.stream()
                .map(field -> Objects.requireNonNullElse(field.getName(), ""))
                .toList();
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("format", stream ? "Arrow stream" : "Arrow");
    }

    @Override
    public @Nullable DataType type(int column) {
        if (isEmpty(column)) {
            return DataType.LOGICAL;
        }
        Field field = fields.get(column);
        Shape shape = ArrowShapes.nested(field);
        if (shape != null) {
            return ArrowShapes.isCertain(field) && !(field.getType() instanceof ArrowType.RunEndEncoded)
                    ? shape.type()
                    : null;
        }
        DataType declared = ArrowValues.declaredType(field.getType());
        DataType type = switch (field.getType() instanceof OddNumber number ? number.declared : field.getType()) {
            case ArrowType.Int integer when integer.getBitWidth() + (integer.getIsSigned() ? 0 : 1) > Long.SIZE -> null;
            case ArrowType.Decimal decimal
            when messages.present[column] > 0 ->
                decimal.getPrecision() <= MOST_EXACT_DIGITS
                                && decimal.getScale() >= 0
                                && decimal.getScale() <= DataType.MOST_PLACES
                        ? DataType.decimal(decimal.getScale())
                        : null;
            case ArrowType.Decimal _, ArrowType.Interval _, ArrowType.Union _, ArrowType.ExtensionType _ -> null;
            case ArrowType.Bool _ -> DataType.LOGICAL;
            default -> declared;
        };
        return field.getDictionary() == null || DataType.TEXT.equals(type) ? type : null;
    }

    /** Whether a column has no value, and no type without one. */
    private boolean isEmpty(int column) {
        Field field = fields.get(column);
        return field.getType() instanceof ArrowType.Null
                || (field.getDictionary() != null && messages.present[column] == 0);
    }

    @Override
    public Pieces pieces(int column) {
        return isEmpty(column)
                ? new EmptyPieces(rows)
                : new BatchPieces(messages, pieces, column, requireNonNull(type(column)));
    }

    @Override
    public Chunks chunks(List<Integer> columns, Fields into) {
        List<String> names = names();
        for (int column : columns) {
            Field field = fields.get(column);
            into.add(
                            names.get(column),
                            field.getDictionary() != null ? null : ArrowValues.declaredType(field.getType()))
                    .declare(ArrowShapes.nested(field));
        }
        return new Chunks() {
            @Override
            public int count() {
                return pieces.size();
            }

            @Override
            public long expectedRows() {
                return rows;
            }

            @Override
            public void read(int chunk, ChunkWriter out) throws IOException {
                try (SomeColumns reader = new SomeColumns(messages, columns, pieces.get(chunk))) {
                    while (reader.loadNextBatch()) {
                        copyBatch(reader, out);
                    }
                }
            }
        };
    }

    private static void copyBatch(SomeColumns reader, ChunkWriter out) throws IOException {
        List<FieldVector> vectors = reader.getVectorSchemaRoot().getFieldVectors();
        int rows = reader.getVectorSchemaRoot().getRowCount();
        out.column(vectors.size() - 1);
        for (int row = 0; row < rows; row++) {
            for (int k = 0; k < vectors.size(); k++) {
                ArrowValues.set(reader, vectors.get(k), row, out.column(k), out.row());
            }
            out.advance(1);
        }
    }
}
