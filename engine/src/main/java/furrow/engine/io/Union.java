package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.partition.PartitionName;
import furrow.engine.io.typed.Field;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.kernel.Columns;
import furrow.engine.store.Stage;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stages the files of a set as one table, with their columns united by name. */
final class Union {
    private final FileSet set;
    private final ImportOptions options;
    private final BiFunction<Path, ImportOptions, Imported> reader;

    Union(FileSet set, ImportOptions options, BiFunction<Path, ImportOptions, Imported> reader) {
        this.set = set;
        this.options = options;
        this.reader = reader;
    }

    Staged read(Job job, Stage stage, Problems problems, Consumer<Table> preview) {
        Agreement agreement = new Agreement(reader, options.without("source.column"), job);
        for (Path file : set.files()) {
            Table alone = agreement.add(file);
            if (file.equals(set.files().getFirst())) {
                preview.accept(labelled(set, alone, file, options.sourceColumn()));
            }
        }
        List<Imported> parts = agreement.settle(problems);
        List<Table> tables = IntStream.range(0, parts.size())
                .mapToObj(k -> labelled(set, parts.get(k).table(), set.files().get(k), options.sourceColumn()))
                .toList();
        Map<String, List<Column>> columns = byName(tables);
        TypedImport typed = new TypedImport(job, stage, options.only(List.of("nrows")), _ -> {});
        TableChunks chunks = new TableChunks();
        Map<String, Field> fields = new HashMap<>();
        for (int k = 0; k < parts.size(); k++) {
            Path file = set.files().get(k);
            Table table = tables.get(k);
            chunks.add(
                    table,
                    table.names().stream()
                            .map(name -> fields.computeIfAbsent(
                                    name,
                                    _ -> typed.fields()
                                            .add(name, declared(name, requireNonNull(columns.get(name)), job))))
                            .toList());
            problems.addFrom(set.base().relativize(file).toString(), parts.get(k));
        }
        set.others()
                .forEach(file -> problems.add(
                        0,
                        "",
                        set.base().relativize(file).toString(),
                        FileSet.isTable(file.toString())
                                ? "this is a link to a file that was read under another name, so it was skipped"
                                : "this file does not look like a table and was skipped"));
        return typed.read(chunks, Map.of("files", Integer.toString(parts.size())), problems);
    }

    private static Map<String, List<Column>> byName(List<Table> tables) {
        Map<String, List<Column>> columns = new HashMap<>();
        for (Table table : tables) {
            for (int k = 0; k < table.width(); k++) {
                columns.computeIfAbsent(table.names().get(k), _ -> new ArrayList<>())
                        .add(table.column(k));
            }
        }
        return columns;
    }

    /** Null if the values tell a column's type. Without any, it has the first that a file declares. */
    private @Nullable DataType declared(String name, List<Column> parts, Job job) {
        if (options.wantsText(name, Integer.MAX_VALUE)) {
            return DataType.TEXT;
        }
        return parts.stream().allMatch(part -> Columns.bounds(job, part).isEmpty())
                ? parts.stream()
                        .map(Column::type)
                        .filter(type -> !type.equals(DataType.LOGICAL))
                        .findFirst()
                        .orElse(null)
                : null;
    }

    /** The table with a column for each of its folders that it does not have itself, and for its file if asked. */
    static Table labelled(FileSet set, Table table, Path file, @Nullable String source) {
        List<String> names = new ArrayList<>(table.names());
        List<Column> columns = new ArrayList<>(table.columns());
        set.partitionOf(file).forEach((name, value) -> {
            if (!names.contains(name)) {
                names.add(name);
                columns.add(constant(value, true).repeated(table.rows()));
            }
        });

        if (source != null) {
            if (names.contains(source)) {
                throw FurrowException.name(
                        "`source.column` needs a new name, but " + file + " has a column `" + source + "`");
            }
            names.add(source);
            columns.add(constant(set.base().relativize(file).toString(), false).repeated(table.rows()));
        }
        return new Table(names, columns).keyedBy(table.key());
    }

    private static ConstantColumn constant(@Nullable String value, boolean typed) {
        List<@Nullable String> one = Collections.singletonList(value);
        Column column = typed ? PartitionName.typed(one) : ArrayColumn.ofTexts(one);
        return value == null
                ? ConstantColumn.missing(DataType.LOGICAL)
                : new ConstantColumn(column.type(), Columns.get(column, 0), false, column.pool(), 1);
    }
}
