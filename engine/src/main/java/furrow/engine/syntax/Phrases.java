package furrow.engine.syntax;

import furrow.engine.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments and the assigned values of a script that need not parse, and the texts that they spell. */
final class Phrases {
    private static final Set<String> JOINERS = Set.of("paste", "paste0", "sprintf", "c", "trimws");
    private static final int MOST_PIECES = 64;

    /** Stands for the value of a variable that the script does not spell. */
    private static final String UNKNOWN = "X";

    private final List<Token> tokens = new ArrayList<>();
    private final List<Token> comments = new ArrayList<>();
    private final List<Phrase> values = new ArrayList<>();

    /** What each variable is given, and under {@code $name}, each argument of that name. */
    private final Map<String, List<Phrase>> given = new HashMap<>();

    /** The tokens from one up to another, and the name that they are given, which may be empty. */
    record Phrase(String name, int from, int to) {}

    /** A text as it is written, and for each character its position in the script, or -1. */
    static final class Text {
        private final StringBuilder value = new StringBuilder();
        private final List<Integer> positions = new ArrayList<>();
        private int pieces;

        String value() {
            return value.toString();
        }

        /** Whether it adds a password to an address that the script does not spell. */
        boolean continuesWithPassword() {
            return !positions.isEmpty()
                    && positions.getFirst() < 0
                    && value().matches("(?is).*[?&; ](password|pwd)=.*");
        }

        BitSet inScript() {
            BitSet all = new BitSet();
            all.set(0, positions.size());
            return inScript(all);
        }

        BitSet inScript(BitSet characters) {
            BitSet written = new BitSet();
            characters.stream().map(positions::get).filter(at -> at >= 0).forEach(written::set);
            return written;
        }

        private void add(String part, int position) {
            value.append(part);
            IntStream.range(0, part.length()).forEach(k -> positions.add(position < 0 ? -1 : position + k));
        }
    }

