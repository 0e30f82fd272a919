package furrow.engine.column;

import furrow.engine.api.Api;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What sets a cell apart from its neighbours. It is no part of the value, and no file holds it. */
@Api
public enum Mark {
    EDITED,
    ADDED,
    REMOVED,
    CHANGED,
    /** An earlier value that the later one equals. */
    SAME;

    private static final List<Mark> ALL = List.of(values());

    /** A column whose cells may have marks. */
    public interface Bearer {
        /** The ordinal of each row's mark, missing where it has none. */
        Column marks();
    }

    /** The {@linkplain Bearer#marks marks} of a column, or of the one that it is a view of; null if it has none. */
    public static @Nullable Column columnOf(Column column) {
        if (column instanceof GatheredColumn(Column source, Column rows)) {
            Column marks = columnOf(source);
            return marks == null ? null : GatheredColumn.of(marks, rows);
        }
        return column instanceof Bearer bearer ? bearer.marks() : null;
    }

    /** The marks of some rows of a column, with null for a cell that has none. */
    public static @Nullable Mark[] of(Column column, long from, int count) {
        @Nullable Mark[] found = new Mark[count];
        Column marks = columnOf(column);
        if (marks == null) {
            return found;
        }
        Batch batch = new Batch(count);
        for (int done = 0; done < count; done += batch.size) {
            marks.read(from + done, Math.min(count - done, Batch.ROWS), batch);
            for (int i = 0; i < batch.size; i++) {
                found[done + i] = batch.isMissing(i) ? null : ALL.get((int) batch.values[i]);
            }
        }
        return found;
    }
}
