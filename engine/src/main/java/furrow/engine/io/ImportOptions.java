package furrow.engine.io;

import furrow.engine.api.Api;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.regex.Regex;
import furrow.engine.time.Unit;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's choices on how to read a file. Whatever is null here is detected. */
@Api
public final class ImportOptions {
    /** The argument that says how text is cut into columns. */
    public static final String LAYOUT = "layout";

    /** The argument that says whether footers, repeated headers, units and totals are kept out of the table. */
    public static final String SET_ASIDE = "set.aside";

    /** The argument that leaves out a last line that has no line end. */
    public static final String WHOLE_LINES = "whole.lines";

    /** The argument that says whether amounts, per cents and guarded cells are read as the values that they show. */
    public static final String STRIP_SYMBOLS = "strip.symbols";

    /** The argument that says whether the first visible sheet with a table is read, or just the first. */
    static final String FIND_SHEET = "find.sheet";

    /** The argument that says whether a sheet's numbers in the date formats of East Asia and Thailand are dates. */
    static final String REGIONAL_DATES = "regional.dates";

    /** The argument that says, as a regular expression, which of the tables in a folder or an archive are read. */
    static final String PATTERN = "pattern";

    /** The argument that gives the path to the rows of a JSON document, as keys with points between them. */
    public static final String RECORDS = "records";

    /** The path that takes each document, or each item of a list of them, as one row. */
    public static final String WHOLE_DOCUMENT = ".";

    /** The argument that says how the rows of a JSON document are laid out. */
    public static final String ORIENT = "orient";

    /**
     * The arguments that turn off each reading that goes beyond a file's plain rows and cells. Every format takes them,
     * even one that has no such reading, so they can be given without knowing the file.
     */
    public static final Map<String, List<String>> LITERAL = Map.ofEntries(
            // One line for each argument.
            Map.entry(FIND_SHEET, List.of("FALSE")),
            Map.entry(REGIONAL_DATES, List.of("FALSE")),
            Map.entry(
                    PATTERN,
                    List.of(
                            "[.](csv|tsv|tab|txt|psv|parquet|pq|arrows?|feather|json|jsonl|ndjson|xlsx|ftab|zip)([.](gz|zst|bz2))?$")),
            Map.entry(LAYOUT, List.of("delimited")),
            Map.entry(RECORDS, List.of(WHOLE_DOCUMENT)),
            Map.entry(SET_ASIDE, List.of("FALSE")),
            Map.entry(STRIP_SYMBOLS, List.of("FALSE")));

    /** The argument that stands for all of {@link #LITERAL}, but for those that are given beside it. */
    public static final String LITERALLY = "literal";

    /** The named arguments of {@code fread}. */
    public static final List<String> NAMES = List.of(
            LAYOUT,
            "widths",
            "sep",
            "quote",
            "dec",
            "header",
            "skip",
            "nrows",
            "encoding",
            "na.strings",
            ColumnSelection.SELECT,
            ColumnSelection.DROP,
            "colClasses",
            "col.names",
            SET_ASIDE,
            "strip.white",
            STRIP_SYMBOLS,
            "date.order",
            "sheet",
            FIND_SHEET,
            REGIONAL_DATES,
            RECORDS,
            ORIENT,
            PATTERN,
            "source.column",
            LITERALLY,
            WHOLE_LINES);

    public static final ImportOptions DETECT = of(Map.of());

    /** The separator or quote that an empty argument asks for: none. No byte of a file equals it. */
    public static final int NONE = 256;

    private final Map<String, List<String>> arguments;
    private final ArgumentReader reader;
    private final @Nullable String layout;
    private final List<Integer> widths;
    private final @Nullable String separator;
    private final @Nullable Integer quote;
    private final @Nullable Boolean decimalComma;
    private final @Nullable Boolean header;
    private final @Nullable Boolean dayFirst;
    private final boolean yearFirst;
    private final @Nullable Long skip;
    private final @Nullable Charset encoding;
    private final @Nullable Regex pattern;
    private final long mostRows;
    private final boolean stripWhite;
    private final boolean stripSymbols;
    private final ColumnClasses classes;

