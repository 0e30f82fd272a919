package furrow.engine.io.parquet;

import dev.hardwood.internal.thrift.FileMetaDataReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.schema.SchemaNode;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.FileErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a Parquet file says about itself, read without any of its rows. */
public final class Footer {
    /** Held, since a logger that nothing refers to forgets its level. The library logs to standard error. */
    private static final Logger LOG = Logger.getLogger("dev.hardwood");

    private static final int TRAILER_BYTES = 8;

    private static final Set<CompressionCodec> KEPT_CODECS = Set.of(
            CompressionCodec.UNCOMPRESSED, CompressionCodec.GZIP, CompressionCodec.ZSTD, CompressionCodec.LZ4_RAW);

    private final List<Group> groups = new ArrayList<>();

    /** The footer without its row groups, which {@link #file} lacks too. */
    private final byte[] bytes;

    private final FileMetaDataReader.ReadFooter read;
    private final FileMetaData file;
    private final List<SchemaNode> nodes;
    private final List<String> names;

    /** Null for a nested column. */
    private final List<@Nullable ParquetField> fields = new ArrayList<>();

    static {
        LOG.setLevel(Level.OFF);
    }

    private Footer(byte[] whole) {
        bytes = Thrift.takeGroups(whole, groups);
        read = FileMetaDataReader.readFooter(new ThriftCompactReader(ByteBuffer.wrap(bytes)));
        file = read.metaData();
        FileSchema schema = FileSchema.fromSchemaElements(file.schema());
        nodes = schema.getRootNode().children();
        names = ColumnNames.distinct(nodes.stream().map(SchemaNode::name).toList(), nodes.size());
        ArrowNote arrow = ArrowNote.in(file.keyValueMetadata());
        for (SchemaNode node : nodes) {
            fields.add(
                    node instanceof SchemaNode.PrimitiveNode leaf && leaf.repetitionType() != RepetitionType.REPEATED
                            ? ParquetField.of(leaf, lengthOf(leaf, schema), arrow)
                            : null);
        }
    }

    public static Footer of(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            return in(new ChannelFile(channel, file));
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }

    static Footer in(ChannelFile file) throws IOException {
        long end = file.length() - TRAILER_BYTES;
        ByteBuffer trailer = (end < 0 ? ByteBuffer.allocate(TRAILER_BYTES) : file.readRange(end, TRAILER_BYTES))
                .order(ByteOrder.LITTLE_ENDIAN);
        int length = trailer.getInt();
        if (!trailer.equals(ByteBuffer.wrap(GroupWriter.MARK)) || length < 0 || length > end) {
            throw new IOException("it is cut short, encrypted, or no Parquet file");
        }
        return parse(file.readRange(end - length, length).array());
    }

    private static Footer parse(byte[] bytes) throws IOException {
        try {
            return new Footer(bytes);
        } catch (RuntimeException | StackOverflowError e) {
            // The library reports damage by any exception that the bytes happen to cause.
            throw new IOException("its footer is damaged");
        }
    }

    private static int lengthOf(SchemaNode.PrimitiveNode leaf, FileSchema schema) {
        return leaf.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY
                ? schema.getColumn(leaf.columnIndex()).typeLength()
                : leaf.type() == PhysicalType.INT96 ? ParquetField.INT96_BYTES : 0;
    }

    FileMetaData metadata() {
        return file;
    }

    List<Group> groups() {
        return groups;
    }

    List<SchemaNode> nodes() {
        return nodes;
    }

    /** Null for a nested column. */
    @Nullable
    ParquetField field(int column) {
        return fields.get(column);
    }

    /** The names of the columns, as Furrow reads them. */
    public List<String> names() {
        return names;
    }

    public @Nullable String note(String name) {
        return file.keyValueMetadata().get(name);
    }

    /** The names of the lists, structs and maps, which Furrow reads as text and cannot write. */
    public List<String> nested() {
        return IntStream.range(0, names.size())
                .filter(k -> fields.get(k) == null)
                .mapToObj(names::get)
                .toList();
    }

    /** For writing a file just like this one, which must have no nested column. */
    public ParquetSchema schema() {
        BitSet unknown = new BitSet();
        IntStream.range(0, fields.size()).forEach(k -> unknown.set(k, read.logicalTypeUnread(k)));
        CompressionCodec codec = groups.stream()
                .limit(1)
                .map(group -> group.column(0).metaData().codec())
                .filter(KEPT_CODECS::contains)
                .findFirst()
                .orElse(CompressionCodec.SNAPPY);
        return new ParquetSchema(
                fields.stream().map(Objects::requireNonNull).toList(),
                Thrift.field(bytes, Thrift.SCHEMA),
                Thrift.notes(bytes),
                codec,
                unknown);
    }
}
