package furrow.engine.syntax;

import furrow.engine.api.Api;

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

    private static boolean usesOnly(Node node, String... functions) {
        if (node instanceof Node.Call call) {
            return call.calls(functions)
                    && call.arguments().stream()
                            .allMatch(argument -> argument.value() != null && usesOnly(argument.value(), functions));
        }
        return node instanceof Node.Name || node instanceof Node.Literal;
    }
}
