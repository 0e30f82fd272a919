package furrow.engine.io;

import furrow.engine.error.FurrowException;

/** Says that a file ends inside quotes, which for one that is still being written is no fault. */
public final class OpenQuote extends FurrowException {
    private static final long serialVersionUID = 1;

    /** Where the unfinished row starts, from 1. */
    final long line;

    public OpenQuote(FurrowException worded, long line) {
        super(worded.category(), worded.getMessage());
        this.line = line;
    }
}
