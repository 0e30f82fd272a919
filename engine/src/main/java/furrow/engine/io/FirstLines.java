package furrow.engine.io;

import furrow.engine.cache.Binary;
import furrow.engine.column.SequenceColumn;
import furrow.engine.io.csv.SharedReadings;
import furrow.engine.kernel.Tables;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A copy of a growing file's first lines. New lines are read behind it, so that they mean what they would in the whole file. */
final class FirstLines {
    private final Reader reader;
    private final ImportOptions options;
    private final byte[] bytes;
    private final long rows;

    /** The last reading. Its names, types and evidence hold for all lines so far. */
    private Imported seen;

    /** Reads lines with every column in its place. */
    @FunctionalInterface
    interface Reader {
        Imported read(InputStream lines, ImportOptions options, Job job) throws IOException;
    }

    private FirstLines(Reader reader, ImportOptions options, byte[] bytes, long rows, Imported whole) {
        this.reader = reader;
        this.options = options;
        this.bytes = bytes;
        this.rows = rows;
        seen = whole;
    }

    /** Those of a file that was read up to a position, before any column was selected. Null if its first row is too long, or they are cut otherwise than all of it. */
    static @Nullable FirstLines of(
            FileChannel file, long end, Imported whole, ImportOptions given, Reader reader, Job job)
            throws IOException {
        boolean delimited = whole.settings().containsKey(ImportOptions.LAYOUT);
        // One line of JSON alone would be searched for its records.
        ImportOptions pinned = delimited
                ? given.agreeingWith(whole.settings())
                : given.orElse(ImportOptions.of(Map.of(ImportOptions.RECORDS, List.of(ImportOptions.WHOLE_DOCUMENT))));
        ImportOptions unselected = pinned.selection() == null ? pinned : pinned.beforeSelecting();
        long most = Math.min(end, WholeLines.LOOK_BYTES);
        WholeLines first = WholeLines.read(
                file,
                delimited ? most : WholeLines.afterLines(file, 0, most, 1),
                job.monitor(),
                in -> reader.read(in, unselected, job));
        return first == null || !areCutAlike(whole, first.imported())
                ? null
                : new FirstLines(
                        reader,
                        unselected,
                        Binary.read(file, 0, (int) first.bytes().end()),
                        first.imported().table().rows(),
                        whole);
    }

    /** By how much the line numbers of what is read behind them are too high. */
    long count() {
        return WholeLines.lineFeeds(bytes);
    }

    /** The rows and the problems of some new lines alone. It fails if they change how the earlier ones are read. */
    Imported readBehind(Supplier<InputStream> lines, Job job) throws IOException {
        Imported read = seen.evidence().isEmpty() ? readTyped(lines, job) : readDelimited(lines, job);
        Table table = read.table();
        if (table.rows() < rows) {
            throw new Malformed("the new lines change how the first ones are split");
        }
        long count = count();
        return read.with(Tables.select(job, table, new SequenceColumn(rows, table.rows() - rows)))
                .keeping(problem -> problem.line() > count);
    }

    private Imported readTyped(Supplier<InputStream> lines, Job job) throws IOException {
        Imported alone = read(lines, options, job);
        List<String> narrow = new SharedReadings(List.of(seen)).lackingText(alone.table());
        return narrow.isEmpty() ? alone : read(lines, options.withText(narrow), job);
    }

    /** A column of dashes may turn out to hold numbers, or 1.234 to be a thousand. */
    private Imported readDelimited(Supplier<InputStream> lines, Job job) throws IOException {
        List<Integer> before = seen.evidence().readings();
        Imported read = read(lines, options.agreeingOn(before), job);
        List<Integer> after = read.evidence().readings();
        // Only some rows may have the last columns, whose readings must not be forgotten.
        boolean narrower = after.size() < before.size();
        if (!areCutAlike(seen, read)) {
            throw new Malformed("the new lines change which lines are rows");
        }
        if (narrower
                ? !after.equals(before.subList(0, after.size()))
                : new SharedReadings(List.of(seen, read)).agreed(seen) != null) {
            throw new Malformed("the new lines change how the earlier ones are read");
        }
        seen = narrower ? seen : read;
        return read;
    }

    /** Only all rows can tell a total, and a footer is none once more rows follow it. */
    private static boolean areCutAlike(Imported one, Imported other) {
        return !one.settings().containsKey(Staged.ENDING)
                && !other.settings().containsKey(Staged.ENDING)
                && Stream.of(ImportOptions.LAYOUT, Staged.SEPARATOR, Staged.COLUMN_STARTS, "lines skipped")
                        .allMatch(name -> Objects.equals(
                                one.settings().get(name), other.settings().get(name)));
    }

    private Imported read(Supplier<InputStream> lines, ImportOptions chosen, Job job) throws IOException {
        return reader.read(new SequenceInputStream(new ByteArrayInputStream(bytes), lines.get()), chosen, job);
    }
}
