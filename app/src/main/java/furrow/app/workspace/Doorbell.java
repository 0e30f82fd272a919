package furrow.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.SourceFiles;
import furrow.engine.error.FurrowException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a second launch hand its files to the running window. It is a socket file in the owner-only home, so it is out
 * of reach of the network and of other users. Wherever that fails, the second launch opens a window of its own.
 */
public final class Doorbell implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 5;
    private static final int MOST_BYTES = 1 << 22;
    private static final int TAKEN = 1;

    private final ServerSocketChannel server;
    private final Path file;

    private Doorbell(ServerSocketChannel server, Path file) {
        this.server = server;
        this.file = file;
    }

    /** Whether a running window took the files. A workspace or standard input needs a process of its own. */
    public static boolean handOver(Home home, List<Path> files) {
        if (files.isEmpty()
                || files.stream()
                        .anyMatch(file -> Workspace.isNamedLikeOne(file) || file.equals(SourceFiles.STANDARD_INPUT))) {
            return false;
        }
        try {
            return Files.exists(socketOf(home)) && ring(socketOf(home), files);
        } catch (IOException | FurrowException e) {
            return false;
        }
    }

    /** Starts to take files, unless another window does. The receiver's answer comes when it has them. */
    public static Optional<Doorbell> install(Home home, Function<List<Path>, CompletableFuture<?>> receiver) {
        try {
            Path file = socketOf(home);
            if (isAnswered(file)) {
                return Optional.empty();
            }
            Files.deleteIfExists(file);
            Doorbell bell = new Doorbell(
                    ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(file)), file);
            Thread.ofPlatform().name("furrow-doorbell").daemon().start(() -> bell.answer(receiver));
            return Optional.of(bell);
        } catch (IOException | FurrowException e) {
            return Optional.empty();
        }
    }

    /** A window on another display is of no use to this launch. */
    private static Path socketOf(Home home) {
        return home.file("bell-" + Integer.toHexString(Objects.hashCode(System.getenv("DISPLAY"))));
    }

    private static boolean isAnswered(Path file) {
        try (SocketChannel _ = SocketChannel.open(UnixDomainSocketAddress.of(file))) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean ring(Path socket, List<Path> files) throws IOException {
        try (SocketChannel window = SocketChannel.open(UnixDomainSocketAddress.of(socket));
                Selector selector = Selector.open()) {
            String paths =
                    files.stream().map(file -> file.toAbsolutePath().toString()).collect(Collectors.joining("\0"));
            Channels.newOutputStream(window).write(paths.getBytes(UTF_8));
            window.shutdownOutput().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            return selector.select(1000L * PATIENCE_SECONDS) > 0 && window.read(ByteBuffer.allocate(1)) > 0;
        }
    }

    private void answer(Function<List<Path>, CompletableFuture<?>> receiver) {
        while (server.isOpen()) {
            try (SocketChannel caller = server.accept()) {
                String paths = new String(Channels.newInputStream(caller).readNBytes(MOST_BYTES), UTF_8);
                if (!paths.isEmpty()) {
                    receiver.apply(Stream.of(paths.split("\0", -1))
                                    .map(Path::of)
                                    .toList())
                            .join();
                    Channels.newOutputStream(caller).write(TAKEN);
                }
            } catch (IOException | InvalidPathException | CompletionException e) {
                // The caller gets no answer, and opens its own window.
            }
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        Files.deleteIfExists(file);
    }
}
