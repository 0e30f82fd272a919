package furrow.engine.plan;

import furrow.engine.function.Pairing.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Tests each condition as early as it can be: before joins and sorts, and on the side that has its columns. */
final class PushFilters implements Rules.Rule {
    @Override
    public Plan apply(Plan plan, Consumer<String> notes) {
        Plan node = plan.mapInputs(input -> apply(input, notes));
        if (!(node instanceof Plan.Filter(Plan input, Formula condition)) || !canPass(input)) {
            return node;
        }
        List<Formula> conditions = condition.split("&");
        Plan pushed = push(input, conditions.stream().filter(Formula::isMovable).toList(), notes);
        return filter(
                pushed, conditions.stream().filter(part -> !part.isMovable()).toList());
    }

    /** Whether there is anything to be gained below a node. */
    private static boolean canPass(Plan plan) {
        return switch (plan) {
            case Plan.Join join -> !join.pairing().keepsRight();
            // Whether a sorted table keeps its key depends on which rows there are.
            case Plan.Sort sort -> sort.schema().key().isEmpty();
            case Plan.Filter _, Plan.Project _ -> canPass(((Plan.Unary) plan).input());
            default -> false;
        };
    }

    private static Plan push(Plan plan, List<Formula> conditions, Consumer<String> notes) {
        if (conditions.isEmpty() || !canPass(plan)) {
            return filter(plan, conditions);
        }
        return switch (plan) {
            case Plan.Join join -> intoSides(join, conditions, notes);
            case Plan.Project project -> throughColumns(project, conditions, notes);
            default -> {
                if (plan instanceof Plan.Sort) {
                    conditions.forEach(condition -> notes.accept(moved(condition, "the sort")));
                }
                yield plan.mapInputs(input -> push(input, conditions, notes));
            }
        };
    }

    /** A computed column would be computed twice, so only conditions on plain ones pass. */
    private static Plan throughColumns(Plan.Project project, List<Formula> conditions, Consumer<String> notes) {
        List<Formula> below = new ArrayList<>();
        List<Formula> above = new ArrayList<>();
        for (Formula condition : conditions) {
            if (condition.columns().allMatch(column -> project.values().get(column) instanceof Formula.Reference)) {
                below.add(condition.replacing(column -> project.values().get(column.position())));
            } else {
                above.add(condition);
            }
        }
        return filter(project.over(push(project.input(), below, notes)), above);
    }

    private static Plan intoSides(Plan.Join join, List<Formula> conditions, Consumer<String> notes) {
        List<Formula> left = new ArrayList<>();
        List<Formula> right = new ArrayList<>();
        List<Formula> above = new ArrayList<>();
        for (Formula condition : conditions) {
            Optional<Formula> onLeft = on(join, Side.LEFT, condition);
            Optional<Formula> onRight = on(join, Side.RIGHT, condition);
            // A row without a partner has missing values on the right, which the condition must still see.
            boolean whole = onLeft.isPresent()
                    || (onRight.isPresent() && !join.pairing().keepsLeft());
            int before = left.size() + right.size();
            if (whole) {
                onLeft.ifPresent(left::add);
                onRight.ifPresent(right::add);
            } else {
                above.add(condition);
                implied(join, Side.LEFT, condition).ifPresent(left::add);
                implied(join, Side.RIGHT, condition)
                        .filter(_ -> !join.pairing().keepsLeft())
                        .ifPresent(right::add);
            }
            if (left.size() + right.size() > before) {
                notes.accept((whole ? "" : "a part of ") + moved(condition, "a join"));
            }
        }
        return filter(join.over(push(join.left(), left, notes), push(join.right(), right, notes)), above);
    }

    /** The condition on the columns of one side, if that has them all. */
    private static Optional<Formula> on(Plan.Join join, Side side, Formula condition) {
        return Optional.of(condition)
                .filter(_ -> condition.columns().allMatch(column -> join.positionOn(side, column) >= 0))
                .map(_ -> condition.replacing(column -> new Formula.Reference(
                        join.positionOn(side, column.position()), column.type(), column.place())));
    }

    /** Of {@code (a & b) | (c & d)}, where only a and c are about one side, {@code a | c}. */
    private static Optional<Formula> implied(Plan.Join join, Side side, Formula condition) {
        List<Formula> choices = condition.split("|");
        List<Formula> weaker = new ArrayList<>();
        for (Formula choice : choices) {
            List<Formula> own = choice.split("&").stream()
                    .flatMap(part -> on(join, side, part)
                            .or(() -> part.equals(condition) ? Optional.empty() : implied(join, side, part))
                            .stream())
                    .filter(part -> part.columns().findAny().isPresent())
                    .toList();
            if (own.isEmpty()) {
                return Optional.empty();
            }
            weaker.add(Formula.joined("&", own));
        }
        return Optional.of(Formula.joined("|", weaker));
    }

    private static Plan filter(Plan plan, List<Formula> conditions) {
        return conditions.isEmpty() ? plan : new Plan.Filter(plan, Formula.joined("&", conditions));
    }

    private static String moved(Formula condition, String what) {
        return "`" + condition.place().summary() + "` runs before " + what;
    }
}
