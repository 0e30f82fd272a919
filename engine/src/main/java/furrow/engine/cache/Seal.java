package furrow.engine.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;

/**
 * A small file beside a cache file that says why it can be trusted without reading it: nothing has touched it, and either
 * it has reached the disk or the machine has not restarted. Without that, all its checksums are verified. So an
 * import need not wait for the disk. The seal's own time is when the cache file was last used.
 */
final class Seal {
    static final String SUFFIX = ".seal";

    private static final String ON_DISK = "on disk";
    private static final long BOOT_TICK_MILLIS = 2_000;

    /** By then the system has written the file back by itself, and making sure costs nothing. */
    private static final long WRITE_BACK_MILLIS = 120_000;

    private Seal() {}

    static Path of(Path cached) {
        return cached.resolveSibling(cached.getFileName() + SUFFIX);
    }

    /** Vouches for a cache file until the machine restarts. */
    static void put(Path cached, FileStamp stamp) throws IOException {
        write(cached, stamp, boot());
    }

    /** Returns if the open cache file is sound, and marks it as just used. The stamp was taken before opening it. */
    static void check(Path cached, FileStamp stamp, FileChannel file, Job job) throws IOException {
        String seal;
        try {
            seal = new String(Files.readAllBytes(of(cached)), UTF_8);
        } catch (NoSuchFileException e) {
            seal = "";
        }
        long now = System.currentTimeMillis();
        if (!seal.equals(text(stamp, ON_DISK))) {
            if (!seal.equals(text(stamp, boot()))) {
                job.span().note("checksums verified");
                new CacheFile(file).verify(job);
                put(cached, stamp);
            }
            if (now - stamp.changedMillis() > WRITE_BACK_MILLIS) {
                file.force(true);
                write(cached, stamp, ON_DISK);
            }
        }
        Files.setLastModifiedTime(of(cached), FileTime.fromMillis(now));
    }

    private static void write(Path cached, FileStamp stamp, String reason) throws IOException {
        Files.write(of(cached), text(stamp, reason).getBytes(UTF_8));
    }

    private static String text(FileStamp stamp, String reason) {
        return stamp.text() + "\n" + reason + "\n";
    }

    /** The monotonic clock starts with the machine. Sleep and clock changes move this too, and only cost a check. */
    private static String boot() {
        return "started " + (System.currentTimeMillis() - System.nanoTime() / 1_000_000) / BOOT_TICK_MILLIS;
    }
}
