package furrow.engine.sql;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Values;
import furrow.engine.plan.Plans;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How SQL matches names: without regard to case, unless that is all that tells two apart. */
public final class Names {
    private Names() {}

    /** Those of some things that a name stands for. */
    static <T> List<T> matching(String name, List<T> things, Function<T, String> nameOf) {
        List<T> alike = things.stream()
                .filter(thing -> nameOf.apply(thing).equalsIgnoreCase(name))
                .toList();
        List<T> same =
                alike.stream().filter(thing -> nameOf.apply(thing).equals(name)).toList();
        return same.isEmpty() ? alike : same;
    }

    /** The one of some names that is meant, if any. */
    public static @Nullable String among(String name, List<String> names, Place place) {
        List<String> found = matching(name, names, Function.identity());
        if (found.size() > 1) {
            throw error(
                    quote(name) + " could be " + quote(found.get(0)) + " or " + quote(found.get(1))
                            + ". Write it just as it is spelt.",
                    place);
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    /** The position of the one column that is meant. */
    static int position(Term.Name name, List<String> columns) {
        String found = among(name.parts().getLast(), columns, name.place());
        if (found == null) {
            throw unknown("column", name.parts().getLast(), columns, name.place());
        }
        return columns.indexOf(found);
    }

    /** The names, with {@code _1}, {@code _2} and so on added to those that repeat. */
    static List<String> distinct(List<String> names) {
        return Values.distinctNames(names, "_");
    }

    /** Some names, the first of which are replaced. */
    static List<String> renamed(List<String> names, List<String> first, Place place) {
        if (first.size() > names.size()) {
            throw error("there are " + first.size() + " names here, but only " + names.size() + " columns", place);
        }
        return Plans.concat(first, names.subList(first.size(), names.size()));
    }

    public static QueryException unknown(String sort, String name, Collection<String> known, Place place) {
        return error("no " + sort + " named " + quote(name) + "." + Spelling.suggest(name, known), place);
    }

    static QueryException error(String reason, Place place) {
        return new QueryException(FurrowException.Category.NAME, reason, place);
    }

    static String quote(String name) {
        return Spelling.quote(name);
    }
}
