package furrow.engine.value;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextPool;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.DoublesWithin;
import furrow.engine.kernel.Kernel;
import furrow.engine.profile.Span;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import java.time.DateTimeException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A kernel applied row by row. It is pure, so the planner may run it fewer times than there are rows. */
public final class Call implements Expression {
    private static final int ALWAYS_TIMED_ROWS = 1 << 20;
    private static final int BATCHES_A_TIMING = 16;

    private final Operation operation;
    private final List<Expression> arguments;
    private final int depth;

    /**
     * What a call does, apart from its arguments.
     *
     * @param name what the profile calls it; empty for a step too small to show, such as a conversion
     * @param pool what the codes refer to, for a kernel that gives text by choosing codes
     * @param costly whether it costs much more than looking its result up
     */
    public record Operation(
            String name,
            Place place,
            DataType type,
            @Nullable TextPool pool,
            Kernel kernel,
            boolean costly) {}

    public Call(Operation operation, List<Expression> arguments) {
        this.operation = operation;
        this.arguments = arguments;
        int deepest = 0;
        for (Expression argument : arguments) {
            deepest = Math.max(deepest, argument instanceof Call call ? call.depth : 0);
        }
        depth = deepest + 1;
    }

    @Override
    public DataType type() {
        return operation.type;
    }

    Operation operation() {
        return operation;
    }

    List<Expression> arguments() {
        return arguments;
    }

    int depth() {
        return depth;
    }

    /** The column that computes this call from these inputs. It reports to the span, if any, and places its failures. */
    Column over(List<Column> inputs, long rows, @Nullable Span span, int threads) {
        // Reading the clock twice a batch shows beside a fast kernel, so on many rows only a sample is timed.
        int stride = rows > ALWAYS_TIMED_ROWS ? BATCHES_A_TIMING : 1;
        Column counts = operation.kernel instanceof DoublesWithin ? Columns.counts(inputs.getFirst()) : null;
        Kernel chosen = counts == null
                ? operation.kernel
                : ((DoublesWithin) operation.kernel).onCounts(counts.type().places());
        return new DerivedColumn(
                operation.type,
                rows,
                operation.pool,
                chosen,
                counts == null ? inputs : List.of(counts),
                (kernel, in, out) -> {
                    boolean timed = span != null && ThreadLocalRandom.current().nextInt(stride) == 0;
                    long start = timed ? System.nanoTime() : 0;
                    try {
                        kernel.apply(in, out);
                    } catch (FurrowException e) {
                        throw QueryException.at(operation.place, e);
                    } catch (ArithmeticException | DateTimeException e) {
                        String advice = operation.type.isNumber()
                                ? "Use as.numeric() first."
                                : "Use a coarser unit or a nearer time.";
                        throw QueryException.at(
                                operation.place,
                                new FurrowException(
                                        FurrowException.Category.VALUE,
                                        "the result does not fit 64 bits. " + advice,
                                        e));
                    }
                    if (span != null) {
                        span.addCalls(out.size, timed ? (System.nanoTime() - start) * stride / threads : 0);
                    }
                });
    }
}
