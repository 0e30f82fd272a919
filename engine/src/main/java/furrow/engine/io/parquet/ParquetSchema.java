package furrow.engine.io.parquet;

import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.io.SortedBy;
import furrow.engine.io.arrow.ArrowOutput;
import furrow.engine.io.typed.ExactCast;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.time.Unit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * All that a Parquet file is written with, apart from its rows.
 *
 * @param encoded the fields as another file spells them, or null
 * @param notes each encoded, by name
 * @param unknown the fields with an annotation that the library does not know, nor therefore how their values compare
 */
public record ParquetSchema(
        List<ParquetField> fields,
        byte @Nullable [] encoded,
        Map<String, byte[]> notes,
        CompressionCodec codec,
        BitSet unknown) {
    private static final int WIDE_DECIMAL_BYTES = 9;
    private static final long EIGHTEEN_NINES = 999_999_999_999_999_999L;

    /** The notes in which programs describe a file's columns. */
    private static final Set<String> OF_COLUMNS = Set.of(
            ArrowNote.NOTE,
            "pandas",
            "org.apache.spark.sql.parquet.row.metadata",
            "org.apache.spark.version",
            "parquet.avro.schema",
            "avro.schema");

    /** Furrow's own choice. Parquet has no seconds, so those become finer, and durations are as pyarrow has them. */
    public static ParquetSchema of(Table table, Job job) {
        List<ParquetField> fields = IntStream.range(0, table.width())
                .mapToObj(k -> field(table, k, job))
                .toList();
        ParquetSchema schema = new ParquetSchema(fields, null, Map.of(), CompressionCodec.SNAPPY, new BitSet());
        return fields.stream().anyMatch(field -> field.type().is(DataType.Kind.DURATION))
                ? schema.with(ArrowNote.NOTE, Arrow.note(fields))
                : schema;
    }

    /** With a note added or replaced, or for null, removed. */
    public ParquetSchema with(String note, @Nullable String text) {
        Map<String, byte[]> changed = new LinkedHashMap<>(notes);
        changed.compute(note, (_, _) -> text == null ? null : Thrift.note(note, text));
        return new ParquetSchema(fields, encoded, changed, codec, unknown);
    }

    public ParquetSchema keyedBy(List<String> key) {
        return with(SortedBy.NOTE, key.isEmpty() ? null : SortedBy.noteOf(key));
    }

    /** Without the notes that may be true only of the rows that they came with. */
    public ParquetSchema forOtherRows() {
        Map<String, byte[]> kept = new LinkedHashMap<>(notes);
        kept.keySet().retainAll(OF_COLUMNS);
        return new ParquetSchema(fields, encoded, kept, codec, unknown);
    }

    /** Takes a column for each field, with values that it takes, and gives them as they are stored. */
    public Table stored(Table table) {
        List<Column> columns = new ArrayList<>();
        for (ParquetField field : fields) {
            Column column = table.column(columns.size());
            columns.add(field.stored(ExactCast.of(column, field.typeFor(column.type()))));
        }
        return new Table(table.names(), columns);
    }

    private static ParquetField field(Table table, int position, Job job) {
        Column column = table.column(position);
        DataType own = column.type();
        Unit unit = own.unit().finer(own.is(DataType.Kind.TIME) ? Unit.MICROSECONDS : Unit.MILLISECONDS);
        LogicalType.TimeUnit tick = LogicalType.TimeUnit.values()[unit.ordinal() - 1];
        Bounds bounds = own.isDecimal() ? Columns.exactBounds(job, column) : Bounds.NONE;
        boolean wide = bounds.min() < -EIGHTEEN_NINES || bounds.max() > EIGHTEEN_NINES;
        PhysicalType physical = switch (own.kind()) {
            case LOGICAL -> PhysicalType.BOOLEAN;
            case DOUBLE -> PhysicalType.DOUBLE;
            case TEXT -> PhysicalType.BYTE_ARRAY;
            case DATE -> PhysicalType.INT32;
            default -> wide ? PhysicalType.FIXED_LEN_BYTE_ARRAY : PhysicalType.INT64;
        };
        LogicalType logical = switch (own.kind()) {
            case LOGICAL, INTEGER, DOUBLE, DURATION -> null;
            case TEXT -> LogicalType.string();
            case DATE -> LogicalType.date();
            case TIME -> LogicalType.time(false, tick);
            case INSTANT, CLOCK -> LogicalType.timestamp(own.is(DataType.Kind.INSTANT), tick);
            case DECIMAL -> LogicalType.decimal(wide ? 19 : 18, own.places());
        };
        return new ParquetField(
                new SchemaNode.PrimitiveNode(
                        table.names().get(position), physical, RepetitionType.OPTIONAL, logical, position, 1, 0),
                wide ? WIDE_DECIMAL_BYTES : 0,
                own.hasUnit() && logical != null ? own.in(unit) : own,
                null);
    }

    /** Apart, so that Arrow's classes are loaded only when they are needed. */
    private static final class Arrow {
        static String note(List<ParquetField> fields) {
            Schema schema = new Schema(fields.stream()
                    .map(field -> Field.nullable(
                            field.name(),
                            field.logical() instanceof LogicalType.DecimalType decimal
                                    ? new ArrowType.Decimal(decimal.precision(), decimal.scale(), 128)
                                    : ArrowOutput.typeOf(field.type())))
                    .toList());
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try {
                MessageSerializer.serialize(new WriteChannel(Channels.newChannel(bytes)), schema);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return Base64.getEncoder().encodeToString(bytes.toByteArray());
        }
    }
}
