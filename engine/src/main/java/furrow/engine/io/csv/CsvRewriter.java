package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Revision;
import furrow.engine.kernel.ExactTexts;
import furrow.engine.kernel.Unequal;
import furrow.engine.table.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a delimited file anew with a table's changes. All that has not changed keeps its bytes: other cells, titles,
 * comments, line ends, and the rows and columns that the import left out.
 */
public final class CsvRewriter {
    private static final int BUFFER = 1 << 16;

    private final ImportRequest request;
    private final Revision revision;
    private final Charset charset;
    private final Source source;
    private final Layout layout;

    /** That of the file to be, which needs a separator even if the old one had a single column. */
    private final Dialect dialect;

    private final RowIndex index;
    private final OutputStream out;
    private final List<Field> fields = new ArrayList<>();
    private final boolean keepsColumns;
    private final byte[] lineEnd;

    /** The first row of the file whose lines above it, such as comments, are not yet written. */
    private long passed;

    /** Whether the last line written is still open, as a file's last line may stay. */
    private boolean open;

    /** A column to write, with a batch of its rows. */
    private final class Field {
        final Revision.Field plan;
        final @Nullable Column unequal;
        final Batch changes = new Batch();

        @Nullable
        CellWriter writer;

        @Nullable
        String @Nullable [] texts;

        Field(Revision.Field plan) {
            this.plan = plan;
            Column now = plan.values();
            if (now == null || plan.place() < 0) {
                unequal = null;
            } else {
                Column old = GatheredColumn.of(revision.file().table().column(plan.place()), revision.rows());
                unequal = old.type().equals(now.type())
                        ? Unequal.between(old, now, 0)
                        : Unequal.between(ExactTexts.of(old, ZoneOffset.UTC), ExactTexts.of(now, ZoneOffset.UTC), 0);
            }
        }

        void read(long from, int count) {
            texts = null;
            if (unequal != null) {
                unequal.read(from, count, changes);
            }
        }

        boolean holdsValues() {
            Column values = plan.values();
            return values != null && !values.type().isText();
        }

        boolean keeps(int i) {
            return plan.place() >= 0 && (unequal == null || changes.values[i] == 0);
        }

        byte[] cell(long from, int count, int i) {
            Column values = plan.values();
            if (writer == null) {
                DataType type = values == null ? DataType.TEXT : values.type();
                writer = CellWriter.like(modelFor(type), type, revision.file(), index, dialect, request.options());
            }
            if (texts == null) {
                texts = values == null ? new String[count] : ValueText.of(values, from, count, ZoneOffset.UTC);
            }
            return writer.cell(texts[i]);
        }

        /** A new column, or one of a new type, follows the first of its kind. Numbers have too many forms for that. */
        private int modelFor(DataType type) {
            Table file = revision.file().table();
            if (plan.place() >= 0 && file.column(plan.place()).type().kind() == type.kind()) {
                return plan.place();
            }
            return IntStream.range(0, type.isQuantity() ? 0 : file.width())
                    .filter(place -> file.column(place).type().kind() == type.kind())
                    .findFirst()
                    .orElse(-1);
        }
    }

    private CsvRewriter(ImportRequest request, Revision revision, Source whole, OutputStream stream) {
        this.request = request;
        this.revision = revision;
        charset = CellWriter.charsetOf(revision.file());
        source = whole;
        Layout found = CsvReader.layoutOf(request, whole, request.newProblems());
        boolean onlyHeader = found.start() == whole.trimmed().end();
        Ending ending = Ending.of(request, whole.trimmed(), found);
        layout = (onlyHeader ? found.startingAt(whole.withoutEndMark().afterLineEnd(found.start())) : found)
                .repeating(ending.marks());
        Dialect own = layout.dialect();
        dialect = own.separator() == ImportOptions.NONE && revision.fields().size() > 1
                ? new Dialect(Revision.NEW_SEPARATOR, own.quote(), own.backslash(), own.strip())
                : own;
        index = new RowIndex(
                request, whole.withoutEndMark(), layout, revision.file().table().rows());
        out = new BufferedOutputStream(stream, BUFFER);
        keepsColumns = revision.keepsColumns();
        requireAsidesStayTrue(ending);
        revision.fields().forEach(field -> fields.add(new Field(field)));
        String head = new String(whole.read(whole.start(), BUFFER), ISO_8859_1);
        lineEnd = (head.contains("\r\n") ? "\r\n" : head.contains("\r") && !head.contains("\n") ? "\r" : "\n")
                .getBytes(UTF_8);
    }

    /** Writes the file of a request, as it is revised, in its own encoding. */
    public static void write(ImportRequest request, Revision revision, OutputStream out) throws IOException {
        Decoding decoding = new Decoding(request);
        Charset charset = CellWriter.charsetOf(revision.file());
        out.write(decoding.mark());
        if (charset.equals(UTF_8)) {
            new CsvRewriter(request, revision, decoding.raw(), out).write();
            return;
        }
        try (FileChannel old = request.cache().scratch();
                FileChannel revised = request.cache().scratch()) {
            decoding.transcode(charset, old, () -> {});
            new CsvRewriter(request, revision, new Source(old, 0, old.size()), Channels.newOutputStream(revised))
                    .write();
            Writer encoded = new OutputStreamWriter(out, charset.newEncoder());
            Channels.newReader(revised.position(0), UTF_8).transferTo(encoded);
            encoded.flush();
        }
    }

