package furrow.engine.syntax;

import org.jspecify.annotations.Nullable;

/** How tightly operators bind, loosest first, as in R. */
enum Precedence {
    EQUALS_SIGN,
    ASSIGNMENT,
    FORMULA,
    OR,
    AND,
    NOT,
    COMPARISON,
    SUM,
    PRODUCT,
    PERCENT,
    RANGE,
    SIGN,
    POWER;

    /** The precedence of a token between two operands, or null if it cannot stand there. */
    static @Nullable Precedence ofInfix(Token token) {
        if (token.kind() != Token.Kind.OPERATOR) {
            return null;
        }
        return switch (token.value()) {
            case "=" -> EQUALS_SIGN;
            case "<-", "<<-", "->", ":=" -> ASSIGNMENT;
            case "~" -> FORMULA;
            case "|", "||" -> OR;
            case "&", "&&" -> AND;
            case "==", "!=", "<", "<=", ">", ">=" -> COMPARISON;
            case "+", "-" -> SUM;
            case "*", "/" -> PRODUCT;
            case ":" -> RANGE;
            case "^", "**" -> POWER;
            case "!", "$", "::" -> null;
            default -> PERCENT;
        };
    }

    /** The loosest precedence that the right operand may have without parentheses. */
    Precedence ofRightOperand() {
        return switch (this) {
            case EQUALS_SIGN, ASSIGNMENT -> this;
            case POWER -> SIGN;
            default -> values()[ordinal() + 1];
        };
    }
}
