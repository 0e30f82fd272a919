package furrow.engine.join;

import furrow.engine.column.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One condition of a join: {@code x OPERATOR i}, where x is looked up for each row of i. Both have one type. */
public record Condition(Column x, Operator operator, Column i) {
    /** The same condition, for looking i up for each row of x. */
    public Condition reversed() {
        return new Condition(i, operator.mirrored(), x);
    }

    static List<OneToOne.Sides> sides(List<Condition> conditions) {
        return conditions.stream()
                .map(condition -> new OneToOne.Sides(condition.x, condition.i))
                .toList();
    }

    /** How the two sides are compared. */
    public enum Operator {
        EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL;

        /** Null for any other symbol. */
        public static @Nullable Operator of(String symbol) {
            return switch (symbol) {
                case "==" -> EQUAL;
                case "<" -> LESS;
                case "<=" -> LESS_OR_EQUAL;
                case ">" -> GREATER;
                case ">=" -> GREATER_OR_EQUAL;
                default -> null;
            };
        }

        /** The same comparison, with its sides swapped. */
        public Operator mirrored() {
            return switch (this) {
                case EQUAL -> EQUAL;
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            };
        }

        public boolean isUpperLimit() {
            return this == LESS || this == LESS_OR_EQUAL;
        }

        public boolean isStrict() {
            return this == LESS || this == GREATER;
        }
    }
}
