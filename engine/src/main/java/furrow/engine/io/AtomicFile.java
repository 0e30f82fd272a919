package furrow.engine.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import furrow.engine.api.Api;
import furrow.engine.disk.Outlier;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** Writes a user's file so that it has either its old content or all of the new. */
@Api
public final class AtomicFile {
    private AtomicFile() {}

    /** Produces the bytes of a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Produces the bytes of a file, in any order. */
    public interface ChannelContent {
        void writeTo(FileChannel channel) throws IOException;
    }

    public static void write(Path file, Content content) {
        writeChannel(file, channel -> content.writeTo(Channels.newOutputStream(channel)));
    }

    public static void writeChannel(Path file, ChannelContent content) {
        try {
            if (!Files.exists(file)) {
                replace(file, content);
            } else if (Files.isRegularFile(file)) {
                if (!Files.isWritable(file)) {
                    throw new FileSystemException(file.toString(), null, "it is read-only");
                }
                replace(file.toRealPath(), content);
            } else {
                // A pipe or a device cannot be replaced by renaming.
                try (FileChannel channel = FileChannel.open(file, WRITE)) {
                    content.writeTo(channel);
                }
            }
        } catch (IOException e) {
            throw FileErrors.failed("write " + file, e);
        } catch (UncheckedIOException e) {
            throw FileErrors.failed("write " + file, requireNonNull(e.getCause()));
        }
    }

    private static void replace(Path file, ChannelContent content) throws IOException {
        try (Outlier outlier = Outlier.in(requireNonNull(file.toAbsolutePath().getParent()))) {
            Path temporary = outlier.path();
            try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
                boolean replacing = Files.exists(file);
                if (replacing && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(file));
                }
                content.writeTo(channel);
                if (replacing) {
                    // Otherwise a power loss could leave neither the old content nor the new.
                    channel.force(false);
                }
            }
            SourceFile.preserve(file);
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
