package furrow.app.editor;

import furrow.engine.syntax.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Finds the partner of a bracket. Those in texts and comments do not count. */
final class Brackets {
    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";

    private Brackets() {}

    /** The places of the bracket next to the caret and of its partner, or nothing. */
    static List<Integer> pairAt(List<Token> tokens, int caret) {
        Deque<Token> open = new ArrayDeque<>();
        List<Integer> afterCaret = List.of();
        for (Token token : tokens) {
            if (token.kind() != Token.Kind.BRACKET) {
                continue;
            }
            if (OPENING.contains(token.value())) {
                open.push(token);
            } else if (!open.isEmpty() && OPENING.indexOf(open.element().value()) == CLOSING.indexOf(token.value())) {
                List<Integer> pair =
                        List.of(open.pop().place().start(), token.place().start());
                if (pair.contains(caret - 1)) {
                    return pair;
                }
                afterCaret = pair.contains(caret) ? pair : afterCaret;
            }
        }
        return afterCaret;
    }
}
