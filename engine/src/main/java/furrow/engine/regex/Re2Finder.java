package furrow.engine.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import furrow.engine.column.TextBuffer;
import furrow.engine.task.Monitor;
import java.util.Arrays;

/** Handles any pattern and any text, slowly. It searches strings, since in bytes RE2/J misplaces anchors. */
final class Re2Finder implements Finder {
    /** The place of an index that lies inside a character or its guards. */
    private static final int INSIDE = -1;

    private final Program program;
    private final Matcher plain;
    private final TextBuffer texts;
    private final Monitor monitor;
    private Matcher matcher;

    /** The place of each index of the searched string, and last, where the text ends. */
    private int[] places = new int[0];

    /** The index of each place, counted from the text's start. */
    private int[] indices = new int[0];

    Re2Finder(Program program, TextBuffer texts, Monitor monitor) {
        this.program = program;
        this.plain = program.plain().matcher("");
        this.matcher = plain;
        this.texts = texts;
        this.monitor = monitor;
    }

    @Override
    public void enter(int row) {
        String text = texts.string(row);
        Pattern guarded = program.guardedFor(text);
        StringBuilder spread = new StringBuilder();
        places = new int[(guarded == null ? 1 : Program.GUARDED_LENGTH) * text.length() + 1];
        indices = new int[texts.length(row) + 1];
        Arrays.fill(places, INSIDE);
        int place = texts.start(row);
        places[0] = place;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            if (guarded != null) {
                program.guard(c, at == text.length(), spread);
            }
            int index = guarded == null ? at : spread.length();
            place = texts.nextCharacter(place, texts.end(row));
            places[index] = place;
            indices[place - places[0]] = index;
        }
        matcher = guarded == null ? plain.reset(text) : guarded.matcher(spread.toString());
    }

    @Override
    public boolean find(int from) {
        int index = indices[from - places[0]];
        // Only an empty match can lie among a character's guards, and it does not count.
        do {
            monitor.checkCancelled();
            if (!matcher.find(index)) {
                return false;
            }
            index = matcher.start() + 1;
        } while (places[matcher.start()] == INSIDE);
        return true;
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
