package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Composer;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.WindowCall;
import furrow.engine.sql.function.Scalars;
import furrow.engine.sql.tree.Over;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.value.Vector;
import furrow.engine.window.Frame;
import furrow.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Binds the calls with {@code OVER} of one {@code SELECT}, and collects them by their windows. */
final class WindowBinder {
    /** Where the columns of windows are taken to start, until it is known how many come before them. */
    static final int FIRST = 1 << 24;

    private static final Map<String, Signature> FUNCTIONS = Map.ofEntries(
            Map.entry("row_number", new Signature(WindowFunction.ROW_NUMBER, 0, 0, "")),
            Map.entry("rank", new Signature(WindowFunction.RANK, 0, 0, "")),
            Map.entry("dense_rank", new Signature(WindowFunction.DENSE_RANK, 0, 0, "")),
            Map.entry("rank_dense", new Signature(WindowFunction.DENSE_RANK, 0, 0, "")),
            Map.entry("percent_rank", new Signature(WindowFunction.PERCENT_RANK, 0, 0, "")),
            Map.entry("cume_dist", new Signature(WindowFunction.CUME_DIST, 0, 0, "")),
            Map.entry("ntile", new Signature(WindowFunction.NTILE, 1, 1, "tiles")),
            Map.entry("lag", new Signature(WindowFunction.LAG, 1, 3, "value[, rows[, default]]")),
            Map.entry("lead", new Signature(WindowFunction.LEAD, 1, 3, "value[, rows[, default]]")),
            Map.entry("first_value", new Signature(WindowFunction.FIRST_VALUE, 1, 1, "value")),
            Map.entry("last_value", new Signature(WindowFunction.LAST_VALUE, 1, 1, "value")),
            Map.entry("nth_value", new Signature(WindowFunction.NTH_VALUE, 2, 2, "value, n")));

    private final Composer composer;
    private final Scalars scalars;
    private final List<Slot> slots = new ArrayList<>();

    private record Signature(WindowFunction function, int fewest, int most, String parameters) {}

    /** A call with its window. */
    private record Slot(List<Formula> partition, List<Plan.Sort.Key> order, WindowCall call) {
        boolean sharesWindow(Slot other) {
            return pairwise(partition, other.partition, Formula::sameAs)
                    && pairwise(
                            order,
                            other.order,
                            (own, theirs) -> own.value().sameAs(theirs.value())
                                    && own.descending() == theirs.descending()
                                    && own.missingFirst() == theirs.missingFirst());
        }

        boolean isSame(Slot other) {
            return sharesWindow(other)
                    && call.function() == other.call.function()
                    && call.ignoresMissing() == other.call.ignoresMissing()
                    && call.frame().equals(other.call.frame())
                    && pairwise(call.formulas().toList(), other.call.formulas().toList(), Formula::sameAs);
        }

        private static <T> boolean pairwise(List<T> first, List<T> second, BiPredicate<T, T> test) {
            return first.size() == second.size()
                    && IntStream.range(0, first.size()).allMatch(k -> test.test(first.get(k), second.get(k)));
        }
    }

    WindowBinder(Composer composer, Scalars scalars) {
        this.composer = composer;
        this.scalars = scalars;
    }

    static boolean needsWindow(String function) {
        return FUNCTIONS.containsKey(function);
    }

    /** The k-th column of all windows is at {@link #FIRST} + k. Equal calls share one. */
    Formula bind(Term.Call call, Function<Term, Formula> operand) {
        Over over = requireNonNull(call.options().over());
        List<Formula> partition = over.partition().stream().map(operand).toList();
        List<Plan.Sort.Key> order = over.order().stream()
                .map(by -> new Plan.Sort.Key(operand.apply(by.value()), by.descending(), by.nullsFirst(), true))
                .toList();
        FrameBinder frame = new FrameBinder(scalars, over, operand, call.place());
        Function<WindowCall, Formula> column = own -> columnFor(new Slot(
                partition,
                own.function() == WindowFunction.AGGREGATE && own.frame().equals(Frame.WHOLE) ? List.of() : order,
                own));
        Signature signature = FUNCTIONS.get(call.function());
        if (signature == null) {
            return new WindowAggregates(composer, scalars, frame, operand).bind(call, column);
        }
        check(call, signature);
        WindowFunction function = signature.function;
        List<Formula> arguments = call.arguments().stream().map(operand).toList();
        return switch (function) {
            case LAG, LEAD -> neighbour(call, function, arguments, column);
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                column.apply(frame.call(
                        function,
                        function == WindowFunction.NTH_VALUE
                                ? List.of(arguments.getFirst(), atLeastZero(arguments.getLast()))
                                : arguments,
                        call.options().ignoresNulls(),
                        arguments.getFirst().type()));
            case PERCENT_RANK, CUME_DIST ->
                column.apply(WindowCall.unframed(function, List.of(), DataType.DOUBLE, call.place()));
            default ->
                column.apply(WindowCall.unframed(
                        function, arguments.stream().map(this::tiles).toList(), DataType.INTEGER, call.place()));
        };
    }

