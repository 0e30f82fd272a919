package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.io.partition.PartitionName;
import furrow.engine.io.partition.Replacement;
import furrow.engine.io.partition.TableSorter;
import furrow.engine.kernel.RowSet;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writing and sorting partitioned stores. */
final class StoreFunctions {
    private StoreFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Builtin.Nature.EFFECT,
                "replacePartition(.table, .store, ..., format = NULL)",
                "Replaces one key=value partition of a store, whole or not at all: replacePartition(eod, \"eod/trades\", date = day). The format is \"parquet\" or \"ftab\".",
                StoreFunctions::replace);
        topic.add(
                Builtin.Nature.EFFECT,
                "sortTables(paths, by, workers = 1)",
                "Sorts stored tables in place, several at once, and records the key. A folder stands for the tables in it.",
                call -> {
                    if (call.integer("workers") < 1 || call.texts("by").isEmpty()) {
                        throw FurrowException.value(
                                "sortTables needs at least one column in by, and at least one worker");
                    }
                    new TableSorter(call.caller().filesAndDatabases().importer(), call.texts("by"), call.job())
                            .sort(
                                    call.texts("paths").stream()
                                            .map(name -> target(call, name))
                                            .toList(),
                                    call.integer("workers"));
                    return Value.Nothing.NULL;
                });
    }

    private static Value replace(Invocation call) {
        Table table = call.table(".table");
        Map<String, @Nullable String> keys = new LinkedHashMap<>();
        for (Argument key : call.rest()) {
            if (!key.name().matches("\\p{L}.*")
                    || !(key.value() instanceof Vector value)
                    || !value.isScalar()
                    || keys.containsKey(key.name())) {
                throw FurrowException.type(
                        "each key of a partition needs a name of its own and one value, as in date = day");
            }
            int position = table.position(key.name());
            // A file of only a header gives logical columns, whatever they would hold.
            Constant own = position < 0
                            || (table.rows() == 0
                                    && table.column(position).type().equals(DataType.LOGICAL))
                    ? asKey(call.scalar(value))
                    : heldBy(call, table.column(position), key.name(), value);
            if (!own.type().isText()
                    && !own.type().equals(DataType.INTEGER)
                    && !own.type().equals(DataType.DATE)) {
                throw FurrowException.type("a partition's key is a date, an integer or a text, not "
                        + Vector.of(own).describe());
            }
            table = with(table, key.name(), own.repeated(table.rows()));
            keys.put(key.name(), ValueText.of(own.repeated(1), 0, 1, call.zone())[0]);
        }
        if (keys.isEmpty()) {
            throw FurrowException.type("replacePartition needs the partition's key, as in date = day");
        }
        try (Job.Step _ = call.job().step("replace partition")) {
            new Replacement(table, target(call, call.text(".store")), keys, call.job())
                    .write(call.isNull("format") ? null : call.choice("format", "parquet", "ftab"));
        }
        return Value.Nothing.NULL;
    }

    private static Table with(Table table, String name, Column column) {
        List<String> names = new ArrayList<>(table.names());
        List<Column> columns = new ArrayList<>(table.columns());
        if (table.position(name) < 0) {
            names.add(name);
            columns.add(column);
        } else {
            columns.set(table.position(name), column);
        }
        return new Table(names, columns).keyedBy(table.key());
    }

    private static Path target(Invocation call, String name) {
        return call.caller().filesAndDatabases().target(FileFunctions.path(name), null);
    }

    /** A date between quotes is a date. As text in one file, it would make the key text in the whole store. */
    private static Constant asKey(Constant value) {
        if (!value.type().isText() || value.missing()) {
            return value;
        }
        Column typed = PartitionName.typed(List.of(value.text()));
        return typed.type().equals(DataType.DATE) ? Constant.at(typed, 0) : value;
    }

    /** The value in the column's type. A row with another would be lost to queries that skip its partition. */
    private static Constant heldBy(Invocation call, Column column, String name, Vector value) {
        Builder quiet = call.quietly();
        Vector values = Vector.of(column, Groups.single(column.rows()));
        Constant key = call.scalar(Casts.comparable(quiet, values, value).getLast());
        Vector same = key.missing()
                ? Logic.isMissing(quiet, values)
                : Comparison.compare(quiet, "==", values, Vector.of(key));
        long others = column.rows() - new RowSet(call.job(), call.lazy(same)).count();
        if (others > 0) {
            throw FurrowException.value(String.format(
                    Locale.ROOT,
                    "%,d rows have another `%s` than the partition. Filter them out first.",
                    others,
                    name));
        }
        return key;
    }
}
