package furrow.engine.remote;

/** How a server's column differs from the one that Furrow reads from it, and the SQL that takes the difference away. */
public enum Quirk {
    NONE("{0}"),
    /** The server computes with its type in a way of its own, so it can only be fetched. */
    OPAQUE("{0}"),
    /** Its collation may take different texts for equal. */
    COLLATED("{0} collate \"C\""),
    /** PostgreSQL sends a CHAR with its padding, but computes without it. */
    PADDED("textin(bpcharout({0})) collate \"C\""),
    INFINITE_TIMES(missingUnless("isfinite({0})")),
    /** A numeric that may be NaN or infinite. */
    NOT_NUMBERS(missingUnless("{0} - {0} = 0")),
    END_OF_DAY(missingUnless("{0} < '24:00'"));

    /**
     * A condition that is true until it is replaced. A query then fails on meeting a value that Furrow takes for
     * missing, with that value in its message. That is the only way to learn of one without reading the table twice.
     */
    static final String TRIPWIRE = "'unheld' = 'unheld'";

    final String template;

    Quirk(String template) {
        this.template = template;
    }

    private static String missingUnless(String holds) {
        return "case when " + holds + " then {0} when " + TRIPWIRE
                + " and cast(cast({0} as text) as boolean) then null end";
    }
}
