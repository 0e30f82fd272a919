package furrow.engine.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.Pieces;
import furrow.engine.column.Pieces.Claim;
import furrow.engine.column.Shape;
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
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Parquet file as its footer describes it, and for each column the way to read it. */
public final class ParquetSource implements ColumnFile {
    /** A setting that only Furrow's own files have. No other program can then have moved the rows under its notes. */
    public static final String WRITTEN_BY = "written by";

    private final SourceFile file;
    private final List<SchemaNode> nodes;
    private final Map<String, String> settings = new LinkedHashMap<>(Map.of("format", "Parquet"));

    /** The first row of each row group that has any, and last, the number of rows. */
    private final long[] starts;

    private final List<FlatPieces.Piece> pieces;
    private final List<@Nullable Typed> columns = new ArrayList<>();
    private @Nullable ValueRows valueRows;

    private record Typed(DataType type, Pieces pieces) {}

    public ParquetSource(SourceFile file, Shelf shelf) throws IOException {
        this.file = file;
        Footer footer = Footer.in(new ChannelFile(file));
        FileMetaData metadata = footer.metadata();
        nodes = footer.nodes();
        List<Group> groups =
                footer.groups().stream().filter(group -> group.rows() != 0).toList();
        starts = new long[groups.size() + 1];
        for (int k = 0; k < groups.size(); k++) {
            starts[k + 1] = Math.addExact(starts[k], groups.get(k).rows());

            if (starts[k + 1] < starts[k]) {
                throw new Malformed("it is damaged: a row group has a negative number of rows");
            }
        }
        pieces = FlatPieces.cut(groups);
        if (!groups.isEmpty() && !nodes.isEmpty()) {
            // A file that only lists the row groups of others is refused at once.
            var _ = groups.getFirst().column(0);
        }
        for (int k = 0; k < nodes.size(); k++) {
            ParquetField field = footer.field(k);
            columns.add(field == null ? nested(k, groups) : flat(k, field, metadata, groups, shelf));
        }
        if (String.valueOf(metadata.createdBy()).startsWith(GroupWriter.MAKER)) {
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
            int position, ParquetField field, FileMetaData metadata, List<Group> groups, Shelf shelf) {
        Claims claims = new Claims(metadata, field);
        int leaf = field.leaf().columnIndex();
        Supplier<Stream<Claim>> claimed =
                () -> groups.stream().map(group -> group.chunk(leaf, claims).claim());
        if (ParquetTypes.plainType(field.leaf()) == null) {
            // Where the values settle the type, a column without any is logical, which suits that of any other file.
            if (claimed.get().allMatch(claim -> claim.bounds().isEmpty())) {
                boolean narrow = field.logical() instanceof LogicalType.DecimalType decimal
                        && decimal.precision() <= DataType.MOST_PLACES + 1;
                return keepsItsType(field, () -> narrow)
                        ? new Typed(field.type(), new FlatPieces(file, field, groups, pieces, claims, shelf))
                        : new Typed(DataType.LOGICAL, new EmptyPieces(starts[groups.size()]));
            }
            if (!hasValue(field.leaf(), groups)) {
                return null;
            }
            if (field.logical() instanceof LogicalType.UuidType
                    || field.logical() instanceof LogicalType.IntervalType) {
                return spelled(position, groups);
            }
            if (!keepsItsType(
                    field, () -> claimed.get().noneMatch(claim -> claim.bounds().isWidest()))) {
                return null;
            }
        }
        return new Typed(field.type(), new FlatPieces(file, field, groups, pieces, claims, shelf));
    }

    /** Whether all values are sure to fit the type. Numbers past 64 bits would make the column text. */
    private static boolean keepsItsType(ParquetField field, BooleanSupplier bounded) {
        return switch (field.logical()) {
            case null -> field.physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY;
            case LogicalType.IntType _ ->
                !field.hasBytes() && (field.physical() == PhysicalType.INT32 || bounded.getAsBoolean());
            case LogicalType.DecimalType decimal ->
                field.type().isDecimal() && (decimal.precision() <= DataType.MOST_PLACES || bounded.getAsBoolean());
            default -> false;
        };
    }

    /** A variant's values have types of their own, and all others are written as JSON. */
    private @Nullable Typed nested(int position, List<Group> groups) {
        SchemaNode node = nodes.get(position);
        boolean variant = node instanceof SchemaNode.GroupNode group && group.isVariant();
        return !variant && ParquetShapes.isCertain(node) && hasValue(node, groups) ? spelled(position, groups) : null;
    }

    /** Whether the footer shows that some row is not missing. */
    private static boolean hasValue(SchemaNode node, List<Group> groups) {
        return (node.repetitionType() == RepetitionType.REQUIRED && !groups.isEmpty())
                || groups.stream()
                        .flatMap(group -> chunksOf(node, group))
                        .anyMatch(chunk -> chunk.statistics() != null
                                && (chunk.statistics().minValue() != null
                                        || Objects.requireNonNullElse(
                                                        chunk.statistics().nullCount(), Long.MAX_VALUE)
                                                < chunk.numValues()));
    }

    private static Stream<ColumnMetaData> chunksOf(SchemaNode node, Group group) {
        return switch (node) {
            case SchemaNode.PrimitiveNode leaf ->
                Stream.of(group.column(leaf.columnIndex()).metaData());
            case SchemaNode.GroupNode nested -> nested.children().stream().flatMap(child -> chunksOf(child, group));
        };
    }

    private Typed spelled(int position, List<Group> groups) {
        long[] sizes = groups.stream()
                .mapToLong(group -> chunksOf(nodes.get(position), group)
                        .mapToLong(ColumnMetaData::totalCompressedSize)
                        .sum())
                .toArray();
        Shape shape = shapeOf(position);
        return new Typed(shape == null ? DataType.TEXT : shape.type(), new Pieces() {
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

    private @Nullable Shape shapeOf(int position) {
        Shape shape = ParquetShapes.of(nodes.get(position));
        return shape.isNested() ? shape : null;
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
        positions.forEach(k -> fields.add(nodes.get(k).name(), null).declare(shapeOf(k)));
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
