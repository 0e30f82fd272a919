package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.cache.FileStamp;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.LazyColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a store, as it was last seen.
 *
 * @param changed when its folders and files had last changed; empty if that cannot vouch for them
 * @param failure why it could not be read, in which case it has no members
 */
record Partition(
        Map<Path, FileTime> changed,
        List<Member> members,
        List<Path> others,
        @Nullable FurrowException failure) {
    /** Null if it holds tables that would have to be imported. Files that are as they were keep what they have read. */
    static @Nullable Partition look(
            Path root, Path folder, @Nullable Partition before, Listing listing, Function<Path, Imported> opener) {
        long start = System.currentTimeMillis();
        try {
            FileSet set = FileSet.within(root, folder, listing);
            if (!set.files().stream().allMatch(FileSet::hasSchema)) {
                return null;
            }
            Map<Path, FileTime> changed = new HashMap<>(Map.of(folder, FileStamp.changeTime(folder)));
            List<Member> members = new ArrayList<>();
            for (Path file : set.files()) {
                for (Path path = file; !changed.containsKey(path); path = requireNonNull(path.getParent())) {
                    changed.put(path, FileStamp.changeTime(path));
                }
                Member member = Member.of(file, opener.apply(file));
                members.add(before == null ? member : before.sameAs(member));
            }
            boolean settled = changed.values().stream().noneMatch(time -> Fingerprint.isUnsettled(time, start));
            return new Partition(settled ? changed : Map.of(), members, set.others(), null);
        } catch (IOException e) {
            return failed(FileErrors.failed("read " + folder, e));
        } catch (FurrowException e) {
            if (e.category() == FurrowException.Category.CANCELLED) {
                throw e;
            }
            return failed(e);
        }
    }

    boolean isCurrent() {
        try {
            for (Map.Entry<Path, FileTime> entry : changed.entrySet()) {
                if (!FileStamp.changeTime(entry.getKey()).equals(entry.getValue())) {
                    return false;
                }
            }
            return !changed.isEmpty();
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether it has read a whole column. */
    boolean holdsRows() {
        return members.stream()
                .flatMap(member -> member.read().table().columns().stream())
                .anyMatch(column ->
                        column instanceof LazyColumn && column.rows() > 0 && !column.isUnread(0, column.rows()));
    }

    /** Whether it gives the same rows, or fails in the same way. */
    boolean isLike(Partition other) {
        return members.equals(other.members) && String.valueOf(failure).equals(String.valueOf(other.failure));
    }

    private Member sameAs(Member member) {
        return members.stream()
                .filter(own -> own.files().equals(member.files())
                        && own.read().fingerprint().equals(member.read().fingerprint()))
                .findFirst()
                .orElse(member);
    }

    private static Partition failed(FurrowException failure) {
        return new Partition(Map.of(), List.of(), List.of(), failure);
    }
}