    /** How the other files of a set have settled this file's columns. */
    private final List<Integer> agreed;

    private final @Nullable ColumnSelection converted;

    private ImportOptions(Map<String, List<String>> given, List<Integer> agreed, @Nullable ColumnSelection converted) {
        this.agreed = agreed;
        this.converted = converted;
        arguments = new TreeMap<>();
        given.forEach(this::add);
        reader = new ArgumentReader(arguments);
        if (Boolean.TRUE.equals(reader.choice(LITERALLY, "TRUE", "FALSE"))) {
            LITERAL.forEach(arguments::putIfAbsent);
        }
        arguments.remove(LITERALLY);
        layout = reader.oneOf(LAYOUT, "delimited", "aligned", "ruled", "log");
        widths = reader.widths();
        separator = reader.separator();
        quote = reader.character("quote");
        decimalComma = reader.choice("dec", ",", ".");
        header = reader.choice("header", "TRUE", "FALSE");
        String order = reader.oneOf("date.order", "dmy", "mdy", "ymd");
        yearFirst = "ymd".equals(order);
        dayFirst = (order == null || yearFirst) ? null : order.equals("dmy");
        stripWhite = !Boolean.FALSE.equals(reader.choice("strip.white", "TRUE", "FALSE"));
        stripSymbols = !Boolean.FALSE.equals(reader.choice(STRIP_SYMBOLS, "TRUE", "FALSE"));
        skip = reader.count("skip");
        Long rows = reader.count("nrows");
        mostRows = rows == null ? Long.MAX_VALUE : rows;
        encoding = reader.charset();
        String files = reader.single(PATTERN);
        pattern = files == null ? null : new Regex(files, true, false, false);
        classes = new ColumnClasses(arguments.getOrDefault("colClasses", List.of()));
        if (arguments.containsKey(ColumnSelection.SELECT) && arguments.containsKey(ColumnSelection.DROP)) {
            throw FurrowException.value("give either `select` or `drop`, not both");
        }
        if (separator != null && (!widths.isEmpty() || (layout != null && !layout.equals("delimited")))) {
            throw FurrowException.value("`sep` goes with no `widths`, and with no `layout` but \"delimited\"");
        }
        if (separator != null && separator.indexOf(quote == null ? '"' : quote) >= 0) {
            throw FurrowException.value("`sep` and `quote` must be different characters");
        }
    }

    /** Takes {@code fread}'s arguments as texts; an element of a named vector is {@code name=value}. */
    public static ImportOptions of(Map<String, List<String>> arguments) {
        return new ImportOptions(arguments, List.of(), null);
    }

    /** What {@link #of} was given. */
    public Map<String, List<String>> arguments() {
        return Map.copyOf(arguments);
    }

    public @Nullable String layout() {
        return layout;
    }

    /** The characters in each column of fixed width, or none. */
    public List<Integer> widths() {
        return widths;
    }

    /** Empty for none. */
    public @Nullable String separator() {
        return separator;
    }

    public @Nullable Integer quote() {
        return quote;
    }

    public @Nullable Boolean decimalComma() {
        return decimalComma;
    }

    public @Nullable Boolean header() {
        return header;
    }

    public @Nullable Boolean dayFirst() {
        return dayFirst;
    }

    /** Whether a date with a year of two digits starts with it. */
    public boolean yearFirst() {
        return yearFirst;
    }

    /** The readings that the other files of a set leave a column; null if it is read alone. */
    public @Nullable Integer agreed(int position) {
        return position < agreed.size() ? agreed.get(position) : null;
    }

    /** How many lines come before the table. */
    public @Nullable Long skip() {
        return skip;
    }

    public @Nullable Charset encoding() {
        return encoding;
    }

    public long mostRows() {
        return mostRows;
    }

    public boolean stripWhite() {
        return stripWhite;
    }

    public boolean stripSymbols() {
        return stripSymbols;
    }

