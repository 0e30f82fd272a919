package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes one batch of values from the same rows of its inputs. It keeps no state and may overwrite its inputs. */
@FunctionalInterface
public interface Kernel {
    /** The output has its size already, and is missing wherever an input is unless {@link #seesMissing}. */
    void apply(Batch[] in, Batch out);

    /** Whether the kernel decides for itself which rows are missing. */
    default boolean seesMissing() {
        return false;
    }

    default Form inputForm() {
        return Form.VALUES;
    }

    default Form outputForm() {
        return Form.VALUES;
    }

    /** Limits on the output, given limits on each input; null if there are none to be had. */
    default @Nullable Bounds bounds(List<Bounds> in) {
        return null;
    }

    /** A kernel that decides for itself which rows are missing. */
    @FunctionalInterface
    interface SeeingMissing extends Kernel {
        @Override
        default boolean seesMissing() {
            return true;
        }
    }

    /** A kernel whose logical output is a mask. */
    @FunctionalInterface
    interface Test extends Kernel {
        @Override
        default Form outputForm() {
            return Form.MASK;
        }
    }

    /** A test whose logical inputs come as masks too. */
    interface Connective extends Test {
        /** Whether the first input is already the answer for the whole batch. */
        boolean isSettledBy(Batch first);

        /** Whether it is true just where all its inputs are. */
        default boolean isConjunction() {
            return false;
        }

        @Override
        default Form inputForm() {
            return Form.MASK;
        }
    }

    /** This kernel, with a rule for its bounds that lets results be stored narrow and blocks be skipped. */
    default Kernel bounded(Function<List<Bounds>, @Nullable Bounds> rule) {
        Kernel inner = this;
        return new Kernel() {
            @Override
            public void apply(Batch[] in, Batch out) {
                inner.apply(in, out);
            }

            @Override
            public boolean seesMissing() {
                return inner.seesMissing();
            }

            @Override
            public Form inputForm() {
                return inner.inputForm();
            }

            @Override
            public Form outputForm() {
                return inner.outputForm();
            }

            @Override
            public @Nullable Bounds bounds(List<Bounds> in) {
                return rule.apply(in);
            }
        };
    }
}
