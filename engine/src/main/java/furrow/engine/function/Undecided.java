package furrow.engine.function;

/** Ends a trial run at a point where what follows depends on data. */
public final class Undecided extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Undecided() {
        super("depends on data", null, false, false);
    }
}
