package furrow.app.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.ValueText;
import furrow.engine.io.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tables whose every cell can be worked out from its place, so that what the window shows can be checked. */
final class Generated {
    private static final int[] RANGES = {100, 30_000, 200, 120, 250, 9};
    private static final int REPEATED_BYTES = 64 << 20;

    private Generated() {}

    /** The cell of {@link #script}'s table. */
    static String storedCell(long row, int column) {
        long number = (row + 1) * (7919 + column) % RANGES[column % RANGES.length];
        return column == 0 ? Long.toString(row + 1) : column == 2 ? ValueText.of(number / 4.0) : Long.toString(number);
    }

    /** A script that makes a table called {@code tall} and stores every column of it. */
    static String script(long rows, int columns) {
        String computed = IntStream.range(1, columns)
                .mapToObj(column -> "c%d = ((row * %d) %%%% %d)%s"
                        .formatted(column, 7919 + column, RANGES[column % RANGES.length], column == 2 ? " / 4" : ""))
                .collect(Collectors.joining(", "));
        return "tall <- copy(data.table(row = 1:" + rows + ")[, .(row, " + computed + ")])";
    }

    /** The cell of {@link #csv}'s first rows: texts, integers and doubles in turn. */
    static String fileCell(long row, int column) {
        long number = new SplittableRandom(row * 100_003 + column).nextLong(100_000);
        return switch (column % 3) {
            case 0 -> "id" + number % (column % 2 == 0 ? 100 : 100_000);
            case 1 -> Long.toString(number);
            default -> ValueText.of(number / 1000.0);
        };
    }

    /** Writes a file of about this size, unless it is there. After 64 MB its rows repeat. */
    static Path csv(Path file, int columns, long bytes) {
        if (!Files.exists(file)) {
            AtomicFile.write(file, out -> {
                out.write(line(columns, column -> "c" + column));
                ByteArrayOutputStream block = new ByteArrayOutputStream();
                LongStream.iterate(0, _ -> block.size() < REPEATED_BYTES, row -> row + 1)
                        .forEach(row -> block.writeBytes(line(columns, column -> fileCell(row, column))));
                for (long written = 0; written < bytes; written += block.size()) {
                    block.writeTo(out);
                }
            });
        }
        return file;
    }

    private static byte[] line(int columns, IntFunction<String> cell) {
        return IntStream.range(0, columns)
                .mapToObj(cell)
                .collect(Collectors.joining(",", "", "\n"))
                .getBytes(UTF_8);
    }
}
