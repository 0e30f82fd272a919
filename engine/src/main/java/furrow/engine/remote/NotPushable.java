package furrow.engine.remote;

/** Says that a part of a query has no SQL of the same meaning. The message names the part. */
public final class NotPushable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NotPushable(String part) {
        super(part, null, false, false);
    }
}
