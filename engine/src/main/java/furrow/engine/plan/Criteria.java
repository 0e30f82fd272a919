package furrow.engine.plan;

import furrow.engine.join.Condition.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The conditions of a join, sorted by how they can be met.
 *
 * @param ofLeft those that need no column on the right
 * @param ofRight those about the right side alone, on its own columns
 * @param others those that can only be tested pair by pair
 */
public record Criteria(
        List<Formula> ofLeft,
        List<Formula> ofRight,
        List<Comparison> equalities,
        List<Comparison> inequalities,
        List<Formula> others) {
    /** The equality by which missing values match each other. */
    public static final String SAME = "is not distinct from";

    /** {@code right OPERATOR left}, each on the columns of its own side. */
    public record Comparison(Formula right, Operator operator, Formula left, Formula.Call written) {
        public boolean matchesMissing() {
            return written.function().name().equals(SAME);
        }
    }

    /** The conditions refer to so many columns on the left, and then to those on the right. */
    public static Criteria of(List<Formula> conditions, int leftWidth) {
        Criteria sorted = new Criteria(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Formula condition : conditions) {
            Comparison found = comparison(condition, leftWidth);
            if (condition.columns().allMatch(column -> column < leftWidth)) {
                sorted.ofLeft.add(condition);
            } else if (isOn(condition, column -> column >= leftWidth)) {
                sorted.ofRight.add(condition.shifted(-leftWidth));
            } else if (found != null) {
                (found.operator == Operator.EQUAL ? sorted.equalities : sorted.inequalities).add(found);
            } else {
                sorted.others.add(condition);
            }
        }
        return sorted;
    }

    private static @Nullable Comparison comparison(Formula condition, int leftWidth) {
        if (!(condition instanceof Formula.Call call)) {
            return null;
        }
        String name = call.function().name();
        Operator operator = name.equals(SAME) ? Operator.EQUAL : Operator.of(name);
        for (int side = 0; side < 2 && operator != null; side++) {
            Formula right = call.arguments().get(side);
            Formula left = call.arguments().get(1 - side);
            if (isOn(right, column -> column >= leftWidth) && isOn(left, column -> column < leftWidth)) {
                return new Comparison(
                        right.shifted(-leftWidth), side == 0 ? operator : operator.mirrored(), left, call);
            }
        }
        return null;
    }

    private static boolean isOn(Formula formula, IntPredicate side) {
        return formula.columns().findAny().isPresent() && formula.columns().allMatch(side);
    }
}
