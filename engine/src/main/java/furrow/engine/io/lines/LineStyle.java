package furrow.engine.io.lines;

import furrow.engine.column.DataType;
import org.jspecify.annotations.Nullable;

/** What a format writes around a row's values, and how it spells those that formats disagree on. */
public interface LineStyle {
    /** What comes before the value of a column. */
    String before(int column);

    String lineEnd(boolean last);

    String missing();

    /** What stands for a row whose values are all missing, up to its line end; null if nothing special does. */
    default @Nullable String blankRow() {
        return null;
    }

    /** Whether a number or a time can go into the line with no look at its characters. */
    boolean isSafe(DataType type);

    /** Whether such a value has quotes around it. */
    boolean isQuoted(DataType type);

    /** Writes any other value but text, given its {@link ValueText}. */
    void value(DataType type, String exact, LineBuffer line);

    /** Takes UTF-8 text that has eight spare bytes after it. */
    void text(byte[] text, int from, int to, LineBuffer line);

    /** The same for a value of a nested column. */
    default void nested(byte[] text, int from, int to, LineBuffer line) {
        text(text, from, to, line);
    }
}
