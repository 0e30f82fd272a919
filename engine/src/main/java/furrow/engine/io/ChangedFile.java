package furrow.engine.io;

import furrow.engine.error.FurrowException;
import java.nio.file.Path;

/** Rows are needed from a file that is no longer the one which was opened. */
public final class ChangedFile extends FurrowException {
    private static final long serialVersionUID = 1;

    ChangedFile(Path file) {
        super(
                Category.FILE,
                "cannot read " + file + ": it has changed or is gone since it was opened, and these rows had not been"
                        + " read yet. Reload the table, or open the file again.");
    }
}
