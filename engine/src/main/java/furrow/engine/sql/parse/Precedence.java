package furrow.engine.sql.parse;

import furrow.engine.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The parentheses that JSqlParser needs around a test whose result is used further, as in {@code a = b IS NULL}. It
 * refuses most such chains, and takes {@code = c} after {@code BETWEEN} for a part of the upper bound.
 */
final class Precedence {
    private final Words words;
    private final String[] spelled;
    private final int[] opened;
    private final int[] closed;

    /** The loosest comes first. */
    private enum Test {
        NONE,
        IS,
        COMPARISON,
        MATCH
    }

    /** The terms and operators since the last comma, {@code AND} or keyword of a clause. */
    private static final class Chain {
        private final int start;
        private Test last = Test.NONE;

        /** The last token of that test, if it ends as {@code IS NULL} and {@code IN (…)} do. */
        private int end = -1;

        private boolean awaitsAnd;

        Chain(int start) {
            this.start = start;
        }
    }

    /** {@code spelled} has each token as the parser is shown it. */
    Precedence(Words words, String[] spelled) {
        this.words = words;
        this.spelled = spelled;
        opened = new int[words.size()];
        closed = new int[words.size()];
        Deque<Chain> outer = new ArrayDeque<>();
        Chain chain = new Chain(0);
        boolean assigning = false;
        for (int at = 0; at < words.size(); at++) {
            if (outer.isEmpty() && isKeyword(at, "set", "where")) {
                assigning = words.is(at, "set");
            }
            if (words.is(at, "(") || isKeyword(at, "case")) {
                outer.push(chain);
                chain = new Chain(at + 1);
            } else if ((words.is(at, ")") || isKeyword(at, "end")) && !outer.isEmpty()) {
                chain = outer.pop();
            } else if (words.is(at, "and") && chain.awaitsAnd) {
                chain.awaitsAnd = false;
            } else if (separates(at)
                    || (assigning && outer.isEmpty() && words.is(at, "=") && words.is(chain.start - 1, "set", ","))) {
                chain = new Chain(at + 1);
            } else if (words.is(at, "on") && words.is(at - 1, "distinct")) {
                chain = new Chain(words.partner(at + 1) + 1);
            } else {
                extend(chain, at);
            }
        }
        for (int at = 0, depth = 0; at < words.size(); at++) {
            depth += opened[at] + Integer.signum(words.partner(at) - at);
            words.limitNesting(depth, at);
            depth -= closed[at];
        }
    }

    /** A token with the parentheses that open before it and close after it. */
    String around(int at) {
        return "(".repeat(opened[at]) + spelled[at] + ")".repeat(closed[at]);
    }

    private void extend(Chain chain, int at) {
        if (isKeyword(at, "exists") && words.is(at + 1, "(")) {
            int end = words.partner(at + 1);
            if (isOperator(at - 1) || isOperator(end + 1) || testAt(end + 1) != Test.NONE) {
                enclose(at, end);
            }
        }
        Test test = testAt(at);
        boolean continues = chain.end >= 0
                ? at == chain.end + 1 && (test != Test.NONE || isOperator(at))
                : test != Test.NONE && (test.compareTo(chain.last) < 0 || (test == chain.last && test == Test.IS));
        if (continues) {
            enclose(chain.start, at - 1);
            chain.last = Test.NONE;
            chain.end = -1;
        }
        if (test != Test.NONE) {
            int word = words.is(at, "not") ? at + 1 : at;
            int operand = words.is(word, "is") && words.is(word + 1, "not") ? word + 2 : word + 1;
            chain.last = test;
            chain.awaitsAnd = words.is(word, "between");
            chain.end = words.is(word, "isnull", "notnull")
                    ? word
                    : words.is(word, "in", "is") && !words.is(operand, "distinct") ? words.partner(operand) : -1;
        }
    }

    private void enclose(int first, int last) {
        opened[first]++;
        closed[last]++;
    }

    /** The test whose first word this is. */
    private Test testAt(int at) {
        if (isKeyword(words.is(at, "not") ? at + 1 : at, "in", "between", "like", "ilike", "similar")) {
            return words.is(at - 1, "not") ? Test.NONE : Test.MATCH;
        }
        if (words.word(at).contains("~")) {
            return Test.MATCH;
        }
        return isKeyword(at, "is", "isnull", "notnull")
                ? Test.IS
                : words.is(at, "=", "==", "<>", "!=", "<", "<=", ">", ">=") ? Test.COMPARISON : Test.NONE;
    }

    private boolean separates(int at) {
        return switch (words.word(at)) {
            case "not" -> !words.is(at - 1, "is") && testAt(at) == Test.NONE;
            case "distinct" -> !words.is(at - 1, "is", "not");
            case "on" -> !words.is(at - 1, "distinct");
            case "all" -> words.is(at - 1, "select");
            case "," -> true;
            default ->
                spelled[at].equals(",")
                        || isKeyword(
                                at, "select", "set", "where", "by", "having", "qualify", "and", "or", "when", "then",
                                "else");
        };
    }

    private boolean isOperator(int at) {
        return words.get(at).kind() == Kind.OPERATOR;
    }

    /** Whether it is one of some words, and stands neither for a name nor for a comma. */
    private boolean isKeyword(int at, String... choices) {
        return words.is(at, choices) && !spelled[at].equals(",") && !spelled[at].startsWith("n" + at);
    }
}
