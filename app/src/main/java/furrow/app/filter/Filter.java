package furrow.app.filter;

import furrow.engine.syntax.Calculation;

/**
 * One condition on a table's rows.
 *
 * @param column the column in whose filter box it stands, or empty
 * @param typed what that box holds; without a column, what is looked for in all columns, or empty
 * @param condition the query text
 */
public record Filter(String column, String typed, String condition) {
    private static final String[] HARMLESS = """
            ( ! & | == != < <= > >= + - * / %% %/% %in% %notin% %between% %like% %ilike% %flike% c . between is.na \
            is.nan is.finite is.infinite fcoalesce lowerBin upperBin as.IDate as.ITime as.POSIXct as.numeric \
            as.character as.decimal convertDateTime format year quarter month wday hour startsWith endsWith \
            readAs""".split(" ");

    /** A condition that belongs to no box. */
    public static Filter of(String condition) {
        return new Filter("", "", condition);
    }

    /** Whether this is a search of all columns. */
    public boolean searches() {
        return column.isEmpty() && !typed.isEmpty();
    }

    /** Whether the condition only compares, as those of clicks do. One that was read from a file may be any script. */
    public boolean onlyCompares() {
        return Calculation.usesOnly(condition, HARMLESS);
    }
}
