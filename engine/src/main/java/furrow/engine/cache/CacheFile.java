package furrow.engine.cache;

import furrow.engine.column.Column;
import furrow.engine.memory.Region;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * The format of a stored table: column data, the checksum of each extent of that data, the manifest, and a trailer
 * with the lengths and checksums of the last two.
 */
final class CacheFile {
    /** Changes whenever a reader makes something else of a file. The layout is also {@link TableFile}'s: see there. */
    static final int VERSION = 14;

    static final int LONGEST_EXTENT = 1 << 19;

    private static final int EXTENT_BYTES = 16;
    private static final int TRAILER_BYTES = 20;

    private final FileChannel file;
    private final int version;
    private final ByteArrayOutputStream extents = new ByteArrayOutputStream();

    /** What a cache file says about itself. The notes belong to the reader that made it. */
    record Manifest(String key, List<String> names, List<ColumnLayout> columns, byte[] notes) {}

    /** Is given each extent of column data that is found sound. Any thread may call it. */
    interface Extents {
        void accept(long position, byte[] bytes, int count);
    }

    private record Trailer(long start, int extentBytes, int extentChecksum, int manifestBytes, int manifestChecksum) {}

    CacheFile(FileChannel file) {
        this(file, VERSION);
    }

    /** A file whose last four bytes are this version mark. */
    CacheFile(FileChannel file, int version) {
        this.version = version;
        this.file = file;
    }

    /** Writes at most {@link #LONGEST_EXTENT} bytes of column data. Any thread may call it. */
    void writeExtent(long position, byte[] bytes, int count) {
        try {
            Binary.write(file, position, bytes, count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ByteBuffer extent = ByteBuffer.allocate(EXTENT_BYTES);
        extents.writeBytes(extent.putLong(position)
                .putInt(count)
                .putInt(Binary.checksum(bytes, count))
                .array());
    }

    void finish(long dataBytes, Manifest manifest) throws IOException {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(buffer);
        Binary.writeText(out, manifest.key);
        out.writeInt(manifest.columns.size());
        for (int i = 0; i < manifest.columns.size(); i++) {
            Binary.writeText(out, manifest.names.get(i));
            manifest.columns.get(i).write(out);
        }
        out.write(manifest.notes);
        ByteBuffer tail = ByteBuffer.allocate(extents.size() + buffer.size() + TRAILER_BYTES);
        List<byte[]> parts = List.of(extents.toByteArray(), buffer.toByteArray());
        for (byte[] part : parts) {
            tail.put(part);
        }
        for (byte[] part : parts) {
            tail.putInt(part.length).putInt(Binary.checksum(part, part.length));
        }
        Binary.write(file, dataBytes, tail.putInt(version).array(), tail.capacity());
    }

    Manifest readManifest() throws IOException {
        Trailer trailer = trailer();
        ByteBuffer in = checked(trailer.start + trailer.extentBytes, trailer.manifestBytes, trailer.manifestChecksum);
        String key = Binary.readText(in);
        List<String> names = new ArrayList<>();
        List<ColumnLayout> columns = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            names.add(Binary.readText(in));
            columns.add(ColumnLayout.read(in));
        }
        byte[] notes = new byte[in.remaining()];
        in.get(notes);
        return new Manifest(key, names, columns, notes);
    }

    /** Reads all column data, and throws unless it is what was written. */
    void verify(Job job) throws IOException {
        verify(job, (_, _, _) -> {});
    }

    long dataBytes() throws IOException {
        return trailer().start;
    }

    void verify(Job job, Extents sound) throws IOException {
        Trailer trailer = trailer();
        ByteBuffer list = checked(trailer.start, trailer.extentBytes, trailer.extentChecksum);
        job.forEachWith(trailer.extentBytes / EXTENT_BYTES, () -> {
            byte[] bytes = new byte[LONGEST_EXTENT];
            return extent -> {
                int at = extent * EXTENT_BYTES;
                try {
                    check(list.getLong(at), bytes, list.getInt(at + 8), list.getInt(at + 12));
                    sound.accept(list.getLong(at), bytes, list.getInt(at + 8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
        });
    }

    CachedTable map(Manifest manifest, BooleanSupplier watch, Job job) throws IOException {
        Region mapping = job.memory().map(file, watch, job.lease());
        List<Column> columns = new ArrayList<>();
        for (ColumnLayout layout : manifest.columns) {
            columns.add(layout.in(mapping));
        }
        return new CachedTable(new Table(manifest.names, columns), manifest.notes);
    }

    private Trailer trailer() throws IOException {
        long end = file.size() - TRAILER_BYTES;
        require(end >= 0);
        ByteBuffer in = ByteBuffer.wrap(Binary.read(file, end, TRAILER_BYTES));
        int extentBytes = in.getInt(0);
        int manifestBytes = in.getInt(8);
        long start = end - extentBytes - manifestBytes;
        require(in.getInt(16) == version && extentBytes >= 0 && manifestBytes > 0 && start >= 0);
        require(end - start < Runtime.getRuntime().maxMemory() / 4);
        return new Trailer(start, extentBytes, in.getInt(4), manifestBytes, in.getInt(12));
    }

    private ByteBuffer checked(long position, int count, int checksum) throws IOException {
        byte[] bytes = new byte[count];
        check(position, bytes, count, checksum);
        return ByteBuffer.wrap(bytes);
    }

    private void check(long position, byte[] bytes, int count, int checksum) throws IOException {
        Binary.read(file, position, bytes, 0, count);
        require(Binary.checksum(bytes, count) == checksum);
    }

    private static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new DamagedFile();
        }
    }
}
