package furrow.engine.sql.tree;

/** One term of {@code ORDER BY}. */
public record Ordering(Term value, boolean descending, boolean nullsFirst) {}
