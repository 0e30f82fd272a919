package furrow.engine.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.TextBuffer;
import furrow.engine.simd.Needle;
import java.util.Arrays;

/** Searches a buffer for plain text. */
final class LiteralFinder implements Finder {
    private final Needle needle;
    private final TextBuffer texts;
    private int row;
    private int start;

    LiteralFinder(String needle, TextBuffer texts) {
        this.needle = texts.needle(needle.getBytes(UTF_8));
        this.texts = texts;
    }

    /** Writes 1 for each text that contains the needle, and 0 for the others. */
    void findInAll(long[] found) {
        Arrays.fill(found, 0, texts.size(), 0);
        int length = texts.start(texts.size());
        int entry = 0;
        for (int at = needle.find(0, length); at >= 0; at = needle.find(texts.end(entry), length)) {
            while (texts.end(entry) <= at) {
                entry++;
            }
            found[entry] = at + needle.length() <= texts.end(entry) ? 1 : 0;
        }
    }

    @Override
    public void enter(int next) {
        row = next;
    }

    @Override
    public boolean find(int from) {
        start = needle.find(from, texts.end(row));
        return start >= 0;
    }

    @Override
    public int start(int group) {
        return start;
    }

    @Override
    public int end(int group) {
        return start + needle.length();
    }
}
