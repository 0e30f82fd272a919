package furrow.engine.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Puts the failures that the system reports into the user's words. */
public final class Causes {
    private Causes() {}

    /** A clause such as "permission is denied". */
    public static String of(IOException failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such file or folder";
            case AccessDeniedException _ -> "permission is denied";
            case FileAlreadyExistsException other -> other.getFile() + " is in the way";
            case FileSystemException other when other.getReason() != null -> other.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }

    /** Explains the error by which the JVM reports a mapped page that is gone. Any other is thrown on. */
    public static FurrowException ofMappingFault(InternalError error) {
        if (!String.valueOf(error.getMessage()).contains("unsafe memory access")) {
            throw error;
        }
        return cutCacheFile(error);
    }

    public static FurrowException cutCacheFile(@Nullable InternalError error) {
        return new FurrowException(
                FurrowException.Category.FILE,
                "the table's copy in the cache folder was cut short by another program, or its disk has failed."
                        + " Open the file again.",
                error);
    }
}
