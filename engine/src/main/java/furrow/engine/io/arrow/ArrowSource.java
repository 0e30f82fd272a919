package furrow.engine.io.arrow;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import furrow.engine.io.ChannelView;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Staged;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.store.Binary;
import furrow.engine.store.Stage;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.LargeListViewVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.UnionVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Reads an Arrow file or stream, batch after batch. */
public final class ArrowSource implements Chunks {
    private static final long MOST_BATCH_BYTES = 16L << 30;
    private static final long END_MARK = 0xFFFF_FFFF_0000_0000L;
    private static final long MILLIS_A_DAY = 1000L * Days.SECONDS;

    private final ImportRequest request;
    private final boolean stream;
    private final BufferAllocator allocator;
    private final long bytes;

    private record Place(FieldVector vector, int index) {}

    static {
        // The library's default would drop one of two struct fields that share a name.
        System.getProperties().putIfAbsent("arrow.struct.conflict.policy", "CONFLICT_APPEND");
    }

    private ArrowSource(ImportRequest request, boolean stream, BufferAllocator allocator) throws IOException {
        this.request = request;
        this.stream = stream;
        this.allocator = allocator;
        bytes = request.channel().size();
    }

    public static Staged read(ImportRequest request, Stage stage, boolean stream) throws IOException {
        try (BufferAllocator allocator = new RootAllocator(MOST_BATCH_BYTES)) {
            TypedImport typed = new TypedImport(request, stage);
            ArrowSource source = new ArrowSource(request, stream, allocator);
            try (ArrowReader reader = source.open()) {
                reader.getVectorSchemaRoot()
                        .getFieldVectors()
                        .forEach(vector -> typed.fields()
                                .add(Objects.requireNonNullElse(vector.getName(), ""), declaredType(vector)));
            }
            // A stream that stops between two batches would otherwise look whole.
            if (stream
                    && ByteBuffer.wrap(Binary.read(request.channel(), source.bytes - 8, 8))
                                    .getLong()
                            != END_MARK) {
                throw new Malformed("the Arrow stream has no end mark, so it may be cut short");
            }
            return typed.read(source, Map.of("format", stream ? "Arrow stream" : "Arrow"), request.newProblems());
        }
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public long expectedRows() {
        return bytes / 64;
    }

    @Override
    public void read(int chunk, ChunkWriter out) throws IOException {
        try (ArrowReader reader = open()) {
            while (reader.loadNextBatch()) {
                List<FieldVector> vectors = reader.getVectorSchemaRoot().getFieldVectors();
                int rows = reader.getVectorSchemaRoot().getRowCount();
                out.column(vectors.size() - 1);
                for (int done = 0, count; done < rows; done += count) {
                    count = Math.min(out.room(), rows - done);
                    for (int k = 0; k < vectors.size(); k++) {
                        copy(reader, vectors.get(k), done, done + count, out.column(k), out.row() - done);
                    }
                    out.advance(count);
                }
                request.job().monitor().progress(ImportRequest.READING_SHARE * reader.bytesRead() / bytes);
            }
        }
    }

    private ArrowReader open() {
        ChannelView view = new ChannelView(request.channel());
        return stream
                ? new ArrowStreamReader(view, allocator, CommonsCompressionFactory.INSTANCE)
                : new WholeFileReader(view, allocator);
    }

    /** The type of a column that may have no value to tell it. */
    private static @Nullable DataType declaredType(FieldVector vector) {
        return vector.getField().getDictionary() != null
                ? null
                : switch (vector.getField().getType()) {
                    case ArrowType.Int _ -> DataType.INTEGER;
                    case ArrowType.FloatingPoint _ -> DataType.DOUBLE;
                    case ArrowType.Date _ -> DataType.DATE;
                    case ArrowType.Time time -> new DataType(Kind.TIME, unit(time.getUnit()));
                    case ArrowType.Duration duration -> new DataType(Kind.DURATION, unit(duration.getUnit()));
                    case ArrowType.Timestamp stamp ->
                        new DataType(
                                stamp.getTimezone() == null
                                                || stamp.getTimezone().isEmpty()
                                        ? Kind.CLOCK
                                        : Kind.INSTANT,
                                unit(stamp.getUnit()));
                    case ArrowType.Decimal decimal ->
                        DataType.decimal(decimal.getScale() >= 0 && decimal.getScale() <= 9 ? decimal.getScale() : 0);
                    case ArrowType.Bool _, ArrowType.Null _, ArrowType.RunEndEncoded _ -> null;
                    default -> DataType.TEXT;
                };
    }

    private static void copy(ArrowReader reader, FieldVector vector, int from, int to, ColumnCells cells, int shift) {
        if (isEncoded(vector)) {
            for (int i = from; i < to; i++) {
                Place place = decode(reader, vector, i);
                if (place != null) {
                    copy(reader, place.vector, place.index, place.index + 1, cells, shift + i - place.index);
                }
            }
            return;
        }
        DataType type = declaredType(vector);
        boolean raw = type != null
                && vector instanceof BaseFixedWidthVector
                && switch (vector.getField().getType()) {
                    case ArrowType.Int integer -> integer.getIsSigned() && integer.getBitWidth() >= 32;
                    case ArrowType.FloatingPoint number -> number.getPrecision() == FloatingPointPrecision.DOUBLE;
                    case ArrowType.Date date -> date.getUnit() == DateUnit.DAY;
                    default -> type.hasUnit();
                };
        for (int i = from; i < to; i++) {
            if (vector.isNull(i)) {
                continue;
            }
            if (raw) {
                cells.set(shift + i, requireNonNull(type), rawValue((BaseFixedWidthVector) vector, i));
            } else if (vector instanceof VariableWidthFieldVector texts) {
                byte[] text = texts.get(i);
                JavaValues.setBytes(cells, shift + i, text, 0, text.length);
            } else {
                JavaValues.set(cells, shift + i, toJava(reader, vector, i));
            }
        }
    }

    private static long rawValue(BaseFixedWidthVector vector, int index) {
        return vector.getTypeWidth() == 4
                ? vector.getDataBuffer().getInt(4L * index)
                : vector.getDataBuffer().getLong(8L * index);
    }

    private static boolean isEncoded(FieldVector vector) {
        return vector.getField().getDictionary() != null || vector instanceof RunEndEncodedVector;
    }

    /** Where an encoded vector keeps a value; null if it has none. */
    private static @Nullable Place decode(ArrowReader reader, FieldVector vector, int index) {
        if (vector instanceof RunEndEncodedVector runs) {
            return new Place(runs.getValuesVector(), runs.getPhysicalIndex(index));
        }
        if (vector.isNull(index)) {
            return null;
        }
        FieldVector values =
                reader.lookup(vector.getField().getDictionary().getId()).getVector();
        return new Place(values, (int)
                Objects.checkIndex(((BaseIntVector) vector).getValueAsLong(index), values.getValueCount()));
    }

    private static @Nullable Object toJava(ArrowReader reader, FieldVector vector, int index) {
        if (isEncoded(vector)) {
            Place place = decode(reader, vector, index);
            return place == null ? null : toJava(reader, place.vector, place.index);
        }
        if (vector.isNull(index)) {
            return null;
        }
        DataType type = declaredType(vector);

        return switch (vector.getField().getType()) {
            case ArrowType.Int integer -> {
                long value = ((BaseIntVector) vector).getValueAsLong(index);
                yield value < 0 && !integer.getIsSigned()
                        ? new BigInteger(Long.toUnsignedString(value))
                        : (Object) value;
            }
            case ArrowType.FloatingPoint number
            when number.getPrecision() == FloatingPointPrecision.HALF ->
                Float.float16ToFloat(vector.getDataBuffer().getShort(2L * index));
            case ArrowType.Date date ->
                LocalDate.ofEpochDay(Math.floorDiv(
                        rawValue((BaseFixedWidthVector) vector, index),
                        date.getUnit() == DateUnit.DAY ? 1 : MILLIS_A_DAY));
            case ArrowType.Time _, ArrowType.Timestamp _, ArrowType.Duration _ ->
                ValueText.of(requireNonNull(type), rawValue((BaseFixedWidthVector) vector, index), ZoneOffset.UTC);
            case ArrowType.Struct _ -> {
                List<FieldVector> children = vector.getChildrenFromFields();
                Map<String, @Nullable Object> struct = new LinkedHashMap<>();
                Iterator<String> names = ColumnNames.distinct(
                                children.stream().map(FieldVector::getName).toList(), children.size())
                        .iterator();
                children.forEach(child -> struct.put(names.next(), toJava(reader, child, index)));
                yield struct;
            }
            default ->
                switch (vector) {
                    case ListViewVector list -> {
                        int start = list.getElementStartIndex(index);
                        yield items(
                                reader,
                                vector,
                                start,
                                start + list.getSizeBuffer().getInt(4L * index));
                    }
                    case LargeListViewVector list -> {
                        long start = list.getOffsetBuffer().getLong(8L * index);
                        yield items(
                                reader,
                                vector,
                                start,
                                start + list.getSizeBuffer().getLong(8L * index));
                    }
                    case LargeListVector list ->
                        items(reader, vector, list.getElementStartIndex(index), list.getElementEndIndex(index));
                    case BaseListVector list ->
                        items(reader, vector, list.getElementStartIndex(index), list.getElementEndIndex(index));
                    case DenseUnionVector union ->
                        toJava(
                                reader,
                                (FieldVector) union.getVectorByType(union.getTypeId(index)),
                                union.getOffset(index));
                    case UnionVector union -> toJava(reader, (FieldVector) union.getVector(index), index);
                    default -> vector.getObject(index);
                };
        };
    }

    private static Object items(ArrowReader reader, FieldVector list, long from, long to) {
        FieldVector elements = list.getChildrenFromFields().getFirst();
        List<@Nullable Object> items = new ArrayList<>();
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (int at = Math.toIntExact(from); at < to; at++) {
            items.add(toJava(reader, elements, at));
            if (list instanceof MapVector) {
                entries.put(
                        toJava(reader, elements.getChildrenFromFields().get(0), at),
                        toJava(reader, elements.getChildrenFromFields().get(1), at));
            }
        }
        // A map whose keys repeat stays a list of pairs.
        return list instanceof MapVector && entries.size() == items.size() ? entries : items;
    }

    private static Unit unit(TimeUnit unit) {
        return Unit.values()[unit.ordinal()];
    }

    /** The library loads one batch for each dictionary, and so leaves out the values that later batches add. */
    private static final class WholeFileReader extends ArrowFileReader {
        private boolean complete;

        WholeFileReader(ChannelView view, BufferAllocator allocator) {
            super(view, allocator, CommonsCompressionFactory.INSTANCE);
        }

        @Override
        public boolean loadNextBatch() throws IOException {
            if (!complete && !getRecordBlocks().isEmpty()) {
                complete = true;
                for (int left = getDictionaryBlocks().size() - dictionaries.size(); left > 0; left--) {
                    loadDictionary(readDictionary());
                }
            }
            return super.loadNextBatch();
        }
    }
}
