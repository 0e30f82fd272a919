package furrow.app.workspace;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.error.FurrowException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A value that lives in a file of the {@link Home}, which other windows may change too. */
public final class Kept<T> {
    private final Home home;
    private final String name;
    private final StoredFile<T> format;
    private final T initial;
    private final Consumer<Throwable> failed;

    /** Failures are told on the home's thread. */
    public Kept(Home home, String name, Class<T> type, T initial, Consumer<Throwable> failed) {
        this.home = home;
        this.name = name + ".json";
        this.initial = initial;
        this.failed = failed;
        format = new StoredFile<>(type, name, 1);
    }

    public CompletableFuture<T> load() {
        return CompletableFuture.supplyAsync(this::read, home.disk()).exceptionally(failure -> {
            failed.accept(requireNonNullElse(failure.getCause(), failure));
            return initial;
        });
    }

    /** Changes what the file holds by then, so that another window's changes stay. */
    public void change(UnaryOperator<T> change) {
        home.disk().execute(() -> {
            try {
                format.write(home.file(name), change.apply(read()));
            } catch (FurrowException failure) {
                failed.accept(failure);
            }
        });
    }

    private T read() {
        return home.read(home.file(name), format, failed).orElse(initial);
    }
}
