package furrow.engine.join;

import furrow.engine.column.Column;

/** One condition of a join: {@code x OPERATOR i}, where x is looked up for each row of i. Both have one type. */
public record Condition(Column x, Operator operator, Column i) {
    /** The same condition, for looking i up for each row of x. */
    public Condition reversed() {
        Operator mirrored = switch (operator) {
            case EQUAL -> Operator.EQUAL;
            case LESS -> Operator.GREATER;
            case LESS_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_OR_EQUAL -> Operator.LESS_OR_EQUAL;
        };
        return new Condition(i, mirrored, x);
    }

    /** How the two sides are compared. */
    public enum Operator {
        EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL;

        boolean isUpperLimit() {
            return this == LESS || this == LESS_OR_EQUAL;
        }

        boolean isStrict() {
            return this == LESS || this == GREATER;
        }
    }
}
