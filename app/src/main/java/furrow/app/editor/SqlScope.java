package furrow.app.editor;

import furrow.engine.Variable;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that a SQL statement names, and the names that it makes up. It reads tokens, since the statement is unfinished. */
final class SqlScope {
    private static final Set<String> BEFORE_TABLES = Set.of("from", "join", "into", "update", "table", "view");
    private static final Set<String> CLAUSES =
            Set.of("select", "where", "group", "having", "qualify", "window", "order", "limit", "set", "values");

    private final List<Token> tokens;
    private final Completions.Vocabulary words;
    private final BitSet tablePlaces = new BitSet();
    /** By the name in small letters that a column is qualified with. A subquery or an unknown table has no variable. */
    private final Map<String, Optional<Variable>> sources = new LinkedHashMap<>();

    private final List<Variable> tables = new ArrayList<>();

    /** The tokens have their keywords marked, and no comments. */
    SqlScope(List<Token> tokens, Completions.Vocabulary words) {
        this.tokens = tokens;
        this.words = words;
        // For each open bracket, the word that began its present clause; at first the word before the bracket.
        Deque<String> clauses = new ArrayDeque<>(List.of(""));
        for (int at = 0; at + 1 < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.is("(")) {
                clauses.push(at > 0 && tokens.get(at - 1).kind() == Kind.NAME ? "call" : "");
            } else if (token.is(")") && clauses.size() > 1) {
                clauses.pop();
                if (clauses.element().equals("from")) {
                    alias(at + 1).ifPresent(alias -> sources.put(alias, Optional.empty()));
                }
            } else if (token.is(",") && clauses.element().equals("from")) {
                source(at + 1);
            } else if (token.kind() == Kind.KEYWORD && beginsClause(at, clauses.element())) {
                clauses.pop();
                clauses.push(token.is("join") ? "from" : token.value());
                if (BEFORE_TABLES.contains(token.value())) {
                    source(at + 1);
                }
            }
        }
    }

    /** Whether the token at a position stands where a table must. */
    boolean wantsTable(int at) {
        return tablePlaces.get(at);
    }

    /** The known tables that it reads; until it names one, the current table. */
    List<Variable> tables() {
        return sources.isEmpty() ? table("DT").stream().toList() : tables;
    }

    /** The table behind an alias or a name. */
    Optional<Variable> qualified(String qualifier) {
        return sources.getOrDefault(qualifier.toLowerCase(Locale.ROOT), table(qualifier));
    }

    /** The names and aliases of what it reads. */
    Set<String> qualifiers() {
        return sources.keySet();
    }

    /** The names given by {@code WITH name AS (}. */
    Stream<String> queries() {
        return IntStream.range(0, tokens.size() - 2)
                .filter(at -> tokens.get(at + 1).is("as") && tokens.get(at + 2).is("("))
                .mapToObj(tokens::get)
                .filter(token -> token.kind() == Kind.NAME)
                .map(Token::value);
    }

    /** The names given by {@code AS name}, except that at a position. */
    Stream<String> aliases(int except) {
        return IntStream.range(1, tokens.size())
                .filter(at -> at != except && tokens.get(at - 1).is("as"))
                .mapToObj(tokens::get)
                .filter(token -> token.kind() == Kind.NAME)
                .map(Token::value);
    }

    /** The FROM of {@code extract(year FROM day)} and of {@code IS DISTINCT FROM} begins none. */
    private boolean beginsClause(int at, String clause) {
        String word = tokens.get(at).value();
        return word.equals("from")
                ? !clause.equals("call") && !(at > 0 && tokens.get(at - 1).is("distinct"))
                : BEFORE_TABLES.contains(word) || CLAUSES.contains(word);
    }

    private void source(int at) {
        Token name = tokens.get(at);
        tablePlaces.set(at);
        if (name.kind() == Kind.NAME || name.kind() == Kind.STRING) {
            Optional<Variable> table = table(name.value());
            table.ifPresent(tables::add);
            sources.put(alias(at + 1).orElse(name.value().toLowerCase(Locale.ROOT)), table);
        }
    }

    private Optional<String> alias(int at) {
        return tokens.stream()
                .skip(at)
                .dropWhile(token -> token.is("as"))
                .findFirst()
                .filter(token -> token.kind() == Kind.NAME)
                .map(token -> token.value().toLowerCase(Locale.ROOT));
    }

    private Optional<Variable> table(String name) {
        String meant = name.equalsIgnoreCase("DT") ? words.current() : name;
        return words.variables().stream()
                .filter(variable ->
                        !variable.columns().isEmpty() && variable.name().equalsIgnoreCase(meant))
                .min(Comparator.comparing(variable -> !variable.name().equals(meant)));
    }
}
