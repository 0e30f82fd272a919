package furrow.engine.sql.write;

import furrow.engine.table.Table;
import org.jspecify.annotations.Nullable;

/** Answers bracket queries, read-only. The tables that it gives stay readable until the SQL is written. */
public interface Oracle {
    Table run(String script);

    /** Runs a script that sees only this table, as {@code DT}. */
    Table ask(Table table, String script);

    /** The exact text of a cell, or null if it is missing. */
    @Nullable
    String cell(Table table, int column, long row);
}
