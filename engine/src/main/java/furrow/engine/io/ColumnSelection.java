package furrow.engine.io;

import furrow.engine.api.Api;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some of a file's columns, as {@code select} or {@code drop} lists them. An entry of digits alone is a number, from 1.
 * Any other is a name, which stands between double quotes if it could be taken for something else.
 */
@Api
public final class ColumnSelection {
    public static final String SELECT = "select";
    static final String DROP = "drop";

    private static final int NAMES_SHOWN = 20;

    private final String argument;
    private final List<String> entries;
    private final Set<String> lookup;
    private boolean ignoresCase;

    @FunctionalInterface
    interface Reader {
        Imported read(ImportOptions options, Consumer<Table> preview) throws IOException;
    }

    ColumnSelection(String argument, List<String> entries) {
        this.argument = argument;
        this.entries = entries;
        lookup = new HashSet<>();
        for (String entry : entries) {
            String name = nameIn(entry);
            lookup.add(name == null ? Integer.toString(number(entry)) : entryFor(name));
        }
    }

    /** A name such as {@code user.age} may be a field, and so also selects {@code user}. */
    static ColumnSelection ofNames(Collection<String> names, boolean ignoresCase) {
        ColumnSelection selection = new ColumnSelection(
                SELECT,
                names.stream()
                        .<String>mapMulti((name, all) -> {
                            for (int end = name.length(); end >= 0; end = name.lastIndexOf('.', end - 1)) {
                                all.accept(name.substring(0, end));
                            }
                        })
                        .map(name -> entryFor(ignoresCase ? name.toLowerCase(Locale.ROOT) : name))
                        .toList());
        selection.ignoresCase = ignoresCase;
        return selection;
    }

    /** Whether an argument of {@code fread} lists columns in this way. */
    public static boolean isArgument(String name) {
        return name.equals(SELECT) || name.equals(DROP);
    }

    public static String entryFor(String name) {
        return name.equals(nameIn(name)) ? name : '"' + name + '"';
    }

    /** Null for a number. */
    public static @Nullable String nameIn(String entry) {
        if (entry.length() > 1 && entry.startsWith("\"") && entry.endsWith("\"")) {
            return entry.substring(1, entry.length() - 1);
        }
        boolean digits = !entry.isEmpty();
        for (int at = 0; at < entry.length(); at++) {
            digits &= entry.charAt(at) >= '0' && entry.charAt(at) <= '9';
        }
        return digits ? null : entry;
    }

    /**
     * Reads a file, and gives only the columns that the options select, under the names that they give. The reader keeps
     * every column in its place, but need not convert the others.
     */
    static Imported read(ImportOptions options, Consumer<Table> preview, Reader reader) throws IOException {
        ColumnSelection selection = options.selection();
        if (selection == null) {
            return reader.read(options, preview);
        }
        Imported whole = reader.read(options.beforeSelecting(), rows -> {
            // Later rows may add the column that is asked for.
            if (selection.entries.stream().allMatch(entry -> position(entry, rows) >= 0)) {
                preview.accept(selection.of(rows, options.columnNames()));
            }
        });
        Table table = whole.table();
        Table.Store store = table.store();
        if (store != null) {
            store.requireWhole();
        }
        List<Problem> problems = new ArrayList<>();
        for (Problem problem : whole.problems()) {
            int position = table.position(problem.column());
            if (position < 0 || selection.has(problem.column(), position)) {
                problems.add(problem);
            }
        }
        return new Imported(
                selection.of(table, options.columnNames()),
                whole.settings(),
                List.copyOf(problems),
                whole.problemCount() - whole.problems().size() + problems.size(),
                whole.fingerprint() + "\n" + options,
                whole.evidence());
    }

    /** Takes a position from 0. */
    public boolean has(String name, int position) {
        boolean listed = lookup.contains(entryFor(ignoresCase ? name.toLowerCase(Locale.ROOT) : name))
                || lookup.contains(Integer.toString(position + 1));
        return listed == argument.equals(SELECT);
    }

    /** Whether a column can be meant, before its position is known. */
    public boolean mayHave(String name) {
        return has(name, -1) || entries.stream().anyMatch(entry -> nameIn(entry) == null);
    }

    /** Where a file's table has each of the selected columns. */
    List<Integer> positionsIn(Table table) {
        List<Integer> listed =
                entries.stream().map(entry -> require(entry, table)).toList();
        return argument.equals(SELECT) ? listed : table.otherPositions(listed);
    }

    private Table of(Table table, @Nullable List<String> names) {
        List<Integer> positions = positionsIn(table);
        Set<Integer> seen = new HashSet<>();
        for (int position : positions) {
            if (!seen.add(position)) {
                throw FurrowException.value(
                        "`select` has the column `" + table.names().get(position) + "` twice");
            }
        }
        Table kept = table.withColumns(positions);
        if (kept.width() == 0) {
            throw FurrowException.value("`" + argument + "` leaves no column to read");
        }
        if (names == null) {
            return kept;
        }
        ColumnNames.requireOneEach(names, kept.width());
        return new Table(ColumnNames.distinct(names, names.size()), kept.columns());
    }

    private int require(String entry, Table table) {
        int position = position(entry, table);
        if (position >= 0) {
            return position;
        }
        String name = nameIn(entry);
        if (name == null) {
            throw FurrowException.value("`" + argument + "` has the number " + entry
                    + ", but the file's columns are 1 to " + table.width());
        }
        throw FurrowException.name("`" + argument + "` names `" + name + "`, but the file has no such column. It has "
                + String.join(", ", table.names().subList(0, Math.min(NAMES_SHOWN, table.width())))
                + (table.width() > NAMES_SHOWN ? " and more." : "."));
    }

    private static int position(String entry, Table table) {
        String name = nameIn(entry);
        return name != null ? table.position(name) : number(entry) <= table.width() ? number(entry) - 1 : -1;
    }

    private static int number(String digits) {
        return digits.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(digits);
    }
}
