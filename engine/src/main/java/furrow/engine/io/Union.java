package furrow.engine.io;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        List<Imported> parts = readParts(preview);
        TypedImport typed = new TypedImport(job, stage, options.only(List.of("nrows")), _ -> {});
        TableChunks chunks = new TableChunks();
        Map<String, Field> fields = new HashMap<>();
        for (int k = 0; k < parts.size(); k++) {
            Path file = set.files().get(k);
            Table table = labelled(set, parts.get(k).table(), file, options.sourceColumn());
            chunks.add(
                    table,
                    table.names().stream()
                            .map(name -> fields.computeIfAbsent(
                                    name, _ -> typed.fields().add(name, null)))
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

    /** A column that is text in one file is read as text in all, so that no file's own characters are lost. */
    private List<Imported> readParts(Consumer<Table> preview) {
        ImportOptions each = options.without("source.column");
        List<Imported> parts = new ArrayList<>();
        Set<String> texts = new HashSet<>();
        for (Path file : set.files()) {
            parts.add(reader.apply(file, each));
            texts.addAll(namesOf(parts.getLast().table(), true));
            if (parts.size() == 1) {
                preview.accept(labelled(set, parts.getFirst().table(), file, options.sourceColumn()));
            }
        }
        for (int k = 0; k < parts.size(); k++) {
            List<String> narrow = namesOf(parts.get(k).table(), false).stream()
                    .filter(texts::contains)
                    .toList();
            if (!narrow.isEmpty() && parts.get(k).settings().containsKey("separator")) {
                parts.set(k, reader.apply(set.files().get(k), each.withText(narrow)));
            }
        }
        return parts;
    }

    private static List<String> namesOf(Table table, boolean text) {
        return IntStream.range(0, table.width())
                .filter(k -> table.column(k).type().isText() == text)
                .mapToObj(table.names()::get)
                .toList();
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
