package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.plan.Composer;
import furrow.engine.plan.Formula;
import furrow.engine.plan.WindowCall;
import furrow.engine.sql.function.Scalars;
import furrow.engine.sql.function.SqlAggregates;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import furrow.engine.window.WindowFunction;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds an aggregate over a frame: to the window's own form of it if there is one, and else as one of groups. */
record WindowAggregates(Composer composer, Scalars scalars, FrameBinder frame, Function<Term, Formula> operand) {
    /** The aggregates of which others, such as the slope of a regression, are put together. */
    private static final Map<String, WindowFunction> PARTS = Map.of(
            "COUNT", WindowFunction.COUNT,
            "SUM", WindowFunction.SUM,
            "AVG", WindowFunction.AVG,
            "var", WindowFunction.VAR_SAMP,
            "cov", WindowFunction.COVAR_SAMP);

    /** {@code column} gives the reference to what a call computes. */
    Formula bind(Term.Call call, Function<WindowCall, Formula> column) {
        if (!SqlAggregates.isOne(call.function())) {
            throw FurrowException.name("no aggregate or window function is named `" + call.function() + "`");
        }
        Term.Options options = call.options();
        boolean plain = options.order().isEmpty() && options.filter() == null;
        if (plain && call.arguments().size() == 1 && call.function().matches("first|last|arbitrary|any_value")) {
            Formula value = operand.apply(call.arguments().getFirst());
            return column.apply(frame.call(
                    call.function().equals("last") ? WindowFunction.LAST_VALUE : WindowFunction.FIRST_VALUE,
                    List.of(value),
                    options.ignoresNulls() || call.function().equals("any_value"),
                    value.type()));
        }
        Formula ofGroup = new SqlAggregates(scalars).bind(withoutWindow(call), operand);
        WindowCall moving = frame.isWhole() || !options.order().isEmpty() ? null : moving(call, ofGroup.type());
        if (moving != null) {
            return column.apply(moving);
        }
        boolean inParts =
                !frame.isWhole() && ofGroup.parts().allMatch(part -> isOfRow(part) || movingPart(part) != null);
        return inParts
                ? ofGroup.map(part -> isOfRow(part) ? null : column.apply(requireNonNull(movingPart(part))))
                : column.apply(frame.call(WindowFunction.AGGREGATE, List.of(ofGroup), false, ofGroup.type()));
    }

    private static boolean isOfRow(Formula part) {
        return part instanceof Formula.Call call
                ? call.function().reach() != Builtin.Reach.GROUP
                        && call.function().reach() != Builtin.Reach.TABLE
                : !(part instanceof Formula.Count);
    }

    private @Nullable WindowCall movingPart(Formula part) {
        if (!(part instanceof Formula.Call call)) {
            return frame.call(WindowFunction.COUNT, List.of(), false, part.type());
        }
        WindowFunction function = PARTS.get(call.function().name());
        List<Formula> inputs = call.arguments().subList(0, call.names().lastIndexOf("") + 1);
        boolean plain = inputs.stream()
                .allMatch(input -> input.type().isDouble() && input.parts().allMatch(WindowAggregates::isOfRow));
        return function != null && plain ? frame.call(function, inputs, false, call.type()) : null;
    }

    /** A whole partition is not sorted, so the few aggregates that show an order are given the window's. */
    private Term.Call withoutWindow(Term.Call call) {
        Term.Options options = call.options();
        boolean takesOrder = frame.isWhole()
                && options.order().isEmpty()
                && call.function().matches("string_agg|group_concat|listagg|first|last|arbitrary|any_value");
        return new Term.Call(
                call.function(),
                call.arguments(),
                new Term.Options(
                        options.distinct(),
                        takesOrder ? requireNonNull(options.over()).order() : options.order(),
                        options.filter(),
                        options.ignoresNulls(),
                        null),
                call.place());
    }

