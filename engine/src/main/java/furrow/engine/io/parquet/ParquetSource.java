package furrow.engine.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.Pieces;
import furrow.engine.io.Malformed;
import furrow.engine.io.SortedBy;
import furrow.engine.io.SourceFile;
import furrow.engine.io.partition.KeyNote;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnFile;
import furrow.engine.io.typed.EmptyPieces;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.RowTexts;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Parquet file as its footer describes it, and for each column the way to read it. */
public final class ParquetSource implements ColumnFile {
    /** A setting that only Furrow's own files have. No other program can then have moved the rows under its notes. */
    public static final String WRITTEN_BY = "written by";

    private static final int MOST_EXACT_DIGITS = 18;

    private final SourceFile file;
    private final List<SchemaNode> nodes;
    private final Map<String, String> settings = new LinkedHashMap<>(Map.of("format", "Parquet"));

    /** The first row of each row group that has any, and last, the number of rows. */
    private final long[] starts;

    private final List<@Nullable Typed> columns = new ArrayList<>();
    private @Nullable ValueRows valueRows;

    private record Typed(DataType type, Pieces pieces) {}

    public ParquetSource(SourceFile file, Shelf shelf) throws IOException {
        this.file = file;
        Footer footer = Footer.in(new ChannelFile(file));
        FileMetaData metadata = footer.metadata();
        nodes = footer.nodes();
        List<RowGroup> groups = metadata.rowGroups().stream()
                .filter(group -> group.numRows() != 0)
                .toList();
        starts = new long[groups.size() + 1];
        for (int k = 0; k < groups.size(); k++) {
            starts[k + 1] = Math.addExact(starts[k], groups.get(k).numRows());
            groups.get(k).columns().forEach(ColumnChunk::requireSameFile);
            if (starts[k + 1] < starts[k]) {
                throw new Malformed("it is damaged: a row group has a negative number of rows");
            }
        }
        for (int k = 0; k < nodes.size(); k++) {
            ParquetField field = footer.field(k);
            columns.add(field == null ? nested(k, groups) : flat(k, field, metadata, groups, shelf));
        }
        if (String.valueOf(metadata.createdBy()).startsWith(Stitcher.MAKER)) {
            settings.put(WRITTEN_BY, "Furrow");
        }
        for (String name : List.of(SortedBy.NOTE, KeyNote.NOTE)) {
            String text = footer.note(name);
            if (text != null) {
                settings.put(name, text);
            }
        }
    }

    private @Nullable Typed flat(
            int position, ParquetField field, FileMetaData metadata, List<RowGroup> groups, Shelf shelf) {
        Claims claims = new Claims(metadata, field);
        List<Chunk> chunks = new ArrayList<>();
        for (RowGroup group : groups) {
            ColumnChunk chunk = group.columns().get(field.leaf().columnIndex());
            ColumnMetaData own = chunk.metaData();
            if (own.numValues() != group.numRows()) {
                throw new Malformed("it is damaged: its columns differ in length");
            }
            chunks.add(new Chunk(
                    chunk.chunkStartOffset(),
                    own.totalCompressedSize(),
                    own.totalUncompressedSize(),
                    group.numRows(),
                    own.codec(),
                    claims.of(own.statistics(), group.numRows())));
        }
        if (ParquetTypes.plainType(field.leaf()) == null) {
            // A column of any other type is logical while it has no value.
            if (chunks.stream().allMatch(chunk -> chunk.claim().bounds().isEmpty())) {
                return new Typed(DataType.LOGICAL, new EmptyPieces(starts[groups.size()]));
            }
            if (!hasValue(field.leaf(), groups)) {
                return null;
            }
            if (field.logical() instanceof LogicalType.UuidType
                    || field.logical() instanceof LogicalType.IntervalType) {
                return spelled(position, groups);
            }
            if (!keepsItsType(field, chunks)) {
                return null;
            }
        }
        return new Typed(field.type(), new FlatPieces(file, field, chunks, shelf));
    }

