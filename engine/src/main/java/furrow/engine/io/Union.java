package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.io.partition.PartitionName;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a set as one table: a view of their columns, united by name, and of the keys in their folders' names. */
final class Union {
    private final Path base;
    private final List<Member> members;
    private final ImportOptions options;
    private final Map<String, Strand> strands = new LinkedHashMap<>();
    private final Map<String, Labels> labels = new HashMap<>();
    private long rows;

    /** The values of one key in the folders' names. They are typed together, since 10 beside 09 is text. */
    private static final class Labels {
        final List<@Nullable String> texts = new ArrayList<>();
        Column values = ConstantColumn.missing(DataType.LOGICAL);
        int used;

        Column next(long rows) {
            int at = used++;
            return new ConstantColumn(
                    values.type(), Columns.get(values, at), texts.get(at) == null, values.pool(), rows);
        }
    }

    /** Takes also the keys of partitions that could not be read, which must not change a key's type. */
    Union(Path base, List<Member> members, List<Map<String, @Nullable String>> unread, ImportOptions options) {
        this.base = base;
        this.members = members;
        this.options = options;
        List<Map<String, @Nullable String>> keys = new ArrayList<>();
        members.forEach(member -> member.files()
                .forEach(file -> keys.add(labelsOf(file, member.read().table()))));
        Stream.concat(keys.stream(), unread.stream())
                .forEach(own -> own.forEach((name, text) ->
                        labels.computeIfAbsent(name, _ -> new Labels()).texts.add(text)));
        labels.forEach((name, key) ->
                key.values = wantsText(name) ? ArrayColumn.ofTexts(key.texts) : PartitionName.typed(key.texts));
        Iterator<Map<String, @Nullable String>> next = keys.iterator();
        for (Member member : members) {
            Table table = member.read().table();
            for (int k = 0; k < table.width(); k++) {
                strand(table.names().get(k)).add(rows, table.column(k));
            }
            for (long count : member.rows()) {
                next.next()
                        .keySet()
                        .forEach(name -> strand(name)
                                .add(rows, requireNonNull(labels.get(name)).next(count)));
                rows += count;
            }
        }
    }

    /** The table with its problems: those that the caller has found, those of the members, and the files left out. */
    Imported imported(List<Path> others, Problems problems, Importer importer, Job job) throws IOException {
        HashStream64 version = Hashing.komihash5_0().hashStream();
        int files = 0;
        for (Member member : members) {
            problems.addFrom(base, member.read().problems(), member.read().problemCount());
            version.putString(member.read().fingerprint());
            member.files().forEach(file -> version.putString(file.toString()));
            files += member.files().size();
        }
        for (Path file : others) {
            problems.add(
                    0,
                    "",
                    base.relativize(file).toString(),
                    FileSet.isTable(file.toString())
                            ? "this is a link to a file that was read under another name, so it was skipped"
                            : "this file does not look like a table and was skipped");
        }
        return new Imported(
                table(importer, problems, job),
                Map.of("files", Integer.toString(files)),
                problems.first(),
                problems.count(),
                base + "\n" + options + "\n" + version.getAsLong(),
                Evidence.NONE);
    }

    private Table table(Importer importer, Problems problems, Job job) throws IOException {
        Shelf shelf = new Shelf(job);
        List<Column> columns = new ArrayList<>();
        for (Map.Entry<String, Strand> entry : strands.entrySet()) {
            Strand strand = entry.getValue();
            strand.fillTo(rows);
            DataType type = strand.evidentType();
            boolean asText = wantsText(entry.getKey());
            Column column = type == null || (asText && !type.isText())
                    ? strand.copy(asText, importer, problems, job)
                    : strand.view(type, shelf);
            columns.add(GatheredColumn.slice(column, 0, Math.min(rows, options.mostRows())));
        }
        return new Table(List.copyOf(strands.keySet()), columns);
    }

    /** A value for each of a file's folders that it has no column for, and its name if that is asked for. */
    private Map<String, @Nullable String> labelsOf(Path file, Table table) {
        Path name = file.subpath(base.getNameCount(), file.getNameCount());
        Map<String, @Nullable String> own = PartitionName.above(name);
        own.keySet().removeIf(key -> table.position(key) >= 0);
        String source = options.sourceColumn();
        if (source != null) {
            if (own.containsKey(source) || table.position(source) >= 0) {
                throw FurrowException.name(
                        "`source.column` needs a new name, but " + file + " has a column `" + source + "`");
            }
            own.put(source, name.toString());
        }
        return own;
    }

    private boolean wantsText(String name) {
        return name.equals(options.sourceColumn()) || options.wantsText(name, Integer.MAX_VALUE);
    }

    private Strand strand(String name) {
        return strands.computeIfAbsent(name, Strand::new);
    }
}
