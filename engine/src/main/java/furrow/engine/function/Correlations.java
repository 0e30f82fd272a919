package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.group.CrossProducts;
import furrow.engine.group.Moments;
import furrow.engine.kernel.Loops;
import furrow.engine.task.Job;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Covariances and correlations, of two columns or of each pair of a table's. */
final class Correlations {
    private static final String PARAMETERS = "(x, y = NULL, use = \"everything\", method = \"pearson\")";
    private static final int MOST_PAIRS = 1_000_000;
    private static final int FEWEST_MULTIPLIED = 8;

    private final Invocation call;
    private final boolean correlation;
    private final boolean onRanks;
    private final String use;
    private final IdentityHashMap<Vector, Vector> ranked = new IdentityHashMap<>();

    private Correlations(Invocation call, boolean correlation) {
        this.call = call;
        this.correlation = correlation;
        onRanks = call.abbreviation("method", "pearson", "spearman").equals("spearman");
        use = call.abbreviation("use", "everything", "complete.obs", "na.or.complete", "pairwise.complete.obs");
    }

    static void register(Registry.Topic topic) {
        topic.of(Reach.GROUP)
                .add(
                        "cov" + PARAMETERS,
                        "The sample covariance. use = \"complete.obs\" leaves out rows with a missing value, and \"pairwise.complete.obs\" does so for each pair of columns.",
                        call -> new Correlations(call, false).result());
        topic.of(Reach.GROUP)
                .add(
                        "cor" + PARAMETERS,
                        "Pearson's correlation, or with method = \"spearman\", that of the ranks. A table gives a table of each pair of its columns.",
                        call -> new Correlations(call, true).result());
    }

    static Vector moments(Builder builder, Vector x, Vector y, boolean correlation, boolean skipMissing) {
        Function<List<Vector>, Vector> statistic = in -> builder.aggregate(
                correlation ? "cor" : "cov",
                DataType.DOUBLE,
                skipMissing,
                slots -> new Moments(slots, 2, correlation),
                in.get(0),
                in.get(1));
        Vector quick = statistic.apply(List.of(x, y));
        return Overflow.avoid(
                builder,
                quick,
                quick,
                Stream.of(x, y)
                        .map(one -> new Overflow.Input(one, correlation ? 0 : 1))
                        .toList(),
                statistic);
    }

    /** The same columns of doubles, all missing in the rows where one is. */
    static List<Vector> whereComplete(Builder builder, List<Vector> columns) {
        List<Vector> aligned = Alignment.align(builder, columns, false);
        List<Vector> gappy = aligned.stream().filter(Aggregates::mayBeMissing).toList();
        if (gappy.isEmpty()) {
            return aligned;
        }
        Vector complete = Vector.of(
                builder.column(Distinct.isComplete(builder, gappy)),
                aligned.getFirst().groups());
        return aligned.stream()
                .map(x -> Choices.choose(builder.quietly(), complete, x, Vector.missing(DataType.DOUBLE)))
                .toList();
    }

    private Value result() {
        if (!Values.isTable(call.value("x")) && !Values.isTable(call.value("y"))) {
            if (call.isNull("y")) {
                throw FurrowException.type(call.name() + " needs two columns, or a table of numbers");
            }
            return of(call.doubles("x"), call.doubles("y"));
        }
        boolean square = call.isNull("y");
        Value.Items across = Values.items(call.value(square ? "x" : "y"));
        Value.Items down = Values.items(call.value("x"));
        int height = down.values().size();
        int width = across.values().size();
        if (height == 0 || width == 0 || (long) height * width > MOST_PAIRS) {
            throw FurrowException.limit(call.name() + " takes from 1 to 1,000 columns. Choose some with .SDcols.");
        }
        if (call.caller().isTrial() && width >= FEWEST_MULTIPLIED) {
            throw new Undecided();
        }
        List<Vector> all = new ArrayList<>(Standardizing.doubles(call, down));
        all.addAll(square ? List.of() : Standardizing.doubles(call, across));
        List<Vector> columns =
                use.equals("complete.obs") || use.equals("na.or.complete") ? whereComplete(call, all) : all;
        CrossProducts products = square ? multiplied(columns) : null;
        // All pairs are asked for before any is needed, so that they share a pass.
        Vector[][] cells = new Vector[width][height];
        for (int j = 0; j < width; j++) {
            for (int i = 0; i < height; i++) {
                cells[j][i] = square && i < j ? cells[i][j] : cell(columns, i, square ? j : height + j, products);
            }
        }
        return Columnwise.labelled(
                call,
                Values.columnNames(down),
                Values.columnNames(across),
                Stream.of(cells)
                        .map(column -> Sequences.concatenate(call, List.of(column)))
                        .toList());
    }

    /** Null unless the table is wide, is one group, and has the same values in each of a column's pairs. */
    private @Nullable CrossProducts multiplied(List<Vector> columns) {
        boolean[] ownGaps = new boolean[columns.size()];
        for (int k = 0; k < ownGaps.length; k++) {
            ownGaps[k] = use.startsWith("pairwise") && Aggregates.mayBeMissing(columns.get(k));
        }
        if (columns.size() < FEWEST_MULTIPLIED
                || columns.getFirst().groups().count() != 1
                || (onRanks && IntStream.range(0, ownGaps.length).anyMatch(k -> ownGaps[k]))) {
            return null;
        }
        List<Vector> values = onRanks ? columns.stream().map(this::ranks).toList() : columns;
        List<Vector> means =
                values.stream().map(x -> Aggregates.mean(call, x, true)).toList();
        try (Job.Step step = call.job().step(call.name())) {
            step.rows(columns.getFirst().rows(), columns.size());
            return new CrossProducts(
                    call.job(),
                    values.stream().map(call::lazy).toList(),
                    means.stream()
                            .mapToDouble(mean -> call.scalar(mean).number())
                            .toArray(),
                    ownGaps);
        }
    }

    private Vector cell(List<Vector> columns, int i, int j, @Nullable CrossProducts products) {
        boolean everything = use.equals("everything");
        if (i == j && correlation && !use.startsWith("pairwise")) {
            return Vector.of(1.0);
        }
        if (products != null
                && everything
                && Math.min(products.count(i), products.count(j))
                        < columns.get(i).rows()) {
            return Vector.missing(DataType.DOUBLE);
        }
        OptionalDouble quick = products == null ? OptionalDouble.empty() : products.of(i, j, correlation);
        Vector cell = quick.isPresent() ? Vector.of(quick.getAsDouble()) : of(columns.get(i), columns.get(j));
        // With itself a column has 1, or if it does not vary, nothing.
        return i == j && correlation
                ? call.quietly().apply(DataType.DOUBLE, Loops.unaryDouble(Math::rint), cell)
                : cell;
    }

    private Vector of(Vector x, Vector y) {
        boolean skipMissing = !use.equals("everything");
        if (!onRanks) {
            return moments(call, x, y, correlation, skipMissing);
        }
        boolean ownRows = use.startsWith("pairwise") || !Values.isTable(call.value("x"));
        List<Vector> pair = skipMissing && ownRows && (Aggregates.mayBeMissing(x) || Aggregates.mayBeMissing(y))
                ? whereComplete(call, List.of(x, y))
                : List.of(x, y);
        return moments(call, ranks(pair.get(0)), ranks(pair.get(1)), correlation, skipMissing);
    }

    private Vector ranks(Vector x) {
        return ranked.computeIfAbsent(x, _ -> RankFunctions.average(call, x));
    }
}
