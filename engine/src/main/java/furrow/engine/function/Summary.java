package furrow.engine.function;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.group.Groups;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A table that describes another. */
final class Summary {
    private static final List<String> NAMES =
            List.of("column", "type", "missing", "min", "q25", "median", "mean", "q75", "max");

    private Summary() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "summary(object)",
                "A row for each column: its type, missing count, least and greatest value as text, and for numbers the mean and quartiles.",
                call -> {
                    if (Regression.isFit(call.value("object"))) {
                        return Regression.summary(call);
                    }
                    Table table = Values.table(call, call.value("object"));
                    List<List<Constant>> statistics = Stream.<List<Constant>>generate(ArrayList::new)
                            .limit(NAMES.size())
                            .toList();
                    for (int position = 0; position < table.width(); position++) {
                        Iterator<Vector> row = describe(
                                        call.quietly(), table.names().get(position), table.column(position))
                                .iterator();
                        statistics.forEach(column -> column.add(call.scalar(row.next())));
                    }
                    return new Value.Rows(
                            table.width() == 0
                                    ? table
                                    : new Table(
                                            NAMES,
                                            statistics.stream()
                                                    .map(Constant::column)
                                                    .toList()));
                });
    }

    private static List<Vector> describe(Builder builder, String name, Column column) {
        Vector x = Vector.of(column, Groups.single(column.rows()));
        Vector missing = Aggregates.sum(builder, Logic.isMissing(builder, x), false);
        Vector least = Aggregates.extreme(builder, x, false, true);
        Vector greatest = Aggregates.extreme(builder, x, true, true);
        Vector mean = Vector.missing(DataType.DOUBLE);
        Column quartiles = ConstantColumn.missing(DataType.DOUBLE).repeated(3);
        if (x.type().isQuantity()) {
            mean = Aggregates.mean(builder, Casts.to(builder, x, DataType.DOUBLE), true);
            quartiles = builder.column(Aggregates.quantiles(builder, x, new double[] {0.25, 0.5, 0.75}, true));
        }
        return List.of(
                Vector.of(name),
                Vector.of(x.type().toString()),
                missing,
                exactText(builder, least),
                Vector.of(Constant.at(quartiles, 0)),
                Vector.of(Constant.at(quartiles, 1)),
                mean,
                Vector.of(Constant.at(quartiles, 2)),
                exactText(builder, greatest));
    }

    private static Vector exactText(Builder builder, Vector scalar) {
        return Vector.of(
                ArrayColumn.ofTexts(Arrays.asList(ValueText.of(builder.column(scalar), 0, 1, builder.zone()))));
    }
}
