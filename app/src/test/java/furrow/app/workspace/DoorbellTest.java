package furrow.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoorbellTest {
    private final List<Path> received = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aRunningWindowTakesFilesButNotWorkspaces() throws IOException {
        List<Path> files = List.of(Path.of("my é.csv"), folder.resolve("two\nlines.parquet"));
        try (Home home = new Home(folder)) {
            try (Doorbell _ = Doorbell.install(home, this::receive).orElseThrow()) {
                assertThat(Doorbell.install(home, this::receive)).isEmpty();
                assertThat(Doorbell.handOver(home, files)).isTrue();
                assertThat(Doorbell.handOver(home, List.of(Path.of("study.furrow"))))
                        .isFalse();
                assertThat(Doorbell.handOver(home, List.of())).isFalse();
            }
            assertThat(received).containsExactly(files.get(0).toAbsolutePath(), files.get(1));
            assertThat(Doorbell.handOver(home, files)).isFalse();
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void whatAKilledWindowLeftIsReplaced() throws IOException {
        try (Home home = new Home(folder)) {
            Path socket;
            try (Doorbell _ = Doorbell.install(home, this::receive).orElseThrow();
                    Stream<Path> files = Files.list(folder)) {
                socket = files.findFirst().orElseThrow();
            }
            ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                    .bind(UnixDomainSocketAddress.of(socket))
                    .close();
            assertThat(Doorbell.handOver(home, List.of(folder))).isFalse();
            try (Doorbell _ = Doorbell.install(home, this::receive).orElseThrow()) {
                assertThat(Doorbell.handOver(home, List.of(folder))).isTrue();
            }
        }
    }

    private CompletableFuture<?> receive(List<Path> files) {
        return CompletableFuture.completedFuture(received.addAll(files));
    }
}
