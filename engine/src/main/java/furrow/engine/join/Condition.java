package furrow.engine.join;

import furrow.engine.column.Column;

/** One condition of a join: {@code x OPERATOR i}, where x is looked up for each row of i. Both have one type. */
public record Condition(Column x, Operator operator, Column i) {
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