    private @Nullable WindowCall moving(Term.Call call, DataType type) {
        WindowFunction function = functionNamed(call.function());
        if (call.options().distinct() && function != WindowFunction.MIN && function != WindowFunction.MAX) {
            function = function == WindowFunction.COUNT ? WindowFunction.COUNT_DISTINCT : WindowFunction.AGGREGATE;
        }
        List<Formula> arguments = arguments(call, function, type);
        return arguments == null ? null : frame.call(function, arguments, false, type);
    }

    private static WindowFunction functionNamed(String name) {
        return switch (name) {
            case "count", "count_star" -> WindowFunction.COUNT;
            case "sum", "count_if", "countif" -> WindowFunction.SUM;
            case "avg", "mean" -> WindowFunction.AVG;
            case "product" -> WindowFunction.PRODUCT;
            case "min", "bool_and" -> WindowFunction.MIN;
            case "max", "bool_or" -> WindowFunction.MAX;
            case "arg_min", "argmin", "min_by" -> WindowFunction.ARG_MIN;
            case "arg_max", "argmax", "max_by" -> WindowFunction.ARG_MAX;
            case "variance", "var_samp" -> WindowFunction.VAR_SAMP;
            case "var_pop" -> WindowFunction.VAR_POP;
            case "stddev", "stddev_samp" -> WindowFunction.STDDEV_SAMP;
            case "stddev_pop" -> WindowFunction.STDDEV_POP;
            case "covar_samp" -> WindowFunction.COVAR_SAMP;
            case "covar_pop" -> WindowFunction.COVAR_POP;
            case "corr" -> WindowFunction.CORR;
            case "median", "quantile_cont" -> WindowFunction.QUANTILE_CONT;
            case "quantile", "quantile_disc" -> WindowFunction.QUANTILE_DISC;
            default -> WindowFunction.AGGREGATE;
        };
    }

    /** The arguments as the window takes them, or null if it would not give a result of this type. */
    private @Nullable List<Formula> arguments(Term.Call call, WindowFunction function, DataType type) {
        Place place = call.place();
        Term filter = call.options().filter();
        List<Term> terms = call.arguments();
        if (terms.isEmpty()) {
            return filter == null
                    ? List.of()
                    : List.of(
                            operand.apply(onlyIf(filter, new Term.Literal(Term.Literal.Kind.LOGICAL, "true", place))));
        }
        Formula x = operand.apply(onlyIf(filter, terms.getFirst()));
        boolean single = terms.size() == 1;
        return switch (function) {
            case COUNT, COUNT_DISTINCT -> single ? List.of(x) : null;
            case SUM, MIN, MAX -> single ? List.of(scalars.cast(x, type, place)) : null;
            case AVG -> type.isDouble() && !x.type().hasUnit() ? List.of(x) : null;
            case ARG_MIN, ARG_MAX -> {
                Formula by = operand.apply(terms.getLast());
                Formula none = new Formula.Fixed(Vector.missing(by.type()), place);
                yield terms.size() == 2
                        ? List.of(x, composer.call("fifelse", place, composer.call("is.na", place, x), none, by))
                        : null;
            }
            case QUANTILE_CONT, QUANTILE_DISC -> {
                Formula share = single
                        ? new Formula.Fixed(Vector.of(0.5), place)
                        : scalars.cast(operand.apply(terms.getLast()), DataType.DOUBLE, place);
                Constant known =
                        share instanceof Formula.Fixed fixed ? fixed.value().constant() : null;
                yield known != null && known.number() >= 0 ? List.of(scalars.cast(x, type, place), share) : null;
            }
            case AGGREGATE -> null;
            default ->
                Stream.concat(Stream.of(x), terms.stream().skip(1).map(operand))
                        .map(value -> scalars.cast(value, DataType.DOUBLE, place))
                        .toList();
        };
    }

    private static Term onlyIf(@Nullable Term condition, Term value) {
        Term otherwise = new Term.Literal(Term.Literal.Kind.NULL, "NULL", value.place());
        return condition == null ? value : new Term.Case(List.of(condition, value, otherwise), value.place());
    }
}
