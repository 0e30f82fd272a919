package furrow.engine.value;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.TextPool;
import furrow.engine.group.Accumulator;
import furrow.engine.group.Accumulators;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Kernel;
import furrow.engine.syntax.Place;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes vectors from vectors on behalf of one place in a script, to which it ties their failures and timings. */
public class Builder {
    private final Planner planner;
    private final ZoneId zone;
    private final String name;
    private final Place place;
    private final long rowsServed;

    /**
     * Starts building for a place.
     *
     * @param name what the profile calls the work done there
     * @param rowsServed the rows of the query in which the place stands, or 0
     */
    public Builder(Planner planner, ZoneId zone, String name, Place place, long rowsServed) {
        this.planner = planner;
        this.zone = zone;
        this.name = name;
        this.place = place;
        this.rowsServed = rowsServed;
    }

    public final Job job() {
        return planner.job();
    }

    public final Planner planner() {
        return planner;
    }

    public final ZoneId zone() {
        return zone;
    }

    public final String name() {
        return name;
    }

    public final Place place() {
        return place;
    }

    /** A builder for helper steps, which the profile does not list. */
    public final Builder quietly() {
        return new Builder(planner, zone, "", place, 0);
    }

    /** Applies a kernel row by row. Single values are repeated to fit. */
    public final Vector apply(DataType type, Kernel kernel, Vector... arguments) {
        boolean text = type.isText()
                || Stream.of(arguments).anyMatch(argument -> argument.type().isText());
        return apply(new Call.Operation(name, place, type, null, kernel, text), List.of(arguments));
    }

    /** Like {@link #apply}, for a kernel that is worth running only once for each distinct value. */
    public final Vector applyCostly(DataType type, Kernel kernel, Vector... arguments) {
        return apply(new Call.Operation(name, place, type, null, kernel, true), List.of(arguments));
    }

    /** Like {@link #apply}, for a kernel that handles text by its codes alone. A text result has the given pool. */
    public final Vector applyToCodes(DataType type, @Nullable TextPool pool, Kernel kernel, List<Vector> arguments) {
        return apply(new Call.Operation(name, place, type, pool, kernel, false), arguments);
    }

    /** One value for each group. The name must stand for the accumulator: equal requests are computed once. */
    public final Vector aggregate(
            String kind, DataType type, boolean skipMissing, IntFunction<Accumulator> accumulator, Vector... inputs) {
        List<Vector> aligned = Alignment.align(this, List.of(inputs), false);
        Groups groups = aligned.getFirst().groups();
        return new Vector(
                planner.aggregate(kind, type, expressionsOf(aligned), skipMissing, groups, accumulator, place),
                Groups.each(groups.count()));
    }

    /** The quick doubles, or if some of the watched ones turn out infinite or NaN, the careful ones of the same shape. */
    public final Vector unlessFinite(Vector watched, Vector quick, Supplier<Vector> careful) {
        return new Vector(
                new Rescue(watched, quick.expression(), () -> careful.get().expression()), quick.groups());
    }

    /** How many rows each group has. */
    public final Vector sizes(Groups groups) {
        if (groups.count() == 1) {
            return Vector.of(groups.rows());
        }
        Expression count =
                planner.aggregate("count", DataType.INTEGER, List.of(), false, groups, Accumulators.Count::new, place);
        return new Vector(count, Groups.each(groups.count()));
    }

    /** The values as a column that may compute them each time it is read. */
    public final Column lazy(Vector vector) {
        return planner.compile(List.of(vector.expression()), vector.rows()).getFirst();
    }

    /** The values, written out unless they exist already. */
    public final Column column(Vector vector) {
        return planner.settle(vector.expression(), vector.rows());
    }

    /** Several vectors of one length, written out. What they have in common is computed once. */
    public final List<Column> columns(List<Vector> vectors) {
        return vectors.isEmpty()
                ? List.of()
                : planner.settle(expressionsOf(vectors), vectors.getFirst().rows());
    }

    /** The value of a scalar, computing it if need be. */
    public final Constant scalar(Vector vector) {
        Expression ready = planner.resolve(vector.expression());
        return ready instanceof Constant constant ? constant : Constant.at(planner.settle(ready, 1), 0);
    }

    /** The values at some rows, as a vector with these groups. */
    public final Vector gather(Vector vector, Column rowNumbers, Groups groups) {
        return Vector.of(GatheredColumn.of(column(vector), rowNumbers), groups);
    }

    private Vector apply(Call.Operation operation, List<Vector> arguments) {
        List<Vector> aligned = Alignment.align(this, arguments, false);
        Groups groups = aligned.getFirst().groups();
        List<String> names = arguments.stream()
                .map(Vector::names)
                .filter(own -> own.size() * groups.count() == groups.rows()
                        && !operation.type().isText())
                .findFirst()
                .orElse(List.of());
        return new Vector(planner.call(operation, expressionsOf(aligned), groups.rows(), rowsServed), groups, names);
    }

    private static List<Expression> expressionsOf(List<Vector> vectors) {
        List<Expression> expressions = new ArrayList<>(vectors.size());
        vectors.forEach(vector -> expressions.add(vector.expression()));
        return expressions;
    }
}
