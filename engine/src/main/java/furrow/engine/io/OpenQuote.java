package furrow.engine.io;

import furrow.engine.error.FurrowException;

/** Says that a file ends inside quotes, which for one that is still being written is no fault. */
public final class OpenQuote extends FurrowException {
    private static final long serialVersionUID = 1;

    public OpenQuote(FurrowException worded) {
        super(worded.category(), worded.getMessage());
    }
}
