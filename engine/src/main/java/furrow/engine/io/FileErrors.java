package furrow.engine.io;

import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words the failures of reading and writing files. */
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
        return new FurrowException(FurrowException.Category.FILE, "cannot " + action + ": " + cause(failure), failure);
    }

    private static String cause(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such file or folder";
            case AccessDeniedException _ -> "permission is denied";
            case FileAlreadyExistsException other -> other.getFile() + " is in the way";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }
}
