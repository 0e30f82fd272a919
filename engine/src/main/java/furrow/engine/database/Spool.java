package furrow.engine.database;

import furrow.engine.cache.Binary;
import furrow.engine.cache.Cache;
import furrow.engine.cache.Stage;
import furrow.engine.column.DataType;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportSizes;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.io.typed.ChunkWriter;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnCells;
import furrow.engine.io.typed.JavaValues;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Losses;
import furrow.engine.task.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps fetched rows in a temporary file. Settling a column's type may read rows twice, which a server must not be
 * asked to do. Any number of threads may add to it.
 */
final class Spool implements AutoCloseable {
    private static final int EXTENT_BYTES = 1 << 20;
    private static final Tag[] TAGS = Tag.values();

    private final FileChannel file;
    private final int sharers;
    private final AtomicLong size = new AtomicLong();

    private enum Tag {
        NULL,
        TEXT,
        LOGICAL,
        INTEGER,
        DOUBLE,
        DECIMAL,
        DATE,
        TIME,
        CLOCK,
        INSTANT
    }

    record Extent(long position, int bytes, int rows) {}

    /** The values of a column that its type cannot hold, and that are left missing. */
    record Unheld(long count, String first) {
        Unheld plus(Unheld later) {
            return new Unheld(count + later.count, first);
        }
    }

    /** The rows of one query. Those of a query that failed are never listed, and so never read. */
    record Part(List<ColumnKind> columns, List<Extent> extents, Map<String, Unheld> unheld) {
        long rows() {
            return extents.stream().mapToLong(Extent::rows).sum();
        }
    }

    /** Takes the number of threads that will add to it. */
    Spool(Cache cache, int sharers) throws IOException {
        this.sharers = sharers;
        file = cache.scratch();
    }

    Part add(ResultSet rows, List<ColumnKind> columns, Monitor monitor) throws SQLException, IOException {
        Part part = new Part(columns, new ArrayList<>(), new LinkedHashMap<>());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        FetchSize fetchSize = new FetchSize(rows, columns, sharers);
        for (boolean more = rows.next(); more; bytes.reset()) {
            int count = 0;
            for (; more && bytes.size() < EXTENT_BYTES; more = rows.next(), count++) {
                monitor.checkCancelled();
                int before = bytes.size();
                for (int k = 0; k < part.columns.size(); k++) {
                    ColumnKind column = part.columns.get(k);
                    Object value = column.read(rows, k + 1);
                    String unheld = column.unheld(value, rows, k + 1);
                    if (unheld != null) {
                        part.unheld.merge(column.name(), new Unheld(1, unheld), Unheld::plus);
                    }
                    write(unheld == null ? value : null, out);
                }
                fetchSize.see(bytes.size() - before);
            }
            long position = size.getAndAdd(bytes.size());
            Binary.write(file, position, bytes.toByteArray(), bytes.size());
            part.extents.add(new Extent(position, bytes.size(), count));
        }
        return part;
    }

