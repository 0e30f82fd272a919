package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads each file of a folder or a pattern in the cheapest way that it allows, and has them agree. */
final class SetReader {
    static final int FILES_A_TASK = 64;

    private final Importer importer;
    private final FileSet set;
    private final ImportOptions options;
    private final ImportOptions ofEach;
    private final Job job;

    SetReader(Importer importer, FileSet set, ImportOptions options, Job job) {
        this.importer = importer;
        this.set = set;
        this.options = options;
        this.job = job;
        ofEach = options.without("source.column");
    }

    Imported read(Path name, Consumer<Table> preview) throws IOException {
        Path first = set.files().getFirst();
        if (set.files().size() > FILES_A_TASK && hasSchema(first)) {
            preview.accept(unite(List.of(Member.of(first, readAlone(first, ofEach))), new Problems(""))
                    .table());
        }
        Imported read = read(name, JoinedFiles.suit(options) && set.files().size() > 1, preview);
        return read != null ? read : requireNonNull(read(name, false, preview));
    }

    /** Null if joined files no longer have their rows once they are read as the others want. */
    private @Nullable Imported read(Path name, boolean joining, Consumer<Table> preview) throws IOException {
        List<Path> files = set.files();
        @Nullable Imported[] opened = new Imported[files.size()];
        @Nullable SmallText[] small = new SmallText[files.size()];
        sideBySide(job, files.size(), own -> k -> {
            if (hasSchema(files.get(k))) {
                opened[k] = importer.readMember(files.get(k), ofEach, own);
            } else if (joining) {
                small[k] = SmallText.of(files.get(k));
            }
        });
        Problems problems = new Problems(name.toString());
        Agreement agreement = new Agreement(ofEach, job);
        List<Function<Imported, @Nullable Member>> finishers = new ArrayList<>();
        for (int from = 0, to; from < files.size(); from = to) {
            JoinedFiles joined = new JoinedFiles();
            for (to = from; to < files.size() && small[to] != null && joined.take(small[to]); ) {
                to++;
            }
            Imported together = to > from + 1 ? tryJoined(joined) : null;
            if (together != null) {
                agreement.add(files.subList(from, to), together, own -> readJoined(joined, own));
                finishers.add(read -> joined.areIn(read, options) ? joined.member(read) : null);
                continue;
            }
            to = Math.max(to, from + 1);
            for (int k = from; k < to; k++) {
                Path file = files.get(k);
                Imported alone = opened[k] != null ? opened[k] : readUnlessEmpty(file, problems);
                if (alone == null) {
                    continue;
                }
                agreement.add(List.of(file), alone, own -> readAlone(file, own));
                finishers.add(read -> Member.of(file, read));
                if (k == 0 && opened[k] == null && files.size() > 1) {
                    preview.accept(unite(List.of(Member.of(file, alone)), new Problems(""))
                            .table());
                }
            }
        }
        if (finishers.isEmpty()) {
            throw new EmptyFile(name, "all its files are empty");
        }
        List<Member> members = new ArrayList<>();
        for (Imported read : agreement.settle(problems)) {
            Member member = finishers.get(members.size()).apply(read);
            if (member == null) {
                return null;
            }
            members.add(member);
        }
        return SymbolColumns.readTogether(importer, name, options, job, unite(members, problems), members);
    }

    /**
     * Runs a task for each of so many files. A worker has a job of its own, since opening a file may take steps; what
     * that job holds in the end passes to this one.
     */
    static void sideBySide(Job job, int count, Function<Job, IntConsumer> task) {
        try (Job.Step step = job.step("open files")) {
            step.note(String.format(Locale.ROOT, "%,d", count));
            job.forEach(Math.ceilDiv(count, FILES_A_TASK), share -> {
                try (Job own = job.branch("read metadata")) {
                    IntStream.range(share * FILES_A_TASK, Math.min(count, (share + 1) * FILES_A_TASK))
                            .forEach(task.apply(own));
                    own.lease().handTo(job.lease());
                }
            });
        }
    }

    private Imported unite(List<Member> members, Problems problems) throws IOException {
        return new Union(set.base(), members, List.of(), options).imported(set.others(), problems, importer, job);
    }

    private static boolean hasSchema(Path file) {
        return FileSet.hasSchema(file) && file.toFile().length() > 0;
    }

    private @Nullable Imported readUnlessEmpty(Path file, Problems problems) {
        try {
            return readAlone(file, ofEach);
        } catch (EmptyFile e) {
            problems.add(0, "", set.base().relativize(file).toString(), "this file is empty and was skipped");
            return null;
        }
    }

    private Imported readAlone(Path file, ImportOptions own) {
        return importer.readMember(file, own, job);
    }

    private @Nullable Imported tryJoined(JoinedFiles joined) {
        try {
            Imported read = readJoined(joined, ofEach);
            return joined.areIn(read, options) ? read : null;
        } catch (FurrowException e) {
            // Reading them one by one names the file that is to blame.
            job.monitor().checkCancelled();
            return null;
        }
    }

    /** All rows are read whatever nrows says, or they could not be told from those that were counted. */
    private Imported readJoined(JoinedFiles joined, ImportOptions own) {
        return importer.readJoined(joined, own.without("nrows"), job);
    }
}
