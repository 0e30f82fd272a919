package furrow.engine;

import furrow.engine.io.FileVersion;
import furrow.engine.io.Importer;
import furrow.engine.io.Packing;
import java.io.IOException;
import java.nio.file.Path;

/** What can be told of a file, a folder or a pattern without opening it as a table. */
public final class SourceFiles {
    /** The name under which standard input is read. */
    public static final Path STANDARD_INPUT = Importer.STANDARD_INPUT;

    private SourceFiles() {}

    /** The first file of a folder or a pattern, or else the file itself. */
    public static Path firstOf(Path source) throws IOException {
        return Importer.firstFileOf(source);
    }

    /** The first bytes that a file holds, once it is no longer compressed. An archive gives none. */
    public static byte[] startOf(Path file, int bytes) throws IOException {
        return Packing.startOf(file, bytes);
    }

    /** A text that changes whenever any of its files is written or moved. It is cheap enough to ask for each second. */
    public static String stampOf(Path source) throws IOException {
        return Importer.versionOf(source);
    }

    /** A name for its content that survives a move, and so can be stored; empty if there is nothing to read. */
    public static String versionOf(Path source) {
        return FileVersion.of(source);
    }
}
