package furrow.engine.value;

import furrow.engine.column.DataType;
import furrow.engine.group.Accumulator;
import furrow.engine.group.Groups;
import furrow.engine.syntax.Place;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An aggregate that waits until its value is needed, so that all those of a query share one pass over the rows. */
final class PendingAggregate implements Expression {
    final Request request;
    final IntFunction<Accumulator> accumulator;
    final Place place;

    @Nullable
    Expression result;

    /** What tells aggregates apart. The name stands for the accumulator. */
    record Request(String name, DataType type, List<Expression> inputs, boolean skipMissing, Groups groups) {}

    PendingAggregate(Request request, IntFunction<Accumulator> accumulator, Place place) {
        this.request = request;
        this.accumulator = accumulator;
        this.place = place;
    }

    @Override
    public DataType type() {
        return request.type;
    }
}
