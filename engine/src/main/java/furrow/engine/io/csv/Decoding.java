package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** Gets a file's text into UTF-8, which is all that the parser reads. No byte is ever replaced or dropped. */
final class Decoding {
    private static final int BUFFER = 1 << 16;
    private static final int CONTEXT_BYTES = 32;
    private static final int FEWEST_TELLING_BYTES = 16;
    private static final long MOST_SEARCHED_BYTES = 8 << 20;

    private final ImportRequest request;
    private final Source whole;
    private final byte[] head;
    private @Nullable Charset marked;
    private int markBytes;

    /** Stops an import that took the file for UTF-8. */
    static final class NotUtf8 extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Decoding(ImportRequest request) throws IOException {
        this.request = request;
        whole = new Source(request.channel(), 0, request.channel().size());
        head = whole.read(0, 4096);
        String start = new String(head, ISO_8859_1);
        for (Charset charset : List.of(UTF_8, UTF_32LE, UTF_32BE, UTF_16LE, UTF_16BE)) {
            String mark = new String("\uFEFF".getBytes(charset), ISO_8859_1);
            if (marked == null && start.startsWith(mark)) {
                marked = charset;
                markBytes = mark.length();
            }
        }
        if (stated() == null) {
            refuseBinary(start);
        }
    }

    static void requireUtf8(byte[] text, int from, int to) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(text, from, to - from);
        CharBuffer out = CharBuffer.allocate(1 << 12);
        CoderResult result;
        do {
            result = decoder.decode(in, out.clear(), true);
        } while (result.isOverflow());
        if (result.isError()) {
            throw new NotUtf8();
        }
    }

    /** The encoding that the file's byte-order mark or the user states. */
    @Nullable
    Charset stated() {
        return marked != null ? marked : request.options().encoding();
    }

    /** The file's byte-order mark, or nothing. */
    byte[] mark() {
        return Arrays.copyOf(head, markBytes);
    }

    /** The file's bytes after any byte-order mark. */
    Source raw() {
        return new Source(whole.channel(), markBytes, whole.end());
    }

    /** The likeliest encoding, judged by the text around the first bytes that are not ASCII. */
    Charset guess() {
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        long end = whole.end();
        for (long position = 0; position < end && sample.size() < BUFFER; position += BUFFER) {
            request.job().monitor().checkCancelled();
            addSurroundings(whole.read(position, BUFFER), sample);
            end = sample.size() > 0 ? Math.min(end, position + MOST_SEARCHED_BYTES) : end;
        }
        byte[] bytes = sample.toByteArray();
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(bytes);
        detector.dataEnd();
        String name = detector.getDetectedCharset();
        if (!UTF_8.name().equals(name) && !hasOtherScript(bytes)) {
            return Charset.forName("windows-1252");
        }
        if (name == null || !Charset.isSupported(name)) {
            throw invalid(UTF_8);
        }
        return Charset.forName(name);
    }

    /** Whether there are whole words beyond ASCII. The detector takes a lone accent or pound sign for anything. */
    private static boolean hasOtherScript(byte[] bytes) {
        int starting = 0;
        int following = 0;
        for (int i = 1; i < bytes.length; i++) {
            starting += bytes[i] < 0 && bytes[i - 1] >= 0 ? 1 : 0;
            following += bytes[i] < 0 && bytes[i - 1] < 0 ? 1 : 0;
        }
        return following > Math.max(starting, FEWEST_TELLING_BYTES);
    }

    /** Writes the text to the target as UTF-8, and calls back once its start is there. */
    void transcode(Charset charset, FileChannel target, Runnable started) throws IOException {
        Reader in = Channels.newReader(whole.channel().position(markBytes), charset.newDecoder(), BUFFER);
        Writer out = Channels.newWriter(target, UTF_8.newEncoder(), BUFFER);
        char[] characters = new char[BUFFER];
        boolean told = false;
        try {
            for (int count; (count = in.read(characters)) > 0; ) {
                request.job().monitor().checkCancelled();
                out.write(characters, 0, count);
                if (!told && target.size() > 4 * BUFFER) {
                    told = true;
                    started.run();
                }
            }
            out.flush();
        } catch (CharacterCodingException e) {
            throw invalid(charset);
        }
    }

    FurrowException invalid(Charset charset) {
        return FileErrors.cannotRead(
                request.file(),
                "it is not valid " + charset + " text on line " + firstInvalidLine(charset)
                        + ". It may be cut short or mix encodings. Mend that line, or name an encoding, as in"
                        + " fread(file, encoding = \"Latin-1\"), which accepts any byte.");
    }

    private long firstInvalidLine(Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        CharBuffer out = CharBuffer.allocate(2 * BUFFER);
        long line = 1;
        char before = 0;
        for (long position = markBytes; ; ) {
            request.job().monitor().checkCancelled();
            ByteBuffer in = ByteBuffer.wrap(whole.read(position, BUFFER));
            boolean last = position + in.limit() == whole.end();
            boolean failed = decoder.decode(in, out.clear(), last).isError();
            for (out.flip(); out.hasRemaining(); ) {
                char character = out.get();
                line += character == '\r' || (character == '\n' && before != '\r') ? 1 : 0;
                before = character;
            }
            if (failed || last) {
                return line;
            }
            position += in.position();
        }
    }

    private static void addSurroundings(byte[] bytes, ByteArrayOutputStream sample) {
        int copied = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] < 0) {
                int from = Math.max(copied, i - CONTEXT_BYTES);
                copied = Math.min(bytes.length, i + CONTEXT_BYTES);
                sample.write(bytes, from, copied - from);
            }
        }
    }

    private void refuseBinary(String start) {
        if (start.startsWith("%PDF-")) {
            throw FileErrors.cannotRead(request.file(), "it is binary (a PDF document), not a table");
        }
        // Hive and others part their cells with the control characters 1 and 31.
        String allowed = "\t\n\r\f\032\033\001\037"
                + Objects.requireNonNullElse(request.options().separator(), "");
        int controls = 0;
        for (byte character : head) {
            controls += character >= 0 && character < ' ' && allowed.indexOf(character) < 0 ? 1 : 0;
        }
        if (50 * controls > head.length) {
            throw FileErrors.cannotRead(
                    request.file(),
                    "it is binary, not delimited text. If it is UTF-16 without a byte-order mark, use"
                            + " fread(file, encoding = \"UTF-16LE\").");
        }
    }
}
