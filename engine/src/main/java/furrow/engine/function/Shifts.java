package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.syntax.Node;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.Arrays;
import java.util.List;

/** The function shift, for any number of columns and distances. */
final class Shifts {
    private Shifts() {}

    static Value apply(Invocation call) {
        String type = call.choice("type", "lag", "lead", "shift", "cyclic");
        long sign = type.equals("lead") ? -1 : 1;
        long[] distances = call.integers("n");
        Value shifted = Lists.eachWithEach(
                call,
                call.value("x"),
                distances,
                (x, n) -> type.equals("cyclic")
                        ? rotated(call, x, n)
                        : Windows.shift(call, x, sign * n, Fitting.into(call, call.vector("fill"), x.type())));
        if (!call.flag("give.names") || !(shifted instanceof Value.Items list)) {
            return shifted;
        }
        List<String> columns =
                call.value("x") instanceof Vector && call.argument("x").node() instanceof Node.Name column
                        ? List.of(column.name())
                        : Values.columnNames(Values.items(call.value("x")));
        List<String> names = columns.stream()
                .flatMap(column -> Arrays.stream(distances).mapToObj(n -> column + "_" + suffix(type, n)))
                .toList();
        return new Value.Items(names, list.values(), false);
    }

    /** A negative lag is called a lead, and the other way round. */
    private static String suffix(String type, long distance) {
        boolean turned = distance < 0 && type.startsWith("l");
        return turned ? (type.equals("lag") ? "lead_" : "lag_") + -distance : type + "_" + distance;
    }

    private static Vector rotated(Builder builder, Vector x, long distance) {
        Kernel source = Loops.binary((row, size) -> Math.floorMod(row - 1 - distance % size, size) + 1);
        Vector positions = builder.quietly()
                .apply(DataType.INTEGER, source, Windows.rowNumbers(builder, x.groups()), builder.sizes(x.groups()));
        return builder.gather(x, Subset.of(builder, x.groups(), positions, true).rowNumbers(), x.groups());
    }
}
