package furrow.engine.io.csv;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Staged;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a file marks its cells.
 *
 * @param separator a character, or {@link ImportOptions#NONE}; a space stands for any run of spaces
 * @param quote a character, or {@link ImportOptions#NONE}
 * @param backslash whether a backslash escapes a quote inside quotes
 * @param strip whether spaces and tabs around a cell are dropped
 * @param cutter what cuts each line, if no separator does
 */
record Dialect(
        int separator,
        int quote,
        boolean backslash,
        boolean strip,
        @Nullable LineCutter cutter) {
    static final Dialect LINES = new Dialect(ImportOptions.NONE, ImportOptions.NONE, false, false);

    Dialect(int separator, int quote, boolean backslash, boolean strip) {
        this(separator, quote, backslash, strip, null);
    }

    static Dialect of(LineCutter cutter, boolean strip) {
        return new Dialect(ImportOptions.NONE, ImportOptions.NONE, false, strip, cutter);
    }

    void describe(Map<String, String> settings) {
        settings.put(ImportOptions.LAYOUT, "delimited");
        if (cutter != null) {
            cutter.describe(settings);
        } else {
            settings.put(Staged.SEPARATOR, separatorName());
            settings.put("quote", quoteName());
        }
    }

    boolean isPadding(byte character) {
        return (character == ' ' || character == '\t') && character != separator;
    }

    boolean endsCell(byte character) {
        return character == separator || character == '\n' || character == '\r';
    }

    private String separatorName() {
        return switch (separator) {
            case ',' -> "comma";
            case ';' -> "semicolon";
            case '\t' -> "tab";
            case '|' -> "pipe";
            case ' ' -> "spaces";
            case ImportOptions.NONE -> "none";
            default -> separator < ' ' ? "control character " + separator : Character.toString(separator);
        };
    }

    private String quoteName() {
        return quote == ImportOptions.NONE
                ? "none"
                : Character.toString(quote) + (backslash ? ", escaped by a backslash" : "");
    }
}
