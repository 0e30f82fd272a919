package furrow.engine.sql.parse;

import static java.util.Objects.requireNonNull;

import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.ASTNodeAccess;
import net.sf.jsqlparser.parser.Node;

/**
 * A statement as JSqlParser is shown it. That parser knows many dialects, so each name and value is
 * replaced by a stand-in which holds its position: no name is then taken for another dialect's keyword, and a stand-in
 * that never reaches the tree betrays a clause that would have been ignored. The forms of DuckDB that it would refuse
 * or misread are given as ones that it knows.
 */
final class Respelling {
    /** A term that stands for nothing. */
    static final String PADDING = "p0";

    /** So many tokens, even when they are respelled. */
    private static final int SURELY_SEEN = 200;

    private static final Map<String, String> OTHER_SPELLINGS = Map.of(
            "==", "=",
            "//", "div",
            "**", "^",
            "~~", "like",
            "!~~", "not like",
            "~~*", "ilike",
            "!~~*", "not ilike",
            "isnull", "is null",
            "notnull", "is not null");

    /** The words that are keywords only in this company. */
    private static final Map<String, List<List<String>>> PHRASES =
            phrases("nulls first|nulls last|ignore nulls|respect nulls"
                    + "|partition by|) filter (|) over|nulls over|within group|union by name|all by name|distinct by name"
                    + "|values (|with recursive|materialized (|at time zone|fetch first|fetch next|row only|rows only|rows fetch"
                    + "|is null|is not null|is true|is not true|is false|is not false|or replace table|or replace view"
                    + "|or replace temp|or replace temporary|if exists|if not exists|trim (|trim ( both|trim ( leading"
                    + "|trim ( trailing");

    /** The words that together are one name. */
    private static final Map<String, List<List<String>>> COMPOUNDS = phrases(
            "double precision|character varying|grouping sets"
                    + "|timestamp with time zone|timestamp without time zone|time without time zone|time with time zone");

    /** Those that may stand before a text, as in {@code DATE '2024-03-08'}. */
    private static final Pattern TYPES = Pattern.compile(
            "date(time)?|time(stamp(tz)?)?( with.*)?|decimal|numeric|(big|small)?int|integer|double( precision)?|real|float|bool(ean)?|varchar|text");

    private static final String[] CLAUSES = {
        "where",
        "group",
        "having",
        "window",
        "qualify",
        "order",
        "limit",
        "offset",
        "fetch",
        "union",
        "intersect",
        "except"
    };

    private final Words words;
    private final String[] spelled;
    private final List<Integer> order;
    private final TreeMap<Integer, Integer> starts = new TreeMap<>();

    Respelling(Words words) {
        this.words = words;
        spelled = IntStream.range(0, words.size()).mapToObj(this::plain).toArray(String[]::new);
        order = new ArrayList<>(IntStream.range(0, words.size()).boxed().toList());
        for (int at = 0; at < words.size(); at++) {
            phrases(at);
        }
        command();
        for (int at = 0; at < words.size(); at++) {
            form(at);
        }
    }

    /** It is one line, since to that parser a slash or a gap between lines ends a statement. */
    String text() {
        StringBuilder text = new StringBuilder();
        Precedence precedence = new Precedence(words, spelled);
        for (int at : order) {
            starts.put(text.length() + 1, at);
            text.append(precedence.around(at)).append(' ');
        }
        return text.toString();
    }

    /** The position of the token at a column of the text. */
    int tokenAt(int column) {
        return requireNonNull(starts.floorEntry(Math.max(1, column))).getValue();
    }

    /** Where a node of the parser's tree is written, as far as it and these parts of it tell. */
    Place placeOf(Object node, List<Place> parts) {
        List<Place> all = new ArrayList<>(parts);
        Node known = node instanceof ASTNodeAccess access ? access.getASTNode() : null;
        if (known != null) {
            all.add(words.get(tokenAt(known.jjtGetFirstToken().beginColumn)).place());
            all.add(words.get(tokenAt(known.jjtGetLastToken().beginColumn)).place());
        }
        return all.isEmpty() ? words.whole() : words.around(all);
    }

    /** Refuses the first name or value that the tree has no place for. */
    void requireAllRead() {
        for (int at = 0; at < words.size(); at++) {
            if (spelled[at].equals(standIn(at)) && !words.wasRead(at)) {
                Place place = words.get(at).place();
                throw Words.error("`" + place.summary() + "` is not supported here", place);
            }
        }
    }

    /** By their first words. */
    private static Map<String, List<List<String>>> phrases(String all) {
        return Stream.of(all.split("\\|"))
                .map(phrase -> List.of(phrase.split(" ")))
                .collect(Collectors.groupingBy(List::getFirst));
    }