    /** The rows that were set aside are copied as they are. */
    private void requireAsidesStayTrue(Ending ending) {
        Ending.Held total = ending.total();
        long rows = index.rows();
        String way = " Import it with " + ImportOptions.SET_ASIDE + " = FALSE to edit that too";
        if (total != null
                && rows < request.options().mostRows()
                && (rows == 0 || index.start(rows - 1) < total.start())) {
            throw FurrowException.value("its total row was set aside, and would no longer be the total." + way);
        }
        Asides asides = layout.asides();
        if (!keepsHeader()
                && asides != null
                && (index.hasRepeats() || !asides.leading().isEmpty())) {
            throw FurrowException.value(
                    "a row of units or a repeated header was set aside, and would no longer fit the columns." + way);
        }
    }

    private boolean keepsHeader() {
        return !layout.header() || (keepsColumns && revision.fields().stream().allMatch(field -> field.name() == null));
    }

    private void write() throws IOException {
        writeHead();
        Batch rows = new Batch();
        long total = revision.rows().rows();
        for (long from = 0; from < total; from += Batch.ROWS) {
            request.job().monitor().checkCancelled();
            request.job().monitor().progress((double) from / total);
            int count = (int) Math.min(Batch.ROWS, total - from);
            revision.rows().read(from, count, rows);
            for (Field field : fields) {
                field.read(from, count);
            }
            for (int i = 0; i < count; i++) {
                writeRow(rows.isMissing(i) ? -1 : rows.values[i], from, count, i);
            }
        }
        passTo(index.rows());
        copy(index.rows() == 0 ? layout.start() : index.next(index.rows() - 1), source.end());
        out.flush();
    }

    private void writeHead() throws IOException {
        if (keepsHeader()) {
            copy(source.start(), layout.start());
        } else {
            long start = Sniffer.afterLines(request, source, layout.headerLine() - 1);
            copy(source.start(), start);
            boolean quoted = source.read(start, 1)[0] == dialect.quote();
            CellWriter names = CellWriter.ofTexts(dialect, charset, quoted);
            for (int k = 0; k < fields.size(); k++) {
                Revision.Field field = fields.get(k).plan;
                String name = field.name() != null
                        ? field.name()
                        : field.place() < layout.width() ? layout.names().get(field.place()) : "";
                separate(k);
                out.write(names.cell(name.isEmpty() && !quoted ? null : name));
            }
            out.write(lineEnd);
            return;
        }
        byte last = layout.start() > source.start() ? source.read(layout.start() - 1, 1)[0] : (byte) '\n';
        open = last != '\n' && last != '\r';
    }

    /** Writes the table's row {@code from + i}, which is a row of the file unless that is -1. */
    private void writeRow(long row, long from, int count, int i) throws IOException {
        passTo(row + 1);
        closeLine();
        int changed = fields.size();
        while (row >= 0 && changed > 0 && fields.get(changed - 1).keeps(i)) {
            changed--;
        }
        boolean empty;
        if (keepsColumns && changed == 0) {
            index.load(row);
            index.write(index.start(row), index.end(row), out);
            empty = index.start(row) == index.end(row);
        } else {
            empty = writeCells(row, changed, from, count, i);
        }
        if (row >= 0 && index.next(row) > index.end(row)) {
            index.write(index.end(row), index.next(row), out);
        } else if (row < 0 || empty) {
            out.write(lineEnd);
        } else {
            open = true;
        }
    }

    /** Returns whether the line is empty. A row that keeps its columns also keeps its length, unless a change lies beyond. */
    private boolean writeCells(long row, int changed, long from, int count, int i) throws IOException {
        int cells = row < 0 ? 0 : index.load(row);
        List<byte[]> line = new ArrayList<>();
        for (int k = 0; k < (keepsColumns ? Math.max(cells, changed) : fields.size()); k++) {
            int place = k < fields.size() ? fields.get(k).plan.place() : k;
            byte[] kept = row >= 0 && (k >= fields.size() || fields.get(k).keeps(i)) ? index.bytes(row, place) : null;
            line.add(
                    kept != null && !gainsSeparator(kept) ? kept : fields.get(k).cell(from, count, i));
        }
        if (fields.size() > 1 && line.stream().allMatch(cell -> new String(cell, UTF_8).isBlank())) {
            // Readers skip a line of bare separators. Among numbers or times, empty quotes are a missing value too.
            int quoted = IntStream.range(0, line.size())
                    .filter(k -> k < fields.size() && fields.get(k).holdsValues())
                    .findFirst()
                    .orElse(0);
            line.set(quoted, CellWriter.ofTexts(dialect, charset, true).cell(""));
        }
        for (int k = 0; k < line.size(); k++) {
            separate(k);
            out.write(line.get(k));
        }
        return line.size() == 1 && line.getFirst().length == 0;
    }

    private boolean gainsSeparator(byte[] cell) {
        return !dialect.equals(layout.dialect()) && new String(cell, UTF_8).indexOf(dialect.separator()) >= 0;
    }

    private void separate(int column) throws IOException {
        if (column > 0) {
            out.write(dialect.separator() == ImportOptions.NONE ? ',' : dialect.separator());
        }
    }

    /** Writes the lines that are no rows, up to a row. They outlast the rows around them. */
    private void passTo(long row) throws IOException {
        for (; passed < row; passed++) {
            copy(passed == 0 ? layout.start() : index.next(passed - 1), index.start(passed));
        }
    }

    private void copy(long from, long to) throws IOException {
        if (from < to) {
            // The mark with which DOS ended a file needs no line of its own.
            if (from < index.textEnd()) {
                closeLine();
            }
            index.write(from, to, out);
        }
    }

    private void closeLine() throws IOException {
        if (open) {
            out.write(lineEnd);
            open = false;
        }
    }
}
