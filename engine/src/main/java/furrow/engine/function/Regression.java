package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.syntax.Node;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Linear models. A fit is a list of vectors, so a grouped query makes those of all groups at once. */
final class Regression {
    private static final String COEFFICIENTS = "coefficients";
    private static final String UNSCALED = "var.unscaled";

    private Regression() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.QUOTING,
                "lm(formula, data = NULL, weights = NULL)",
                "Fits a line by least squares, leaving out rows with a missing value: DT[, as.list(coef(lm(y ~ x + z))), by = g]. Its summary adds errors and p-values.",
                Regression::fit);
        topic.add(
                "coef(object)",
                "The coefficients of a fit; of its summary, a table with their errors.",
                call -> part(call, COEFFICIENTS));
        topic.add("fitted(object)", "What a fit predicts for each row.", call -> part(call, "fitted.values"));
        topic.add("resid(object)", "How far each row lies above the fit.", call -> part(call, "residuals"));
        topic.alias("coefficients", "coef");
        topic.alias("predict", "fitted");
        topic.alias("residuals", "resid");
    }

    static boolean isFit(Value value) {
        return value instanceof Value.Items fit
                && !fit.rectangular()
                && fit.names().contains(UNSCALED);
    }

    static Value summary(Invocation call) {
        Builder quiet = call.quietly();
        Function<String, Vector> part = name -> Values.vector(call.name(), part(call, name));
        Vector estimates = part.apply(COEFFICIENTS);
        Vector errors = Arithmetic.apply(quiet, "*", call.builtin("sqrt", part.apply(UNSCALED)), part.apply("sigma"));
        Vector t = Arithmetic.apply(quiet, "/", estimates, errors);
        Map<String, Value> summary = new LinkedHashMap<>();
        summary.put(
                COEFFICIENTS,
                Columnwise.labelled(
                        call,
                        estimates.names(),
                        List.of("Estimate", "Std. Error", "t value", "Pr(>|t|)"),
                        List.of(estimates, errors, t, Significance.bothTails(call, t, part.apply("df.residual")))));
        Stream.of("r.squared", "adj.r.squared", "sigma", "df.residual")
                .forEach(name -> summary.put(name, part.apply(name)));
        return listOf(summary);
    }

    private static Value part(Invocation call, String name) {
        if (!(call.value("object") instanceof Value.Items fit && fit.names().contains(name))) {
            throw FurrowException.type(call.name() + " needs what lm gives, not "
                    + call.value("object").describe());
        }
        return fit.values().get(fit.names().indexOf(name));
    }

    private static Value fit(Invocation call) {
        Builder quiet = call.quietly();
        ModelFormula model = ModelFormula.of(call);
        Vector weights = weights(call);
        List<Vector> variables = Correlations.whereComplete(
                        call,
                        Stream.of(model.terms().stream(), Stream.of(model.response()), Stream.ofNullable(weights))
                                .flatMap(Function.identity())
                                .toList())
                .subList(0, model.terms().size() + 1);
        Vector y = variables.getLast();
        Vector present = Distinct.isComplete(call, List.of(y));
        Weighting weighting = Weighting.of(call, present, weights);
        Vector count = weighting.count();
        LeastSquares solved = LeastSquares.of(call, variables, weighting, model.intercept());

        List<String> names = new ArrayList<>(model.names());
        List<Vector> terms = new ArrayList<>(variables.subList(0, names.size()));
        if (model.intercept()) {
            names.addFirst("(Intercept)");
            terms.addFirst(Choices.choose(quiet, present, Vector.of(1.0), Vector.missing(DataType.DOUBLE)));
        }
        Vector fitted = IntStream.range(0, terms.size())
                .mapToObj(k -> Arithmetic.apply(
                        quiet,
                        "*",
                        terms.get(k),
                        Choices.coalesce(quiet, solved.coefficients().get(k), Vector.of(0.0))))
                .reduce((sum, term) -> Arithmetic.apply(quiet, "+", sum, term))
                .orElseThrow();
        Vector residuals = Arithmetic.apply(quiet, "-", y, fitted);

        Map<String, Value> fit = new LinkedHashMap<>();
        fit.put("term", Vector.of(ArrayColumn.ofTexts(names)));
        Vector coefficients = Sequences.concatenate(call, solved.coefficients());
        fit.put(COEFFICIENTS, new Vector(coefficients.expression(), coefficients.groups(), names));
        Vector centred = model.intercept() ? Arithmetic.apply(quiet, "-", y, weighting.mean(y)) : y;
        Vector unexplained = Arithmetic.apply(quiet, "/", weighting.squares(residuals), weighting.squares(centred));
        Vector freedom = Arithmetic.apply(quiet, "-", count, solved.rank());
        Vector ofMean = Arithmetic.apply(quiet, "-", count, Vector.of(model.intercept() ? 1L : 0L));
        Kernel rest = Loops.binaryDouble((share, factor) -> Double.isFinite(factor) ? 1 - share * factor : Double.NaN);
        fit.put("r.squared", Arithmetic.apply(quiet, "-", Vector.of(1.0), unexplained));
        fit.put(
                "adj.r.squared",
                quiet.apply(DataType.DOUBLE, rest, unexplained, Arithmetic.apply(quiet, "/", ofMean, freedom)));
        Kernel deviation = Loops.binaryDouble((sum, degrees) -> degrees > 0 ? Math.sqrt(sum / degrees) : Double.NaN);
        fit.put("sigma", quiet.apply(DataType.DOUBLE, deviation, weighting.squares(residuals), freedom));
        fit.put("df.residual", Casts.wholeNumber(quiet, freedom));
        fit.put(UNSCALED, Sequences.concatenate(call, solved.unscaled()));
        fit.put("fitted.values", fitted);
        fit.put("residuals", residuals);
        return listOf(fit);
    }

    private static @Nullable Vector weights(Invocation call) {
        Node written = call.has("weights") ? call.argument("weights").node() : null;
        if (written == null || written.place().text().equals("NULL")) {
            return call.isNull("weights") ? null : call.doubles("weights");
        }
        return Conversions.toDouble(call, ModelFormula.values(call, written));
    }

    private static Value listOf(Map<String, Value> items) {
        return new Value.Items(List.copyOf(items.keySet()), List.copyOf(items.values()), false);
    }
}
