package furrow.engine.plan;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Place;
import furrow.engine.window.Frame;
import furrow.engine.window.WindowFunction;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One column that a window adds. Functions that have no use for a frame have the whole partition as theirs.
 *
 * @param arguments as in SQL, with a distance for each {@code lag} and {@code lead}. The one argument of {@link
 *     WindowFunction#AGGREGATE} is a formula for a group
 * @param limits for each edge of the frame that goes by value: the window's key, and the limit in the same type
 */
public record WindowCall(
        WindowFunction function,
        List<Formula> arguments,
        boolean ignoresMissing,
        Frame frame,
        List<Formula> limits,
        DataType type,
        Place place) {
    public static WindowCall unframed(WindowFunction function, List<Formula> arguments, DataType type, Place place) {
        return new WindowCall(function, arguments, false, Frame.WHOLE, List.of(), type, place);
    }

    public Stream<Formula> formulas() {
        return Stream.concat(arguments.stream(), limits.stream());
    }

    public WindowCall map(UnaryOperator<Formula> change) {
        return new WindowCall(
                function,
                arguments.stream().map(change).toList(),
                ignoresMissing,
                frame,
                limits.stream().map(change).toList(),
                type,
                place);
    }
}
