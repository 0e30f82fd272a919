package furrow.engine.io.parquet;

import furrow.engine.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Turns some rows of a table into the pages of a row group. It belongs to one thread. */
final class GroupEncoder {
    private static final long PAGE_BYTES = 1 << 20;
    private static final int MOST_PAGE_ROWS = 1 << 15;

    private final Table table;
    private final ParquetSchema schema;
    private final ChunkValues values;
    private final Spool spool;
    private final PagePacker packer;
    private final PageBuffer page = new PageBuffer();

    GroupEncoder(Table table, ParquetSchema schema, ChunkValues values, Spool spool) {
        this.table = table;
        this.schema = schema;
        this.values = values;
        this.spool = spool;
        packer = new PagePacker(schema.codec(), spool);
    }

    /** Spools the chunks of one group, or of several if the rows have far more text than was expected. */
    List<List<EncodedChunk>> encode(long from, int rows) throws IOException {
        long start = spool.length();
        List<EncodedChunk> chunks = new ArrayList<>();
        for (int k = 0; k < table.width(); k++) {
            ParquetField field = schema.fields().get(k);
            if (!values.read(field, table.column(k), from, rows)) {
                spool.cutTo(start);
                List<List<EncodedChunk>> halves = new ArrayList<>(encode(from, rows / 2));
                halves.addAll(encode(from + rows / 2, rows - rows / 2));
                return halves;
            }
            chunks.add(chunk(field, rows, schema.unknown().get(k)));
        }
        return List.of(chunks);
    }

    private EncodedChunk chunk(ParquetField field, int rows, boolean unknown) throws IOException {
        EncodedChunk chunk = new EncodedChunk(field, packer, unknown ? null : Extremes.of(field, values, rows));
        int[] codes = values.codes;
        if (codes != null) {
            page.clear();
            putPlain(field, 0, values.entries);
            chunk.addDictionary(page, values.entries);
        }
        int step = pageRows(field, rows);
        for (int from = 0, first = 0, count; from < rows; from += step, first += count) {
            int to = Math.min(rows, from + step);
            count = presentIn(from, to);
            page.clear();
            if (!field.isRequired()) {
                page.putLevels(values.missing, from, to);
            }
            if (codes != null) {
                page.putCodes(codes, first, first + count, values.entries);
            } else {
                putPlain(field, first, first + count);
            }
            chunk.addData(page, to - from);
        }
        return chunk;
    }

    /** A page takes whole words of the mask. */
    private int pageRows(ParquetField field, int rows) {
        long textBytes = field.hasBytes() && values.codes == null ? values.texts.start(values.entries) : 0;
        return Math.clamp(PAGE_BYTES * rows / (textBytes + 1), Long.SIZE, MOST_PAGE_ROWS) & -Long.SIZE;
    }

    private int presentIn(int from, int to) {
        int count = to - from;
        for (int word = from / Long.SIZE; word < Math.ceilDiv(to, Long.SIZE); word++) {
            count -= Long.bitCount(values.missing[word]);
        }
        return count;
    }

    private void putPlain(ParquetField field, int from, int to) {
        if (field.hasBytes()) {
            page.putTexts(field.physical(), values.texts, from, to);
        } else {
            page.putNumbers(field.physical(), values.numbers, from, to);
        }
    }
}
