package furrow.engine.io;

import static furrow.engine.io.WholeLines.LOOK_BYTES;
import static java.util.Objects.requireNonNull;

import furrow.engine.cache.Binary;
import furrow.engine.cache.FileStamp;
import furrow.engine.cache.Stage;
import furrow.engine.cache.StagedColumn;
import furrow.engine.column.AmountStyle;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.io.typed.Field;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.kernel.AppendedColumn;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of delimited text or JSON Lines that is being appended to. When new lines do not fit the table so far, or the
 * file was rewritten, all of it is read again.
 */
public final class GrowingFile {
    /** How much of what was read is compared with the file at each call. A longer file takes several calls. */
    private static final int CHECK_BYTES = 16 << 20;

    private final Importer importer;
    private final Path file;
    private final ImportOptions options;
    private Checksums consumed = Checksums.NONE;
    private @Nullable FileStamp stamp;
    private long checkedTo;
    private long uncheckedBytes;
    private @Nullable FirstLines head;
    private Problems problems;

    /** Why the last look brought nothing, if the user should know. */
    private @Nullable Problem obstacle;

    /** Lines are counted only when a problem needs its number, and only so far. */
    private long countedBytes;

    private long countedLines;

    /** Where the lines ended when a quote was first found to hold them back. */
    private long openEnd;

    @FunctionalInterface
    private interface Reader {
        Imported read(ImportOptions options) throws IOException;
    }

    public GrowingFile(Importer importer, Path file, ImportOptions options) {
        this.importer = importer;
        this.file = file;
        this.options = options.without("nrows").without(ImportOptions.WHOLE_LINES);
        problems = new Problems(file.toString());
    }

    /** Those of all that has been read, and what keeps more from being read. */
    public Problems problems() {
        Problems all = new Problems(file.toString());
        all.addAll(problems, 0);
        if (obstacle != null) {
            all.add(obstacle.line(), "", "", obstacle.reason());
        }
        return all;
    }

    /** The table with the complete lines that were added since the last call, or null if there are none. */
    public @Nullable Table readOn(@Nullable Table sofar, Job job) {
        obstacle = null;
        try (FileChannel channel = FileChannel.open(file)) {
            if (sofar == null || isRewritten(channel)) {
                return readAll(channel, job);
            }
            long end = WholeLines.lastLineEnd(channel, consumed.end(), channel.size());
            try {
                return end < 0 ? null : readUpTo(end, sofar, channel, job);
            } catch (OpenQuote open) {
                // The line end was inside a cell, whose rest is still to come.
                long whole = head == null ? 0 : open.line - 1 - head.count();
                long rowStart = WholeLines.afterLines(channel, consumed.end(), end, whole);
                if (rowStart > consumed.end()) {
                    return readUpTo(rowStart, sofar, channel, job);
                }
                // A writer may pause inside a cell. It is suspect only once the cell goes on taking in lines.
                openEnd = openEnd > rowStart ? openEnd : end;
                return end == openEnd
                        ? null
                        : waitAt(
                                linesRead(channel) + 1,
                                "a quote is still open, so the rows from here on wait until it closes");
            }
        } catch (EOFException _) {
            // The file was cut just now.
            return null;
        } catch (IOException e) {
            // A log that is rotated is missing until its writer starts the next one.
            if (e instanceof NoSuchFileException && sofar != null) {
                stamp = null;
                return waitAt(0, "the file is gone, so the table keeps its rows until there is one again");
            }
            throw FileErrors.failed("follow " + file, e);
        }
    }

    private @Nullable Table waitAt(long line, String reason) {
        obstacle = new Problem(file.toString(), line, "", "", reason);
        return null;
    }

    private @Nullable Table readUpTo(long end, Table sofar, FileChannel channel, Job job) throws IOException {
        Checksums longer = consumed.upTo(end, channel, job.monitor());
        Table added = head == null ? null : readNew(head, channel, end, job);
        // In a short file, each new line still has a say in the separator and the header.
        Table table = added == null || consumed.end() < LOOK_BYTES ? null : append(sofar, added, job);
        if (table == null || !hasBothEnds(channel) || !longer.match(channel, consumed.end(), end)) {
            return readAll(channel, job);
        }
        consumed = longer;
        return table;
    }

    private boolean isRewritten(FileChannel channel) throws IOException {
        FileStamp before = stamp;
        stamp = FileStamp.of(file);
        if (before == null || !before.isOfSameFile(stamp)) {
            return true;
        }
        if (!before.text().equals(stamp.text())
                || Fingerprint.isUnsettled(stamp.attributes().lastModifiedTime(), System.currentTimeMillis())) {
            uncheckedBytes = consumed.end();
        }
        if (uncheckedBytes <= 0) {
            return false;
        }
        long from = checkedTo < consumed.end() ? checkedTo : 0;
        checkedTo = from + CHECK_BYTES;
        uncheckedBytes -= Math.min(checkedTo, consumed.end()) - from;
        return !hasBothEnds(channel) || !consumed.match(channel, from, checkedTo);
    }

