package furrow.engine.io.arrow;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowBodyCompression;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/** Gives the library some batches of some columns, and reads no other's buffers. */
final class SomeColumns extends ArrowReader {
    private static final long MOST_BATCH_BYTES = 16L << 30;
    private static final int MOST_A_READ = 1 << 30;

    private final Messages messages;
    private final List<Integer> columns;
    private final Iterator<Messages.Batch> batches;
    private int dictionariesSeen;

    static {
        // The library's default would drop one of two struct fields that share a name.
        System.getProperties().putIfAbsent("arrow.struct.conflict.policy", "CONFLICT_APPEND");
    }

    SomeColumns(Messages messages, List<Integer> columns, List<Messages.Batch> batches) {
        super(new RootAllocator(MOST_BATCH_BYTES), CommonsCompressionFactory.INSTANCE);
        this.messages = messages;
        this.columns = columns;
        this.batches = batches.iterator();
    }

    @Override
    protected Schema readSchema() {
        return new Schema(columns.stream().map(messages.schema.getFields()::get).toList());
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        if (!batches.hasNext()) {
            return false;
        }
        Messages.Batch batch = batches.next();
        loadDictionaries(batch.dictionaries());
        Messages.Located located = messages.at(batch.position());
        RecordBatch header = (RecordBatch) located.message().header(new RecordBatch());
        List<Messages.Offsets> offsets = messages.offsetsIn(header);
        List<ArrowFieldNode> nodes = new ArrayList<>();
        List<ArrowBuf> buffers = new ArrayList<>();
        List<Long> variadics = new ArrayList<>();
        try {
            for (int column : columns) {
                Messages.Offsets from = offsets.get(column);
                Messages.Offsets to = offsets.get(column + 1);
                for (int k = from.nodes(); k < to.nodes(); k++) {
                    nodes.add(new ArrowFieldNode(
                            header.nodes(k).length(), header.nodes(k).nullCount()));
                }
                for (int k = from.buffers(); k < to.buffers(); k++) {
                    Buffer buffer = header.buffers(k);
                    buffers.add(read(located.body() + buffer.offset(), buffer.length()));
                }
                for (int k = from.variadics(); k < to.variadics(); k++) {
                    variadics.add(header.variadicBufferCounts(k));
                }
            }
            ArrowBodyCompression compression = header.compression() == null
                    ? NoCompressionCodec.DEFAULT_BODY_COMPRESSION
                    : new ArrowBodyCompression(
                            header.compression().codec(), header.compression().method());
            loadRecordBatch(new ArrowRecordBatch(batch.rows(), nodes, buffers, compression, variadics, true));
            return true;
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
    }

    /** Loads those of the first dictionaries that the columns use, and that no later one replaces. */
    private void loadDictionaries(int count) throws IOException {
        List<Messages.Dictionary> needed = new ArrayList<>();
        for (Messages.Dictionary dictionary : messages.dictionaries.subList(dictionariesSeen, count)) {
            if (dictionaries.containsKey(dictionary.id())) {
                if (!dictionary.delta()) {
                    needed.removeIf(earlier -> earlier.id() == dictionary.id());
                }
                needed.add(dictionary);
            }
        }
        dictionariesSeen = count;
        for (Messages.Dictionary dictionary : needed) {
            Messages.Located located = messages.at(dictionary.position());
            ArrowBuf body = read(located.body(), located.message().bodyLength());
            loadDictionary(MessageSerializer.deserializeDictionaryBatch(located.message(), body));
        }
    }

    private ArrowBuf read(long position, long length) throws IOException {
        messages.file.requireInside(position, length);
        ArrowBuf buffer = allocator.buffer(length);
        try {
            for (long done = 0; done < length; done += MOST_A_READ) {
                messages.file.read(position + done, buffer.nioBuffer(done, (int) Math.min(MOST_A_READ, length - done)));
            }
            // A slice has no room to spare, so a damaged offset cannot lead to bytes that were never written.
            return buffer.slice(0, length);
        } catch (IOException | RuntimeException e) {
            buffer.close();
            throw e;
        }
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        allocator.close();
    }
}
