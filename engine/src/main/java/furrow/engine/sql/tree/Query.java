package furrow.engine.sql.tree;

import furrow.engine.syntax.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What gives rows, with the clauses that any such thing may have. */
public record Query(
        List<With> with,
        Body body,
        List<Ordering> order,
        @Nullable Term limit,
        @Nullable Term offset,
        Place place) {
    public Query(Body body, Place place) {
        this(List.of(), body, List.of(), null, null, place);
    }

    /** A named query, with any new names for its first columns. */
    public record With(String name, List<String> columns, Query query, boolean recursive, Place place) {}

    /** A term with its alias, which is empty if there is none. The place is that of both. */
    public record Item(Term value, String alias, Place place) {}

    /** A query without its order and its limit. */
    public sealed interface Body {}

    /**
     * {@code SELECT}.
     *
     * @param distinct null for all rows, empty for {@code DISTINCT}, else the terms of {@code DISTINCT ON}
     * @param groups the grouping sets, of which a plain {@code GROUP BY} has one. {@code ALL} is a star
     */
    public record Select(
            @Nullable List<Term> distinct,
            List<Item> items,
            @Nullable Source from,
            @Nullable Term where,
            List<List<Term>> groups,
            @Nullable Term having,
            @Nullable Term qualify)
            implements Body {
        /** {@code SELECT *}. */
        public static Select all(@Nullable Source from, @Nullable Term where, Place place) {
            Item star = new Item(new Term.Star("", List.of(), List.of(), place), "", place);
            return new Select(null, List.of(star), from, where, List.of(), null, null);
        }
    }

    /** {@code VALUES}. */
    public record Values(List<List<Term>> rows) implements Body {}

    /** {@code UNION} and its like. */
    public record Combination(Query left, Operation operation, boolean all, boolean byName, Query right)
            implements Body {}

    /** A query between parentheses. */
    public record Nested(Query query) implements Body {}

    /** How two queries are combined. */
    public enum Operation {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
