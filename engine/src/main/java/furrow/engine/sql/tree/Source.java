package furrow.engine.sql.tree;

import furrow.engine.syntax.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands in {@code FROM}. */
public sealed interface Source {
    Place place();

    /** A variable, a named query or a file. Only a file's name may be {@code text}, between single quotes. */
    record Named(List<String> parts, boolean text, Place place) implements Source {}

    /** A function that gives a table. An argument that is given by name has that as its alias. */
    record Call(String function, List<Query.Item> arguments, Place place) implements Source {}

    /** A query. */
    record Derived(Query query, Place place) implements Source {}

    /** A source under another name, with any new names for its first columns. */
    record Aliased(Source source, String name, List<String> columns, Place place) implements Source {}

    /** Two sources. A cross join has no condition, is not natural and uses no column. */
    record Join(
            Source left,
            Kind kind,
            boolean asOf,
            Source right,
            @Nullable Term on,
            List<Term.Name> using,
            boolean natural,
            Place place)
            implements Source {}

    /** Which rows a join keeps. */
    enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }
}
