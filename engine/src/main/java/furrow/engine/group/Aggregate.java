package furrow.engine.group;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One value to compute for each group.
 *
 * @param skipMissing whether rows with a missing or NaN input are left out; else a missing one makes the result so
 * @param accumulator makes the state for a number of slots
 */
public record Aggregate(
        DataType type, List<Column> inputs, boolean skipMissing, IntFunction<Accumulator> accumulator) {}