    Phrases(String script) {
        for (Token token : Lexer.tokens(script)) {
            if (token.kind() == Kind.COMMENT) {
                comments.add(token);
            } else {
                tokens.add(token);
            }
        }
        int depth = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token before = get(at - 1);
            if (before.is("<-") || before.is("=")) {
                boolean argument = before.is("=") && depth > 0;
                assign(new Phrase((argument ? "$" : "") + get(at - 2).value(), at, end(at, false)), !argument);
            } else if (at == 0 || (depth == 0 && (before.is("\n") || before.is(";")))) {
                int end = isString(get(at)) ? at + 1 : isJoiner(at) ? closing(at + 1) + 1 : at;
                if (get(end).is("->")) {
                    assign(new Phrase(get(end + 1).value(), at, end), true);
                } else if (isPipedInto(end + 1) || (end == at + 1 && endsPhrase(get(end)))) {
                    values.add(new Phrase("", at, end));
                }
            }
            depth = Math.max(0, depth + (get(at).is("{") || get(at).is("}") ? 0 : nesting(get(at))));
        }
    }

    int size() {
        return tokens.size();
    }

    /** Outside the script, it is the token that ends it. */
    Token get(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at) : tokens.getLast();
    }

    List<Token> comments() {
        return comments;
    }

    /** What is assigned to a variable, or stands alone. */
    List<Phrase> values() {
        return values;
    }

    boolean assigns(String name) {
        return given.containsKey(name);
    }

    boolean isPipedInto(int call) {
        int before = call - 1;
        while (get(before).is("\n")) {
            before--;
        }
        return get(before).is("|>") || get(before).is("%>%");
    }

    /** Whether a quote is never closed, or stands in the middle of a word. */
    boolean hasStrayQuote() {
        return IntStream.range(0, size())
                .anyMatch(at -> (get(at).kind() == Kind.ERROR && get(at).value().startsWith("the closing"))
                        || (isString(get(at)) && isOperand(get(at + 1))));
    }

    /** There is at least one, though it may be empty. */
    List<Phrase> arguments(int opening) {
        List<Phrase> arguments = new ArrayList<>();
        int at = opening;
        do {
            int from = skipLines(at + 1);
            at = end(from, true);
            boolean named = get(skipLines(from + 1)).is("=") && from < at;
            arguments.add(
                    named ? new Phrase(get(from).value(), skipLines(from + 1) + 1, at) : new Phrase("", from, at));
        } while (get(at).is(","));
        return arguments;
    }

    /** Whether a call is closed, and has neither a token that cannot be read nor a missing comma. */
    boolean isWellFormed(int opening) {
        List<Phrase> arguments = arguments(opening);
        return get(arguments.getLast().to).is(")") && beforeFault(arguments).size() == arguments.size();
    }

    List<Phrase> beforeFault(List<Phrase> arguments) {
        return arguments.stream().takeWhile(this::isWellFormed).toList();
    }

    @Nullable
    Token loneToken(Phrase phrase) {
        int first = skipLines(phrase.from);
        return skipLines(first + 1) == phrase.to ? get(first) : null;
    }

    /** What strings, variables and their pasting spell. Any other phrase spells nothing. */
    Text text(Phrase phrase) {
        Text text = new Text();
        spell(phrase, text);
        return text;
    }

    private void spell(Phrase phrase, Text text) {
        int at = skipLines(phrase.from);
        Token first = get(at);
        if (at >= phrase.to || text.pieces++ > MOST_PIECES) {
            return;
        }
        if (isString(first)) {
            text.add(inside(first), first.place().start() + 1);
        } else if (isJoiner(at)) {
            join(first.value(), arguments(at + 1), text);
        } else if (first.is("(")) {
            spell(arguments(at).getFirst(), text);
        } else {
            boolean member = get(at + 1).is("$");
            boolean variable = first.kind() == Kind.NAME && skipLines(at + (member ? 3 : 1)) >= phrase.to;
            List<Phrase> sources = given.getOrDefault(member ? "$" + get(at + 2).value() : first.value(), List.of());
            sources.reversed().stream()
                    .filter(source -> variable && source.to <= at)
                    .findFirst()
                    .ifPresentOrElse(source -> spell(source, text), () -> text.add(UNKNOWN, -1));
        }
    }

    private void join(String function, List<Phrase> arguments, Text text) {
        List<Phrase> parts = arguments.stream()
                .filter(part -> !part.name.matches("sep|collapse"))
                .toList();
        Token format = function.equals("sprintf") && !parts.isEmpty() ? loneToken(parts.getFirst()) : null;
        if (format != null && isString(format)) {
            String[] pieces = inside(format).split("%[sd]", -1);
            for (int k = 0, at = format.place().start() + 1; k < pieces.length; at += pieces[k++].length() + 2) {
                text.add(pieces[k], at);
                if (k + 1 < Math.min(pieces.length, parts.size())) {
                    spell(parts.get(k + 1), text);
                }
            }
            return;
        }
        String separator = arguments.stream()
                .filter(part -> part.name.equals("sep") && isString(get(part.from)))
                .map(part -> get(part.from).value())
                .findFirst()
                .orElse(function.equals("paste") || function.equals("c") ? " " : "");
        for (int k = 0; k < parts.size(); k++) {
            text.add(k == 0 ? "" : separator, -1);
            spell(parts.get(k), text);
        }
    }

    private void assign(Phrase value, boolean toVariable) {
        given.computeIfAbsent(value.name, _ -> new ArrayList<>()).add(value);
        if (toVariable) {
            values.add(value);
        }
    }

    /** Operators have no use on a connection's texts, so they are a sign of missing quotes. */
    private boolean isWellFormed(Phrase phrase) {
        int depth = 0;
        for (int at = skipLines(phrase.from); at < phrase.to; at = skipLines(at + 1)) {
            Token token = get(at);
            depth += nesting(token);
            if (token.kind() == Kind.ERROR
                    || (depth == 0 && token.kind() == Kind.OPERATOR && !token.is("$") && !token.is("::"))
                    || (isOperand(token) && isOperand(get(skipLines(at + 1))))) {
                return false;
            }
        }
        return true;
    }

    /** The separator or the closing bracket that ends the phrase which starts here. */
    private int end(int from, boolean overLines) {
        int at = skipLines(from);
        for (int depth = 0; get(at).kind() != Kind.END; at++) {
            depth += nesting(get(at));
            if (depth < 0 || (depth == 0 && endsPhrase(get(at)) && !(overLines && get(at).is("\n")))) {
                break;
            }
        }
        return at;
    }

    private int closing(int opening) {
        return arguments(opening).getLast().to;
    }

    private int skipLines(int from) {
        int at = from;
        while (get(at).is("\n")) {
            at++;
        }
        return at;
    }

    private boolean isJoiner(int at) {
        return get(at).kind() == Kind.NAME
                && JOINERS.contains(get(at).value())
                && get(at + 1).is("(");
    }

    private static int nesting(Token token) {
        return token.kind() != Kind.BRACKET ? 0 : "([{".contains(token.value()) ? 1 : -1;
    }

    private static boolean endsPhrase(Token token) {
        return token.kind() == Kind.SEPARATOR || token.kind() == Kind.NEWLINE || token.kind() == Kind.END;
    }

    private static boolean isOperand(Token token) {
        return token.kind() == Kind.NAME || token.kind() == Kind.NUMBER || isString(token);
    }

    /** Also one with an unknown escape, or without its closing quote. */
    private static boolean isString(Token token) {
        return token.kind() == Kind.STRING
                || (token.kind() == Kind.ERROR
                        && "\"'".indexOf(token.place().text().charAt(0)) >= 0);
    }

    /** One that is never closed is taken to end with its line. */
    private static String inside(Token string) {
        String written = string.place().text();
        return string.kind() == Kind.ERROR && string.value().startsWith("the closing")
                ? written.substring(1).lines().findFirst().orElse("")
                : written.substring(1, written.length() - 1);
    }
}
