package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Loops;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that measure columns by their centre and their spread. */
final class Standardizing {
    private Standardizing() {}

    static void register(Registry.Topic topic) {
        topic.add("colMeans(x, na.rm = FALSE)", "The mean of each column.", call -> {
            Value.Items table = Values.items(call.value("x"));
            List<Value> means = doubles(call, table).stream()
                    .<Value>map(x -> Aggregates.mean(call, x, call.flag("na.rm")))
                    .toList();
            return Lists.unlist(call, new Value.Items(table.names(), means, false));
        });
        topic.add(
                "scale(x, center = TRUE, scale = TRUE)",
                "The distance from the mean in standard deviations, for a column or each column of a table. center and scale may also be numbers.",
                Standardizing::scale);
        topic.add("IQR(x, na.rm = FALSE)", "The distance between the first and the third quartile.", call -> {
            Function<Double, Vector> quartile =
                    share -> Aggregates.quantiles(call, call.doubles("x"), new double[] {share}, call.flag("na.rm"));
            return Arithmetic.apply(call.quietly(), "-", quartile.apply(0.75), quartile.apply(0.25));
        });
        topic.add(
                "mad(x, center, constant = 1.4826, na.rm = FALSE)",
                "The median distance from the median, times a constant that makes it the sd of normal values.",
                call -> {
                    UnaryOperator<Vector> median =
                            x -> Aggregates.quantiles(call, x, new double[] {0.5}, call.flag("na.rm"));
                    Vector x = call.doubles("x");
                    Vector distances = call.apply(
                            DataType.DOUBLE,
                            Loops.binaryDouble((value, middle) -> Math.abs(value - middle)),
                            x,
                            call.has("center") ? call.doubles("center") : median.apply(x));
                    return Arithmetic.apply(call.quietly(), "*", median.apply(distances), call.doubles("constant"));
                });
    }

    /** The columns of a table, which must all be numbers. */
    static List<Vector> doubles(Builder builder, Value.Items table) {
        List<Vector> columns = Values.vectors(table);
        for (int k = 0; k < columns.size(); k++) {
            if (!Casts.isNumeric(columns.get(k).type())) {
                throw FurrowException.type(builder.name() + " needs numbers, but "
                        + (table.names().get(k).isEmpty()
                                ? "this"
                                : Spelling.quote(table.names().get(k))) + " is "
                        + columns.get(k).describe() + ". Choose the columns, as in DT[, " + builder.name()
                        + "(.SD), .SDcols = is.numeric].");
            }
        }
        return columns.stream()
                .map(x -> Casts.to(builder, Casts.number(builder, x), DataType.DOUBLE))
                .toList();
    }

    private static Value scale(Invocation call) {
        Value.Items table = Values.items(call.value("x"));
        List<Vector> columns = doubles(call, table);
        List<Value> scaled = IntStream.range(0, columns.size())
                .<Value>mapToObj(k -> scale(call, columns.get(k), k, columns.size()))
                .toList();
        return call.value("x") instanceof Vector
                ? scaled.getFirst()
                : Values.like(call, call.value("x"), new Value.Items(table.names(), scaled, true));
    }

    private static Vector scale(Invocation call, Vector x, int position, int width) {
        Builder quiet = call.quietly();
        Vector center = given(call, "center", position, width);
        boolean onMean = center == null && call.flag("center");
        center = onMean ? Aggregates.mean(call, x, true) : center;
        Vector centred = center == null ? x : Arithmetic.apply(quiet, "-", x, center);
        Vector spread = given(call, "scale", position, width);
        if (spread == null && call.flag("scale")) {
            spread = onMean ? Aggregates.deviation(call, x, true) : rootMeanSquare(call, centred);
        }
        return spread == null ? centred : Arithmetic.apply(call, "/", centred, spread);
    }

    /** A column's own number, or null if the argument only says whether. */
    private static @Nullable Vector given(Invocation call, String parameter, int position, int width) {
        if (call.vector(parameter).type().equals(DataType.LOGICAL)) {
            return null;
        }
        call.known(parameter);
        Vector numbers = call.doubles(parameter);
        if (Joining.lengthInEachGroup(call, numbers) != width) {
            throw FurrowException.value("`" + parameter + "` must be TRUE, FALSE, or a number for each column");
        }
        return Subset.of(call, numbers.groups(), Vector.of(position + 1L), true).of(call, numbers);
    }

    private static Vector rootMeanSquare(Builder builder, Vector x) {
        Builder quiet = builder.quietly();
        return quiet.apply(
                DataType.DOUBLE,
                Loops.binaryDouble((squares, n) -> Math.sqrt(squares / Math.max(1, n - 1))),
                Aggregates.sum(builder, Arithmetic.apply(quiet, "*", x, x), true),
                Significance.count(builder, x));
    }
}
