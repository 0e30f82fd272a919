package furrow.engine.plan;

import static java.util.Objects.requireNonNull;

import furrow.engine.function.Pairing.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Tests each condition as early as it can be: before joins and sorts, and on the side that has its columns. */
final class PushFilters implements Rules.Rule {
    @Override
    public Plan apply(Plan plan, Consumer<String> notes) {
        Plan node = plan.mapInputs(input -> apply(input, notes));
        if (node instanceof Plan.Join join && !join.conditions().isEmpty()) {
            return ownConditions(join, notes);
        }
        if (!(node instanceof Plan.Filter(Plan input, Formula condition)) || !canPass(input)) {
            return node;
        }
        List<Formula> conditions = condition.split("&");
        Plan pushed = push(input, conditions.stream().filter(Formula::isMovable).toList(), notes);
        List<Formula> fixed =
                conditions.stream().filter(part -> !part.isMovable()).toList();
        return fixed.isEmpty() ? pushed : new Plan.Filter(pushed, Formula.joined("&", fixed));
    }

    /** The rows of a side that stay without a partner must not be dropped by what decides on partners. */
    private static Plan ownConditions(Plan.Join join, Consumer<String> notes) {
        Map<Boolean, List<Formula>> movable =
                join.conditions().stream().collect(Collectors.partitioningBy(Formula::isMovable));
        List<Formula> conditions = requireNonNull(movable.get(true));
        List<Formula> staying = new ArrayList<>(requireNonNull(movable.get(false)));
        if (join.isFree()) {
            return Plans.filter(intoSides(join.on(List.of()), conditions, notes), staying);
        }
        int width = join.left().schema().width();
        List<Formula> left = new ArrayList<>();
        List<Formula> right = new ArrayList<>();
        for (Formula condition : conditions) {
            Criteria sides = Criteria.of(List.of(condition), width);
            int before = left.size() + right.size();
            left.addAll(join.pairing().keepsLeft() ? List.of() : sides.ofLeft());
            right.addAll(join.pairing().keepsRight() ? List.of() : sides.ofRight());
            if (left.size() + right.size() > before) {
                notes.accept(moved(condition, "a join"));
            } else {
                staying.add(condition);
            }
        }
        return join.on(staying).over(push(join.left(), left, notes), push(join.right(), right, notes));
    }

    /** Whether there is anything to be gained below a node. */
    private static boolean canPass(Plan plan) {
        return switch (plan) {
            case Plan.Join join -> !join.pairing().keepsRight();
            // Whether a sorted table keeps its key depends on which rows there are.
            case Plan.Sort sort -> sort.schema().key().isEmpty();
            case Plan.Project project -> spares(project) || canPass(project.input());
            case Plan.Filter filter -> filter.condition().hasSubquery() || canPass(filter.input());
            case Plan.Aggregate groups ->
                !groups.keys().isEmpty()
                        && groups.schema().key().isEmpty()
                        && groups.formulas().allMatch(Formula::isMovable);
            case Plan.Union _, Plan.Window _ -> true;
            default -> false;
        };
    }

    private static boolean spares(Plan.Project project) {
        return project.schema().key().isEmpty()
                && project.values().stream()
                        .anyMatch(value -> !value.arguments().isEmpty())
                && project.values().stream().allMatch(value -> value.isMovable() || value.hasSubquery());
    }

