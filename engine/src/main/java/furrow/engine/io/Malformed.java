package furrow.engine.io;

/** Why a file cannot be read, in words that follow its name. */
public final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Malformed(String cause) {
        super(cause);
    }
}
