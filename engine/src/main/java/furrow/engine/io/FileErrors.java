package furrow.engine.io;

import furrow.engine.api.Api;
import furrow.engine.error.Causes;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.nio.file.Path;

/** Words the failures of reading and writing files. */
@Api
public final class FileErrors {
    private FileErrors() {}

    public static FurrowException cannotRead(Path file, String cause) {
        return new FurrowException(FurrowException.Category.FILE, "cannot read " + file + ": " + cause);
    }

    public static FurrowException pastLimit(Path file, String cause) {
        return FurrowException.limit("cannot read " + file + ": " + cause);
    }

    /** A failure such as "cannot write out.csv: permission is denied". */
    public static FurrowException failed(String action, IOException failure) {
        return new FurrowException(
                FurrowException.Category.FILE, "cannot " + action + ": " + Causes.of(failure), failure);
    }
}
