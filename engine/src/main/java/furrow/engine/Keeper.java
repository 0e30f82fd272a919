package furrow.engine;

import furrow.engine.column.Column;
import furrow.engine.exec.Parts;
import furrow.engine.exec.Variables;
import furrow.engine.io.ExportFormat;
import furrow.engine.io.FileErrors;
import furrow.engine.memory.Lease;
import furrow.engine.memory.Region;
import furrow.engine.summary.Digest;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import furrow.engine.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/** Keeps the values of a session's variables as files, and brings them back. */
public final class Keeper {
    /** What the name of each of its files matches. */
    public static final String FILE_NAME = "\\w*\\.[0-9a-f]{16}\\.ftab";

    private final Session session;
    private final Variables variables;

    /** An edit changes few columns, so the others need not be read again. */
    private final Map<Column, Long> digests = Collections.synchronizedMap(new WeakHashMap<>());

    /**
     * A value on disk.
     *
     * @param form the expression that makes it of its files, called {@code part1} and so on; empty if it is the only file
     */
    public record Copy(String form, List<Path> files) {}

    Keeper(Session session, Variables variables) {
        this.session = session;
        this.variables = variables;
    }

    public boolean has(String name) {
        return variables.names().contains(name);
    }

    /** The size of the memory and files that its tables hold, and those of another session do not. */
    public long bytesBeside(Keeper other) {
        try (Lease lease = new Lease()) {
            Set<Region> own = regions(lease);
            if (!own.isEmpty()) {
                own.removeAll(other.regions(lease));
            }
            return own.stream().mapToLong(region -> region.segment().byteSize()).sum();
        }
    }

    private Set<Region> regions(Lease lease) {
        Set<Region> regions = new HashSet<>();
        for (String name : variables.names()) {
            if (variables.get(name, lease) instanceof Value.Rows(Table table)) {
                table.regions(regions::add);
            }
        }
        return regions;
    }

    /** Whether a variable holds just these columns, under these names. */
    public boolean holds(String name, Table table) {
        try (Lease lease = new Lease()) {
            return variables.get(name, lease) instanceof Value.Rows(Table held)
                    && held.names().equals(table.names())
                    && held.columns().equals(table.columns());
        }
    }

    /** For a variable that holds a table, a text that another has only if its names, types, key and cells are the same. */
    public Optional<String> digest(String name, Monitor monitor) {
        return session.compute(
                monitor,
                job -> variables.get(name, job.lease()) instanceof Value.Rows(Table table)
                        ? Optional.of(Digest.of(table, digests, job))
                        : Optional.empty());
    }

    /** Writes a variable's value into a folder. There is no copy of a connection, a remote table or a store. */
    public Optional<Copy> keep(String name, Path folder, Monitor monitor) {
        return session.compute(
                monitor,
                job -> Optional.ofNullable(variables.get(name, job.lease()))
                        .flatMap(Parts::of)
                        .map(parts -> new Copy(
                                parts.form(),
                                parts.tables().stream()
                                        .map(table -> write(name, table, folder, job))
                                        .toList())));
    }

    /** Gives a variable a value that was kept. */
    public void restore(String name, Copy copy, Monitor monitor) {
        try (Session scratch = session.scratch()) {
            for (int part = 0; part < copy.files().size(); part++) {
                scratch.open(copy.files().get(part), Parts.name(part), monitor, Snapshot::close)
                        .snapshot()
                        .close();
            }
            scratch.runReadOnly("value <- " + (copy.form().isEmpty() ? Parts.name(0) : copy.form()), monitor)
                    .close();
            session.adopt(name, scratch, "value");
        }
    }

    /** A file is named after its content, so running a query ten times keeps its rows once. */
    private Path write(String name, Table table, Path folder, Job job) {
        String stem = name.replaceAll("\\W", "");
        Path file = folder.resolve(stem.substring(0, Math.min(stem.length(), 40)) + (stem.isEmpty() ? "rows." : ".")
                + Digest.of(table, digests, job) + ".ftab");
        try {
            if (Files.exists(file)) {
                // Whoever tidies the folder spares the files that are new.
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            } else {
                ExportFormat.FTAB.write(table, file, job);
            }
            return file;
        } catch (IOException e) {
            throw FileErrors.failed("write " + file, e);
        }
    }
}
