package furrow.engine.window;

/**
 * A statistic that can be put together from those of parts, in any order. The state of some rows is {@link #width}
 * numbers in an array, of which the first counts the rows. That of no rows is all zeros.
 */
interface Fold {
    int width();

    /** Writes the state of one row, apart from the count. {@code y} is the second input, or else the position. */
    void start(long[] states, int at, long x, long y);

    /** Writes the state of two sets of rows together, apart from the count. The target may be the first of them. */
    void merge(long[] states, int to, int first, int second);

    long result(long[] states, int at);

    /** One whose state is a single number beside the count. That can stay in a register, which is twice as fast. */
    interface OfOneValue extends Fold {
        default long encode(long x) {
            return x;
        }

        long combine(long first, long second);

        @Override
        default int width() {
            return 2;
        }

        @Override
        default void start(long[] states, int at, long x, long y) {
            states[at + 1] = encode(x);
        }

        @Override
        default void merge(long[] states, int to, int first, int second) {
            states[to + 1] = combine(states[first + 1], states[second + 1]);
        }
    }
}
