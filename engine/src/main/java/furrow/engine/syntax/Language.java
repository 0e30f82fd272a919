package furrow.engine.syntax;

import furrow.engine.api.Api;

/** The languages in which a script may be written. */
@Api
public enum Language {
    /** That of data.table: {@code DT[i, j, by]}. */
    BRACKETS,
    SQL
}