    /** These options, and of the others those arguments that these leave open. */
    public ImportOptions orElse(ImportOptions others) {
        Map<String, List<String>> both = new HashMap<>(others.arguments);
        both.putAll(arguments);
        return new ImportOptions(both, agreed, converted);
    }

    /** The names of the arguments that ask for more than a {@link #LITERAL} reading. */
    List<String> choices() {
        return arguments.keySet().stream()
                .filter(name -> !Objects.equals(arguments.get(name), LITERAL.get(name)))
                .toList();
    }

    public boolean setsAside() {
        return !Boolean.FALSE.equals(reader.choice(SET_ASIDE, "TRUE", "FALSE"));
    }

    boolean wholeLines() {
        return Boolean.TRUE.equals(reader.choice(WHOLE_LINES, "TRUE", "FALSE"));
    }

    /** The texts that are missing in every column, in place of the usual ones. */
    public @Nullable List<String> missingTexts() {
        return arguments.get("na.strings");
    }

    public @Nullable List<String> columnNames() {
        return arguments.get("col.names");
    }

    /** Lets delimited text and JSON leave out the work for all columns but those of these names. They must then never be read. */
    public ImportOptions converting(Collection<String> names) {
        return new ImportOptions(arguments, agreed, ColumnSelection.ofNames(names, false));
    }

    /** Like {@link #converting}, for names that may be in another case. */
    public ImportOptions convertingInAnyCase(Collection<String> names) {
        return new ImportOptions(arguments, agreed, ColumnSelection.ofNames(names, true));
    }

    ImportOptions convertingAll() {
        return converted == null ? this : new ImportOptions(arguments, agreed, null);
    }

    /** The only columns that a reader has to convert, or null for all. */
    public @Nullable ColumnSelection converted() {
        return converted;
    }

    @Nullable
    ColumnSelection selection() {
        String name = arguments.containsKey(ColumnSelection.DROP) ? ColumnSelection.DROP : ColumnSelection.SELECT;
        List<String> entries = arguments.get(name);
        return entries == null ? null : new ColumnSelection(name, entries);
    }

    /** The options for the table that {@link #selection} picks from. {@code col.names} is for the picked columns. */
    ImportOptions beforeSelecting() {
        ImportOptions rest =
                without(ColumnSelection.SELECT).without(ColumnSelection.DROP).without("col.names");
        return new ImportOptions(rest.arguments, agreed, selection());
    }

    /** Refuses a {@code colClasses} that does not go with a file's columns. */
    public void requireColumns(List<String> names) {
        classes.requireColumns(names);
    }

    /** The type asked for a column, or null. {@link Kind#CLOCK} stands for either timestamp. */
    public @Nullable Kind asked(String name, int position) {
        return classes.kindOf(name, position);
    }

    /** The unit, if a column is to be read as a count of it since 1970. Until then its type is detected. */
    @Nullable
    Unit epochOf(String name, int position) {
        return classes.epochOf(name, position);
    }

    boolean hasEpochs() {
        return classes.hasEpochs();
    }

    public boolean wantsText(String name, int position) {
        return asked(name, position) == Kind.TEXT;
    }

    /** Refuses a table with a column that had to stay text, though another type was asked for. */
    void requireClasses(Path file, Imported read) {
        classes.requireMet(file, read);
    }

    /** The name of a column that says which file each row came from, if one is asked for. */
    public @Nullable String sourceColumn() {
        return reader.single("source.column");
    }

    public boolean choosesPart() {
        return !parts().isEmpty();
    }

    /** What {@code sheet} names, from the outside in: a file of an archive may be a workbook. */
    List<String> parts() {
        List<String> parts = arguments.getOrDefault("sheet", List.of());
        return parts.equals(List.of("auto")) ? List.of() : parts;
    }