    /** Whether all values are sure to fit the type. Numbers past 64 bits would make the column text. */
    private static boolean keepsItsType(ParquetField field, List<Chunk> chunks) {
        boolean bounded =
                chunks.stream().noneMatch(chunk -> chunk.claim().bounds().isWidest());
        return switch (field.logical()) {
            case null -> field.physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case LogicalType.IntType _ -> !field.hasBytes() && (field.physical() == PhysicalType.INT32 || bounded);
            case LogicalType.DecimalType decimal ->
                field.type().isDecimal() && (decimal.precision() <= MOST_EXACT_DIGITS || bounded);
            default -> false;
        };
    }

    /** A variant's values have types of their own, and all others are written as JSON. */
    private @Nullable Typed nested(int position, List<RowGroup> groups) {
        SchemaNode node = nodes.get(position);
        boolean variant = node instanceof SchemaNode.GroupNode group && group.isVariant();
        return !variant && hasValue(node, groups) ? spelled(position, groups) : null;
    }

    /** Whether the footer shows that some row is not missing. */
    private static boolean hasValue(SchemaNode node, List<RowGroup> groups) {
        return (node.repetitionType() == RepetitionType.REQUIRED && !groups.isEmpty())
                || groups.stream()
                        .flatMap(group -> chunksOf(node, group))
                        .anyMatch(chunk -> chunk.statistics() != null
                                && (chunk.statistics().minValue() != null
                                        || Objects.requireNonNullElse(
                                                        chunk.statistics().nullCount(), Long.MAX_VALUE)
                                                < chunk.numValues()));
    }

    private static Stream<ColumnMetaData> chunksOf(SchemaNode node, RowGroup group) {
        return switch (node) {
            case SchemaNode.PrimitiveNode leaf ->
                Stream.of(group.columns().get(leaf.columnIndex()).metaData());
            case SchemaNode.GroupNode nested -> nested.children().stream().flatMap(child -> chunksOf(child, group));
        };
    }

    private Typed spelled(int position, List<RowGroup> groups) {
        long[] sizes = groups.stream()
                .mapToLong(group -> chunksOf(nodes.get(position), group)
                        .mapToLong(ColumnMetaData::totalCompressedSize)
                        .sum())
                .toArray();
        return new Typed(DataType.TEXT, new Pieces() {
            @Override
            public int count() {
                return sizes.length;
            }

            @Override
            public long rows(int piece) {
                return starts[piece + 1] - starts[piece];
            }

            @Override
            public long bytes(int piece) {
                return Math.max(1, sizes[piece]);
            }

            @Override
            public Claim claim(int piece) {
                return Claim.NONE;
            }

            @Override
            public Column load(int piece, Job job) {
                RowTexts texts = new RowTexts(job, nodes.get(position).name(), rows(piece));
                try {
                    valueRows().read(List.of(position), starts[piece], rows(piece), row -> texts.add(row[0]));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return texts.finish();
            }
        });
    }

    private synchronized ValueRows valueRows() {
        if (valueRows == null) {
            valueRows = new ValueRows(file, nodes);
        }
        return valueRows;
    }

    @Override
    public List<String> names() {
        return nodes.stream().map(SchemaNode::name).toList();
    }

    @Override
    public Map<String, String> settings() {
        return settings;
    }

    @Override
    public @Nullable DataType type(int column) {
        Typed typed = columns.get(column);
        return typed == null ? null : typed.type;
    }

    @Override
    public Pieces pieces(int column) {
        return requireNonNull(columns.get(column)).pieces;
    }

    @Override
    public Chunks chunks(List<Integer> positions, Fields fields) {
        positions.forEach(k -> fields.add(nodes.get(k).name(), null));
        return new Chunks() {
            @Override
            public int count() {
                return starts.length - 1;
            }

            @Override
            public long expectedRows() {
                return starts[count()];
            }

            @Override
            public void read(int chunk, ChunkWriter out) throws IOException {
                out.column(positions.size() - 1);
                valueRows().read(positions, starts[chunk], starts[chunk + 1] - starts[chunk], row -> {
                    for (int k = 0; k < row.length; k++) {
                        JavaValues.set(out.column(k), out.row(), row[k]);
                    }
                    out.advance(1);
                });
            }
        };
    }
}
