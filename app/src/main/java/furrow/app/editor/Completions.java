package furrow.app.editor;

import furrow.engine.FunctionHelp;
import furrow.engine.Variable;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What could be meant by the word before the caret. It replaces the text from {@code start} up to the caret. */
record Completions(int start, List<Completion> choices) {
    static final Completions NONE = new Completions(0, List.of());
    private static final int MOST = 200;

    /** One thing that can be written, with the text that writes it. */
    record Completion(String name, String text, String kind, String help) {}

    /** Everything that has a name. {@code current} is the table that a bare condition refers to. */
    record Vocabulary(List<Variable> variables, String current, List<FunctionHelp> functions) {
        /** The functions that a language can name without quotes. */
        Stream<Completion> calls(UnaryOperator<String> quote) {
            return functions.stream()
                    .filter(function -> quote.apply(function.name()).equals(function.name()))
                    .map(function -> new Completion(
                            function.name(),
                            function.name() + (function.usage().contains("(") ? "(" : ""),
                            "function",
                            function.usage() + "\n" + function.help()));
        }
    }

    /** Unless the user {@code asked}, something must have been typed, and a finished word gets no suggestions. */
    static Completions at(List<Token> tokens, int caret, Vocabulary words, boolean asked) {
        Token token = tokenAt(tokens, caret);
        boolean inside = token.place().start() < caret;
        String typed = inside ? token.place().script().substring(token.place().start(), caret) : "";
        boolean isWord = token.kind() == Token.Kind.NAME
                || token.kind() == Token.Kind.KEYWORD
                || token.kind() == Token.Kind.CONSTANT
                || typed.startsWith("`");
        if (inside
                && !isWord
                && Set.of(Token.Kind.STRING, Token.Kind.COMMENT, Token.Kind.ERROR)
                        .contains(token.kind())) {
            return NONE;
        }
        String word = isWord ? typed : "";
        String prefix = word.replace("`", "");
        List<Completion> choices = matching(candidates(tokens.subList(0, tokens.indexOf(token) + 1), words), prefix);
        boolean finished = (token.kind() != Token.Kind.NAME && !word.startsWith("`"))
                || word.equals(".")
                || choices.stream()
                        .anyMatch(choice -> Lexer.quoteName(choice.name()).equals(word));
        return !asked && (word.isEmpty() || finished) ? NONE : new Completions(caret - word.length(), choices);
    }

    /** The token that the caret is in or just after, or else the next one. */
    static Token tokenAt(List<Token> tokens, int caret) {
        return tokens.stream()
                .filter(token -> token.place().end() >= caret)
                .findFirst()
                .orElseThrow();
    }

    static List<Completion> matching(Stream<Completion> candidates, String prefix) {
        Set<String> seen = new HashSet<>();
        return candidates
                .filter(choice -> choice.name().regionMatches(true, 0, prefix, 0, prefix.length()))
                .filter(choice -> seen.add(choice.text()))
                .limit(MOST)
                .toList();
    }

    private static Stream<Completion> candidates(List<Token> before, Vocabulary words) {
        Stream<Completion> columns = tablesInScope(before, words.current()).stream()
                .flatMap(table -> words.variables().stream()
                        .filter(variable -> variable.name().equals(table)))
                .flatMap(table -> Stream.concat(
                        table.columns().stream().map(name -> named(name, "column", "A column of " + table.name())),
                        table.fields().stream().map(name -> named(name, "field", "A field in " + table.name()))));
        Stream<Completion> variables = words.variables().stream()
                .filter(variable -> !variable.name().startsWith("."))
                .map(variable -> named(
                        variable.name(), variable.columns().isEmpty() ? "variable" : "table", variable.description()));
        return Stream.of(columns, variables, words.calls(Lexer::quoteName)).flatMap(Function.identity());
    }

    /** The tables whose brackets the caret is inside, innermost first; else the one before a $, or the current one. */
    private static List<String> tablesInScope(List<Token> before, String current) {
        Deque<String> open = new ArrayDeque<>();
        String table = current;
        for (int i = 0; i < before.size(); i++) {
            Token token = before.get(i);
            if (token.kind() == Token.Kind.NAME && i + 1 < before.size()) {
                table = token.value().equals("DT") ? current : token.value();
            } else if (token.is("[") || (token.is("$") && i + 2 >= before.size())) {
                open.push(table);
            } else if (token.is("]") && !open.isEmpty()) {
                table = open.pop();
            }
        }
        return open.isEmpty() ? List.of(current) : List.copyOf(open);
    }

    private static Completion named(String name, String kind, String help) {
        return new Completion(name, Lexer.quoteName(name), kind, help);
    }
}