    /** Which of a workbook's sheets or an archive's files {@code sheet} asks for first, by name or by number. */
    public int part(List<String> names, String what) {
        String wanted = parts().getFirst();
        int position = names.contains(wanted) || !wanted.matches("\\d{1,9}")
                ? names.indexOf(wanted)
                : Integer.parseInt(wanted) - 1;
        if (position < 0 || position >= names.size()) {
            throw new Malformed("it has no " + what + " " + wanted + ". " + SeveralTables.advice(names));
        }
        return position;
    }

    /** The options for what lies inside that {@link #part}. */
    ImportOptions withinPart() {
        return parts().size() > 1 ? with("sheet", parts().subList(1, parts().size())) : without("sheet");
    }

    /** The path to the rows of JSON. Here "auto" is a key like any other. */
    public @Nullable String records() {
        String path = reader.single(RECORDS);
        return path == null && arguments.containsKey(RECORDS) ? "auto" : path;
    }

    public @Nullable String orient() {
        return reader.oneOf(ORIENT, "records", "values", "index", "columns");
    }

    public boolean findsSheet() {
        return !Boolean.FALSE.equals(reader.choice(FIND_SHEET, "TRUE", "FALSE"));
    }

    public boolean regionalDates() {
        return !Boolean.FALSE.equals(reader.choice(REGIONAL_DATES, "TRUE", "FALSE"));
    }

    /** Whether {@code pattern} lets a file of a folder or an archive be read. */
    boolean wantsFile(String name) {
        return pattern == null || pattern.isFoundIn(name);
    }

    /** Refuses the arguments that a format would otherwise ignore. */
    void requireOnly(List<String> allowed, String format) {
        for (String name : choices()) {
            // The files of a folder are given the pattern too, since they may be archives.
            if (!allowed.contains(name) && !name.equals(PATTERN)) {
                throw FurrowException.value("`" + name + "` is for "
                        + switch (name) {
                            case "sheet" -> "workbooks and archives";
                            case FIND_SHEET, REGIONAL_DATES -> "workbooks";
                            case RECORDS, ORIENT -> "JSON";
                            default -> "delimited text";
                        }
                        + ", but this is " + format);
            }
        }
    }

    ImportOptions only(List<String> kept) {
        Map<String, List<String>> some = new HashMap<>(arguments);
        some.keySet().retainAll(kept);
        return new ImportOptions(some, agreed, converted);
    }

    ImportOptions with(String name, List<String> values) {
        Map<String, List<String>> more = new HashMap<>(arguments);
        more.put(name, values);
        return new ImportOptions(more, agreed, converted);
    }

    ImportOptions agreeingOn(List<Integer> readings) {
        return new ImportOptions(arguments, readings, converted);
    }

    ImportOptions without(String name) {
        return only(NAMES.stream().filter(other -> !other.equals(name)).toList());
    }

    /** These options, with the encoding and the header, which only a whole file may show, fixed as they were detected. */
    ImportOptions agreeingWith(Map<String, String> detected) {
        Map<String, List<String>> more = new HashMap<>(arguments);
        more.put("encoding", List.of(detected.getOrDefault("encoding", "auto")));
        more.putIfAbsent("header", List.of("yes".equals(detected.get("header")) ? "TRUE" : "FALSE"));
        return of(more);
    }

    ImportOptions withText(List<String> columns) {
        return with(
                "colClasses",
                Stream.concat(
                                arguments.getOrDefault("colClasses", List.of()).stream(),
                                columns.stream().map(name -> name + "=character"))
                        .toList());
    }

    /** Equal for equal options, and only for those, whichever columns are {@link #converted}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, List<String>> argument : arguments.entrySet()) {
            text.append(argument.getKey()).append('=');
            for (String value : argument.getValue()) {
                text.append(value.length()).append(':').append(value);
            }
            text.append(';');
        }
        return agreed.isEmpty() ? text.toString() : text.append(agreed).toString();
    }

    private void add(String name, List<String> values) {
        if (!NAMES.contains(name)) {
            throw FurrowException.name(
                    "fread has no argument `" + name + "`. It takes " + String.join(", ", NAMES) + ".");
        }
        arguments.put(name, List.copyOf(values));
    }
}
