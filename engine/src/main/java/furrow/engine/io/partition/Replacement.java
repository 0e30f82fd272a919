package furrow.engine.io.partition;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import furrow.engine.io.Listing;
import furrow.engine.io.LoggedTables;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one partition of a store. A partition is one file, so one rename makes it wholly old or wholly new. All is
 * checked before the first folder is made.
 */
public final class Replacement {
    /** So many partitions are asked for their schema, so that a day takes no longer as the store grows. */
    private static final int MOST_MODELS = 3;

    private final Table table;
    private final Path root;
    private final Map<String, @Nullable String> values;
    private final List<String> keys;
    private final @Nullable Store store;
    private final Job job;

    /** Takes the text of each key's value, outermost first. The table has a column for each key. */
    public Replacement(Table table, Path root, Map<String, @Nullable String> values, Job job) {
        this.table = table;
        this.root = root;
        this.values = values;
        this.job = job;
        keys = List.copyOf(values.keySet());
        store = Store.at(root);
    }

    /** Takes the extension of the file, or null for what the store has, or else Parquet. */
    public void write(@Nullable String extension) {
        if (store != null && !store.keys().equals(keys)) {
            throw FurrowException.value(root + " is partitioned by " + String.join(", ", store.keys()) + ", not by "
                    + String.join(", ", keys));
        }
        Path other = store == null ? firstContent(root, 0) : null;
        if (other != null) {
            throw FurrowException.value(root + " holds other things than partitions of Parquet or .ftab files, such as "
                    + root.relativize(other) + ". Choose a new or an empty folder.");
        }
        if (new HashSet<>(table.names()).size() < table.width()) {
            throw FurrowException.name(
                    "two columns have one name, and a reader of the store would drop one. Rename it.");
        }
        Path folder = root;
        for (String key : keys) {
            folder = folder.resolve(nameIn(folder, key));
        }
        LoggedTables.refuse(Store.nearestFolder(folder));
        Path file = fileIn(folder, extension);
        Fitted fitted = fit(file);
        makeFolder(folder);
        fitted.schema.write(fitted.table, keys, file, job);
    }

    /** Anything but the empty partitions that a kill can leave; null if there is nothing else. */
    private @Nullable Path firstContent(Path folder, int level) {
        for (String name : entries(folder)) {
            Path path = folder.resolve(name);
            boolean partition = level < keys.size()
                    && PartitionName.respelled(name).startsWith(PartitionName.of(keys.get(level), ""))
                    && Files.isDirectory(path);
            Path content = partition ? firstContent(path, level + 1) : path;
            if (content != null) {
                return content;
            }
        }
        return null;
    }

    private record Fitted(StoreSchema schema, Table table) {}

    private Fitted fit(Path file) {
        List<StoreSchema> others = otherSchemas(file);
        FurrowException refusal = null;
        for (StoreSchema schema : others.isEmpty() ? ownSchema(file) : others) {
            try {
                return new Fitted(schema, schema.fit(withKeysOf(schema), keys, job));
            } catch (FurrowException e) {
                job.monitor().checkCancelled();
                refusal = Objects.requireNonNullElse(refusal, e);
            }
        }
        if (!others.isEmpty()) {
            throw requireNonNull(refusal);
        }
        StoreSchema first = StoreSchema.startedBy(table);
        return new Fitted(first, first.fit(table, keys, job));
    }

    /** Those of other partitions, from the newest to the oldest. If they differ, the one that holds most comes first. */
    private List<StoreSchema> otherSchemas(Path file) {
        List<StoreSchema> schemas = new ArrayList<>();
        FurrowException unreadable = null;
        int size = store == null ? 0 : store.size();
        for (int k = size - 1; k >= 0; k -= schemas.isEmpty() ? 1 : Math.clamp(size / MOST_MODELS, 1, Math.max(1, k))) {
            try {
                requireNonNull(store).files(k).stream()
                        .filter(other -> !other.equals(file))
                        .limit(1)
                        .forEach(other -> schemas.add(StoreSchema.of(other)));
            } catch (FurrowException e) {
                // A damaged day must not keep the next from being written, if another tells the schema.
                unreadable = e;
            }
        }
        if (schemas.isEmpty() && unreadable != null) {
            throw unreadable;
        }
        schemas.sort(Comparator.comparing((StoreSchema schema) -> (schema.parquet() == null) != Store.isSaved(file))
                .thenComparingLong(schema -> -schema.breadth()));
        return schemas;
    }

