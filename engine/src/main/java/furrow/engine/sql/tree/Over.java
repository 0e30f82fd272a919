package furrow.engine.sql.tree;

import furrow.engine.window.Frame.Exclusion;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The window of a call, with any named one written out. Its frame is null if none is given. */
public record Over(
        List<Term> partition,
        List<Ordering> order,
        @Nullable Frame frame) {
    /** Which rows of the partition a row sees. */
    public record Frame(Unit unit, Edge start, Edge end, Exclusion exclusion) {}

    /** What the distances of a frame count. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** An end of a frame. One that precedes or follows by no distance is unbounded. */
    public record Edge(Direction direction, @Nullable Term distance) {}

    /** Where an edge lies. */
    public enum Direction {
        PRECEDING,
        CURRENT,
        FOLLOWING
    }

    Stream<Term> terms() {
        Stream<Term> distances = frame == null
                ? Stream.empty()
                : Stream.of(frame.start, frame.end).flatMap(edge -> Stream.ofNullable(edge.distance));
        return Stream.concat(Stream.concat(partition.stream(), order.stream().map(Ordering::value)), distances);
    }
}