    /** The parts, one after the other, as a table that the job's lease holds. The job's monitor hears of what did not fit. */
    Table table(List<Part> parts, Cache cache, Job job) throws IOException {
        List<Extent> extents =
                parts.stream().flatMap(part -> part.extents.stream()).toList();
        List<ColumnKind> columns = parts.getFirst().columns;
        try (Stage stage = new Stage(
                job, extents.stream().mapToLong(Extent::bytes).sum(), ImportSizes.DEFAULT.dictionaryBytes())) {
            TypedImport typed = new TypedImport(job, stage, ImportOptions.DETECT, _ -> {});
            columns.forEach(column -> typed.fields().add(column.name(), column.type()));
            Problems problems = new Problems("");
            Staged staged = typed.read(new Extents(extents, columns.size()), Map.of(), problems);
            Losses losses = job.monitor().losses();
            parts.forEach(part ->
                    part.unheld.forEach((name, values) -> losses.add(reading(name), values.count, values.first)));
            problems.first()
                    .forEach(problem ->
                            losses.warn(reading(problem.column()) + ": " + problem.reason() + ": " + problem.text()));
            return cache.putUnnamed(staged.names(), staged.columns(), job);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static String reading(String column) {
        return "reading the database's column `" + column + "`";
    }

    private static void write(@Nullable Object value, DataOutputStream out) throws IOException {
        switch (value) {
            case null -> tag(Tag.NULL, out);
            case String text -> Binary.writeText(tag(Tag.TEXT, out), text);
            case Boolean flag -> tag(Tag.LOGICAL, out).writeBoolean(flag);
            case Long _, Integer _, Short _, Byte _ -> tag(Tag.INTEGER, out).writeLong(((Number) value).longValue());
            case Double number -> tag(Tag.DOUBLE, out).writeDouble(number);
            case Float number -> write(JavaValues.widen(number), out);
            case BigDecimal _, BigInteger _ -> Binary.writeText(tag(Tag.DECIMAL, out), value.toString());
            case LocalDate date -> tag(Tag.DATE, out).writeLong(date.toEpochDay());
            case LocalTime time -> tag(Tag.TIME, out).writeLong(time.toNanoOfDay());
            case LocalDateTime clock -> writeMoment(clock.toInstant(ZoneOffset.UTC), tag(Tag.CLOCK, out));
            case OffsetDateTime _, ZonedDateTime _ ->
                writeMoment(Instant.from((TemporalAccessor) value), tag(Tag.INSTANT, out));
            case byte[] bytes -> {
                tag(Tag.TEXT, out).writeInt(bytes.length);
                out.write(bytes);
            }
            default -> write(value.toString(), out);
        }
    }

    private static DataOutputStream tag(Tag tag, DataOutputStream out) throws IOException {
        out.write(tag.ordinal());
        return out;
    }

    private static void writeMoment(Instant moment, DataOutputStream out) throws IOException {
        out.writeLong(moment.getEpochSecond());
        out.writeInt(moment.getNano());
    }

    private static void read(byte[] bytes, ByteBuffer in, ColumnCells cells, int row) {
        switch (TAGS[in.get()]) {
            case NULL -> {}
            case TEXT -> {
                int end = in.getInt() + in.position();
                JavaValues.setBytes(cells, row, bytes, in.position(), end);
                in.position(end);
            }
            case LOGICAL -> cells.set(row, DataType.LOGICAL, in.get());
            case INTEGER -> cells.set(row, DataType.INTEGER, in.getLong());
            case DOUBLE -> cells.set(row, DataType.DOUBLE, in.getLong());
            case DATE -> cells.set(row, DataType.DATE, in.getLong());
            case DECIMAL -> JavaValues.set(cells, row, new BigDecimal(Binary.readText(in)));
            case TIME -> JavaValues.set(cells, row, LocalTime.ofNanoOfDay(in.getLong()));
            case CLOCK ->
                JavaValues.set(cells, row, LocalDateTime.ofEpochSecond(in.getLong(), in.getInt(), ZoneOffset.UTC));
            case INSTANT -> JavaValues.set(cells, row, Instant.ofEpochSecond(in.getLong(), in.getInt()));
        }
    }

    private final class Extents implements Chunks {
        private final List<Extent> extents;
        private final int width;

        Extents(List<Extent> extents, int width) {
            this.extents = extents;
            this.width = width;
        }

        @Override
        public int count() {
            return extents.size();
        }

        @Override
        public long expectedRows() {
            return extents.stream().mapToLong(Extent::rows).sum();
        }

        @Override
        public void read(int chunk, ChunkWriter out) throws IOException {
            Extent extent = extents.get(chunk);
            byte[] bytes = Binary.read(file, extent.position, extent.bytes);
            for (ByteBuffer in = ByteBuffer.wrap(bytes); in.hasRemaining(); out.advance(1)) {
                for (int k = 0; k < width; k++) {
                    Spool.read(bytes, in, out.column(k), out.row());
                }
            }
        }
    }
}
