package furrow.engine.exec;

/** A part of a query has no form in a plan, so the interpreter runs it. */
final class Unbound extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unbound() {
        super(null, null, false, false);
    }

    static void unless(boolean possible) {
        if (!possible) {
            throw new Unbound();
        }
    }
}
