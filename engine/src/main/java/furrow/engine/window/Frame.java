package furrow.engine.window;

import furrow.engine.kernel.RowNumbers;

/** Which rows of its partition a row sees. Both edges belong to the frame. */
public record Frame(Edge start, Edge end, Exclusion exclusion) {
    public static final Frame WHOLE = new Frame(Edge.UNBOUNDED, Edge.UNBOUNDED, Exclusion.NO_OTHERS);

    /** An end of a frame, so many steps after the row. Steps before it are negative. */
    public record Edge(Step step, long distance) {
        public static final Edge UNBOUNDED = new Edge(Step.UNBOUNDED, 0);

        public Edge {
            distance = Math.clamp(distance, -RowNumbers.LIMIT, RowNumbers.LIMIT);
        }
    }

    /** What the distance of an edge counts. */
    public enum Step {
        UNBOUNDED,
        ROWS,
        /** Sets of rows that are equal in the window's order. */
        PEERS,
        /** Nothing: the edge is where the window's key passes a limit, which each row brings along. */
        VALUE
    }

    /** What is taken out of a frame. */
    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    public static Frame ofRows(long start, long end) {
        return new Frame(new Edge(Step.ROWS, start), new Edge(Step.ROWS, end), Exclusion.NO_OTHERS);
    }
}
