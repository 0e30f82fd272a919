package furrow.engine.plan;

import static java.util.Objects.requireNonNull;

import furrow.engine.syntax.Place;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A subquery that uses its parameters only in conditions and values, taken apart so that one join can answer it.
 *
 * @param rows what does not depend on the parameters
 * @param columns the subquery's columns, as formulas on those rows
 * @param conditions likewise its conditions that have parameters
 */
public record Correlation(Plan rows, List<Formula> columns, List<Formula> conditions) {
    /** Null if the parameters decide more than that, such as what a group holds. */
    public static @Nullable Correlation of(Plan plan, Place place) {
        if (!plan.isCorrelated()) {
            return new Correlation(plan, Plans.columns(plan, place), List.of());
        }
        if (plan instanceof Plan.Join join && join.isFree()) {
            return join.inputs().stream().anyMatch(Plan::isCorrelated)
                    ? null
                    : requireNonNull(of(join.on(List.of()), place)).where(join.conditions());
        }
        Correlation input = plan instanceof Plan.Unary node ? of(node.input(), place) : null;
        return input == null
                ? null
                : switch (plan) {
                    case Plan.Filter filter -> input.where(filter.condition().split("&"));
                    case Plan.Project project ->
                        new Correlation(
                                input.rows,
                                project.values().stream().map(input::onRows).toList(),
                                input.conditions);
                    case Plan.Sort _ -> input;
                    default -> null;
                };
    }

    private Correlation where(List<Formula> more) {
        Map<Boolean, List<Formula>> byNeed =
                more.stream().map(this::onRows).collect(Collectors.partitioningBy(Formula::isCorrelated));
        return new Correlation(
                Plans.filter(rows, requireNonNull(byNeed.get(false))),
                columns,
                Plans.concat(conditions, requireNonNull(byNeed.get(true))));
    }

    private Formula onRows(Formula formula) {
        return formula.replacing(column -> columns.get(column.position()));
    }
}
