package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.cache.Binary;
import furrow.engine.cache.FileStamp;
import furrow.engine.error.FurrowException;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The complete lines of a file that is still being written, all from one version of it, and the sums of their bytes. */
record WholeLines(Imported imported, Checksums bytes) {
    static final int LOOK_BYTES = 1 << 16;

    /** A writer with a buffer stops in the middle of a line, but not before so many bytes. */
    private static final int LEAST_BUFFER = 4096;

    private static final long WRITER_PAUSE_MILLIS = 150;

    @FunctionalInterface
    interface Reader {
        Imported read(InputStream lines) throws IOException;
    }

    /** Null if no row is complete yet, or if the file was rewritten meanwhile. */
    static @Nullable WholeLines read(FileChannel file, long limit, Monitor monitor, Reader reader) throws IOException {
        long end = lastLineEnd(file, 0, limit);
        try {
            return readUpTo(end, file, monitor, reader);
        } catch (OpenQuote open) {
            // That line end is inside a cell, whose rest is still to come.
            return readUpTo(afterLines(file, 0, end, open.line - 1), file, monitor, reader);
        }
    }

    private static @Nullable WholeLines readUpTo(long end, FileChannel file, Monitor monitor, Reader reader)
            throws IOException {
        if (end <= 0) {
            return null;
        }
        Checksums bytes = Checksums.NONE.upTo(end, file, monitor);
        try {
            Imported imported = reader.read(new ChannelView(file, 0, end).stream());
            return bytes.match(file, 0, end) ? new WholeLines(imported, bytes) : null;
        } catch (FurrowException | Malformed failure) {
            monitor.checkCancelled();
            if (bytes.match(file, 0, end)) {
                throw failure;
            }
            return null;
        }
    }

    /** The import, with a problem that says that it is not all. */
    Imported noted(Path file) {
        return imported.with(new Problem(
                file.toString(), 0, "", "", "the file is still being written, so only its complete lines were read"));
    }

    static boolean isText(FileChannel file) throws IOException {
        return Formats.isMadeOfLines(text(file, 0, Math.min(file.size(), LOOK_BYTES)));
    }

    static boolean endsInsideLine(FileChannel file) throws IOException {
        long size = file.size();
        return size > 0 && !text(file, size - 1, size).equals("\n");
    }

    /** Whether a file has grown since a stamp. One that has only just stopped inside a line gets a moment to go on. */
    static boolean isGrowing(Path path, FileStamp stamp, FileChannel file) throws IOException {
        long age = System.currentTimeMillis() - stamp.changedMillis();
        if (age >= 0 && age < WRITER_PAUSE_MILLIS && file.size() >= LEAST_BUFFER && endsInsideLine(file)) {
            LockSupport.parkNanos((WRITER_PAUSE_MILLIS - age) * 1_000_000);
        }
        return hasGrown(path, stamp, file);
    }

    static boolean hasGrown(Path path, FileStamp stamp, FileChannel file) throws IOException {
        return file.size() > stamp.attributes().size()
                && Files.exists(path)
                && stamp.isOfSameFile(FileStamp.of(path))
                && isText(file);
    }

    /** The position after the last line feed between two positions, or -1. */
    static long lastLineEnd(FileChannel file, long from, long to) throws IOException {
        for (long end = to; end > from; end -= LOOK_BYTES) {
            long start = Math.max(from, end - LOOK_BYTES);
            int at = text(file, start, end).lastIndexOf('\n');
            if (at >= 0) {
                return start + at + 1;
            }
        }
        return -1;
    }

    /** The position after so many of the lines between two positions, or after all if they are fewer. */
    static long afterLines(FileChannel file, long from, long to, long lines) throws IOException {
        long end = from;
        long left = lines;
        for (long start = from; start < to && left > 0; start += LOOK_BYTES) {
            byte[] bytes = Binary.read(file, start, (int) Math.min(LOOK_BYTES, to - start));
            for (int at = 0; at < bytes.length && left > 0; at++) {
                if (bytes[at] == '\n') {
                    end = start + at + 1;
                    left--;
                }
            }
        }
        return end;
    }

    static long lineFeeds(byte[] bytes) {
        return IntStream.range(0, bytes.length).filter(at -> bytes[at] == '\n').count();
    }

    static String text(FileChannel file, long from, long to) throws IOException {
        return new String(Binary.read(file, from, (int) (to - from)), ISO_8859_1);
    }
}
