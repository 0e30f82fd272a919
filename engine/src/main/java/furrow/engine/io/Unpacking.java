package furrow.engine.io;

import furrow.engine.task.Job;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Copies a compressed file or a stream into a scratch file, which the readers can then read in parallel. */
final class Unpacking {
    private static final int BUFFER = 1 << 18;

    /** Unpacking stops before the disk is so full that other programs fail. */
    private static final long DISK_LEFT_FREE = 256 << 20;

    private final ImportRequest request;
    private final FileChannel target;

    /** The name of what was inside, the options that are left for reading it, and the settings that tell how it was found. */
    record Content(String name, ImportOptions options, Map<String, String> settings) {}

    Unpacking(ImportRequest request, FileChannel target) {
        this.request = request;
        this.target = target;
    }

    Content unpack(Packing packing, String name) throws IOException {
        if (packing.isArchive()) {
            return extract(packing);
        }
        try (InputStream in =
                packing.open(new BufferedInputStream(new ChannelView(request.channel()).stream(), BUFFER))) {
            copy(in);
        }
        return new Content(name.replaceFirst("\\.[^.]*$", ""), request.options(), Map.of());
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

    private Content extract(Packing packing) throws IOException {
        try (Archive archive = Archive.open(packing, request.channel())) {
            ImportOptions options = request.options();
            List<Archive.Entry> entries = archive.tables(options);
            List<String> names = entries.stream().map(Archive.Entry::name).toList();
            if (names.isEmpty()) {
                throw new EmptyFile(request.file(), "it holds no files");
            }
            if (names.size() > 1 && !options.choosesPart()) {
                throw SeveralTables.inArchive(request.file(), names);
            }
            // With one workbook there is no file to choose, so `sheet` is meant for the workbook.
            boolean passedOn = !options.choosesPart()
                    || (names.size() == 1
                            && names.getFirst().matches("(?is).*\\.xls[xm]")
                            && !names.getFirst().equals(options.parts().getFirst()));
            Archive.Entry entry = entries.get(passedOn ? 0 : options.part(names, "file"));
            requireRoom(entry.bytes(), room());
            try (InputStream in = entry.content().read()) {
                copy(in);
            }
            return new Content(
                    entry.name(),
                    passedOn ? options : options.withinPart(),
                    new TreeMap<>(Map.of(
                            "packing",
                            packing.toString(),
                            Parts.FILE,
                            entry.name(),
                            Parts.FILES,
                            String.join("\n", names))));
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