    private String plain(int at) {
        boolean isName = words.isOperand(at)
                || (words.get(at).kind() == Kind.KEYWORD
                        && words.is(at - 1, "as")
                        && !words.is(at, "select", "with", "from", "not"))
                || (words.is(at, "left", "right") && words.is(at + 1, "("));
        return isName ? standIn(at) : OTHER_SPELLINGS.getOrDefault(words.word(at), words.word(at));
    }

    private String standIn(int at) {
        return (words.get(at).kind() == Kind.NUMBER ? "" : "n") + at;
    }

    boolean isKeyword(int at) {
        return !spelled[at].equals(standIn(at));
    }

    private void keep(int from, int to) {
        IntStream.range(from, to).forEach(at -> spelled[at] = words.word(at));
    }

    private void phrases(int at) {
        for (List<String> phrase : PHRASES.getOrDefault(words.word(at), List.of())) {
            if (words.startsWith(at, phrase) && !words.is(at - 1, ".")) {
                keep(at, at + phrase.size());
            }
        }
        for (List<String> name : COMPOUNDS.getOrDefault(words.word(at), List.of())) {
            if (words.startsWith(at, name)) {
                words.set(
                        at,
                        new Token(
                                Kind.NAME, String.join(" ", name), words.get(at).place()));
                Arrays.fill(spelled, at + 1, at + name.size(), "");
            }
        }
    }

    /** The words that begin a statement which changes a table. */
    private void command() {
        int verb = !words.is(0, "with") ? 0 : words.find(1, "select", "from", "insert", "update", "delete");
        switch (words.word(verb)) {
            case "create", "drop" -> keep(verb, Math.min(words.find(verb, "table", "view") + 1, words.size()));
            case "delete" -> keep(verb, verb + 1);
            case "update" -> {
                int set = words.find(verb, "set");
                keep(verb, verb + 1);
                keep(set, Math.min(set + 1, words.size()));
            }
            case "insert" -> {
                keep(verb, verb + 1);
                if (words.startsWith(verb + 3, List.of("by", "name"))) {
                    Arrays.fill(spelled, verb + 3, verb + 5, "");
                }
            }
            default -> {}
        }
    }

    private void form(int at) {
        boolean call = words.is(at + 1, "(");
        switch (words.word(at)) {
            case "," -> {
                if (at + 1 == words.size() || words.is(at + 1, "from", ")") || words.is(at + 1, CLAUSES)) {
                    spelled[at] = "";
                }
            }
            case "(" -> {
                // That parser looks only so far ahead to tell a set operation from a join between parentheses.
                int end = call ? words.partner(at + 1) : at;
                if (end - at > SURELY_SEEN && words.is(end + 1, "union", "intersect", "except")) {
                    spelled[at] += " select * from";
                }
            }
            case "*" -> star(at);
            case "-", "+" -> signs(at);
            case "unknown" -> {
                if (words.is(at - 1, "is") || words.startsWith(at - 2, List.of("is", "not"))) {
                    spelled[at] = "null";
                }
            }
            case "within" -> {
                int filter = words.partner(at + 2) + 1;
                if (isKeyword(at) && words.startsWith(filter, List.of("filter", "("))) {
                    move(filter, words.partner(filter + 1) + 1, at);
                }
            }
            case "from" -> leadingFrom(at);
            case "semi", "anti" -> spelled[at] = words.is(at - 1, "left") ? "semi" : "left semi";
            case "escape" -> {
                // That parser would take all the conditions that follow for a part of the character.
                if (words.get(at + 1).kind() == Kind.STRING && !words.is(at - 1, "select", ",", "(")) {
                    spelled[at] = "|| " + standIn(at) + "(";
                    spelled[at + 1] += ")";
                }
            }
            case "filter" -> {
                if (isKeyword(at) && !words.is(at + 2, "where")) {
                    spelled[at + 1] = "( where";
                }
            }
            case "over" -> {
                if (isKeyword(at) && call) {
                    window(at + 1);
                }
            }
            case "partition" -> {
                // A parenthesis at the start would be taken to hold the whole list.
                if (words.startsWith(at + 1, List.of("by", "("))) {
                    spelled[at + 1] = "by " + PADDING + ",";
                }
            }
            case "window" -> windowClause(at);
            case "interval" -> interval(at);
            default -> {
                if (call) {
                    specialCall(at);
                } else if (words.get(at).kind() == Kind.NAME
                        && TYPES.matcher(words.word(at)).matches()) {
                    typedLiteral(at);
                }
            }
        }
    }

