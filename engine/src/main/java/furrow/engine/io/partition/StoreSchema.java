package furrow.engine.io.partition;

import furrow.engine.cache.TableFile;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.io.parquet.Footer;
import furrow.engine.io.parquet.ParquetField;
import furrow.engine.io.parquet.ParquetOutput;
import furrow.engine.io.parquet.ParquetSchema;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.time.Unit;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that each partition of a store is written with.
 *
 * @param columns as Furrow reads a file. A key that is not among them has only its folders.
 * @param parquet how the store's Parquet files are written; null if it has none
 */
record StoreSchema(List<Fitting> columns, @Nullable ParquetSchema parquet) {

    /** For a store's first partition. A day of whole seconds says nothing of the next, so times get microseconds. */
    static StoreSchema startedBy(Table table) {
        return new StoreSchema(
                IntStream.range(0, table.width())
                        .mapToObj(k -> {
                            DataType type = table.column(k).type();
                            return new Fitting(
                                    table.names().get(k),
                                    type.hasUnit() ? type.in(type.unit().finer(Unit.MICROSECONDS)) : type,
                                    null);
                        })
                        .toList(),
                null);
    }

    static StoreSchema of(Path file) {
        List<Fitting> columns = new ArrayList<>();
        if (Store.isSaved(file)) {
            try (FileChannel channel = FileChannel.open(file)) {
                TableFile.in(channel)
                        .outline()
                        .columns()
                        .forEach(column -> columns.add(new Fitting(column.name(), column.type(), null)));
                return new StoreSchema(columns, null);
            } catch (IOException e) {
                throw FileErrors.failed("read " + file, e);
            }
        }
        Footer footer = Footer.of(file);
        if (!footer.nested().isEmpty()) {
            throw FurrowException.type("the store has nested columns, which Furrow cannot write: "
                    + String.join(", ", footer.nested()) + ". Add the partition with the program that made the store.");
        }
        ParquetSchema schema = footer.schema();
        for (ParquetField field : schema.fields()) {
            columns.add(new Fitting(footer.names().get(columns.size()), field.type(), field));
        }
        String note = footer.note(KeyNote.NOTE);
        for (KeyNote.Key key : KeyNote.read(note, footer.names(), file)) {
            columns.add(key.position(), new Fitting(key.name(), key.value().type(), null));
        }
        return new StoreSchema(columns, schema.forOtherRows().with(KeyNote.NOTE, note));
    }

    /** Null if there is no such column. */
    @Nullable
    DataType typeOf(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .map(Fitting::type)
                .findFirst()
                .orElse(null);
    }

    /** A rough measure of how much it holds, for choosing among the schemas of a store whose files differ. */
    long breadth() {
        return columns.stream()
                .map(Fitting::type)
                .mapToLong(type -> 1000
                        + (type.equals(DataType.LOGICAL)
                                ? 0
                                : 1 + (type.isText() ? 30 : type.isDouble() ? 20 : type.places())))
                .sum();
    }

    /** The table in these columns, their order and their types. It throws if anything would be lost. */
    Table fit(Table table, List<String> keys, Job job) {
        List<String> names = columns.stream().map(Fitting::name).toList();
        List<String> absent =
                names.stream().filter(name -> table.position(name) < 0).toList();
        List<String> extra = table.names().stream()
                .filter(name -> !names.contains(name) && !keys.contains(name))
                .toList();
        if (!extra.isEmpty()) {
            throw FurrowException.name(
                    "the store has no column " + quoted(extra)
                            + (absent.isEmpty() ? "" : ", and the table no " + quoted(absent))
                            + ". All partitions have the same columns: drop or rename it, or write all partitions to a new store.");
        }
        if (!absent.isEmpty()) {
            throw FurrowException.name("the table lacks the store's " + quoted(absent) + ". Add each, as in x[, "
                    + quoted(absent.subList(0, 1)) + " := NA].");
        }
        List<Column> fitted = columns.stream()
                .map(column -> column.fit(table.column(table.position(column.name())), job))
                .toList();
        return new Table(names, fitted)
                .keyedBy(table.key().stream().filter(names::contains).toList());
    }

    /** Takes a table that was {@linkplain #fit fitted}. */
    void write(Table table, List<String> keys, Path file, Job job) {
        if (Store.isSaved(file)) {
            ExportFormat.FTAB.write(table, file, job);
        } else if (parquet != null) {
            List<Integer> inFile = IntStream.range(0, table.width())
                    .filter(k -> columns.get(k).field() != null)
                    .boxed()
                    .toList();
            write(table.withColumns(inFile), parquet.keyedBy(table.key()), file, job);
        } else {
            // A file needs a column, so a table of nothing but keys keeps them.
            List<String> left = keys.containsAll(table.names())
                    ? List.of()
                    : keys.stream().filter(table.names()::contains).toList();
            Table rest = table.withoutColumns(left.stream().map(table::position).toList());
            ParquetSchema own = ParquetSchema.of(rest, job).keyedBy(table.key());
            write(rest, own.with(KeyNote.NOTE, left.isEmpty() ? null : KeyNote.of(table, left)), file, job);
        }
    }

    private static void write(Table table, ParquetSchema schema, Path file, Job job) {
        ParquetOutput.write(schema.stored(table), schema, file, job, () -> {});
    }

    private static String quoted(List<String> names) {
        return names.stream().limit(10).map(name -> "`" + name + "`").collect(Collectors.joining(", "));
    }
}
