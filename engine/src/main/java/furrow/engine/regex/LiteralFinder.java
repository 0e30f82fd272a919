package furrow.engine.regex;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.TextBuffer;
import java.util.Arrays;

/** Searches a buffer's bytes as one string of a character a byte, which the JVM does with vector instructions. */
final class LiteralFinder implements Finder {
    private final String needle;
    private final TextBuffer texts;
    private final String all;
    private int row;
    private int start;

    LiteralFinder(String needle, TextBuffer texts) {
        this.needle = new String(needle.getBytes(UTF_8), ISO_8859_1);
        this.texts = texts;
        all = new String(texts.bytes(), 0, texts.start(texts.size()), ISO_8859_1);
    }

    /** Writes 1 for each text that contains the needle, and 0 for the others. */
    void findInAll(long[] found) {
        Arrays.fill(found, 0, texts.size(), 0);
        int entry = 0;
        for (int at = all.indexOf(needle); at >= 0; at = all.indexOf(needle, texts.end(entry))) {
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
        start = all.indexOf(needle, from, texts.end(row));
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
