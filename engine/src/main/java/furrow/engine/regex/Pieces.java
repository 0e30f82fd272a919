package furrow.engine.regex;

import furrow.engine.column.TextBuffer;
import furrow.engine.task.Monitor;

/**
 * Walks through the pieces between the matches in each text. As in R, a separator at the end makes no empty piece, and
 * an empty one splits off single characters.
 */
public final class Pieces {
    private final TextBuffer texts;
    private final Finder finder;
    private int start;
    private int end;

    public Pieces(Regex separator, TextBuffer texts, Monitor monitor) {
        this.texts = texts;
        finder = separator.finder(texts, false, monitor);
    }

    /** Goes through at most so many pieces of a row, and returns how many there were. */
    public int skipTo(int row, long most) {
        finder.enter(row);
        int rest = texts.start(row);
        int limit = texts.end(row);
        int count = 0;
        for (; count < most && rest < limit; count++) {
            start = rest;
            boolean found = finder.find(start);
            end = !found ? limit : finder.end(0) > start ? finder.start(0) : texts.nextCharacter(start, limit);
            rest = found ? Math.max(end, finder.end(0)) : end;
        }
        return count;
    }

    /** Adds the piece that {@link #skipTo} reached. */
    public void addTo(TextBuffer results) {
        results.add(texts.bytes(), start, end);
    }
}
