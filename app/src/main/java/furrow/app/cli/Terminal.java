package furrow.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Where a command writes.
 *
 * @param interactive whether {@code out} is a terminal, which a person reads, and not a file or a pipe
 */
public record Terminal(OutputStream out, PrintWriter err, BooleanSupplier interactive) {
    public static Terminal system() {
        return new Terminal(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
                new PrintWriter(System.err, true, UTF_8),
                Terminal::standardOutputIsTerminal);
    }

    /** Java's own console exists only when the input is a terminal too, so the C library is asked where it can be. */
    private static boolean standardOutputIsTerminal() {
        Linker linker = Linker.nativeLinker();
        var isatty = linker.defaultLookup().find("isatty");
        if (isatty.isEmpty()) {
            return Optional.ofNullable(System.console())
                    .filter(Console::isTerminal)
                    .isPresent();
        }
        try {
            var signature = FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT);
            return (int) linker.downcallHandle(isatty.get(), signature).invokeExact(1) == 1;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
