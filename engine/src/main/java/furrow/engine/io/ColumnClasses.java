package furrow.engine.io;

import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.time.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that {@code colClasses} asks for: by name, one for each column, or one for all. */
final class ColumnClasses {
    static final String STAYS_TEXT = ", so the column is text";

    private final Map<String, String> byName = new HashMap<>();
    private final List<String> byPosition = new ArrayList<>();

    ColumnClasses(List<String> entries) {
        for (String entry : entries) {
            int equals = entry.lastIndexOf('=');
            String type = entry.substring(equals + 1);
            var _ = kind(type);
            if (equals < 0) {
                byPosition.add(type);
            } else {
                byName.put(entry.substring(0, equals), type);
            }
        }
    }

    void requireColumns(List<String> names) {
        for (String name : byName.keySet()) {
            if (!names.contains(name)) {
                throw FurrowException.name("`colClasses` names `" + name + "`, but the file has no such column");
            }
        }
        int given = byPosition.size();
        if (given > 1 && given != names.size()) {
            throw FurrowException.value("`colClasses` has " + given + " types for " + names.size()
                    + " columns. Give one for all, one for each, or name the columns.");
        }
    }

    @Nullable
    Kind kindOf(String name, int position) {
        String type = classOf(name, position);
        return type == null ? null : kind(type);
    }

    @Nullable
    Unit epochOf(String name, int position) {
        String type = classOf(name, position);
        return type == null ? null : Epochs.unitOf(type);
    }

    boolean hasEpochs() {
        return Stream.concat(byName.values().stream(), byPosition.stream())
                .anyMatch(type -> Epochs.unitOf(type) != null);
    }

    void requireMet(Path file, Imported read) {
        if (byName.isEmpty() && byPosition.isEmpty()) {
            return;
        }
        Table table = read.table();
        for (int k = 0; k < table.width(); k++) {
            String name = table.names().get(k);
            Kind asked = kindOf(name, k);
            if (table.column(k).type().isText() && asked != null && asked != Kind.TEXT) {
                String cause = read.problems().stream()
                        .filter(problem -> problem.column().equals(name)
                                && problem.reason().contains(STAYS_TEXT))
                        .map(problem -> problem.reason().replace(STAYS_TEXT, "") + " (" + problem.text() + ")")
                        .findFirst()
                        .orElse("its values are spelled in different ways; choose one with dec or date.order");
                throw FurrowException.value(
                        "`colClasses` cannot give `" + name + "` of " + file + " its type: " + cause);
            }
        }
    }

    private @Nullable String classOf(String name, int position) {
        String named = byName.get(name);
        int given = byPosition.size();
        return named != null || (given != 1 && position >= given) ? named : byPosition.get(position % given);
    }

    private static @Nullable Kind kind(String name) {
        if (Epochs.unitOf(name) != null) {
            return null;
        }
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "character", "text", "factor" -> Kind.TEXT;
            case "integer", "integer64" -> Kind.INTEGER;
            case "numeric", "double" -> Kind.DOUBLE;
            case "logical" -> Kind.LOGICAL;
            case "date", "idate" -> Kind.DATE;
            case "time", "itime" -> Kind.TIME;
            case "posixct", "timestamp" -> Kind.CLOCK;
            default ->
                throw ArgumentReader.refusal(
                        "colClasses",
                        "character, integer, numeric, logical, Date, ITime or POSIXct, or epoch.s, epoch.ms, epoch.us or epoch.ns",
                        name);
        };
    }
}