    /** A cast takes any expression, and keywords between arguments are commas. */
    private void specialCall(int at) {
        switch (words.word(at)) {
            case "cast", "try_cast" -> {
                if (respell(at + 2, "as", ") as")) {
                    spelled[at + 1] = "((";
                }
            }
            case "extract" -> respell(at + 2, "from", ",");
            case "position" -> respell(at + 2, "in", ",");
            case "substring", "substr" -> {
                if (respell(at + 2, "from", ",")) {
                    respell(at + 2, "for", ",");
                }
            }
            default -> {}
        }
    }

    private boolean respell(int from, String keyword, String spelling) {
        int at = words.find(from, keyword);
        if (words.is(at, keyword)) {
            spelled[at] = spelling;
        }
        return words.is(at, keyword);
    }

    /** That parser takes only one sign before a term, so several are given as their product. */
    private void signs(int at) {
        if (spelled[at].isEmpty() || words.is(at - 1, ")", "end") || words.isOperand(at - 1)) {
            return;
        }
        for (int next = at + 1; words.is(next, "-", "+"); next++) {
            spelled[at] = words.is(next, spelled[at]) ? "+" : "-";
            spelled[next] = "";
        }
    }

    private void star(int at) {
        int next = at + 1;
        while (words.is(at - 1, "select", "distinct", ",", ".") && words.is(next, "exclude", "replace")) {
            keep(next, next + 1);
            if (words.get(next + 1).kind() == Kind.NAME) {
                spelled[next + 1] = "(" + standIn(next + 1) + ")";
            }
            next = words.partner(next + 1) + 1;
        }
    }

    /** {@code FROM t} is {@code SELECT * FROM t}, and {@code FROM t SELECT a} is {@code SELECT a FROM t}. */
    private void leadingFrom(int at) {
        int before = at - 1;
        while (before >= 0 && !words.is(before, "(", "select", "union", "intersect", "except", "update", "delete")) {
            before = words.partner(before) - 1;
        }
        if (!spelled[at].equals("from")
                || words.is(before, "select", "update", "delete")
                || words.is(at - 1, "distinct")
                || (words.is(before, "(") && words.is(before - 1, "trim"))) {
            return;
        }
        int select = words.find(at, "select", "union", "intersect", "except");
        if (words.is(select, "select")) {
            move(select, words.find(select, CLAUSES), at);
        } else {
            spelled[at] = "select * from";
        }
    }

    private void windowClause(int at) {
        int next = at;
        for (; words.is(next, "window", ",") && words.startsWith(next + 2, List.of("as", "(")); ) {
            window(next + 3);
            next = words.partner(next + 3) + 1;
        }
        if (next > at && words.is(next, "qualify")) {
            move(next, words.find(next + 1, CLAUSES), at);
        }
    }

    /** The window that another builds on is given as the first term of its partition. */
    private void window(int open) {
        int close = words.partner(open);
        int frame = words.find(open + 1, "rows", "range", "groups");
        while (frame < close
                && (words.is(frame - 1, "by", ",", ".") || words.get(frame - 1).kind() == Kind.OPERATOR)) {
            frame = words.find(frame + 1, "rows", "range", "groups");
        }
        for (int at = frame; at < close; at++) {
            if (at == frame
                    || words.is(at, "unbounded", "preceding", "following", "current", "row")
                    || words.is(at, "exclude", "no", "others", "ties")) {
                keep(at, at + 1);
            }
        }
        if (words.get(open + 1).kind() == Kind.NAME && !isKeyword(open + 1)) {
            spelled[open + 1] = "partition by w" + (open + 1);
        }
    }

    /** {@code INTERVAL 3 DAY} is given as a call on its amount and its unit. */
    private void interval(int at) {
        Kind kind = words.get(at + 1).kind();
        if (kind == Kind.STRING || kind == Kind.NUMBER || words.is(at + 1, "(")) {
            int end = words.partner(at + 1);
            boolean hasUnit = words.word(end + 1)
                    .matches(
                            "(year|quarter|month|week|day|hour|minute|(milli|micro)?second|decade)s?|century|centuries");
            spelled[at + 1] = "(" + spelled[at + 1];
            spelled[end] += hasUnit ? "," + standIn(end + 1) + ")" : ")";
            if (hasUnit) {
                spelled[end + 1] = "";
            }
        }
    }

    private void typedLiteral(int at) {
        int text = at + words.word(at).split(" ").length;
        if (words.get(text).kind() == Kind.STRING && !isKeyword(at) && !words.is(at - 1, "::", ".")) {
            spelled[at] = "cast(" + standIn(text);
            spelled[text] = "as " + standIn(at) + ")";
        }
    }

    private void move(int from, int to, int before) {
        int target = order.indexOf(before);
        int first = order.indexOf(from);
        Collections.rotate(order.subList(target, first + to - from), to - from);
    }
}
