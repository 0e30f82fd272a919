package furrow.engine.syntax;

import furrow.engine.api.Api;
import furrow.engine.error.FurrowException;
import java.util.List;

/** Tells a plain calculation from a script that could do anything. */
@Api
public final class Calculation {
    private Calculation() {}

    /** Whether a text is one expression of names, literals and calls of these functions, also when put between brackets. */
    public static boolean usesOnly(String text, String... functions) {
        try {
            // A comment in it would swallow the closing bracket.
            return Parser.parse(text).size() == 1
                    && Parser.parse("(" + text + ")").stream().allMatch(node -> usesOnly(node, functions));
        } catch (QueryException e) {
            return false;
        }
    }

    /** A typed formula without its comments, on one line and fit to follow {@code :=}. It throws if it is anything else. */
    public static String formula(String typed) {
        String text = Token.onOneLine(Lexer.tokens(typed));
        List<Node> statements = Parser.parse(text);
        if (statements.size() != 1 || text.endsWith(";") || text.startsWith(";")) {
            throw FurrowException.value("write one formula, such as price * size");
        }
        if (statements.getFirst() instanceof Node.Assign
                || statements.getFirst().calls(":=")) {
            throw FurrowException.value("write only the value, without the column's name. To compare, write ==.");
        }
        return text;
    }

    private static boolean usesOnly(Node node, String... functions) {
        if (node instanceof Node.Call call) {
            return call.calls(functions)
                    && call.arguments().stream()
                            .allMatch(argument -> argument.value() != null && usesOnly(argument.value(), functions));
        }
        return node instanceof Node.Name || node instanceof Node.Literal;
    }
}
