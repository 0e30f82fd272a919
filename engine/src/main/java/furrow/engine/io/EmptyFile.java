package furrow.engine.io;

import furrow.engine.error.FurrowException;
import java.nio.file.Path;

/** A file without a row or a header. Alone it is refused, and among others it is left out. */
public final class EmptyFile extends FurrowException {
    private static final long serialVersionUID = 1;

    public EmptyFile(Path file, String cause) {
        super(Category.FILE, FileErrors.cannotRead(file, cause).getMessage());
    }
}
