package furrow.engine.io;

import furrow.engine.task.Job;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** Copies a compressed file or a stream into a scratch file, which the readers can then read in parallel. */
final class Unpacking {
    private static final int BUFFER = 1 << 18;

    /** Unpacking stops before the disk is so full that other programs fail. */
    private static final long DISK_LEFT_FREE = 256 << 20;

    private final ImportRequest request;
    private final FileChannel target;

    /** The name of what was inside, and the options that are left for reading it. */
    record Content(String name, ImportOptions options) {}

    Unpacking(ImportRequest request, FileChannel target) {
        this.request = request;
        this.target = target;
    }

    static @Nullable String packingOf(String head) {
        if (head.startsWith("\037\213") || head.startsWith("(\265/\375")) {
            return head.startsWith("(") ? "zstd" : "gzip";
        }
        return head.startsWith("BZh") && head.startsWith("1AY&SY", 4)
                ? "bzip2"
                : head.startsWith("PK\003\004") ? "zip" : null;
    }

    Content unpack(String packing, String name) throws IOException {
        if (packing.equals("zip")) {
            return unzip();
        }
        InputStream packed = new BufferedInputStream(new ChannelView(request.channel()).stream(), BUFFER);
        try (InputStream in = new CompressorStreamFactory(true)
                .createCompressorInputStream(packing.equals("gzip") ? "gz" : packing, packed)) {
            copy(in);
        }
        return new Content(name.replaceFirst("\\.[^.]*$", ""), request.options());
    }

    void copy(InputStream in) throws IOException {
        try (Job.Step step = request.job().step("unpack")) {
            long room = room();
            byte[] bytes = new byte[BUFFER];
            for (int count; (count = in.readNBytes(bytes, 0, BUFFER)) > 0; ) {
                request.job().monitor().checkCancelled();
                requireRoom(target.position() + count, room);
                for (ByteBuffer part = ByteBuffer.wrap(bytes, 0, count); part.hasRemaining(); ) {
                    target.write(part);
                }
            }
            step.note(Math.ceilDiv(target.size(), 1 << 20) + " MB");
        }
    }

    private Content unzip() throws IOException {
        try (ZipFile zip = Zips.open(request.channel())) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries()).stream()
                    .filter(entry -> !entry.isDirectory() && !FileSet.isHidden(entry.getName()))
                    .toList();
            List<ZipArchiveEntry> tables = entries.stream()
                    .filter(entry -> FileSet.isTable(entry.getName()))
                    .toList();
            entries = tables.isEmpty() ? entries : tables;
            List<String> names = entries.stream().map(ZipArchiveEntry::getName).toList();
            ImportOptions options = request.options();
            // With one workbook there is no file to choose, so `sheet` is meant for the workbook.
            boolean passedOn = names.size() == 1
                    && names.getFirst().matches("(?is).*\\.xlsx")
                    && !names.equals(options.arguments().get("sheet"));
            ZipArchiveEntry entry = entries.get(passedOn ? 0 : options.part(names, "file", false));
            requireRoom(entry.getSize(), room());
            Zips.readChecked(zip, entry, this::copy);
            return new Content(entry.getName(), passedOn ? options : options.without("sheet"));
        }
    }

    private long room() {
        return request.cache().folder().toFile().getUsableSpace() - DISK_LEFT_FREE;
    }

    private void requireRoom(long bytes, long room) {
        if (bytes > room) {
            throw FileErrors.pastLimit(
                    request.file(),
                    "unpacked, it takes more than the " + Math.max(0, room >> 20) + " MB that are free in "
                            + request.cache().folder());
        }
    }
}
