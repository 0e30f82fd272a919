package furrow.engine.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.schema.FileSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Writes encoded row groups one after the other, and then the footer that tells where they lie. */
final class GroupWriter {
    static final byte[] MARK = "PAR1".getBytes(US_ASCII);

    /** How the name starts that Furrow's files give as their writer. */
    static final String MAKER = "furrow-";

    /** Spark distrusts the statistics of a writer that is not named in this form. */
    private static final String WRITER = MAKER + "parquet version 2";

    private final OutputStream out;
    private final ParquetSchema schema;
    private final List<SchemaElement> elements;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position = MARK.length;

    GroupWriter(OutputStream out, ParquetSchema schema) throws IOException {
        this.out = out;
        this.schema = schema;
        elements = schema.encoded() == null ? elementsOf(schema.fields()) : List.of();
        out.write(MARK);
    }

    private static List<SchemaElement> elementsOf(List<ParquetField> fields) {
        FileSchema.Builder columns = FileSchema.builder("table");
        for (ParquetField field : fields) {
            if (field.length() > 0) {
                columns.addColumn(
                        field.name(), field.physical(), field.leaf().repetitionType(), field.length(), field.logical());
            } else {
                columns.addColumn(field.name(), field.physical(), field.leaf().repetitionType(), field.logical());
            }
        }
        return columns.build().toSchemaElements();
    }

    /** Takes some groups, and the spool that has just their pages. */
    void add(List<List<EncodedChunk>> more, Spool pages) throws IOException {
        more.forEach(this::list);
        pages.drainTo(out);
    }

    private void list(List<EncodedChunk> group) {
        List<ColumnChunk> entries = new ArrayList<>();
        long unpacked = 0;
        for (EncodedChunk chunk : group) {
            entries.add(chunk.entryAt(position));
            unpacked += chunk.unpackedLength();
            position += chunk.length();
        }
        groups.add(new RowGroup(entries, unpacked, group.getFirst().rows()));
    }

    void finish() throws IOException {
        Map<String, String> placeForNotes = schema.notes().isEmpty() ? Map.of() : Map.of("", "");
        ThriftCompactWriter writer = new ThriftCompactWriter();
        FileMetaDataWriter.write(
                writer,
                new FileMetaData(
                        1,
                        elements,
                        groups.stream().mapToLong(RowGroup::numRows).sum(),
                        groups,
                        placeForNotes,
                        WRITER,
                        Collections.nCopies(schema.fields().size(), ColumnOrder.TYPE_DEFINED_ORDER)));
        byte[] footer = writer.toByteArray();
        if (!placeForNotes.isEmpty()) {
            footer = Thrift.replace(
                    footer, Thrift.NOTES, Thrift.list(schema.notes().values()));
        }
        if (schema.encoded() != null) {
            footer = Thrift.replace(footer, Thrift.SCHEMA, schema.encoded());
        }
        out.write(footer);
        out.write(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.length)
                .put(MARK)
                .array());
    }
}
