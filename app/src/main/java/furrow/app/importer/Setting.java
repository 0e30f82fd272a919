package furrow.app.importer;

import static java.util.stream.Collectors.joining;

import furrow.engine.io.ImportOptions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An argument of {@code fread} that the form offers, and the way between its values and what is typed or chosen. */
enum Setting {
    SHEET("sheet", "Sheet", "sheet"),
    RECORDS(ImportOptions.RECORDS, "Records at", ImportOptions.RECORDS),
    ORIENT(ImportOptions.ORIENT, "Rows are", ImportOptions.ORIENT),
    LAYOUT(ImportOptions.LAYOUT, "Layout", ImportOptions.LAYOUT),
    WIDTHS("widths", "Fixed widths", ""),
    SEPARATOR("sep", "Separator", "separator"),
    QUOTE("quote", "Quote", "quote"),
    DECIMAL_MARK("dec", "Decimal mark", "decimal mark"),
    DATE_ORDER("date.order", "Date order", "date order"),
    SYMBOLS("strip.symbols", "Amounts", ""),
    HEADER("header", "Header", "header"),
    SKIP("skip", "Skip lines", "lines skipped"),
    ASIDE(ImportOptions.SET_ASIDE, "Totals and footers", ""),
    ENCODING("encoding", "Encoding", "encoding"),
    MISSING("na.strings", "Missing texts", ""),
    SOURCE_COLUMN("source.column", "File column", "");

    static final String DETECT = "Detect";

    private static final Pattern LISTED = Pattern.compile("\"([^\"]*)\"|[^,\\s](?:[^,]*[^,\\s])?");

    final String argument;
    final String label;

    /** The name under which an import reports what it found. */
    final String reportedAs;

    Setting(String argument, String label, String reportedAs) {
        this.argument = argument;
        this.label = label;
        this.reportedAs = reportedAs;
    }

    /** The usual choices, each with its value. */
    List<Map.Entry<String, String>> choices() {
        return switch (this) {
            case LAYOUT ->
                List.of(
                        Map.entry("Delimited", "delimited"),
                        Map.entry("Aligned", "aligned"),
                        Map.entry("Ruled", "ruled"),
                        Map.entry("Server log", "log"));
            case RECORDS -> List.of(Map.entry("Whole document", ImportOptions.WHOLE_DOCUMENT));
            case ORIENT ->
                List.of(
                        Map.entry("Objects in a list", "records"),
                        Map.entry("Lists of values", "values"),
                        Map.entry("Under keys", "index"),
                        Map.entry("Across columns", "columns"));
            case ASIDE -> List.of(Map.entry("Keep as rows", "FALSE"));
            case SEPARATOR ->
                List.of(
                        Map.entry("Comma", ","),
                        Map.entry("Semicolon", ";"),
                        Map.entry("Tab", "\t"),
                        Map.entry("Pipe", "|"),
                        Map.entry("Spaces", " "),
                        Map.entry("None", ""));
            case QUOTE -> List.of(Map.entry("Double", "\""), Map.entry("Single", "'"), Map.entry("None", ""));
            case DECIMAL_MARK -> List.of(Map.entry("Point", "."), Map.entry("Comma", ","));
            case DATE_ORDER ->
                List.of(Map.entry("Day first", "dmy"), Map.entry("Month first", "mdy"), Map.entry("Year first", "ymd"));
            case SYMBOLS -> List.of(Map.entry("Keep as text", "FALSE"));
            case HEADER -> List.of(Map.entry("Yes", "TRUE"), Map.entry("No", "FALSE"));
            case ENCODING ->
                List.of("UTF-8", "windows-1252", "Latin-1", "UTF-16LE", "windows-1251", "Shift_JIS", "GB18030").stream()
                        .map(name -> Map.entry(name, name))
                        .toList();
            case WIDTHS, SHEET, SKIP, MISSING, SOURCE_COLUMN -> List.of();
        };
    }

    /** The argument's values for a text; none leaves it to detection. */
    List<String> valuesOf(String text) {
        if (text.isEmpty() || (text.equals(DETECT) && !choices().isEmpty())) {
            return List.of();
        }
        if (this == WIDTHS) {
            return Stream.of(text.split("[,; ]+", -1))
                    .filter(width -> !width.isEmpty())
                    .toList();
        }
        if (this == MISSING) {
            return LISTED.matcher(text)
                    .results()
                    .map(item -> item.group(1) == null ? item.group() : item.group(1))
                    .toList();
        }
        return List.of(choices().stream()
                .filter(choice -> choice.getKey().equalsIgnoreCase(text))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(this == SKIP ? text.strip() : text));
    }

    String textOf(List<String> values) {
        if (this == MISSING || this == WIDTHS) {
            return values.stream()
                    .map(value -> value.matches("(?s)|.*,.*|\\s.*|.*\\s") ? '"' + value + '"' : value)
                    .collect(joining(", "));
        }
        if (values.isEmpty()) {
            return choices().isEmpty() ? "" : DETECT;
        }
        return choices().stream()
                .filter(choice -> choice.getValue().equals(values.getFirst()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(values.getFirst());
    }
}
