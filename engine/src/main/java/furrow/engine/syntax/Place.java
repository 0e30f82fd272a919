package furrow.engine.syntax;

import furrow.engine.error.Secrets;
import furrow.engine.profile.Excerpt;

/** A stretch of a script, from {@code start} up to {@code end}, counted in chars. */
public record Place(String script, int start, int end) {
    private static final int CONTEXT = 60;
    private static final int LOOKED_AT = 2000;

    public Place to(Place last) {
        return new Place(script, start, last.end);
    }

    public Excerpt inProfile() {
        return new Excerpt(script, start, end);
    }

    public String text() {
        return script.substring(start, end);
    }

    /** The line where it starts, counted from 1. */
    public int line() {
        int line = 1;
        for (int at = script.indexOf('\n'); at >= 0 && at < start; at = script.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }

    /** The text on one line, cut short if it is long. */
    public String summary() {
        // Passwords go first, since a cut one might not be known for what it is.
        String text = Secrets.hide(script.substring(start, Math.min(end, start + LOOKED_AT)));
        boolean cut = text.length() > 2 * CONTEXT;
        return (cut ? text.substring(0, 2 * CONTEXT) : text).replaceAll("\\s+", " ") + (cut ? "…" : "");
    }

    /** Two lines: the script around the place, and carets under it. */
    String excerpt() {
        int from = Math.max(script.lastIndexOf('\n', start - 1) + 1, start - CONTEXT);
        int lineEnd = script.indexOf('\n', start);
        int to = Math.min(lineEnd < 0 ? script.length() : lineEnd, start + 2 * CONTEXT);
        String line = script.substring(from, to).replaceAll("\\p{Cc}", " ").stripTrailing();
        int carets = Math.max(1, script.codePointCount(start, Math.min(end, to)));
        return "  " + line + "\n  " + " ".repeat(script.codePointCount(from, start)) + "^".repeat(carets);
    }

    @Override
    public String toString() {
        return "line " + line() + ": " + summary();
    }
}
