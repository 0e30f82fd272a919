package furrow.engine.window;

/** What a window can compute for each row. The names are those of SQL. */
public enum WindowFunction {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    NTH_VALUE,
    COUNT,
    SUM,
    AVG,
    PRODUCT,
    MIN,
    MAX,
    ARG_MIN,
    ARG_MAX,
    VAR_SAMP,
    VAR_POP,
    STDDEV_SAMP,
    STDDEV_POP,
    COVAR_SAMP,
    COVAR_POP,
    CORR,
    QUANTILE_CONT,
    QUANTILE_DISC,
    COUNT_DISTINCT,
    /** Any aggregate of groups, for which the rows of each frame are made a group. */
    AGGREGATE
}
