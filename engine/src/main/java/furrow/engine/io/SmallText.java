package furrow.engine.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import furrow.engine.cache.Binary;
import furrow.engine.io.csv.ReportWords;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A small file of delimited text, measured for {@link JoinedFiles}.
 *
 * @param header its first line, with the line's end
 * @param lines how many follow that
 * @param rows how many of those start a row, if its quotes are the usual ones
 * @param content kept only if it is tiny
 */
record SmallText(Path file, String header, int bytes, long hash, int lines, int rows, byte @Nullable [] content) {
    /** Beyond this size, reading a file's rows takes longer than setting up for it. */
    private static final int MOST_BYTES = 1 << 18;

    private static final int MOST_KEPT_BYTES = 1 << 10;
    private static final Pattern CUT = Pattern.compile("[,;\\t|]");
    private static final Pattern NAME = Pattern.compile("(?is).*\\.(csv|tsv|tab|txt|psv)");

    /** Null unless the file is small, and its rows would read the same in the middle of another. */
    static @Nullable SmallText of(Path file) {
        byte[] text = NAME.matcher(file.toString()).matches() ? contentOf(file) : null;
        if (text == null) {
            return null;
        }
        int headerEnd = 0;
        int lastRow = 0;
        int lines = 0;
        int rows = 0;
        boolean quoted = false;
        for (int at = 0; at < text.length; at++) {
            byte next = at + 1 < text.length ? text[at + 1] : (byte) '\n';
            quoted ^= text[at] == '"';
            if (text[at] == '\n') {
                if (headerEnd == 0 && quoted) {
                    return null;
                }
                headerEnd = headerEnd == 0 ? at + 1 : headerEnd;
                lines += at + 1 < text.length ? 1 : 0;
                if (!quoted && next != '\n' && next != '\r') {
                    rows++;
                    lastRow = at + 1;
                }
            } else if (text[at] >= 0 && text[at] < ' ' && text[at] != '\t' && (text[at] != '\r' || next != '\n')) {
                return null;
            }
        }
        return headerEnd == 0 || quoted || mayEndInFooter(text, headerEnd, lastRow)
                ? null
                : new SmallText(
                        file,
                        new String(text, 0, headerEnd, ISO_8859_1),
                        text.length,
                        hashOf(text),
                        lines,
                        rows,
                        text.length <= MOST_KEPT_BYTES ? text : null);
    }

    /** Writes the lines below the header. */
    void writeRows(OutputStream out) throws IOException {
        byte[] text = content == null ? contentOf(file) : content;
        if (text == null || hashOf(text) != hash) {
            throw new IOException(file + " changed while it was being read");
        }
        out.write(text, header.length(), text.length - header.length());
        if (text[text.length - 1] != '\n') {
            out.write('\n');
        }
    }

    /** Only at the end of what is read are a total and footers found. A wrong guess here only costs time. */
    private static boolean mayEndInFooter(byte[] text, int headerEnd, int row) {
        String last = new String(text, row, text.length - row, UTF_8).strip();
        String[] cells = CUT.split(last.replace("\"", ""), -1);
        int width = CUT.split(new String(text, 0, headerEnd, ISO_8859_1), -1).length;
        long filled = Arrays.stream(cells).filter(cell -> !cell.isBlank()).count();
        return row > 0
                && (cells.length < width
                        || 2 * filled <= width
                        || cells[0].isBlank()
                        || ReportWords.mayBeTotal(cells[0])
                        || ReportWords.isRemark(String.join(" ", cells)));
    }

    private static byte @Nullable [] contentOf(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            long size = channel.size();
            return size > MOST_BYTES ? null : Binary.read(channel, 0, (int) size);
        } catch (IOException e) {
            // Reading the file alone words the failure.
            return null;
        }
    }

    private static long hashOf(byte[] text) {
        return Hashing.komihash5_0().hashBytesToLong(text);
    }
}
