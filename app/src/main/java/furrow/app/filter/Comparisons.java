package furrow.app.filter;

import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the terms for a column of any type but text: a value, a range, or comparisons. */
record Comparisons(String name, DataType type, boolean exact) {
    private static final Pattern BOUND = Pattern.compile(
            "(?i)\\G(>=|=>|≥|<=|=<|≤|>|<)\\s*([^<>≥≤=&]+?)(?:\\s*(?:&&?|,| and)\\s*|\\s*)(?=[<>≥≤=]|\\z)");
    private static final Pattern RANGE = Pattern.compile("(?i)(.*?)\\s*(?:\\.\\.\\.?|…|–| to | - )\\s*(.*)");
    private static final Pattern DASHED = Pattern.compile("([\\d.,]+|[\\d:]+)-([\\d.,]+|[\\d:]+)");
    private static final Pattern GROUPED = Pattern.compile("-?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?%?");
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d{1,3})?");

    /** Splits terms further, at the separators that cannot be part of a value of this type. */
    static List<String> split(List<String> terms, DataType type) {
        return terms.stream()
                .flatMap(term -> Stream.of(term.split("(?i);| or ", -1)))
                .map(String::strip)
                .flatMap(term -> isList(term, type)
                        ? Stream.of(term.split(term.contains(", ") ? ", " : ",", -1))
                        : Stream.of(term))
                .map(String::strip)
                .toList();
    }

    private static boolean isList(String term, DataType type) {
        boolean mayBeOneNumber =
                GROUPED.matcher(term).matches() || (!type.is(DataType.Kind.INTEGER) && term.matches("-?\\d+,\\d+"));
        return !mayBeOneNumber
                && !term.contains("..")
                && term.matches("-?\\d[-\\d.,:\\s]*")
                && !DASHED.matcher(term).matches();
    }

    /** Gives the term to one of the two: as an exact value, or as a condition. */
    void read(String term, Consumer<String> value, Consumer<String> condition) {
        Matcher range = RANGE.matcher(term);
        Matcher dashed = DASHED.matcher(term);
        if (term.matches("[<>≥≤=].*")) {
            condition.accept(bounds(term));
        } else if (range.matches()) {
            condition.accept(range(range.group(1), range.group(2)));
        } else if (dashed.matches() && (isNumeric() || term.contains(":"))) {
            condition.accept(range(dashed.group(1), dashed.group(2)));
        } else {
            Extent extent = extent(term);
            String next = extent.next();
            if (next != null) {
                condition.accept(compare(extent, ">=", extent.start())
                        + (next.isEmpty() ? "" : " & " + compare(extent, "<", next)));
            } else if (extent.ofDay()) {
                condition.accept(compare(extent, "==", extent.start()));
            } else {
                value.accept(extent.start());
            }
        }
    }

    private String bounds(String term) {
        List<String> conditions = new ArrayList<>();
        Matcher bound = BOUND.matcher(term);
        int end = 0;
        while (bound.find()) {
            String sign = bound.group(1);
            String symbol = (sign.matches(".?[>≥].?") ? ">" : "<") + (sign.matches("[<>]") ? "" : "=");
            conditions.add(bound(symbol, bound.group(2)));
            end = bound.end();
        }
        if (end < term.length()) {
            throw unreadable(term, "a comparison", type);
        }
        return String.join(" & ", conditions);
    }

    private String range(String from, String to) {
        if (from.isEmpty() || to.isEmpty()) {
            return from.isEmpty() ? bound("<=", to) : bound(">=", from);
        }
        boolean backwards = isNumeric() && size(from) > size(to);
        return bound(">=", backwards ? to : from) + " & " + bound("<=", backwards ? from : to);
    }

    private double size(String number) {
        return Double.parseDouble(number(number).replace("Inf", "Infinity"));
    }

    /** After a day means from the next day on, but after 16:00 means after that very moment. */
    private String bound(String symbol, String text) {
        Extent extent = extent(text);
        String next = extent.next();
        return next != null && extent.wholeDays() && (symbol.equals(">") || symbol.equals("<="))
                ? compare(extent, symbol.equals(">") ? ">=" : "<", next)
                : compare(extent, symbol, extent.start());
    }

    private String compare(Extent extent, String symbol, String value) {
        boolean fine = type.places() > 0 && (value.contains(".") || !symbol.matches(">=|<"));
        String clock = "as.ITime(" + name + (fine ? ", ms = \"keep\")" : ")");
        return (extent.ofDay() ? clock : name) + " " + symbol + " " + QueryText.literal(type, value);
    }

    private Extent extent(String text) {
        if (type.is(DataType.Kind.LOGICAL)) {
            return Extent.point(logical(text));
        }
        return isNumeric() ? Extent.point(number(text)) : TypedTime.read(text, type, exact);
    }

    private boolean isNumeric() {
        return type.isQuantity() || type.is(DataType.Kind.DURATION);
    }

    private String logical(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> "TRUE";
            case "false", "f", "no", "n", "0" -> "FALSE";
            default -> throw unreadable(text, "true or false", type);
        };
    }

    private String number(String text) {
        String plain = text.toLowerCase(Locale.ROOT)
                .replace('−', '-')
                .replaceAll("[_\\p{Sc}]|^\\+|(?<=\\d)\\h(?=\\d{3}(?!\\d))", "")
                .strip();
        if (type.isDouble() && plain.matches("-?inf|nan")) {
            return plain.replace("inf", "Inf").replace("nan", "NaN");
        }
        plain = GROUPED.matcher(plain).matches() ? plain.replace(",", "") : plain;
        if (plain.matches("-?\\d+,\\d+")) {
            throw FurrowException.value(Lexer.quoteText(text) + " may be one number or two. Write "
                    + plain.replace(',', '.') + " or " + plain.replace(',', '|') + ".");
        }
        String digits = plain.replaceFirst("\\s*%$", "");
        if (!NUMBER.matcher(digits).matches()) {
            throw unreadable(text, "a number", type);
        }
        return digits.equals(plain)
                ? plain
                : new BigDecimal(digits).movePointLeft(2).toPlainString();
    }

    static FurrowException unreadable(String text, String wanted, DataType type) {
        return FurrowException.value(
                Lexer.quoteText(text) + " is not " + wanted + ". For example: " + FilterText.examples(type));
    }
}
