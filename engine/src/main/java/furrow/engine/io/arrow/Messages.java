package furrow.engine.io.arrow;

import furrow.engine.io.Malformed;
import furrow.engine.io.SourceFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Where the batches and dictionaries of an Arrow file or stream lie, found without reading their bodies. */
final class Messages {
    private static final String MARK = "ARROW1";
    private static final int PREFIX_BYTES = 8;
    private static final long END_MARK = 0x0000_0000_FFFF_FFFFL;

    final SourceFile file;
    final Schema schema;
    final List<Batch> batches = new ArrayList<>();
    final List<Dictionary> dictionaries = new ArrayList<>();

    /** How many values of each column are present. */
    final long[] present;

    /** A message's header, and where its body starts. */
    record Located(Message message, long body) {}

    /** A batch with rows, which may use so many of the first dictionaries, and takes so many bytes for each column. */
    record Batch(long position, int rows, int dictionaries, long[] bytes) {}

    record Dictionary(long position, long id, boolean delta) {}

    /** The nodes, buffers and counts of extra buffers that lie before a column in a batch. */
    record Offsets(int nodes, int buffers, int variadics) {}

    Messages(SourceFile file, boolean stream) throws IOException {
        this.file = file;
        if (stream) {
            // A stream that stops between two batches would otherwise look whole.
            if (bytesAt(file.size() - PREFIX_BYTES, PREFIX_BYTES).getLong() != END_MARK) {
                throw new Malformed("the Arrow stream has no end mark, so it may be cut short");
            }
            Located first = at(0);
            schema = OddNumber.columnsOf(
                    (org.apache.arrow.flatbuf.Schema) first.message.header(new org.apache.arrow.flatbuf.Schema()));
            present = new long[schema.getFields().size()];
            for (long position = first.body; bytesAt(position, PREFIX_BYTES).getLong() != END_MARK; ) {
                position = add(position);
            }
        } else {
            Footer footer = footer();
            schema = OddNumber.columnsOf(footer.schema());
            present = new long[schema.getFields().size()];
            for (int k = 0; k < footer.dictionariesLength(); k++) {
                add(footer.dictionaries(k).offset());
            }
            for (int k = 0; k < footer.recordBatchesLength(); k++) {
                add(footer.recordBatches(k).offset());
            }
        }
    }

    private Footer footer() throws IOException {
        long end = file.size() - Integer.BYTES - MARK.length();
        ByteBuffer trailer = bytesAt(end, Integer.BYTES + MARK.length());
        int length = trailer.getInt();
        if (!trailer.equals(StandardCharsets.US_ASCII.encode(MARK))) {
            throw new IOException("it does not end as an Arrow file does");
        }
        return Footer.getRootAsFooter(bytesAt(end - length, length));
    }

    /** The length of a header comes first, and in all but the oldest files a mark before that. */
    Located at(long position) throws IOException {
        ByteBuffer prefix = bytesAt(position, PREFIX_BYTES);
        int length = prefix.getInt();
        length = length == MessageSerializer.IPC_CONTINUATION_TOKEN ? prefix.getInt() : length;
        long start = position + prefix.position();
        Message message = Message.getRootAsMessage(bytesAt(start, length));
        file.requireInside(start + length, message.bodyLength());
        return new Located(message, start + length);
    }

    /** Notes a message, and returns where the next starts. */
    private long add(long position) throws IOException {
        Located located = at(position);
        Message message = located.message;
        if (message.headerType() == MessageHeader.DictionaryBatch) {
            DictionaryBatch dictionary = (DictionaryBatch) message.header(new DictionaryBatch());
            dictionaries.add(new Dictionary(position, dictionary.id(), dictionary.isDelta()));
        } else if (message.headerType() == MessageHeader.RecordBatch) {
            addBatch(position, (RecordBatch) message.header(new RecordBatch()));
        } else {
            throw new IOException("a message is neither a batch nor a dictionary");
        }
        return located.body + message.bodyLength();
    }

    private void addBatch(long position, RecordBatch batch) throws IOException {
        List<Offsets> offsets = offsetsIn(batch);
        long[] bytes = new long[present.length];
        for (int k = 0; k < bytes.length; k++) {
            if (batch.length() < 0 || batch.nodes(offsets.get(k).nodes).length() != batch.length()) {
                throw new Malformed("it is damaged: its columns differ in length");
            }
            present[k] += batch.length() - batch.nodes(offsets.get(k).nodes).nullCount();
            for (int buffer = offsets.get(k).buffers; buffer < offsets.get(k + 1).buffers; buffer++) {
                bytes[k] += batch.buffers(buffer).length();
            }
        }
        if (batch.length() > 0) {
            batches.add(new Batch(position, Math.toIntExact(batch.length()), dictionaries.size(), bytes));
        }
    }

    /** Where each column starts in a batch, and last, where they end. */
    List<Offsets> offsetsIn(RecordBatch batch) throws IOException {
        List<Offsets> offsets = new ArrayList<>(List.of(new Offsets(0, 0, 0)));
        schema.getFields().forEach(field -> offsets.add(after(field, offsets.getLast(), batch)));
        if (offsets.getLast().nodes != batch.nodesLength() || offsets.getLast().buffers != batch.buffersLength()) {
            throw new IOException("a batch does not match the columns");
        }
        return offsets;
    }

    private static Offsets after(Field field, Offsets before, RecordBatch batch) {
        boolean coded = field.getDictionary() != null;
        ArrowType type = coded ? new ArrowType.Int(Integer.SIZE, true) : field.getType();
        boolean variadic = type instanceof ArrowType.Utf8View || type instanceof ArrowType.BinaryView;
        Offsets offsets = new Offsets(
                before.nodes + 1,
                before.buffers
                        + TypeLayout.getTypeBufferCount(type)
                        + (variadic ? Math.toIntExact(batch.variadicBufferCounts(before.variadics)) : 0),
                before.variadics + (variadic ? 1 : 0));
        for (Field child : coded ? List.<Field>of() : field.getChildren()) {
            offsets = after(child, offsets, batch);
        }
        return offsets;
    }

    private ByteBuffer bytesAt(long position, int count) throws IOException {
        return ByteBuffer.wrap(file.read(position, count)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
