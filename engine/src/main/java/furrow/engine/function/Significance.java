package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.apache.commons.numbers.gamma.Digamma;

/** Tests of means and of correlation, and p-values that allow for how many tests were made. */
final class Significance {
    private Significance() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "p.adjust(p, method = \"holm\", n)",
                "Corrects p-values for n tests, by \"holm\", \"hochberg\", \"bonferroni\", \"BH\" (or \"fdr\") or \"BY\". Missing ones do not count.",
                Significance::adjust);
        topic.add(
                "t.test(x, y = NULL, alternative = \"two.sided\", mu = 0, paired = FALSE, var.equal = FALSE)",
                "Tests whether the mean of x, less that of y, is mu. It gives a list of statistic, parameter and p.value.",
                Significance::meansTest);
        topic.add(
                "cor.test(x, y, alternative = \"two.sided\")",
                "Tests whether Pearson's correlation is 0. It gives that list, and the estimate.",
                call -> {
                    List<Vector> pair = Correlations.whereComplete(call, List.of(call.doubles("x"), call.doubles("y")));
                    Vector estimate = Correlations.moments(call, pair.get(0), pair.get(1), true, true);
                    Vector freedom = on(call, (n, _) -> n - 2, count(call, pair.getFirst()), estimate);
                    Value.Items test = outcome(
                            call, on(call, (r, df) -> r * Math.sqrt(df / (1 - r * r)), estimate, freedom), freedom);
                    return Joining.lists(
                            call, new Value.Items(List.of("", "estimate"), List.of(test, estimate), false));
                });
    }

    /** Welch's test, unless the variances are said to be equal. */
    private static Value meansTest(Invocation call) {
        boolean paired = call.flag("paired");
        Vector x = paired ? on(call, (a, b) -> a - b, call.doubles("x"), call.doubles("y")) : call.doubles("x");
        Vector distance = on(call, (mean, mu) -> mean - mu, Aggregates.mean(call, x, true), call.doubles("mu"));
        Vector count = count(call, x);
        Vector freedom = on(call, (n, one) -> n - one, count, Vector.of(1.0));
        Vector squaredError = on(call, (sd, n) -> sd * sd / n, Aggregates.deviation(call, x, true), count);
        if (!paired && !call.isNull("y")) {
            Vector y = call.doubles("y");
            Vector others = count(call, y);
            Vector otherError = on(call, (sd, n) -> sd * sd / n, Aggregates.deviation(call, y, true), others);
            distance = on(call, (a, b) -> a - b, distance, Aggregates.mean(call, y, true));
            boolean pooled = call.flag("var.equal");
            DoubleBinaryOperator share =
                    pooled ? (error, n) -> error * n * (n - 1) : (error, n) -> error * error / (n - 1);
            Vector shares =
                    on(call, Double::sum, on(call, share, squaredError, count), on(call, share, otherError, others));
            squaredError = pooled
                    ? on(
                            call,
                            (sum, factor) -> sum * factor,
                            shares,
                            on(call, (m, n) -> (1 / m + 1 / n) / (m + n - 2), count, others))
                    : on(call, Double::sum, squaredError, otherError);
            freedom = pooled
                    ? on(call, (m, n) -> m + n - 2, count, others)
                    : on(call, (error, sum) -> error * error / sum, squaredError, shares);
        }
        return outcome(call, on(call, (apart, error) -> apart / Math.sqrt(error), distance, squaredError), freedom);
    }

    private static Value.Items outcome(Invocation call, Vector t, Vector freedom) {
        Vector p = switch (call.abbreviation("alternative", "two.sided", "less", "greater")) {
            case "less" -> call.builtin("pt", t, freedom);
            case "greater" -> call.builtin("pt", call.builtin("-", t), freedom);
            default -> bothTails(call, t, freedom);
        };
        return new Value.Items(List.of("statistic", "parameter", "p.value"), List.of(t, freedom, p), false);
    }

    /** The chance of a t at least as far from 0. */
    static Vector bothTails(Invocation call, Vector t, Vector freedom) {
        Vector tail = call.builtin("pt", call.builtin("-", call.builtin("abs", t)), freedom);
        return Arithmetic.apply(call.quietly(), "*", tail, Vector.of(2.0));
    }

    /** How many values are not missing, as a double. */
    static Vector count(Builder builder, Vector x) {
        return Casts.to(
                builder, Aggregates.sum(builder, Distinct.isComplete(builder, List.of(x)), false), DataType.DOUBLE);
    }

    private static Vector on(Builder builder, DoubleBinaryOperator operation, Vector x, Vector y) {
        return builder.quietly().apply(DataType.DOUBLE, Loops.binaryDouble(operation), x, y);
    }

    private static Vector adjust(Invocation call) {
        Job job = call.job();
        Builder quiet = call.quietly();
        String method = call.abbreviation("method", "holm", "hochberg", "bonferroni", "BH", "fdr", "BY", "none");
        Vector p = call.doubles("p");
        if (method.equals("none")) {
            return p;
        }
        Vector count = count(call, p);
        Kernel enough = Loops.binaryDouble((tests, given) -> {
            if (tests < given) {
                throw FurrowException.value("`n` cannot be less than the number of p-values");
            }
            return tests;
        });
        Vector tests = call.has("n") ? quiet.apply(DataType.DOUBLE, enough, call.doubles("n"), count) : count;

        boolean upward = method.equals("holm");
        Column values = call.column(Choices.coalesce(quiet, p, Vector.missing(DataType.DOUBLE)));
        Column order = Sort.order(job, List.of(new SortKey(values, !upward, true)));
        Vector sorted = Subset.ofRows(job, p.groups(), order).of(call, Vector.of(values, p.groups()));
        Vector before = Vector.of(sorted.groups().ranks(job), sorted.groups());
        Vector rank = upward
                ? Arithmetic.apply(quiet, "+", before, Vector.of(1.0))
                : Arithmetic.apply(quiet, "-", count, before);
        Kernel factor = switch (method) {
            case "bonferroni" -> Loops.binaryDouble((n, _) -> n);
            case "holm", "hochberg" -> Loops.binaryDouble((n, i) -> n + 1 - i);
            case "BY" -> Loops.binaryDouble((n, i) -> (Digamma.value(n + 1) - Digamma.value(1)) * n / i);
            default -> Loops.binaryDouble((n, i) -> n / i);
        };
        Vector scaled = Arithmetic.apply(quiet, "*", sorted, quiet.apply(DataType.DOUBLE, factor, tests, rank));
        Vector adjusted = call.builtin("pmin", call.builtin(upward ? "cummax" : "cummin", scaled), Vector.of(1.0));
        Vector inPlace = call.gather(adjusted, RowNumbers.invert(job, order, p.rows()), p.groups());
        return new Vector(inPlace.expression(), p.groups(), p.names());
    }
}
