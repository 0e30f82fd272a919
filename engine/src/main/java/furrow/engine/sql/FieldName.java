package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Shape;
import furrow.engine.function.Nesting;
import furrow.engine.plan.Plans;
import furrow.engine.sql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A name such as {@code t.user.age} that is no column as it stands.
 *
 * @param column the nested column that it starts with, or one whose own name has all those points
 * @param keys the rest, as the values spell them
 */
record FieldName(Relation.Field column, List<String> keys) {
    /** Null if no column of the relation can be meant. */
    static @Nullable FieldName of(Term.Name name, Relation relation) {
        List<String> parts = name.parts();
        for (int first = Math.min(1, parts.size() - 1); first >= 0; first--) {
            List<String> table = parts.subList(0, first);
            Relation.Field found = null;
            int foundEnd = 0;
            for (int end = parts.size(); end > first; end--) {
                Relation.Field column = column(table, String.join(".", parts.subList(first, end)), name, relation);
                Shape shape = column == null ? null : column.value().type().shape();
                // Without quotes a point leads to a field, even if a column has the whole name.
                if (column != null
                        && (end == parts.size() || (shape != null && (found == null || has(shape, name, end))))) {
                    found = column;
                    foundEnd = end;
                }
            }
            if (found != null) {
                return new FieldName(found, spelled(name, foundEnd, found));
            }
            // All of it may stand between one pair of quotes.
            Nesting.Path path = first < parts.size() - 1
                    ? null
                    : Nesting.Path.in(parts.getLast(), own -> {
                        Relation.Field column = column(table, own, name, relation);
                        return column == null ? null : column.value().type();
                    });
            if (path != null) {
                return new FieldName(requireNonNull(column(table, path.column(), name, relation)), path.keys());
            }
        }
        return null;
    }

    private static Relation.@Nullable Field column(List<String> table, String own, Term.Name name, Relation relation) {
        return relation.find(new Term.Name(Plans.concat(table, List.of(own)), name.place()));
    }

    private static boolean has(Shape shape, Term.Name name, int part) {
        return Names.among(name.parts().get(part), keysOf(shape), name.place()) != null;
    }

    private static List<String> keysOf(Shape shape) {
        return shape.fields() == null ? List.of() : List.copyOf(shape.fields().keySet());
    }

    /** The keys for the parts of a name after those that name the column. */
    private static List<String> spelled(Term.Name name, int end, Relation.Field column) {
        List<String> keys = new ArrayList<>();
        Shape shape = Shape.of(column.value().type());
        for (String part : name.parts().subList(end, name.parts().size())) {
            List<String> known = keysOf(shape);
            keys.add(Objects.requireNonNullElse(Names.among(part, known, name.place()), part));
            Shape inner = shape.under(keys.getLast());
            if (inner == null) {
                throw shape.items() == null
                        ? Names.unknown("field", part, known, name.place())
                        : Names.error(
                                Nesting.aboutLists(String.join(".", name.parts().subList(0, end + keys.size() - 1))),
                                name.place());
            }
            shape = inner;
        }
        return keys;
    }
}
