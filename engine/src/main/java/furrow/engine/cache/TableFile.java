package furrow.engine.cache;

import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/**
 * Furrow's own table format, {@code .ftab}: the layout of a cache file, which opens without parsing. Users keep these files, so
 * every later release must read each version. The last four bytes are {@code FTB} and the version.
 */
public final class TableFile {
    private static final int MAGIC = 'F' << 24 | 'T' << 16 | 'B' << 8;
    private static final int FLAT_VERSION = 1;

    /** It adds sparse columns. A table without any keeps the first version, which earlier releases open too. */
    private static final int SPARSE_VERSION = 2;

    /** It adds the shapes of nested columns, and is used only for a table that has one. */
    private static final int NESTED_VERSION = 3;

    private final CacheFile file;

    private TableFile(CacheFile file) {
        this.file = file;
    }

    public static boolean isOne(FileChannel file) throws IOException {
        return file.size() > 4 && (mark(file) & ~0x0F) == MAGIC && (mark(file) & 0x0F) < '\t';
    }

    public static void write(FileChannel channel, List<String> names, List<StagedColumn> columns, byte[] notes, Job job)
            throws IOException {
        CacheWriter writer = new CacheWriter(columns, false, job);
        boolean nested = columns.stream().anyMatch(column -> column.type().shape() != null);
        CacheFile file = new CacheFile(
                channel, MAGIC | (nested ? NESTED_VERSION : writer.hasSparse() ? SPARSE_VERSION : FLAT_VERSION));
        file.finish(
                writer.size(), new CacheFile.Manifest("", names, writer.write(file, job.monitor()::progress), notes));
    }

    /** The table in a channel, which must stay open while it is used. */
    public static TableFile in(FileChannel channel) throws IOException {
        if (!isOne(channel)) {
            throw new IOException("it is cut short, or is no Furrow table");
        }
        int mark = mark(channel);
        if (mark < (MAGIC | FLAT_VERSION) || mark > (MAGIC | NESTED_VERSION)) {
            throw new IOException("it was saved by a newer Furrow. Upgrade to open it.");
        }
        return new TableFile(new CacheFile(channel, mark));
    }

    long dataBytes() throws IOException {
        return file.dataBytes();
    }

    /** Copies the column data, verifying every checksum, and gives the manifest for the copy. */
    CacheFile.Manifest copyTo(CacheFile copy, String key, Job job) throws IOException {
        CacheFile.Manifest manifest = file.readManifest();
        double total = dataBytes();
        file.verify(job, (position, bytes, count) -> {
            copy.writeExtent(position, bytes, count);
            job.monitor().progress(position / total);
        });
        return new CacheFile.Manifest(key, manifest.names(), manifest.columns(), manifest.notes());
    }

    private static int mark(FileChannel file) throws IOException {
        return ByteBuffer.wrap(Binary.read(file, file.size() - 4, 4)).getInt();
    }

    /** What the file says about itself before any row is read. */
    public record Outline(List<ColumnOutline> columns, byte[] notes) {}

    /** One of its columns. */
    public record ColumnOutline(String name, DataType type, long rows, Bounds bounds) {}

    public Outline outline() throws IOException {
        CacheFile.Manifest manifest = file.readManifest();
        List<ColumnOutline> columns = new ArrayList<>();
        for (ColumnLayout column : manifest.columns()) {
            columns.add(new ColumnOutline(
                    manifest.names().get(columns.size()),
                    column.type(),
                    column.rows(),
                    column.blocks().bounds(0, column.rows())));
        }
        return new Outline(columns, manifest.notes());
    }
}
