package furrow.app.clean;

import static furrow.app.text.QueryText.texts;
import static java.util.stream.Collectors.joining;

import furrow.app.text.QueryText;
import furrow.app.text.Visible;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The parts from which statements are written. Every name and every text of the user's passes through here. */
final class Statements {
    /** Between brackets these hide the columns of their names. */
    private static final Set<String> SYMBOLS = Set.of(".N", ".I", ".SD", ".BY", ".GRP", ".NGRP");

    private static final int MOST_NAMED = 3;
    private static final int LONGEST_QUOTE = 40;

    private Statements() {}

    static String text(String text) {
        return QueryText.literal(DataType.TEXT, text);
    }

    /** A column as a formula reads it. */
    static String column(String name) {
        return SYMBOLS.contains(name) ? ".SD[[" + text(name) + "]]" : QueryText.name(name);
    }

    /** Gives columns a value, in the rows that {@code i} chooses. */
    static String update(Subject subject, String i, List<String> columns, String value) {
        String target = columns.size() > 1 || SYMBOLS.contains(columns.getFirst())
                ? texts(columns)
                : QueryText.name(columns.getFirst());
        return subject.variable() + "[" + i + ", " + target + " := " + value + "]";
    }

    /** Gives each column the value of the formula that is written for its name. */
    static String updateEach(Subject subject, String i, List<String> columns, UnaryOperator<String> formula) {
        String all = columns.stream().map(formula).collect(joining(", "));
        return update(subject, i, columns, columns.size() == 1 ? all : ".(" + all + ")");
    }

    /** Adds columns at the right of one that is there. */
    static String add(Subject subject, List<String> columns, String value, String after) {
        String update = update(subject, "", columns, value);
        return after.equals(subject.table().names().getLast())
                ? update
                : update + " |> setcolorder(" + texts(columns) + ", after = " + text(after) + ")";
    }

    static String assign(Subject subject, String table) {
        return subject.variable() + " <- " + table;
    }

    /** Names for a sentence: {@code a, b and c}, or the first few and how many more. */
    static String listed(List<String> names) {
        return listed(names, "and");
    }

    static String listed(List<String> names, String conjunction) {
        List<String> shown =
                names.stream().limit(MOST_NAMED + 1).map(Statements::shown).toList();
        int last = shown.size() - 1;
        String end = names.size() > shown.size() ? names.size() - last + " more" : shown.getLast();
        return last == 0 ? end : String.join(", ", shown.subList(0, last)) + " " + conjunction + " " + end;
    }

    /** A user's text for a sentence. */
    static String quoted(String text) {
        return "“" + shown(text) + "”";
    }

    static String shown(String name) {
        return Visible.of(Visible.cut(name, LONGEST_QUOTE));
    }
}
