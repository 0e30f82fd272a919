package furrow.app.workspace;

import furrow.app.text.Code;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;

/** Writes an {@link EarlierReading} into each place at which a script reads a file. The script need not be whole. */
final class LiteralReads {
    private static final String SQL_READERS = "(?i)read_(csv|json)(_auto)?|read_(parquet|ndjson|xlsx)|parquet_scan";

    /** In these, {@code FROM} parts the arguments. */
    private static final String WITH_FROM = "(?i)trim|substring|extract|overlay";

    private static final String ENDS_FROM =
            "select|where|group|having|order|limit|qualify|window|union|except|intersect|;";

    private final Code code;
    private final EarlierReading reading;
    private final List<Token> tokens;

    /** By where they begin. */
    private final TreeMap<Integer, Change> changes = new TreeMap<>();

    private record Change(int end, String text) {}

    /** A pair of brackets that has not closed yet. */
    private static final class Open {
        final String callee;
        boolean reads;
        boolean inFrom;

        Open(String callee, boolean reads) {
            this.callee = callee;
            this.reads = reads;
        }
    }

    private LiteralReads(Code code, EarlierReading reading) {
        this.reading = reading;
        this.code = code;
        tokens = code.tokens().stream()
                .filter(token -> token.kind() != Kind.COMMENT && token.kind() != Kind.NEWLINE)
                .toList();
    }

    static String in(Code code, EarlierReading reading) {
        LiteralReads reads = new LiteralReads(code, reading);
        reads.find();
        StringBuilder text = new StringBuilder(code.text());
        reads.changes.descendingMap().forEach((start, change) -> text.replace(start, change.end, change.text));
        return text.toString();
    }

    private void find() {
        Deque<Open> open = new ArrayDeque<>(List.of(new Open("", false)));
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.kind() != Kind.BRACKET) {
                if (code.isSql()) {
                    seeSql(at, open.getFirst());
                } else {
                    seeBrackets(at, open.getFirst());
                }
            } else if ("([{".contains(token.value())) {
                String callee = token.is("(") && get(at - 1).kind() == Kind.NAME
                        ? get(at - 1).value()
                        : "";
                Open inner = new Open(callee, callee.matches(code.isSql() ? SQL_READERS : "fread"));
                inner.inFrom = callee.isEmpty() && beginsSource(at, open.getFirst());
                open.push(inner);
            } else if (open.size() > 1 && open.pop().reads) {
                int end = get(at - 1).place().end();
                changes.put(
                        end,
                        new Change(end, (get(at - 1).is("(") ? "" : get(at - 1).is(",") ? " " : ", ") + argument()));
            }
        }
    }

    private void seeBrackets(int at, Open around) {
        Token token = tokens.get(at);
        // These pass their further arguments on to the function.
        around.reads |= around.callee.matches("[ls]apply")
                && token.kind() == Kind.NAME
                && token.value().equals("fread")
                && !get(at + 1).is("(");
        if (around.callee.equals("sql")
                && token.kind() == Kind.STRING
                && get(at - 1).is("(")) {
            String pinned = in(new Code(Language.SQL, token.value()), reading);
            if (!pinned.equals(token.value())) {
                changes.put(token.place().start(), new Change(token.place().end(), Lexer.quoteText(pinned)));
            }
        }
    }

    /** A file that is only named becomes a call, under the name that it had as a table. */
    private void seeSql(int at, Open around) {
        Token token = tokens.get(at);
        if (token.is("from")) {
            around.inFrom = !around.callee.matches(WITH_FROM) && !get(at - 1).is("distinct");
        } else if (token.is(token.value()) && token.value().matches(ENDS_FROM)) {
            around.inFrom = false;
        }
        if (!beginsSource(at, around) || (token.kind() != Kind.STRING && token.kind() != Kind.NAME)) {
            return;
        }
        int last = at;
        StringBuilder file = new StringBuilder(token.value());
        for (;
                token.kind() == Kind.NAME
                        && get(last + 1).is(".")
                        && get(last + 2).kind() == Kind.NAME;
                last += 2) {
            file.append('.').append(get(last + 2).value());
        }
        String name = file.toString();
        if (SqlLexer.namesFile(name) || (token.kind() == Kind.STRING && name.matches("(?s).*[.*].*"))) {
            boolean aliased = get(last + 1).is("as") || get(last + 1).kind() == Kind.NAME;
            String call = "read_csv(" + SqlLexer.quoteText(name) + ", " + argument() + ")";
            changes.put(
                    token.place().start(),
                    new Change(
                            get(last).place().end(),
                            aliased ? call : call + " AS " + SqlLexer.quoteName(SqlLexer.tableNameOf(name))));
        }
    }

    private boolean beginsSource(int at, Open around) {
        Token before = get(at - 1);
        return around.inFrom && (before.is("from") || before.is("join") || before.is(",") || before.is("("));
    }

    private String argument() {
        return reading.argument(code.isSql());
    }

    /** Outside the script, it is the token that ends it. */
    private Token get(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at) : tokens.getLast();
    }
}
