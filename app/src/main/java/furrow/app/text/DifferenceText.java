package furrow.app.text;

import static java.util.stream.Collectors.joining;

import furrow.engine.compare.Differences;
import furrow.engine.compare.Differences.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says in sentences how two tables differ. */
public final class DifferenceText {
    private static final int MOST_NAMED = 8;
    private static final int LONGEST_NAME = 40;

    private DifferenceText() {}

    public static String rows(Differences found) {
        if (found.added() + found.removed() + found.changed() == 0) {
            return "No row differs (" + Figures.count(found.same(), "row") + ").";
        }
        return Figures.count(found.changed(), "row") + " changed, " + Figures.count(found.added()) + " added, "
                + Figures.count(found.removed()) + " removed, " + Figures.count(found.same()) + " the same.";
    }

    /** The counts of the columns that have changed cells, if any has. */
    public static Optional<String> cells(Differences found) {
        return listing(
                "Changed cells", found, field -> field.cells() > 0, field -> " (" + Figures.count(field.cells()) + ")");
    }

    /** What the rows of a comparison do not show: differences of schema, and keys that do not tell rows apart. */
    public static List<String> cautions(Differences found) {
        boolean hasKey = !found.columns().stream()
                .filter(field -> field.oldType() != null && field.newType() != null)
                .allMatch(Field::isKey);
        return Stream.of(
                        listing("Only in the new table", found, field -> field.oldType() == null, _ -> ""),
                        listing("Only in the old table", found, field -> field.newType() == null, _ -> ""),
                        listing(
                                "Another type",
                                found,
                                Field::isRetyped,
                                field -> " (was " + field.oldType() + ", is " + field.newType() + ")"),
                        Optional.of(
                                        Figures.count(found.repeatedKeys(), "key")
                                                + (found.repeatedKeys() == 1 ? " is" : " are")
                                                + " in more than one row; equal rows were paired first, and the rest in their order.")
                                .filter(_ -> hasKey && found.repeatedKeys() > 0))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> listing(
            String title, Differences found, Predicate<Field> wanted, Function<Field, String> detail) {
        List<Field> fields = found.columns().stream().filter(wanted).toList();
        String more = fields.size() > MOST_NAMED ? " and " + Figures.count(fields.size() - MOST_NAMED) + " more" : "";
        return Optional.of(fields.stream()
                        .limit(MOST_NAMED)
                        .map(field -> Visible.of(Visible.cut(field.name(), LONGEST_NAME)) + detail.apply(field))
                        .collect(joining(", ", title + ": ", more + ".")))
                .filter(_ -> !fields.isEmpty());
    }
}
