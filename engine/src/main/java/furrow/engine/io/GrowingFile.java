package furrow.engine.io;

import static furrow.engine.io.WholeLines.LOOK_BYTES;

import furrow.engine.cache.Binary;
import furrow.engine.cache.FileStamp;
import furrow.engine.cache.Stage;
import furrow.engine.cache.StagedColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.io.typed.Field;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Tables;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of delimited text or JSON Lines that is being appended to. New lines are read behind a copy of the file's
 * first lines, so that they are understood in the same way. When they do not fit the table so far, or the file was
 * rewritten, all of it is read again.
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
    private byte[] head = new byte[0];
    private long headRows;
    private ImportOptions pinned;
    private Problems problems;

    /** Lines are counted only when a problem needs its number, and only so far. */
    private long countedBytes;

    private long countedLines;

    public GrowingFile(Importer importer, Path file, ImportOptions options) {
        this.importer = importer;
        this.file = file;
        this.options = options.without("nrows");
        this.pinned = this.options;
        problems = new Problems(file.toString());
    }

    /** Those of all that has been read. */
    public Problems problems() {
        return problems;
    }

    /** The table with the complete lines that were added since the last call, or null if there are none. */
    public @Nullable Table readOn(@Nullable Table sofar, Job job) {
        try (FileChannel channel = FileChannel.open(file)) {
            if (sofar == null || isRewritten(channel)) {
                return readAll(channel, job);
            }
            long end = WholeLines.lastLineEnd(channel, consumed.end());
            if (end < 0) {
                return null;
            }
            Checksums longer = consumed.upTo(end, channel, job.monitor());
            Table table = head.length > 0 ? append(sofar, channel, end, job) : null;
            if (table == null || !hasBothEnds(channel) || !longer.match(channel, consumed.end(), end)) {
                return readAll(channel, job);
            }
            consumed = longer;
            return table;
        } catch (OpenQuote | EOFException e) {
            // The line end was inside a cell, whose rest is still to come, or the file was cut just now.
            return null;
        } catch (IOException e) {
            throw FileErrors.failed("follow " + file, e);
        }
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
        WholeLines all = WholeLines.read(channel, job.monitor(), in -> read(in, options, job));
        if (all == null) {
            return null;
        }
        Imported whole = all.imported();
        Table table = whole.table();
        problems = new Problems(file.toString());
        problems.addAll(whole, _ -> true, 0);
        countedBytes = 0;
        countedLines = 0;
        boolean delimited = whole.settings().containsKey("separator");
        pinned = delimited ? options.agreeingWith(whole.settings()) : options;
        head = new byte[0];
        long start = Math.min(all.bytes().end(), LOOK_BYTES);
        long headEnd = delimited
                ? WholeLines.lastRowEnd(channel, start)
                : WholeLines.text(channel, 0, start).indexOf('\n') + 1;
        byte[] lines = Binary.read(channel, 0, (int) headEnd);
        if (lines.length > 0) {
            headRows =
                    read(new ByteArrayInputStream(lines), pinned, job).table().rows();
            head = lines;
        }
        consumed = all.bytes();
        stamp = before;
        return table;
    }

    private @Nullable Table append(Table sofar, FileChannel channel, long end, Job job) throws IOException {
        List<String> texts = IntStream.range(0, sofar.width())
                .filter(k -> sofar.column(k).type().isText())
                .mapToObj(sofar.names()::get)
                .toList();
        InputStream lines = new SequenceInputStream(
                new ByteArrayInputStream(head), new ChannelView(channel, consumed.end(), end).stream());
        Imported imported;
        try {
            imported = read(lines, pinned.withText(texts), job);
        } catch (OpenQuote e) {
            throw e;
        } catch (FurrowException e) {
            // A real fault shows again, with its true line number, when the whole file is read.
            job.monitor().checkCancelled();
            return null;
        }
        Table read = imported.table();
        if (read.rows() < headRows || !read.names().stream().allMatch(name -> sofar.position(name) >= 0)) {
            return null;
        }
        noteProblems(imported, channel);
        Table added = Tables.select(job, read, new SequenceColumn(headRows, read.rows() - headRows));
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
                                    .mapToObj(k -> Columns.stack(job, List.of(sofar.column(k), fresh.get(k))))
                                    .toList())
                    : null;
        }
    }

    /** All columns are converted, so that the decimal mark that is pinned is the file's. */
    private Imported read(InputStream in, ImportOptions chosen, Job job) throws IOException {
        return ColumnSelection.read(
                chosen,
                _ -> {},
                (own, preview) -> Epochs.convert(
                        importer.readStream(file, in, own.convertingAll(), job, preview), file, own, job));
    }

    private void noteProblems(Imported added, FileChannel channel) throws IOException {
        long headLines = lineFeeds(head);
        if (added.problems().stream().noneMatch(problem -> problem.line() > headLines)) {
            return;
        }
        while (countedBytes < consumed.end()) {
            int count = (int) Math.min(LOOK_BYTES, consumed.end() - countedBytes);
            countedLines += lineFeeds(Binary.read(channel, countedBytes, count));
            countedBytes += count;
        }
        problems.addAll(added, problem -> problem.line() > headLines, countedLines - headLines);
    }

    private static long lineFeeds(byte[] bytes) {
        return IntStream.range(0, bytes.length).filter(at -> bytes[at] == '\n').count();
    }
}
