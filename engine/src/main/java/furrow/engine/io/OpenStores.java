package furrow.engine.io;

import furrow.engine.io.partition.PartitionName;
import furrow.engine.io.partition.Store;
import furrow.engine.memory.Lease;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps what the footers of the latest stores said. Each query asks, so only changed partitions are looked into again. */
final class OpenStores implements AutoCloseable {
    private static final int MOST_STORES = 16;

    /** With less room, the partitions that were read are let go of, so that a history can be far larger than memory. */
    private static final long SPARE_BYTES = 64 << 20;

    private final Importer importer;
    private final SequencedMap<Path, Kept> kept = new LinkedHashMap<>();
    private boolean closed;

    /** {@code shelf} holds the table and all its files. */
    private record Seen(Map<Path, Partition> partitions, StoreView view, Shelf shelf) {}

    private interface Looker {
        @Nullable
        Partition apply(Path folder, @Nullable Partition before);
    }

    private record Kept(Seen seen, Lease lease) {}

    OpenStores(Importer importer) {
        this.importer = importer;
    }

    /** Null if some partition holds tables that have to be imported. */
    @Nullable
    StoreView read(Store store, Job job, Consumer<Table> preview) throws IOException {
        Path folder = store.folder().toAbsolutePath();
        Path root = folder.toRealPath();
        Seen last = borrow(folder, job);
        Map<Path, Partition> before = last == null ? Map.of() : last.partitions;
        if (last == null && store.size() > SetReader.FILES_A_TASK) {
            Partition first = looker(root, job).apply(root.resolve(store.name(0)), null);
            if (first != null && !first.members().isEmpty()) {
                preview.accept(new Union(root, first.members(), List.of(), ImportOptions.DETECT)
                        .imported(List.of(), new Problems(""), importer, job)
                        .table());
            }
        }
        boolean crowded = !job.memory().hasRoomFor(SPARE_BYTES);
        Path[] paths = new Path[store.size()];
        @Nullable Partition[] now = new Partition[store.size()];
        SetReader.sideBySide(job, now.length, own -> {
            Looker looker = looker(root, own);
            return k -> {
                paths[k] = root.resolve(store.name(k));
                Partition known = before.get(paths[k]);
                known = known != null && crowded && known.holdsRows() ? null : known;
                now[k] = known != null && known.isCurrent() ? known : looker.apply(paths[k], known);
            };
        });
        Map<Path, Partition> partitions = LinkedHashMap.newLinkedHashMap(now.length);
        boolean same = before.size() == now.length;
        for (int k = 0; k < now.length; k++) {
            Partition partition = now[k];
            if (partition == null) {
                return null;
            }
            Partition known = before.get(paths[k]);
            same &= known != null && partition.isLike(known);
            partitions.put(paths[k], partition);
        }
        Seen seen = last != null && same
                ? new Seen(partitions, last.view, last.shelf)
                : unite(folder, root, partitions, job);
        keep(folder, seen);
        return seen.view;
    }

    @Override
    public synchronized void close() {
        closed = true;
        clear();
    }

    synchronized void clear() {
        kept.values().forEach(store -> store.lease.close());
        kept.clear();
    }

    private Looker looker(Path root, Job job) {
        Listing listing = new Listing(_ -> true, _ -> true, Integer.MAX_VALUE);
        return (folder, before) -> Partition.look(
                root, folder, before, listing, file -> importer.readMember(file, ImportOptions.DETECT, job));
    }

    private Seen unite(Path folder, Path root, Map<Path, Partition> partitions, Job job) throws IOException {
        List<Member> members = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        List<StoreView.Gap> gaps = new ArrayList<>();
        partitions.forEach((path, partition) -> {
            members.addAll(partition.members());
            others.addAll(partition.others());
            if (partition.failure() != null) {
                gaps.add(new StoreView.Gap(
                        PartitionName.above(root.relativize(path).resolve("file")), partition.failure()));
            }
        });
        if (members.isEmpty()) {
            throw gaps.isEmpty()
                    ? FileErrors.cannotRead(folder, "its partitions are empty")
                    : gaps.getFirst().failure();
        }
        Imported rows = new Union(
                        root, members, gaps.stream().map(StoreView.Gap::keys).toList(), ImportOptions.DETECT)
                .imported(others, new Problems(folder.toString()), importer, job);
        if (members.size() == 1) {
            rows = rows.with(SortedBy.checked(
                    rows.table(), SortedBy.claimOf(members.getFirst().read()), job));
        }
        Shelf shelf = new Shelf(job);
        rows.table().regions(shelf::hold);
        members.forEach(member -> member.read().table().regions(shelf::hold));
        return new Seen(partitions, new StoreView(folder, rows, members, gaps), shelf);
    }

    private synchronized @Nullable Seen borrow(Path folder, Job job) {
        Kept store = kept.get(folder);
        if (store == null) {
            return null;
        }
        store.seen.shelf.regions(job.lease()::hold);
        store.seen.view.fixed().regions(job.lease()::hold);
        return store.seen;
    }

    private synchronized void keep(Path folder, Seen seen) {
        if (!closed) {
            Kept dropped = kept.putLast(folder, new Kept(seen, Lease.of(seen.shelf::regions)));
            dropped = kept.size() > MOST_STORES ? kept.pollFirstEntry().getValue() : dropped;
            if (dropped != null) {
                dropped.lease.close();
            }
        }
    }
}
