package furrow.app.grid;

/** The column by which a grid's rows are sorted. */
public record SortOrder(int column, boolean descending) {}
