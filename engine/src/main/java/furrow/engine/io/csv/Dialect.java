package furrow.engine.io.csv;

import furrow.engine.io.ImportOptions;

/**
 * How a file marks its cells.
 *
 * @param separator a character, or {@link ImportOptions#NONE}; a space stands for any run of spaces
 * @param quote a character, or {@link ImportOptions#NONE}
 * @param backslash whether a backslash escapes a quote inside quotes
 * @param strip whether spaces and tabs around a cell are dropped
 */
record Dialect(int separator, int quote, boolean backslash, boolean strip) {

    boolean isPadding(byte character) {
        return (character == ' ' || character == '\t') && character != separator;
    }

    boolean endsCell(byte character) {
        return character == separator || character == '\n' || character == '\r';
    }

    String separatorName() {
        return switch (separator) {
            case ',' -> "comma";
            case ';' -> "semicolon";
            case '\t' -> "tab";
            case '|' -> "pipe";
            case ' ' -> "spaces";
            case ImportOptions.NONE -> "none";
            default -> Character.toString(separator);
        };
    }

    String quoteName() {
        return quote == ImportOptions.NONE
                ? "none"
                : Character.toString(quote) + (backslash ? ", escaped by a backslash" : "");
    }
}
