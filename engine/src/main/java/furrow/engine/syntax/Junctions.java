package furrow.engine.syntax;

import java.util.List;
import java.util.function.BinaryOperator;

/** Joins conditions by "and" or by "or", where it makes no difference how they are grouped. */
public final class Junctions {
    private static final int LONGEST_CHAIN = 32;

    private Junctions() {}

    /** A few are joined from left to right. More are joined half by half, so that thousands do not nest as deep. */
    public static <T> T of(List<T> conditions, BinaryOperator<T> join) {
        int size = conditions.size();
        return size <= LONGEST_CHAIN
                ? conditions.stream().reduce(join).orElseThrow()
                : join.apply(of(conditions.subList(0, size / 2), join), of(conditions.subList(size / 2, size), join));
    }
}
