package furrow.engine.regex;

/** A fast way to find matches among {@link Symbols}, which some texts would keep busy for too long. */
interface Attempt {
    /** Looks for the first match from this symbol on. It throws {@link Symbols.Spent} rather than take long. */
    boolean find(Symbols symbols, int from);

    /** The symbol at which a group starts, or -1. */
    int start(int group);

    int end(int group);
}
