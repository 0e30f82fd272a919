package furrow.app.text;

/** Makes any text safe to show on one line of fixed-width characters, and measures it there. */
public final class Visible {
    public static final String ELLIPSIS = "…";

    private Visible() {}

    /** Spells out the characters that would move the cursor, command a terminal or reorder the line. */
    public static String of(String text) {
        return keeping("", text);
    }

    /** Like {@link #of}, but the given characters stay as they are. */
    public static String keeping(String kept, String text) {
        StringBuilder shown = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isControl(c) && kept.indexOf(c) < 0) {
                shown = shown == null ? new StringBuilder().append(text, 0, i) : shown;
                shown.append(escape(c));
            } else if (shown != null) {
                shown.append(c);
            }
        }
        return shown == null ? text : shown.toString();
    }

    /** How many character cells the text takes. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            width += width(text.codePointAt(i));
        }
        return width;
    }

    /** The text if it fits in so many cells, else its start and an ellipsis. */
    public static String cut(String text, int cells) {
        int width = 0;
        int fitting = 0;
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            i += Character.charCount(codePoint);
            width += width(codePoint);
            if (width > cells) {
                return text.substring(0, fitting) + ELLIPSIS;
            }
            fitting = width < cells ? i : fitting;
        }
        return text;
    }

    /** Like {@link #cut}, but the end stays too, for long names that differ only there. */
    public static String cutInside(String text, int cells) {
        if (width(text) <= cells) {
            return text;
        }
        String reversed = cut(new StringBuilder(text).reverse().toString(), cells / 3 + 1);
        String end = new StringBuilder(reversed).reverse().substring(ELLIPSIS.length());
        return cut(text, cells - width(end)) + end;
    }

    private static int width(int codePoint) {
        if (codePoint < 0x300) {
            return 1;
        }
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = (codePoint >= 0x2E80 && codePoint <= 0xA4CF) // CJK punctuation, kana, ideographs
                || (codePoint >= 0xAC00 && codePoint <= 0xD7A3) // Hangul
                || (codePoint >= 0xFF01 && codePoint <= 0xFF60) // full-width forms
                || Character.isIdeographic(codePoint)
                || Character.isEmojiPresentation(codePoint);
        return wide ? 2 : 1;
    }

    private static boolean isControl(char c) {
        boolean separatorOrDirection = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        return Character.isISOControl(c) || separatorOrDirection;
    }

    private static String escape(char c) {
        return switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(c <= 0xFF ? "\\x%02x" : "\\u%04x", (int) c);
        };
    }
}