    private static void check(Term.Call call, Signature signature) {
        Term.Options options = call.options();
        String name = call.function();
        if (call.arguments().size() < signature.fewest || call.arguments().size() > signature.most) {
            throw FurrowException.type("write " + name + "(" + signature.parameters + ") OVER (…)");
        }
        if (options.distinct() || options.filter() != null) {
            throw FurrowException.type(name + " is no aggregate, and takes neither DISTINCT nor FILTER");
        }
        if (!options.order().isEmpty()) {
            throw FurrowException.type(
                    "ORDER BY among the arguments of " + name + " is not supported. Put it in OVER.");
        }
        if (options.ignoresNulls() && !signature.parameters.startsWith("value")) {
            throw FurrowException.type(name + " does not take IGNORE NULLS");
        }
    }

    /** The default stands in where there is no such row, which a constant's neighbour tells. */
    private Formula neighbour(
            Term.Call call, WindowFunction function, List<Formula> arguments, Function<WindowCall, Formula> column) {
        Place place = call.place();
        Formula value = arguments.getFirst();
        Formula distance = arguments.size() < 2
                ? new Formula.Fixed(Vector.of(1L), place)
                : scalars.cast(arguments.get(1), DataType.INTEGER, place);
        boolean ignores = call.options().ignoresNulls();
        UnaryOperator<Formula> moved = own -> column.apply(
                new WindowCall(function, List.of(own, distance), ignores, Frame.WHOLE, List.of(), own.type(), place));
        Formula found = moved.apply(value);
        if (arguments.size() < 3) {
            return found;
        }
        Formula outside =
                composer.call("is.na", place, ignores ? found : moved.apply(new Formula.Fixed(Vector.of(true), place)));
        Formula known = composer.call("!", place, composer.call("is.na", place, distance));
        return composer.call(
                "fifelse",
                place,
                composer.call("&", place, outside, known),
                scalars.cast(arguments.getLast(), value.type(), place),
                found);
    }

    private Formula atLeastZero(Formula n) {
        Place place = n.place();
        return composer.call(
                "pmax", place, scalars.cast(n, DataType.INTEGER, place), new Formula.Fixed(Vector.of(0L), place));
    }

    private Formula tiles(Formula count) {
        long tiles = FrameBinder.count(scalars, count, 1, "the number of tiles");
        return new Formula.Fixed(Vector.of(tiles), count.place());
    }

    private Formula columnFor(Slot slot) {
        int at = IntStream.range(0, slots.size())
                .filter(k -> slots.get(k).isSame(slot))
                .findFirst()
                .orElse(slots.size());
        if (at == slots.size()) {
            slots.add(slot);
        }
        return new Formula.Reference(FIRST + at, slot.call.type(), slot.call.place());
    }

    /** The input's columns, and then those of the calls in their order. */
    Plan over(Plan input) {
        Plan rows = input;
        List<Integer> made = new ArrayList<>();
        for (Slot slot : slots) {
            List<Integer> sharing = IntStream.range(0, slots.size())
                    .filter(k -> !made.contains(k)
                            && (slots.get(k).equals(slot) || slots.get(k).sharesWindow(slot)))
                    .boxed()
                    .toList();
            if (!sharing.isEmpty()) {
                List<WindowCall> calls =
                        sharing.stream().map(k -> slots.get(k).call).toList();
                rows = Plan.Window.of(rows, slot.partition, slot.order, calls, slot.call.place());
                made.addAll(sharing);
            }
        }
        if (made.equals(made.stream().sorted().toList())) {
            return rows;
        }
        Place place = slots.getFirst().call.place();
        int width = input.schema().width();
        List<Formula> columns = Plans.columns(rows, place);
        return Plans.project(
                rows,
                IntStream.range(0, columns.size())
                        .mapToObj(k -> columns.get(k < width ? k : width + made.indexOf(k - width)))
                        .toList(),
                place);
    }
}
