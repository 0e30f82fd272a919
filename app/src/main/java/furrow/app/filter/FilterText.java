package furrow.app.filter;

import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of a filter box: terms between bars, of which one must hold, after an optional {@code !} and {@code =}. No
 * part of it is copied into the query: each value is read, and then written as a literal.
 *
 * @param exact whether the terms are whole values, rather than parts of a text or periods of time
 */
public record FilterText(boolean negated, boolean exact, List<String> terms) {
    private static final Pattern PREFIX = Pattern.compile("(<>|≠)|(!?)\\s*(==?(?![<>]))?");
    private static final Pattern TERM =
            Pattern.compile("(?s)\\G\\s*+(\"(?:[^\"\\\\]++|\\\\.)*+\"(?=\\s*(?:\\||\\z))|[^|]*+)\\s*(?:\\||\\z)");
    private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}]([\\p{L}\\p{N} ./_-]*[\\p{L}\\p{N}.])?");
    private static final Pattern COMPARISON = Pattern.compile("=?[<>≥≤].*|.*\\d\\.\\.-?\\d.*");
    private static final String MISSING = "NA";

    public static FilterText read(String typed) {
        String text = typed.strip();
        Matcher prefix = PREFIX.matcher(text);
        var _ = prefix.lookingAt();
        boolean differs = prefix.group(1) != null;
        List<String> terms = TERM.matcher(text.substring(prefix.end()))
                .results()
                .map(term -> term.group(1).strip())
                .filter(term -> !term.isEmpty())
                .toList();
        return new FilterText(differs || "!".equals(prefix.group(2)), differs || prefix.group(3) != null, terms);
    }

    /** The term that stands for just one value, given as its exact text. */
    public static String term(DataType type, @Nullable String exact) {
        if (exact == null) {
            return MISSING;
        }
        if (type.isText()) {
            return PLAIN.matcher(exact).matches() && !exact.equals(MISSING) ? exact : QueryText.literal(type, exact);
        }
        return type.isTimestamp() ? exact.replace('T', ' ') : exact;
    }

    /** What can be typed for a type. */
    public static String examples(DataType type) {
        return switch (type.kind()) {
            case TEXT -> "part   =whole   !without   a|b   start*   >100   NA";
            case LOGICAL -> "true   false   NA";
            case INTEGER, DOUBLE, DECIMAL, DURATION -> ">100   10..20   1|2   !0   NA";
            case DATE -> "2024-03   >2024-03-04   2023..2024   NA";
            case TIME -> "9:30   >16:00   9:30..10:00   NA";
            case INSTANT, CLOCK -> "2024-03-04   >2024-03-04 16:00   9:30..10:00   NA";
        };
    }

    /** The condition that some text column contains this, or that some other column has it as its value. */
    public static String search(Table table, String sought) {
        String text = sought.strip();
        // Equal types may differ in the style of their amounts.
        IdentityHashMap<DataType, Optional<UnaryOperator<String>>> tests = new IdentityHashMap<>();
        List<String> conditions = new ArrayList<>();
        for (int position = 0; position < table.width(); position++) {
            String name = QueryText.name(table.names().get(position));
            tests.computeIfAbsent(table.column(position).type(), type -> searchTest(type, text))
                    .ifPresent(test -> conditions.add(test.apply(name)));
        }
        return conditions.isEmpty() ? "FALSE" : QueryText.any(conditions);
    }

    /** The text that reads as this. */
    public String typed() {
        return terms.isEmpty() ? "" : (negated ? "!" : "") + (exact ? "=" : "") + String.join("|", terms);
    }

    /** The condition on a column. A negated one keeps just the rows that the plain one drops, missing values too. */
    public String condition(String column, DataType type) {
        return conditionOn(QueryText.name(column), type);
    }

    private String conditionOn(String name, DataType type) {
        if (terms.isEmpty()) {
            throw FurrowException.value("a value is missing. For example: " + examples(type));
        }
        List<@Nullable String> values = new ArrayList<>();
        List<String> tests = new ArrayList<>();
        for (String term : type.isText() ? terms : Comparisons.split(terms, type)) {
            if (type.isText() ? term.equals(MISSING) : term.matches("(?i)na|n/a|null|missing")) {
                values.add(null);
            } else if (type.isText()) {
                Optional<String> whole = unquoted(term).or(() -> exact ? Optional.of(term) : Optional.empty());
                whole.ifPresentOrElse(values::add, () -> tests.add(matching(name, term)));
            } else {
                new Comparisons(name, type, exact).read(unquoted(term).orElse(term), values::add, tests::add);
            }
        }
        if (tests.isEmpty() && values.size() == 1) {
            String value = values.getFirst();
            if (value == null && !(exact && type.isDouble())) {
                return (negated ? "!" : "") + "is.na(" + name + ")";
            }
            if (!negated) {
                return QueryText.equalTo(name, type, value);
            }
        }
        boolean mayBeMissing = !type.isText() && !tests.isEmpty();
        if (!values.isEmpty()) {
            tests.add(QueryText.among(name, type, values));
        }
        String any = QueryText.any(tests);
        return !negated ? any : mayBeMissing ? "!fcoalesce(" + any + ", FALSE)" : "!(" + any + ")";
    }

    private static Optional<UnaryOperator<String>> searchTest(DataType type, String text) {
        if (type.isText()) {
            return Optional.of(name -> contains(name, escaped(text)));
        }
        boolean isValue = type.is(DataType.Kind.LOGICAL)
                ? List.of("true", "false").contains(text.toLowerCase(Locale.ROOT))
                : text.matches("-?\\p{Sc}?\\.?\\d.*");
        FilterText value = new FilterText(false, false, isValue ? List.of(text) : List.of());
        try {
            var _ = value.conditionOn("x", type);
            return Optional.of(name -> value.conditionOn(name, type));
        } catch (FurrowException notOfThisType) {
            return Optional.empty();
        }
    }

    /** A comparison, such as {@code >1000}, also holds for the texts that spell such a number or date. */
    private static String matching(String name, String term) {
        String contains = contains(name, pattern(term));
        boolean isDate = term.matches(".*\\d{4}-\\d\\d.*");
        String read = "readAs(" + name + (isDate ? ", \"Date\")" : ", \"numeric\", dec = \".\")");
        List<String> tests = new ArrayList<>(List.of(contains));
        if (COMPARISON.matcher(term).matches()) {
            try {
                new Comparisons(read, isDate ? DataType.DATE : DataType.DOUBLE, false)
                        .read(term, _ -> {}, test -> tests.add("fcoalesce(" + test + ", FALSE)"));
            } catch (FurrowException onlyText) {
                return contains;
            }
        }
        return QueryText.any(tests);
    }

    /** The condition that a text contains a match, whatever its case. */
    static String contains(String name, String pattern) {
        return name + " %ilike% " + Visible.of(Lexer.quoteText(pattern));
    }

    static String escaped(String text) {
        return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
    }

    /** A star stands for anything, and then the term has to match from end to end. */
    private static String pattern(String term) {
        if (!term.contains("*")) {
            return escaped(term);
        }
        List<String> pieces = List.of(term.split("\\*", -1));
        return "^" + String.join(".*", pieces.stream().map(FilterText::escaped).toList()) + "$";
    }

    private static Optional<String> unquoted(String term) {
        if (term.length() < 2 || !term.matches("(?s)[\"“].*[\"”]|['‘].*['’]")) {
            return Optional.empty();
        }
        List<Token> tokens = Lexer.tokens(term);
        boolean isLiteral = tokens.size() == 2 && tokens.getFirst().kind() == Token.Kind.STRING;
        return Optional.of(isLiteral ? tokens.getFirst().value() : term.substring(1, term.length() - 1));
    }
}
