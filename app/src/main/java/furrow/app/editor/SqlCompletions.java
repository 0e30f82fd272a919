package furrow.app.editor;

import furrow.app.editor.Completions.Completion;
import furrow.app.editor.Completions.Vocabulary;
import furrow.engine.StatementPlaces;
import furrow.engine.Variable;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What could be meant by the word before the caret, in SQL. */
final class SqlCompletions {
    /** Enter accepts a suggestion, so a one-letter alias at the end of a line must not get one. */
    private static final int SHORTEST_KEYWORD = 2;

    private final Vocabulary words;
    private final String typed;
    private final boolean asked;
    private final List<Token> tokens;
    private final int at;
    private final SqlScope scope;

    private SqlCompletions(String script, int start, int caret, Vocabulary words, boolean asked) {
        this.words = words;
        this.asked = asked;
        typed = script.substring(start, caret);
        // A plain name stands in for the word, which may be empty, or have an open quote that swallows the rest.
        String plain = script.substring(0, start) + " _ " + script.substring(caret);
        Place statement = StatementPlaces.around(Language.SQL, plain, start + 1);
        tokens = SqlKeywords.marked(SqlLexer.tokens(statement.text()).stream()
                .filter(token -> token.kind() != Kind.COMMENT)
                .toList());
        at = (int) tokens.stream()
                .takeWhile(token -> statement.start() + token.place().start() < start)
                .filter(token -> token.kind() != Kind.END)
                .count();
        scope = new SqlScope(tokens, words);
    }

    /** Unless the user {@code asked}, something must have been typed, and a finished word gets no suggestions. */
    static Completions at(List<Token> tokens, int caret, Vocabulary words, boolean asked) {
        Token token = Completions.tokenAt(tokens, caret);
        String script = token.place().script();
        String typed = script.substring(Math.min(caret, token.place().start()), caret);
        boolean reserved = token.kind() == Kind.KEYWORD || token.kind() == Kind.CONSTANT;
        boolean isWord = reserved || token.kind() == Kind.NAME || typed.startsWith("\"") || typed.equals("$");
        if (!typed.isEmpty() && !isWord && !typed.matches("[-+*/%^=<>|:.,;(\\[]+")) {
            return Completions.NONE;
        }
        String word = isWord ? typed : "";
        int start = caret - word.length();
        List<Completion> choices = Completions.matching(
                new SqlCompletions(script, start, caret, words, asked).candidates(), word.replace("\"", ""));
        boolean finished = word.isEmpty()
                ? !typed.equals(".")
                : reserved
                        || choices.stream().anyMatch(choice -> choice.text().equalsIgnoreCase(word))
                        || word.matches("(?s)\".*\"");
        return finished && !asked ? Completions.NONE : new Completions(start, choices);
    }

    private Stream<Completion> candidates() {
        if (typed.startsWith("$")) {
            return words.variables().stream()
                    .filter(variable -> variable.columns().isEmpty())
                    .map(variable -> new Completion(
                            "$" + variable.name(), "$" + variable.name(), "variable", variable.description()));
        }
        if (at == 0) {
            return keywords(SqlKeywords.STARTING);
        }
        Token before = tokens.get(at - 1);
        if (before.is(".") && at > 1) {
            return scope.qualified(tokens.get(at - 2).value())
                    .map(SqlCompletions::columnsOf)
                    .orElseGet(() -> Stream.concat(fieldsOf(tokens.get(at - 2).value()), columns()));
        }
        if (scope.wantsTable(at)) {
            return tables();
        }
        if (before.is("as")) {
            return keywords(List.of("SELECT"));
        }
        if (endsValue(before)) {
            return keywords(SqlKeywords.JOINING);
        }
        Stream<Completion> sources =
                scope.qualifiers().stream().map(name -> named(name, "table", "A table of this query"));
        return Stream.of(columns(), keywords(SqlKeywords.OPENING), words.calls(SqlLexer::quoteName), tables(), sources)
                .flatMap(Function.identity());
    }

    private boolean endsValue(Token token) {
        return switch (token.kind()) {
            case NAME, CONSTANT, NUMBER, STRING -> true;
            case KEYWORD -> token.value().matches("end|asc|desc|first|last");
            default ->
                token.is(")") || (token.is("*") && at > 1 && tokens.get(at - 2).is("select"));
        };
    }

    /** The keys that follow a name in the fields of any table. */
    private Stream<Completion> fieldsOf(String owner) {
        return words.variables().stream()
                .flatMap(table -> table.fields().stream())
                .map(field -> List.of(field.split("\\.", -1)))
                .filter(keys -> keys.get(keys.size() - 2).equalsIgnoreCase(owner))
                .map(keys -> named(keys.getLast(), "field", "A field of " + owner));
    }

    private Stream<Completion> columns() {
        return Stream.concat(
                scope.tables().stream().flatMap(SqlCompletions::columnsOf),
                scope.aliases(at).map(alias -> named(alias, "name", "A name that this query gives")));
    }

    private Stream<Completion> tables() {
        return Stream.concat(
                scope.queries().map(name -> named(name, "table", "A table of this query")),
                words.variables().stream()
                        .filter(table ->
                                !table.columns().isEmpty() && !table.name().startsWith("."))
                        .map(table -> named(table.name(), "table", table.description())));
    }

    /** They are written in small letters if that is how the word began. */
    private Stream<Completion> keywords(List<String> all) {
        boolean small = !typed.equals(typed.toUpperCase(Locale.ROOT)) && typed.equals(typed.toLowerCase(Locale.ROOT));
        return all.stream()
                .filter(_ -> (asked || typed.length() >= SHORTEST_KEYWORD) && !typed.startsWith("\""))
                .map(word -> new Completion(word, small ? word.toLowerCase(Locale.ROOT) : word, "keyword", ""));
    }

    private static Stream<Completion> columnsOf(Variable table) {
        return table.columns().stream().map(name -> named(name, "column", "A column of " + table.name()));
    }

    private static Completion named(String name, String kind, String help) {
        return new Completion(name, SqlLexer.quoteName(name), kind, help);
    }
}