    /** A store's only partition keeps its schema for columns of the same kinds. Others begin the store anew. */
    private List<StoreSchema> ownSchema(Path file) {
        try {
            StoreSchema own = StoreSchema.of(file);
            boolean alike = IntStream.range(0, table.width()).allMatch(k -> {
                DataType type = own.typeOf(table.names().get(k));
                DataType given = table.column(k).type();
                return type == null || given.equals(DataType.LOGICAL) || type.kind() == given.kind();
            });
            return alike ? List.of(own) : List.of();
        } catch (FurrowException absentOrDamaged) {
            return List.of();
        }
    }

    /** The table with its keys in the store's types. A folder's name is the same for 7 and "7". */
    private Table withKeysOf(StoreSchema schema) {
        List<Column> columns = new ArrayList<>(table.columns());
        for (int level = 0; level < keys.size(); level++) {
            String key = keys.get(level);
            String text = values.get(key);
            DataType declared = schema.typeOf(key);
            DataType type = declared != null ? declared : namedType(level);
            if (!type.isText() && !type.equals(DataType.INTEGER) && !type.equals(DataType.DATE)) {
                continue;
            }
            ConstantColumn value = PartitionName.constant(text, type);
            // Other programs write month=09 for the number 9.
            boolean padded =
                    type.equals(DataType.INTEGER) && text != null && !text.equals(Long.toString(value.value()));
            if (!value.type().equals(type)
                    || (padded && declared != null && !namedType(level).isText())) {
                throw FurrowException.type("the store's key `" + key + "` is of the type " + type + ", which \"" + text
                        + "\" is not. Give it a value of that type, or write all partitions to a new store.");
            }
            columns.set(table.position(key), value.repeated(table.rows()));
        }
        return new Table(table.names(), columns).keyedBy(table.key());
    }

    private DataType namedType(int level) {
        return requireNonNull(store).values().column(level).type();
    }

    private Path fileIn(Path folder, @Nullable String extension) {
        List<String> old = entries(folder);
        if (old.size() > 1
                || !old.stream()
                        .allMatch(name ->
                                Store.isStored(name) && (extension == null || name.endsWith("." + extension)))) {
            throw FurrowException.value(folder + " holds " + String.join(", ", old.subList(0, Math.min(3, old.size())))
                    + ". Only one file of the same format can be replaced in one step, so remove the folder first.");
        }
        boolean saved = store != null && store.firstFiles().stream().anyMatch(name -> name.endsWith(".ftab"));
        return folder.resolve(
                old.isEmpty()
                        ? "data." + Objects.requireNonNullElse(extension, saved ? "ftab" : "parquet")
                        : old.getFirst());
    }

    /** Other tools escape other characters, and pad numbers. A second folder for the same value would double its rows. */
    private String nameIn(Path parent, String key) {
        String own = PartitionName.of(key, values.get(key));
        List<String> names = entries(parent);
        List<String> same = names.stream()
                .filter(name -> PartitionName.respelled(name).equals(own))
                .toList();
        if (same.size() > 1) {
            throw FurrowException.value(parent + " has this partition more than once, as " + String.join(" and ", same)
                    + ". Remove all but one first.");
        }
        if (same.isEmpty() && table.column(table.position(key)).type().equals(DataType.INTEGER)) {
            for (String name : names) {
                if (name.contains("=0") && name.replaceFirst("=0+(?=\\d)", "=").equals(own)) {
                    throw FurrowException.value(parent + " has " + name + ", and " + own
                            + " would be a second folder for that number. Give the key as a text with its zeros.");
                }
            }
        }
        return same.isEmpty() ? own : same.getFirst();
    }

    private static List<String> entries(Path folder) {
        return Files.exists(folder, LinkOption.NOFOLLOW_LINKS) ? Listing.names(folder) : List.of();
    }

    private void makeFolder(Path folder) {
        Path path = root;
        for (Path name : root.relativize(folder)) {
            path = path.resolve(name);
            try {
                Path real = Files.createDirectories(path).toRealPath(LinkOption.NOFOLLOW_LINKS);
                if (!String.valueOf(real.getFileName()).equals(name.toString())) {
                    throw FurrowException.value("this disk takes " + name + " for the partition " + real.getFileName()
                            + ", whose rows would be lost");
                }
            } catch (IOException e) {
                throw FileErrors.failed("make the partition " + path, e);
            }
        }
    }
}
