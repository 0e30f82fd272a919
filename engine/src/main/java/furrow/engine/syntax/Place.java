package furrow.engine.syntax;

import furrow.engine.api.Api;
import furrow.engine.profile.Excerpt;

/** A stretch of a script, from {@code start} up to {@code end}, counted in chars. */
@Api
public record Place(String script, int start, int end) {
    private static final int CONTEXT = 60;

    public Place to(Place last) {
        return new Place(script, start, last.end);
    }

    public Excerpt inProfile() {
        return new Excerpt(script, start, end);
    }

    public String text() {
        return script.substring(start, end);
    }

    /** The text as it may be stored. Unlike {@link Secrets#hide}, it knows what the rest of the script does with it. */
    public String withoutSecrets() {
        return Secrets.hide(script, start, end, "");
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
        return shown(start, Math.min(end, start + 2 * CONTEXT)).replaceAll("\\s+", " ")
                + (end - start > 2 * CONTEXT ? "…" : "");
    }

    /** Two lines: the script around the place, and carets under it. */
    String excerpt() {
        int from = Math.max(script.lastIndexOf('\n', start - 1) + 1, start - CONTEXT);
        int lineEnd = script.indexOf('\n', start);
        int to = Math.min(lineEnd < 0 ? script.length() : lineEnd, start + 2 * CONTEXT);
        String line = shown(from, to).replaceAll("\\p{Cc}", " ").stripTrailing();
        int carets = Math.max(1, width(shown(start, Math.min(end, to))));
        return "  " + line + "\n  " + " ".repeat(width(shown(from, start))) + "^".repeat(carets);
    }

    private String shown(int from, int to) {
        return Secrets.hide(script, from, to, "…");
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }

    @Override
    public String toString() {
        return "line " + line() + ": " + summary();
    }
}
