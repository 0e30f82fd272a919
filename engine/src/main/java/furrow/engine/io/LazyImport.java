package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.cache.Cache;
import furrow.engine.cache.CachedTable;
import furrow.engine.cache.Stage;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.Pieces;
import furrow.engine.column.ValueText;
import furrow.engine.io.parquet.ParquetSource;
import furrow.engine.io.typed.Chunks;
import furrow.engine.io.typed.ColumnFile;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.RowTexts;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.kernel.Cursor;
import furrow.engine.kernel.LazyColumn;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes a table of lazy columns from what a file says about itself. Only columns that need it are read at once. */
final class LazyImport {
    private final ImportRequest request;
    private final ImportOptions options;
    private final String format;
    private final ColumnFile file;

    /** The format is named as in "a Parquet file". */
    LazyImport(ImportRequest request, String format, ColumnFile file) {
        this.request = request;
        this.options = request.options();
        this.format = format;
        this.file = file;
    }

    /** The key is that of the file, under which the cache keeps the columns whose types their values settled. */
    Imported open(Shelf shelf, Cache.Key key) {
        List<String> own = file.names();
        if (own.isEmpty()) {
            throw new Malformed("it has no columns");
        }
        Fields.requireAtMost(own.size());
        List<String> names = TypedImport.names(own, options);
        List<Integer> untyped = IntStream.range(0, own.size())
                .filter(k -> file.type(k) == null)
                .boxed()
                .toList();
        Imported settled = untyped.isEmpty()
                ? new Imported(new Table(List.of(), List.of()), Map.of(), List.of(), 0, "", Evidence.NONE)
                : settle(untyped, new Cache.Key(key.subject() + "\nsome columns", key.version()));
        Iterator<Column> stored = settled.table().columns().iterator();
        List<Column> columns = new ArrayList<>();
        for (int k = 0; k < own.size(); k++) {
            columns.add(file.type(k) == null ? stored.next() : lazy(k, names.get(k), shelf));
            if (columns.getLast().rows() != columns.getFirst().rows()) {
                throw new Malformed("it is damaged: its columns differ in length");
            }
        }
        Map<String, String> settings = new LinkedHashMap<>(file.settings());
        if (options.columnNames() != null
                || IntStream.range(0, own.size()).anyMatch(k -> options.wantsText(own.get(k), k))) {
            // Under other names or as text, the columns may not be sorted as the file says.
            settings.remove(ParquetSource.WRITTEN_BY);
        }
        return new Imported(
                new Table(names, columns),
                Collections.unmodifiableMap(settings),
                settled.problems(),
                settled.problemCount(),
                key.text(),
                Evidence.NONE);
    }

    private Column lazy(int position, String name, Shelf shelf) {
        DataType type = requireNonNull(file.type(position));
        boolean spelled = !type.isText() && options.wantsText(file.names().get(position), position);
        Pieces pieces = new Checked(file.pieces(position), request.file(), format, spelled);
        Column column = new LazyColumn(name, spelled ? DataType.TEXT : type, pieces, shelf);
        return GatheredColumn.slice(column, 0, Math.min(column.rows(), options.mostRows()));
    }

    private Imported settle(List<Integer> columns, Cache.Key key) {
        Job job = request.job();
        CachedTable stored = request.cache().has(key) ? request.cache().open(key, job) : null;
        if (stored == null) {
            try (Stage stage = new Stage(job, 0, request.sizes().dictionaryBytes())) {
                TypedImport typed = new TypedImport(job, stage, options.only(List.of("nrows")), _ -> {});
                Chunks chunks = file.chunks(columns, typed.fields());
                for (int k = 0; k < columns.size(); k++) {
                    if (options.wantsText(file.names().get(columns.get(k)), columns.get(k))) {
                        typed.fields().get(k).widen(DataType.TEXT);
                    }
                }
                Staged staged = typed.read(chunks, Map.of(), request.newProblems());
                stored = request.cache().put(key, staged.names(), staged.columns(), staged.notes(), job, _ -> {});
            } catch (IOException e) {
                throw FileErrors.failed(
                        "import " + request.file() + " into the cache "
                                + request.cache().folder(),
                        e);
            }
        }
        return Staged.imported(stored, request.file().toString(), key.text());
    }

    /** Pieces whose failures are in the user's words, and whose values are spelled out if text was asked for. */
    private record Checked(Pieces pieces, Path file, String format, boolean spelled) implements Pieces {
        @Override
        public int count() {
            return pieces.count();
        }

        @Override
        public long rows(int piece) {
            return pieces.rows(piece);
        }

        @Override
        public long bytes(int piece) {
            return pieces.bytes(piece);
        }

        @Override
        public Claim claim(int piece) {
            return spelled ? Claim.NONE : pieces.claim(piece);
        }

        @Override
        public Column load(int piece, Job job) {
            Column values = Formats.guarded(file, job, format, () -> pieces.load(piece, job));
            if (!spelled) {
                return values;
            }
            RowTexts texts = new RowTexts(job, "", values.rows());
            Cursor cursor = new Cursor(job, values, 0, values.rows());
            for (long row = 0; row < values.rows(); row++) {
                long value = cursor.next();
                texts.add(cursor.wasMissing() ? null : ValueText.of(values.type(), value, ZoneOffset.UTC));
            }
            return texts.finish();
        }
    }
}
