package furrow.engine.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import furrow.engine.column.TextBuffer;
import furrow.engine.task.Monitor;
import java.util.Arrays;

/** Handles any pattern and any text, slowly. It searches strings, since in bytes RE2/J misplaces anchors. */
final class Re2Finder implements Finder {
    private final Matcher matcher;
    private final TextBuffer texts;
    private final Monitor monitor;

    /** Where each UTF-16 unit of the text starts, and last, where the text ends. */
    private int[] places = new int[0];

    Re2Finder(Pattern pattern, TextBuffer texts, Monitor monitor) {
        this.matcher = pattern.matcher("");
        this.texts = texts;
        this.monitor = monitor;
    }

    @Override
    public void enter(int row) {
        String text = texts.string(row);
        matcher.reset(text);
        places = new int[text.length() + 1];
        places[0] = texts.start(row);
        for (int at = 0; at < text.length(); at++) {
            places[at + 1] = Character.isHighSurrogate(text.charAt(at))
                    ? places[at] + 1
                    : texts.nextCharacter(places[at], texts.end(row));
        }
    }

    @Override
    public boolean find(int from) {
        monitor.checkCancelled();
        return matcher.find(Arrays.binarySearch(places, from));
    }

    @Override
    public int start(int group) {
        return matcher.start(group) < 0 ? -1 : places[matcher.start(group)];
    }

    @Override
    public int end(int group) {
        return matcher.end(group) < 0 ? -1 : places[matcher.end(group)];
    }
}
