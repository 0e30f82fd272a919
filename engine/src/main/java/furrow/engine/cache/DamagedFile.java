package furrow.engine.cache;

import java.io.IOException;

/** A stored table is not what was written. */
public final class DamagedFile extends IOException {
    private static final long serialVersionUID = 1;

    DamagedFile() {
        super("it is damaged: a checksum or a length is wrong");
    }
}
