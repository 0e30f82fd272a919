package furrow.engine.sql.write;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.SqlLexer;
import java.util.List;
import java.util.stream.Collectors;

/** An expression in SQL, which knows when it needs brackets. */
record Sql(String text, Level level) {
    /** How tightly an expression holds together, loosest first. */
    enum Level {
        OR,
        AND,
        NOT,
        COMPARISON,
        SUM,
        PRODUCT,
        ATOM
    }

    static Sql atom(String text) {
        return new Sql(text, text.startsWith("-") ? Level.PRODUCT : Level.ATOM);
    }

    /** SQL has no empty name, which a pivot gives to the heading of the empty text. */
    static Sql name(String name) {
        return new Sql(SqlLexer.quoteName(name.isEmpty() ? "(empty)" : name), Level.ATOM);
    }

    /** An editor would change the line ends in a plain text. */
    static Sql text(String text) {
        return atom(
                text.matches("[^\\n\\r\\t]*")
                        ? SqlLexer.quoteText(text)
                        : "E"
                                + SqlLexer.quoteText(text.replace("\\", "\\\\")
                                        .replace("\n", "\\n")
                                        .replace("\r", "\\r")
                                        .replace("\t", "\\t")));
    }

    static Sql call(String function, Sql... arguments) {
        return atom(function + "(" + list(List.of(arguments)) + ")");
    }

    static String list(List<Sql> items) {
        return items.stream().map(Sql::text).collect(Collectors.joining(", "));
    }

    static Sql all(List<Sql> conditions) {
        return joined(conditions, Level.AND);
    }

    static Sql any(List<Sql> conditions) {
        return joined(conditions, Level.OR);
    }

    /** The failure for a part of a query that SQL cannot say. */
    static FurrowException none(Node node) {
        return none(node.place());
    }

    static FurrowException none(Place part) {
        return FurrowException.value("SQL has no form for " + part.summary());
    }

    Sql and(Sql other) {
        return all(List.of(this, other));
    }

    Sql or(Sql other) {
        return any(List.of(this, other));
    }

    Sql not() {
        return new Sql("NOT " + within(Level.ATOM), Level.NOT);
    }

    /** A comparison with what follows, such as {@code IS NULL}. */
    Sql is(String test) {
        return new Sql(within(Level.SUM) + " " + test, Level.COMPARISON);
    }

    Sql compared(String operator, Sql other) {
        return is(operator + " " + other.within(Level.SUM));
    }

    Sql arithmetic(String operator, Sql other) {
        boolean adds = operator.equals("+") || operator.equals("-");
        Level own = adds ? Level.SUM : Level.PRODUCT;
        return new Sql(within(own) + " " + operator + " " + other.within(adds ? Level.PRODUCT : Level.ATOM), own);
    }

    Sql cast(String type) {
        return atom("CAST(" + text + " AS " + type + ")");
    }

    /** As an item of a SELECT. */
    String as(String name) {
        return equals(name(name)) ? text : text + " AS " + name(name).text;
    }

    /** This expression as an operand that must hold together at least so tightly. */
    String within(Level least) {
        return level.compareTo(least) < 0 ? "(" + text + ")" : text;
    }

    private static Sql joined(List<Sql> parts, Level level) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        return new Sql(
                parts.stream().map(part -> part.within(level)).collect(Collectors.joining(" " + level + " ")), level);
    }
}
