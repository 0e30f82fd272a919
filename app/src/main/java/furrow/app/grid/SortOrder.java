package furrow.app.grid;

/** A column by which a grid's rows are sorted. */
public record SortOrder(String column, boolean descending) {}
