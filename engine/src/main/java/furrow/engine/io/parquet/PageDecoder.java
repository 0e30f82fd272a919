package furrow.engine.io.parquet;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.hardwood.metadata.PhysicalType;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.io.Malformed;
import furrow.engine.io.parquet.Pages.Content;
import furrow.engine.io.parquet.Pages.Page;
import furrow.engine.io.typed.PoolWriter;
import furrow.engine.task.Job;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes neighbouring pages of a flat column into a column of the narrowest width. A dictionary's codes stay codes. */
final class PageDecoder {
    /** Texts pass through the heap in portions of about this size. */
    private static final int TEXT_BYTES_A_TURN = 1 << 16;

    /** With at most one missing row in so many, the values between them are moved in stretches. */
    private static final int FEW_GAPS = 8;

    private final Job job;
    private final ParquetField field;
    private final Pages source;
    private final List<Page> pages;
    private final @Nullable Page dictionary;
    private final long rows;
    private final PageValues values;
    private final Batch batch = new Batch();

    /** Takes each batch of a page, of which it is told the missing rows and how many are present. */
    private interface Step {
        void take(long row, int present);
    }

    private interface Steps {
        Step of(Page page, Content content);
    }

    PageDecoder(Job job, ParquetField field, Pages source, @Nullable Page dictionary, List<Page> pages) {
        this.job = job;
        this.field = field;
        this.source = source;
        this.pages = pages;
        this.dictionary = pages.stream().anyMatch(Page::hasCodes) ? dictionary : null;
        rows = pages.getLast().endRow() - pages.getFirst().firstRow();
        values = new PageValues(field, job);
    }

    /** The width comes from the claimed bounds, so the caller must refuse a result whose own bounds exceed those. */
    Column decode(Bounds claimed) throws IOException {
        return field.type().isText() ? texts() : numbers(claimed);
    }

    private Column numbers(Bounds claimed) throws IOException {
        long[] entries = dictionary == null ? new long[0] : entries(dictionary);
        Bounds ofEntries = Bounds.of(entries, 0, entries.length, field.type().isDouble());
        boolean entriesFit = claimed.covers(ofEntries);
        Bounds expected = entriesFit && pages.stream().allMatch(Page::hasCodes)
                ? ofEntries
                : claimed.isWidest() ? physicalBounds() : claimed;
        ColumnWriter writer = new ColumnWriter(job, field.type(), rows, expected, null);
        scan((page, content) -> {
            Supplier<PageValues.Numbers> opening =
                    () -> page.hasCodes() ? codes(content)::next : values.numbers(content);
            Once<PageValues.Numbers> numbers = new Once<>(opening);
            return (row, present) -> {
                if (present > 0) {
                    numbers.get().next(batch.values, present);
                }
                if (page.hasCodes()) {
                    lookUp(entries, batch.values, present);
                }
                spread(present);
                if (page.hasCodes() && entriesFit && present > 0) {
                    writer.write(row, batch, ofEntries);
                } else {
                    writer.write(row, batch);
                }
            };
        });
        return writer.finish();
    }

    private Bounds physicalBounds() {
        return field.physical() == PhysicalType.BOOLEAN
                ? new Bounds(0, 1, true)
                : field.physical() == PhysicalType.INT32 && !field.isUnsigned()
                        ? new Bounds(Integer.MIN_VALUE, Integer.MAX_VALUE, true)
                        : Bounds.ANY;
    }

    private long[] entries(Page page) throws IOException {
        PageValues.Numbers numbers = values.numbers(source.open(page, false));
        long[] entries = new long[page.rows()];
        for (int from = 0, count; from < entries.length; from += count) {
            count = Math.min(Batch.ROWS, entries.length - from);
            numbers.next(batch.values, count);
            System.arraycopy(batch.values, 0, entries, from, count);
        }
        return entries;
    }

