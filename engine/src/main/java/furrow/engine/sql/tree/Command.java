package furrow.engine.sql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of SQL. */
public sealed interface Command {
    /** A query whose rows are shown. */
    record Show(Query query) implements Command {}

    /** {@code CREATE TABLE} or {@code CREATE VIEW}, with any new names for the first columns. */
    record Create(Term.Name name, boolean view, IfExists ifExists, List<String> columns, Query query)
            implements Command {}

    /** What to do if a name is taken. */
    enum IfExists {
        FAIL,
        REPLACE,
        KEEP
    }

    /** {@code DROP TABLE} or {@code DROP VIEW}. */
    record Drop(List<Term.Name> names, boolean ifExists) implements Command {}

    /** {@code INSERT}, into all columns if none is named. */
    record Insert(Term.Name table, List<Term.Name> columns, boolean byName, Query rows) implements Command {}

    /** {@code UPDATE}. Each column has the value at its position. */
    record Update(Target target, List<Term.Name> columns, List<Term> values) implements Command {}

    /** {@code DELETE}. */
    record Delete(Target target) implements Command {}

    /** The rows to change: those of a table for which, with some row of the other source, the condition is true. */
    record Target(
            List<Query.With> with,
            Term.Name table,
            String alias,
            @Nullable Source other,
            @Nullable Term where) {}
}