    private boolean hasBothEnds(FileChannel channel) throws IOException {
        long end = consumed.end();
        return consumed.match(channel, 0, LOOK_BYTES) && consumed.match(channel, Math.max(0, end - LOOK_BYTES), end);
    }

    private @Nullable Table readAll(FileChannel channel, Job job) throws IOException {
        if (!WholeLines.isText(channel)) {
            throw FileErrors.cannotRead(
                    file, "only uncompressed text with a row a line can be followed. Reload it instead.");
        }
        FileStamp before = FileStamp.of(file);
        // Until this has succeeded, no line may be added to the rows so far.
        stamp = null;
        AtomicReference<Imported> unselected = new AtomicReference<>();
        WholeLines all = WholeLines.read(
                channel,
                channel.size(),
                job.monitor(),
                in -> selected(job, own -> {
                    Imported whole = read(in, own, job);
                    unselected.set(whole);
                    return whole;
                }));
        if (all == null) {
            return waitAt(0, "the file has no complete row just now, so the table keeps its earlier rows");
        }
        Imported whole = all.imported();
        problems = new Problems(file.toString());
        problems.addAll(whole, 0);
        countedBytes = 0;
        countedLines = 0;
        openEnd = 0;
        head = FirstLines.of(channel, all.bytes().end(), requireNonNull(unselected.get()), options, this::read, job);
        consumed = all.bytes();
        stamp = before;
        return whole.table();
    }

    /** The rows of the lines up to a position, or null if they change how the earlier ones are read. */
    private @Nullable Table readNew(FirstLines first, FileChannel channel, long end, Job job) throws IOException {
        try {
            Imported added = selected(
                    job, _ -> first.readBehind(() -> new ChannelView(channel, consumed.end(), end).stream(), job));

            if (added.problemCount() > 0) {
                problems.addAll(added, linesRead(channel) - first.count());
            }
            return added.table();
        } catch (OpenQuote e) {
            throw e;
        } catch (FurrowException | Malformed _) {
            // A real fault shows again, with its true line number, when the whole file is read.
            job.monitor().checkCancelled();
            return null;
        }
    }

    /** Whether both columns are amounts of one kind, or neither is. Only the whole file tells what else they are together. */
    private static boolean areWrittenAlike(Column old, Column fresh) {
        AmountStyle before = old.type().style();
        AmountStyle now = fresh.type().style();
        if (before == null || now == null) {
            return before == null && now == null;
        }
        return now.symbol().equals(before.symbol()) && now.mark().equals(before.mark());
    }

    /** Whether new nested values have no field, and no type of one, that the earlier ones lack. */
    private static boolean keepsShape(Column old, Column fresh, Job job) {
        return Objects.equals(
                        old.type().shape(),
                        Field.wider(old.type(), fresh.type()).shape())
                || Columns.bounds(job, fresh).isEmpty();
    }

    /** Null if the rows add a column or a field, or widen a type. */
    private static @Nullable Table append(Table sofar, Table added, Job job) {
        if (!added.names().stream()
                .allMatch(name -> sofar.position(name) >= 0
                        && areWrittenAlike(sofar.column(sofar.position(name)), added.column(added.position(name)))
                        && keepsShape(sofar.column(sofar.position(name)), added.column(added.position(name)), job))) {
            return null;
        }

        try (Stage stage = new Stage(job, 0, 0)) {
            TypedImport typed = new TypedImport(job, stage, ImportOptions.DETECT, _ -> {});
            List<Field> fields = IntStream.range(0, sofar.width())
                    .mapToObj(k -> typed.fields()
                            .add(sofar.names().get(k), sofar.column(k).type()))
                    .toList();
            TableChunks chunks = new TableChunks();
            chunks.add(
                    added,
                    added.names().stream()
                            .map(name -> fields.get(sofar.position(name)))
                            .toList());
            List<StagedColumn> fresh =
                    typed.read(chunks, Map.of(), new Problems("")).columns();
            return IntStream.range(0, sofar.width())
                            .allMatch(k ->
                                    fresh.get(k).type().equals(sofar.column(k).type()))
                    ? new Table(
                            sofar.names(),
                            IntStream.range(0, sofar.width())
                                    .mapToObj(k -> AppendedColumn.of(job, sofar.column(k), fresh.get(k)))
                                    .toList())
                    : null;
        }
    }

    /** Gives the columns that the options select, with their times since 1970 as timestamps. */
    private Imported selected(Job job, Reader reader) throws IOException {
        return ColumnSelection.read(options, _ -> {}, (own, _) -> Epochs.convert(reader.read(own), file, own, job));
    }

    /** All columns are converted, since any of them can settle how the others are read. */
    private Imported read(InputStream in, ImportOptions own, Job job) throws IOException {
        return importer.readStream(file, in, own.convertingAll(), job, _ -> {});
    }

    private long linesRead(FileChannel channel) throws IOException {
        while (countedBytes < consumed.end()) {
            int count = (int) Math.min(LOOK_BYTES, consumed.end() - countedBytes);
            countedLines += WholeLines.lineFeeds(Binary.read(channel, countedBytes, count));
            countedBytes += count;
        }
        return countedLines;
    }
}