    private static void lookUp(long[] entries, long[] codes, int count) {
        try {
            for (int i = 0; i < count; i++) {
                codes[i] = entries[(int) codes[i]];
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            throw strayCode();
        }
    }

    /** The pool has the dictionary's entries, and then one for each row of the pages that do not use it. */
    private Column texts() throws IOException {
        int known = dictionary == null ? 0 : dictionary.rows();
        long entries = known;
        long bytes = dictionary == null ? 0 : dictionary.header().uncompressedPageSize();
        for (Page page : pages) {
            entries += page.hasCodes() ? 0 : page.rows();
            bytes += page.hasCodes() ? 0 : page.header().uncompressedPageSize();
        }
        PoolWriter pool = new PoolWriter(job, field.name(), Math.toIntExact(entries), bytes);
        if (dictionary != null) {
            PageValues.ByteArrays own = values.byteArrays(source.open(dictionary, false));
            for (int from = 0; from < known; from += batch.size) {
                batch.reset(Math.min(Batch.ROWS, known - from));
                addEntries(own, pool);
            }
        }
        Codes codes = new Codes(entries);
        scan((page, content) -> {
            Once<Hybrid> coded = new Once<>(() -> codes(content));
            Once<PageValues.ByteArrays> plain = new Once<>(() -> values.byteArrays(content));
            return (row, present) -> {
                if (page.hasCodes()) {
                    if (present > 0) {
                        coded.get().next(batch.values, present);
                    }
                    Bounds used = Bounds.of(batch.values, 0, present, false);
                    if (used.max() >= known) {
                        throw strayCode();
                    }
                    spread(present);
                    codes.write(row, used);
                } else {
                    int first = pool.size();
                    addEntries(present > 0 ? plain.get() : _ -> {}, pool);
                    codes.writeConsecutive(row, first, present);
                }
            };
        });
        return new RelabelledColumn(codes.finish(), DataType.TEXT, pool.finish(), 0);
    }

    /** Adds an entry for each row of the batch, which is empty for a missing one. */
    private void addEntries(PageValues.ByteArrays from, PoolWriter pool) {
        TextBuffer texts = batch.newTexts();
        for (int i = 0; i < batch.size; ) {
            for (; i < batch.size && texts.start(texts.size()) < TEXT_BYTES_A_TURN; i++) {
                if (!batch.hasMissing || !batch.isMissing(i)) {
                    from.next(texts);
                }
                texts.endEntry();
            }
            pool.addAll(texts);
            texts.clear();
        }
    }

    private static Hybrid codes(Content content) {
        Bytes bytes = content.values();
        return new Hybrid(bytes.after(1), bytes.segment().get(JAVA_BYTE, bytes.from()));
    }

    private static Malformed strayCode() {
        return new Malformed("it is damaged: a page refers to a value that its dictionary does not have");
    }

    private void scan(Steps steps) throws IOException {
        long row = 0;
        for (Page page : pages) {
            Content content = source.open(page, !field.isRequired());
            Step step = steps.of(page, content);
            for (int left = page.rows(); left > 0; left -= batch.size, row += batch.size) {
                job.monitor().checkCancelled();
                batch.reset(Math.min(Batch.ROWS, left));
                step.take(row, markMissing(content.levels()));
            }
        }
    }

    /** Returns how many rows of the batch are present. */
    private int markMissing(@Nullable Hybrid levels) {
        if (levels == null || levels.skipRun(1, batch.size)) {
            return batch.size;
        }
        levels.markZeros(batch.missing, batch.size);
        batch.hasMissing = true;
        int missing = batch.missingCount();
        batch.hasMissing = missing > 0;
        return batch.size - missing;
    }

    /** Moves the present values from the start of the batch to their rows. */
    private void spread(int present) {
        if (present == batch.size) {
            return;
        }
        long[] all = batch.values;
        if (batch.size - present <= batch.size / FEW_GAPS) {
            for (int word = batch.words() - 1, left = present, end = batch.size; word >= 0; word--) {
                for (long gaps = batch.missing[word]; gaps != 0; gaps ^= Long.highestOneBit(gaps)) {
                    int after = 64 * word + 64 - Long.numberOfLeadingZeros(gaps);
                    left -= end - after;
                    System.arraycopy(all, left, all, after, end - after);
                    end = after - 1;
                }
            }
            return;
        }
        for (int word = batch.words() - 1, left = present; word >= 0; word--) {
            long rows = ~batch.missing[word] & (-1L >>> Math.max(0, 64 * (word + 1) - batch.size));
            for (; rows != 0; rows ^= Long.highestOneBit(rows)) {
                all[64 * word + 63 - Long.numberOfLeadingZeros(rows)] = all[--left];
            }
        }
    }

    /** The codes of a text column. They take no memory for as long as each row's is its own number. */
    private final class Codes {
        private final long entries;
        private @Nullable ColumnWriter writer;

        Codes(long entries) {
            this.entries = entries;
        }

        void writeConsecutive(long row, int first, int present) {
            if (writer != null || first != row || present < batch.size) {
                for (int i = 0; i < batch.size; i++) {
                    batch.values[i] = (long) first + i;
                }
                write(row, present == 0 ? Bounds.NONE : new Bounds(first, first + batch.size - 1, false));
            }
        }

        void write(long row, Bounds bounds) {
            if (writer == null) {
                writer = ColumnWriter.ofRowNumbers(job, rows, entries);
                Batch earlier = batch.child(0);
                for (long from = 0; from < row; from += earlier.size) {
                    SequenceColumn.fill(from, (int) Math.min(Batch.ROWS, row - from), earlier);
                    writer.write(from, earlier);
                }
            }
            writer.write(row, batch, bounds);
        }

        Column finish() {
            return writer == null ? new SequenceColumn(0, rows) : writer.finish();
        }
    }

    /** Opens a page's values when the first is needed. A page of only missing ones may have no bytes for them. */
    private static final class Once<T> {
        private final Supplier<T> opening;
        private @Nullable T opened;

        Once(Supplier<T> opening) {
            this.opening = opening;
        }

        T get() {
            if (opened == null) {
                opened = opening.get();
            }
            return opened;
        }
    }
}
