package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import furrow.engine.cache.Binary;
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
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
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
    private static final int LOOK_BYTES = 1 << 16;

    private final Importer importer;
    private final Path file;
    private final ImportOptions options;
    private long consumed;
    private byte[] head = new byte[0];
    private byte[] lastBytes = new byte[0];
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
            boolean continues = sofar != null
                    && channel.size() >= consumed
                    && Arrays.equals(head, Binary.read(channel, 0, head.length))
                    && Arrays.equals(lastBytes, before(channel, consumed));
            long end = lastLineEnd(channel, continues ? consumed : 0);
            if (end < 0) {
                return null;
            }
            Table table = sofar != null && continues && head.length > 0 ? append(sofar, channel, end, job) : null;
            table = table == null ? readAll(channel, end, job) : table;
            consumed = end;
            lastBytes = before(channel, end);
            return table;
        } catch (OpenQuote e) {
            // The line end was inside a cell, whose rest is still to come.
            return null;
        } catch (IOException e) {
            throw FileErrors.failed("follow " + file, e);
        }
    }

    private Table readAll(FileChannel channel, long end, Job job) throws IOException {
        byte[] start = Binary.read(channel, 0, (int) Math.min(end, LOOK_BYTES));
        if (!Formats.isMadeOfLines(new String(start, ISO_8859_1))) {
            throw FileErrors.cannotRead(
                    file, "only uncompressed text with a row a line can be followed. Reload it instead.");
        }
        Imported whole = read(new ChannelView(channel, 0, end).stream(), options, job);
        Table table = whole.table();
        problems = new Problems(file.toString());
        problems.addAll(whole, _ -> true, 0);
        countedBytes = 0;
        countedLines = 0;
        boolean delimited = whole.settings().containsKey("separator");
        pinned = delimited ? options.agreeingWith(whole.settings()) : options;
        head = new byte[0];
        byte[] lines = Arrays.copyOf(
                start, delimited ? lastWholeLineEnd(start) : new String(start, ISO_8859_1).indexOf('\n') + 1);
        if (lines.length > 0) {
            headRows =
                    read(new ByteArrayInputStream(lines), pinned, job).table().rows();
            head = lines;
        }
        return table;
    }

    private @Nullable Table append(Table sofar, FileChannel channel, long end, Job job) throws IOException {
        List<String> texts = IntStream.range(0, sofar.width())
                .filter(k -> sofar.column(k).type().isText())
                .mapToObj(sofar.names()::get)
                .toList();
        InputStream lines = new SequenceInputStream(
                new ByteArrayInputStream(head), new ChannelView(channel, consumed, end).stream());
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
                chosen, _ -> {}, (own, preview) -> importer.readStream(file, in, own.convertingAll(), job, preview));
    }

    private void noteProblems(Imported added, FileChannel channel) throws IOException {
        long headLines = lineFeeds(head);
        if (added.problems().stream().noneMatch(problem -> problem.line() > headLines)) {
            return;
        }
        while (countedBytes < consumed) {
            int count = (int) Math.min(LOOK_BYTES, consumed - countedBytes);
            countedLines += lineFeeds(Binary.read(channel, countedBytes, count));
            countedBytes += count;
        }
        problems.addAll(added, problem -> problem.line() > headLines, countedLines - headLines);
    }

    private static long lineFeeds(byte[] bytes) {
        return IntStream.range(0, bytes.length).filter(at -> bytes[at] == '\n').count();
    }

    /** The position after the last line feed from a position on, or -1. */
    private static long lastLineEnd(FileChannel channel, long from) throws IOException {
        for (long end = channel.size(); end > from; end -= LOOK_BYTES) {
            long start = Math.max(from, end - LOOK_BYTES);
            int at = new String(Binary.read(channel, start, (int) (end - start)), ISO_8859_1).lastIndexOf('\n');
            if (at >= 0) {
                return start + at + 1;
            }
        }
        return -1;
    }

    /** The position after the last line feed that is outside quotes, or 0. */
    private static int lastWholeLineEnd(byte[] bytes) {
        int end = 0;
        boolean quoted = false;
        for (int at = 0; at < bytes.length; at++) {
            quoted ^= bytes[at] == '"';
            end = bytes[at] == '\n' && !quoted ? at + 1 : end;
        }
        return end;
    }

    private static byte[] before(FileChannel channel, long position) throws IOException {
        int count = (int) Math.min(position, LOOK_BYTES);
        return Binary.read(channel, position - count, count);
    }
}
