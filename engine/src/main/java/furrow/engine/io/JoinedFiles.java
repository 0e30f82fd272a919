package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Small files with the same header, read as the one file that they would make. Each alone would cost an import. */
final class JoinedFiles {
    /** When a folder grows, only its last files are then read again. */
    private static final int MOST_FILES = 2048;

    private static final int MOST_BYTES = 64 << 20;

    private final List<SmallText> texts = new ArrayList<>();
    private long bytes;

    /** Whether each file's first line is its header, unless the file shows otherwise. */
    static boolean suit(ImportOptions options) {
        return !Boolean.FALSE.equals(options.header()) && Objects.requireNonNullElse(options.skip(), 0L) == 0;
    }

    /** Adds a file if it belongs with the others, and tells whether it does. */
    boolean take(SmallText text) {
        boolean belongs = texts.isEmpty()
                || (texts.size() < MOST_FILES
                        && bytes < MOST_BYTES
                        && texts.getFirst().header().equals(text.header()));
        if (belongs) {
            texts.add(text);
            bytes += text.bytes();
        }
        return belongs;
    }

    Path first() {
        return texts.getFirst().file();
    }

    long bytes() {
        return bytes;
    }

    /** A text that changes with the content. */
    String version() {
        HashStream64 hash = Hashing.komihash5_0().hashStream();
        texts.forEach(text -> hash.putLong(text.hash()));
        return bytes + " " + hash.getAsLong();
    }

    void writeTo(FileChannel channel) throws IOException {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        out.write(texts.getFirst().header().getBytes(ISO_8859_1));
        for (SmallText text : texts) {
            text.writeRows(out);
        }
        out.flush();
    }

    /** Whether an import has the rows that were counted, and no file was read in another's encoding. */
    boolean areIn(Imported read, ImportOptions options) {
        Map<String, String> found = read.settings();
        return "yes".equals(found.get("header"))
                && "0".equals(found.get("lines skipped"))
                && (options.encoding() != null || UTF_8.name().equals(found.get("encoding")))
                && read.table().rows()
                        == texts.stream().mapToLong(SmallText::rows).sum();
    }

    /** An import that they {@link #areIn}, with each problem in its own file and line. */
    Member member(Imported read) {
        return new Member(
                texts.stream().map(SmallText::file).toList(),
                texts.stream().map(text -> (long) text.rows()).toList(),
                new Imported(
                        read.table(),
                        read.settings(),
                        read.problems().stream().map(this::placed).toList(),
                        read.problemCount(),
                        read.fingerprint(),
                        read.evidence()));
    }

    private Problem placed(Problem problem) {
        long line = problem.line();
        int index = 0;
        while (line > 1 + texts.get(index).lines() && index < texts.size() - 1) {
            line -= texts.get(index++).lines();
        }
        return new Problem(
                texts.get(index).file().toString(), line, problem.column(), problem.text(), problem.reason());
    }
}
