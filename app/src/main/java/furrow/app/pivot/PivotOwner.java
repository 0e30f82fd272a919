package furrow.app.pivot;

import furrow.app.filter.Filter;
import furrow.app.filter.ValuesModel;
import furrow.engine.table.Table;
import java.util.Optional;

/** What the builder asks of the tab whose table it pivots. */
public interface PivotOwner {
    /** The table before it is grouped, for its names and types, once it is there. */
    Optional<Table> source();

    void change(Pivot pivot);

    /** Keeps the pivot under a name, or no longer for an empty one. */
    void rename(String name);

    /** Keeps the pivot, and shows the rows to start another. */
    void startAnother();

    /** Filters the rows before they are grouped, by what a column's filter box would hold. */
    void filter(String column, String typed);

    /** Takes one of those filters back, and changes the pivot with it. */
    void dropFilter(Filter filter, Pivot pivot);

    /** The list of a column's values among the rows that the other filters keep. */
    Optional<ValuesModel> values(String column);
}
