package furrow.engine.sql.parse;

import furrow.engine.error.FurrowException;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import furrow.engine.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** The tokens of one statement, without comments, and which of them have found their way into its tree. */
final class Words {
    private final List<Token> tokens;
    private final String[] words;
    private final int[] partners;
    private final BitSet read = new BitSet();

    /** The last token ends the statement. */
    Words(List<Token> tokens) {
        this.tokens = new ArrayList<>(tokens);
        words = tokens.stream().map(Words::wordOf).toArray(String[]::new);
        partners = new int[tokens.size()];
        Deque<Integer> open = new ArrayDeque<>();
        int cases = 0;
        for (int at = 0; at < size(); at++) {
            partners[at] = at;
            cases += is(at, "case") ? 1 : is(at, "end") ? -1 : 0;
            if (get(at).kind() == Kind.ERROR) {
                throw error(get(at).value(), get(at).place());
            } else if (is(at, "(")) {
                open.push(at);
            } else if (is(at, ")") && open.isEmpty()) {
                throw error("this closes nothing", get(at).place());
            } else if (is(at, ")")) {
                partners[at] = open.peek();
                partners[open.pop()] = at;
            }
            limitNesting(open.size() + cases, at);
        }

        if (!open.isEmpty()) {
            throw error("this ( is never closed", get(open.peek()).place());
        }
    }

    static QueryException error(String reason, Place place) {
        return new QueryException(FurrowException.Category.SYNTAX, reason, place);
    }

    static QueryException unsupported(String what, Place place) {
        return error(what + " is not supported", place);
    }

    /** Refuses a chain of more operators, joins or queries than a tree may be deep. */
    static void limitChain(int length, Place place) {
        if (length > Parser.DEEPEST_TREE) {
            throw new QueryException(
                    FurrowException.Category.LIMIT,
                    "this chains more than " + Parser.DEEPEST_TREE + " operators. Use IN, VALUES or WITH.",
                    place);
        }
    }

    void limitNesting(int depth, int at) {
        if (depth > Parser.DEEPEST_NESTING) {
            throw new QueryException(
                    FurrowException.Category.LIMIT,
                    "this nests more than " + Parser.DEEPEST_NESTING + " levels deep. Name its parts with WITH.",
                    get(at).place());
        }
    }

    int size() {
        return tokens.size() - 1;
    }

    /** Before the first token and after the last comes the one that ends the statement. */
    Token get(int at) {
        return tokens.get(at < 0 || at > size() ? size() : at);
    }

    void set(int at, Token token) {
        tokens.set(at, token);
        words[at] = wordOf(token);
    }

    /** A token in small letters, unless it is between quotes. */
    String word(int at) {
        return at < 0 || at > size() ? "" : words[at];
    }

    private static String wordOf(Token token) {
        boolean quoted = token.kind() == Kind.STRING || token.place().text().startsWith("\"");
        return quoted ? "'" : token.value().toLowerCase(Locale.ROOT);
    }

    boolean is(int at, String... choices) {
        return Arrays.asList(choices).contains(word(at));
    }

    /** Whether it is a name or a value. */
    boolean isOperand(int at) {
        return switch (get(at).kind()) {
            case NAME, STRING, NUMBER, CONSTANT -> true;
            default -> false;
        };
    }

    boolean startsWith(int at, List<String> phrase) {
        for (int k = 0; k < phrase.size(); k++) {
            if (!word(at + k).equals(phrase.get(k))) {
                return false;
            }
        }
        return true;
    }

    /** The other parenthesis of a pair; for any other token, itself. */
    int partner(int at) {
        return at < 0 || at >= size() ? at : partners[at];
    }

    /** The first of some words from here on, outside any further parentheses; else where the present ones end. */
    int find(int from, String... choices) {
        int at = from;
        while (at < size() && !is(at, ")") && !is(at, choices)) {
            at = partner(at) + 1;
        }
        return at;
    }

    /** The token that a name in the parser's tree stands for. */
    Token take(String standIn) {
        int at = indexOf(standIn);
        read.set(at);
        return get(at);
    }

    /** Like {@link #take}, where only a name will do. */
    Term.Name name(String standIn) {
        Token token = take(standIn);
        if (token.kind() == Kind.NUMBER || token.kind() == Kind.CONSTANT) {
            throw error("a name belongs here", token.place());
        }
        return new Term.Name(List.of(token.value()), token.place());
    }

    int indexOf(String standIn) {
        if (!Character.isDigit(standIn.charAt(standIn.length() - 1))) {
            throw error("`" + standIn + "` is a keyword. As a name, it goes between double quotes.", placeOf(standIn));
        }
        return Integer.parseInt(standIn, Character.isDigit(standIn.charAt(0)) ? 0 : 1, standIn.length(), 10);
    }

    private Place placeOf(String keyword) {
        return tokens.stream()
                .filter(token -> token.value().equalsIgnoreCase(keyword))
                .reduce((_, later) -> later)
                .map(Token::place)
                .orElse(whole());
    }

    boolean wasRead(int at) {
        return read.get(at);
    }

    Place whole() {
        return get(0).place().to(get(size() - 1).place());
    }

    /** The least stretch that has some others in it, and no parenthesis without its partner. */
    Place around(List<Place> parts) {
        int start = Integer.MAX_VALUE;
        int end = 0;
        for (Place part : parts) {
            start = Math.min(start, part.start());
            end = Math.max(end, part.end());
        }
        int first = at(start);
        int last = at(end - 1);
        int from = first;
        int to = last;
        for (int at = first; at <= last; at = Math.max(at, partner(at)) + 1) {
            from = Math.min(from, partner(at));
            to = Math.max(to, partner(at));
        }
        return get(from).place().to(get(to).place());
    }

    /** The last token that starts at or before a char. */
    int at(int offset) {
        int low = 0;
        for (int high = size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (get(middle).place().start() <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
