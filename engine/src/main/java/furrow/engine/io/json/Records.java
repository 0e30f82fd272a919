package furrow.engine.io.json;

import furrow.engine.io.Malformed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a document has its rows.
 *
 * @param path the keys that lead to them, with points between; empty if they are the document
 * @param owner the object in which they are a member, or the document
 */
record Records(String path, Orient orient, Outline part, Outline owner) {
    /** Under these keys a list is the table, even if it is empty or something else is longer. */
    private static final Set<String> USUAL = Set.of(
            "data",
            "results",
            "result",
            "items",
            "records",
            "rows",
            "features",
            "value",
            "values",
            "hits",
            "docs",
            "entries");

    /** Under these keys, beside a list of lists, stand the names of its columns. */
    private static final List<String> NAMES =
            List.of("columns", "column_names", "columnNames", "fields", "headers", "header");

    /** The places that could be meant, the likeliest first. */
    static List<Records> in(Outline document) {
        List<Records> found = new ArrayList<>();
        collect("", document, document, document.bytes(), found);
        found.sort(Comparator.comparing((Records records) -> !records.isUsual())
                .thenComparingLong(records -> -records.part.bytes()));
        return found;
    }

    private static void collect(String path, Outline part, Outline owner, long bytes, List<Records> found) {
        Orient orient = Orient.of(part);
        // pandas' "split" can look like three columns.
        boolean split = part.members.values().stream().anyMatch(member -> Orient.of(member) == Orient.VALUES)
                && namesIn(part) != null;
        Records records = orient == null || split ? null : new Records(path, orient, part, owner);
        if (records != null && records.isLikely(bytes)) {
            found.add(records);
        } else {
            part.members.forEach(
                    (key, member) -> collect(path.isEmpty() ? key : path + "." + key, member, part, bytes, found));
        }
    }

    /** One record may have two addresses, or pairs of coordinates, without being a table of them. */
    private boolean isLikely(long bytes) {
        return path.isEmpty()
                || isUsual()
                || switch (orient) {
                    case RECORDS -> part.count > 0;
                    case VALUES -> names() != null;
                    case INDEX, COLUMNS -> 2 * part.bytes() > bytes;
                };
    }

    private boolean isUsual() {
        return USUAL.contains(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    }

    /** The rows at a path that the user gave; null unless the outline has an object or a list there. */
    static @Nullable Records at(String path, @Nullable Orient asked, Outline document) {
        Outline part = document.at(path);
        if (part == null || !part.token.isStructStart()) {
            return null;
        }
        Outline owner = document.at(path.substring(0, Math.max(0, path.lastIndexOf('.'))));
        Orient orient = asked != null ? asked : Objects.requireNonNullElse(Orient.of(part), Orient.RECORDS);
        boolean fits = switch (orient) {
            case RECORDS -> true;
            case VALUES -> part.isList();
            case INDEX -> part.isObject();
            case COLUMNS -> Orient.areColumns(part);
        };
        if (!fits) {
            throw new Malformed("its records are not laid out as orient = \"" + orient.label() + "\" says"
                    + (orient == Orient.COLUMNS ? ": the columns must have the same keys in the same order" : ""));
        }
        return new Records(path, orient, part, Objects.requireNonNullElse(owner, document));
    }

    /** The list of the names of the columns, if the rows are lists and have one beside them. */
    @Nullable
    Outline names() {
        Outline names = namesIn(owner);
        return part.equals(names) || (orient != Orient.VALUES && part.count > 0) ? null : names;
    }

    private static @Nullable Outline namesIn(Outline object) {
        return NAMES.stream()
                .map(object.members::get)
                .filter(list -> list != null && list.isList() && list.count > 0)
                .findFirst()
                .orElse(null);
    }

    /** The list with a key for each row that stands beside rows which are lists, or null. */
    @Nullable
    Outline index() {
        Outline index = orient == Orient.VALUES ? owner.members.get("index") : null;
        return index != null && index.isList() && index.count == part.count && !index.equals(part) ? index : null;
    }

    /** The paths of what the document has besides the rows, without what only describes a layout. */
    List<String> leftOut(Outline document) {
        List<String> left = new ArrayList<>();
        addLeftOut("", document, left);
        left.removeAll(
                path.equals("features")
                        ? List.of("type")
                        : document.at("schema.fields") != null ? List.of("schema") : List.of());
        return left;
    }

    private void addLeftOut(String above, Outline object, List<String> left) {
        if (!object.equals(part)) {
            object.members.forEach((key, member) -> {
                if ((path + ".").startsWith(above + key + ".")) {
                    addLeftOut(above + key + ".", member, left);
                } else if (!member.equals(names()) && !member.equals(index())) {
                    left.add(above + key);
                }
            });
        }
    }
}
