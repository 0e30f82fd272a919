package furrow.engine.io;

import furrow.engine.cache.Binary;
import furrow.engine.cache.FileStamp;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Tells one version of a user's file from another without reading all of it. */
final class Fingerprint {
    private static final int SAMPLES = 8;
    private static final int SAMPLE_BYTES = 1 << 13;
    private static final long FINE_TICK_MILLIS = 20;
    private static final long COARSE_TICK_MILLIS = 2_000;

    private Fingerprint() {}

    /** The stamp of a file, once any further write is sure to change it. */
    static FileStamp settledStamp(Path file) throws IOException {
        FileStamp stamp = FileStamp.of(file);
        long age = System.currentTimeMillis() - stamp.changedMillis();
        if (age >= 0 && age < FINE_TICK_MILLIS) {
            LockSupport.parkNanos((FINE_TICK_MILLIS - age) * 1_000_000);
        }
        return stamp;
    }

    /** Whether a file that changed at this time could change again, unnoticed, after a look that began at another. */
    static boolean isUnsettled(FileTime changed, long lookedMillis) {
        long tick = changed.to(TimeUnit.MICROSECONDS) % 1_000_000 == 0 ? COARSE_TICK_MILLIS : FINE_TICK_MILLIS;
        return changed.toMillis() > lookedMillis - tick && changed.toMillis() < System.currentTimeMillis() + tick;
    }

    static String of(FileStamp stamp, FileChannel file) throws IOException {
        return of(stamp, file, SAMPLES);
    }

    /** For a format whose last bytes describe all others. */
    static String ofEnd(FileStamp stamp, FileChannel file) throws IOException {
        return of(stamp, file, 1);
    }

    private static String of(FileStamp stamp, FileChannel file, int samples) throws IOException {
        StringBuilder text = new StringBuilder(stamp.text());
        long size = file.size();
        int count = (int) Math.min(size, SAMPLE_BYTES);
        for (int sample = SAMPLES - (count == size ? 1 : samples); sample < SAMPLES; sample++) {
            byte[] bytes = Binary.read(file, (size - count) * sample / (SAMPLES - 1), count);
            text.append(' ').append(Binary.checksum(bytes, count));
        }
        // A file system that counts whole seconds may hide a write that follows this soon. Never reuse such a cache
        // file.
        long age = System.currentTimeMillis() - stamp.changedMillis();
        if (stamp.coarse() && Math.abs(age) < COARSE_TICK_MILLIS) {
            text.append(" at ").append(System.nanoTime());
        }
        return text.toString();
    }
}