    private static Plan push(Plan plan, List<Formula> conditions, Consumer<String> notes) {
        if (conditions.isEmpty() || !canPass(plan)) {
            return Plans.filter(plan, conditions);
        }
        return switch (plan) {
            case Plan.Join join -> intoSides(join, conditions, notes);
            case Plan.Project project -> throughColumns(project, project.values(), conditions, notes);
            case Plan.Aggregate groups -> throughColumns(groups, groups.keys(), conditions, notes);
            case Plan.Window window -> wholePartitions(window, conditions, notes);
            default -> {
                if (plan instanceof Plan.Filter filter && filter.nodes().anyMatch(Plan.Window.class::isInstance)) {
                    conditions.forEach(condition -> notes.accept(moved(condition, "another condition")));
                } else if (!(plan instanceof Plan.Filter filter)
                        || filter.condition().hasSubquery()) {
                    String what = plan instanceof Plan.Sort
                            ? "the sort"
                            : plan instanceof Plan.Union ? "a union" : "a subquery";
                    conditions.forEach(condition -> notes.accept(moved(condition, what)));
                }
                yield plan.mapInputs(input -> push(input, conditions, notes));
            }
        };
    }

    /**
     * A computed column would be computed twice, so only conditions on plain ones pass. Doubles that are one key, as 0 and
     * -0 are, need not pass alike.
     *
     * @param values what the node's first columns are made from
     */
    private static Plan throughColumns(
            Plan.Unary node, List<Formula> values, List<Formula> conditions, Consumer<String> notes) {
        boolean groups = node instanceof Plan.Aggregate;
        List<Formula> below = new ArrayList<>();
        List<Formula> above = new ArrayList<>();
        for (Formula condition : conditions) {
            if (condition
                    .columns()
                    .allMatch(column -> column < values.size()
                            && values.get(column) instanceof Formula.Reference plain
                            && !(groups && plain.type().isDouble()))) {
                below.add(condition.replacing(column -> values.get(column.position())));
                if (groups || spares((Plan.Project) node)) {
                    notes.accept(moved(condition, groups ? "the grouping" : "the formulas"));
                }
            } else {
                above.add(condition);
            }
        }
        return Plans.filter(node.over(push(node.input(), below, notes)), above);
    }

    /** A condition on the keys of partitions keeps or drops each whole, and so changes nothing for the other rows. */
    private static Plan wholePartitions(Plan.Window window, List<Formula> conditions, Consumer<String> notes) {
        Set<Integer> keys = window.partition().stream()
                .filter(key -> key instanceof Formula.Reference && !key.type().isDouble())
                .flatMap(key -> key.columns().boxed())
                .collect(Collectors.toSet());
        Map<Boolean, List<Formula>> onKeys = conditions.stream()
                .collect(Collectors.partitioningBy(
                        condition -> condition.columns().allMatch(keys::contains)));
        List<Formula> below = requireNonNull(onKeys.get(true));
        below.forEach(condition -> notes.accept(moved(condition, "a window")));
        return Plans.filter(window.over(push(window.input(), below, notes)), requireNonNull(onKeys.get(false)));
    }

    private static Plan intoSides(Plan.Join join, List<Formula> conditions, Consumer<String> notes) {
        List<Formula> left = new ArrayList<>();
        List<Formula> right = new ArrayList<>();
        List<Formula> above = new ArrayList<>();
        for (Formula condition : conditions) {
            Optional<Formula> onLeft = on(join, Side.LEFT, condition);
            Optional<Formula> onRight = on(join, Side.RIGHT, condition);
            // A row without a partner has missing values on the right, which the condition must still see.
            boolean whole = onLeft.isPresent() || (onRight.isPresent() && join.isInner());
            int before = left.size() + right.size();
            if (whole) {
                onLeft.ifPresent(left::add);
                onRight.ifPresent(right::add);
            } else {
                above.add(condition);
                implied(join, Side.LEFT, condition).ifPresent(left::add);
                implied(join, Side.RIGHT, condition).filter(_ -> join.isInner()).ifPresent(right::add);
            }
            if (left.size() + right.size() > before) {
                notes.accept((whole ? "" : "a part of ") + moved(condition, "a join"));
            }
        }
        return Plans.filter(join.over(push(join.left(), left, notes), push(join.right(), right, notes)), above);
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

    private static String moved(Formula condition, String what) {
        return "`" + condition.place().summary() + "` runs before " + what;
    }
}
