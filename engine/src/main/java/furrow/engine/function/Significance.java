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
import furrow.engine.value.Vector;
import java.util.List;
import org.apache.commons.numbers.gamma.Digamma;

/** P-values that allow for how many tests were made. */
final class Significance {
    private Significance() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "p.adjust(p, method = \"holm\", n)",
                "Corrects p-values for n tests, by \"holm\", \"hochberg\", \"bonferroni\", \"BH\" (or \"fdr\") or \"BY\". Missing ones do not count.",
                Significance::adjust);
    }

    private static Vector adjust(Invocation call) {
        Job job = call.job();
        Builder quiet = call.quietly();
        String method = call.abbreviation("method", "holm", "hochberg", "bonferroni", "BH", "fdr", "BY", "none");
        Vector p = call.doubles("p");
        if (method.equals("none")) {
            return p;
        }
        Vector count = Aggregates.sum(call, Distinct.isComplete(call, List.of(p)), false);
        Kernel enough = Loops.binaryDouble((tests, given) -> {
            if (tests < given) {
                throw FurrowException.value("`n` cannot be less than the number of p-values");
            }
            return tests;
        });
        count = Casts.to(quiet, count, DataType.DOUBLE);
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
