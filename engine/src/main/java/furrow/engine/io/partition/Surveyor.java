package furrow.engine.io.partition;

import furrow.engine.error.FurrowException;
import furrow.engine.store.ColumnOutline;
import furrow.engine.task.Job;
import java.io.File;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a store's survey current. Each query asks for it, so only the footers of changed partitions are read again. */
public final class Surveyor {
    /** By folder, since a script may call {@code fread} anew for each day. */
    private static final Map<Path, SoftReference<Surveyor>> ALL = new HashMap<>();

    private static final int PARTITIONS_A_TASK = 128;
    private static final long FINE_TICK_MILLIS = 20;
    private static final long COARSE_TICK_MILLIS = 2_000;

    private Map<String, Seen> seen = Map.of();
    private @Nullable Survey survey;

    /** When a file or a folder was last changed, or -1 if it may change again within the same tick of the clock. */
    private record Stamp(File file, long millis) {
        static Stamp of(Path path) {
            long millis = path.toFile().lastModified();
            long tick = millis % 1000 == 0 ? COARSE_TICK_MILLIS : FINE_TICK_MILLIS;
            return new Stamp(path.toFile(), Math.abs(System.currentTimeMillis() - millis) < tick ? -1 : millis);
        }
    }

    /**
     * A partition as it was last seen.
     *
     * @param stamps none if it could not be read
     * @param files the columns of each; null if it holds tables that have no footer
     */
    private record Seen(List<Stamp> stamps, @Nullable List<List<ColumnOutline>> files) {
        boolean isCurrent() {
            for (Stamp stamp : stamps) {
                if (stamp.file.lastModified() != stamp.millis) {
                    return false;
                }
            }
            return !stamps.isEmpty();
        }
    }

    private Surveyor() {}

    /** Null if only the values can tell a column's type, as when it is a number in one file and a text in another. */
    public static @Nullable Survey survey(Store store, Job job) {
        return of(store.folder()).update(store, job);
    }

    private static synchronized Surveyor of(Path folder) {
        ALL.values().removeIf(known -> known.refersTo(null));
        Surveyor surveyor = ALL.containsKey(folder) ? ALL.get(folder).get() : null;
        if (surveyor == null) {
            surveyor = new Surveyor();
            ALL.put(folder, new SoftReference<>(surveyor));
        }
        return surveyor;
    }

    private @Nullable Survey update(Store store, Job job) {
        Map<String, Seen> before;
        Survey last;
        synchronized (this) {
            before = seen;
            last = survey;
        }
        Seen[] now = new Seen[store.size()];
        boolean[] changed = {before.size() != now.length};
        job.forEach(Math.ceilDiv(now.length, PARTITIONS_A_TASK), task -> {
            for (int k = task * PARTITIONS_A_TASK; k < Math.min(now.length, (task + 1) * PARTITIONS_A_TASK); k++) {
                Seen known = before.get(store.name(k));
                if (known == null || !known.isCurrent()) {
                    known = look(store, k);
                    changed[0] = true;
                }
                now[k] = known;
            }
        });
        if (!changed[0]) {
            return last;
        }
        Map<String, Seen> byName = HashMap.newHashMap(now.length);
        List<@Nullable List<List<ColumnOutline>>> partitions = new ArrayList<>();
        for (Seen partition : now) {
            byName.put(store.name(partitions.size()), partition);
            partitions.add(partition.files);
        }
        Survey fresh = Survey.of(store, partitions);
        synchronized (this) {
            seen = byName;
            survey = fresh;
        }
        return fresh;
    }

    private static Seen look(Store store, int partition) {
        Path folder = store.partition(partition);
        List<Stamp> stamps = new ArrayList<>(List.of(Stamp.of(folder)));
        List<List<ColumnOutline>> files = new ArrayList<>();
        try {
            for (Path file : store.files(partition)) {
                if (!Store.isStored(file.toString()) || !folder.equals(file.getParent())) {
                    return new Seen(List.of(), null);
                }
                stamps.add(Stamp.of(file));
                files.add(Outlines.of(file));
            }
            return new Seen(stamps, files);
        } catch (FurrowException e) {
            // The queries that need this partition meet the error again. The others need not wait for a repair.
            return new Seen(List.of(), List.of());
        }
    }
}
