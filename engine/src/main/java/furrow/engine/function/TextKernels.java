package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Vector;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Applies functions of Java strings to vectors. The planner runs them once for each distinct value where it can. */
final class TextKernels {
    private TextKernels() {}

    /** Text from the 64-bit values of another type. */
    static Vector write(Builder builder, Vector x, LongFunction<String> function) {
        Kernel kernel = (in, out) -> {
            TextBuffer texts = out.newTexts();
            for (int i = 0; i < out.size; i++) {
                texts.add(out.isMissing(i) ? "" : function.apply(in[0].values[i]));
            }
        };
        return builder.apply(DataType.TEXT, kernel, x);
    }

    /** Values of another type from text. An empty answer is a missing value. */
    static Vector read(Builder builder, DataType type, Vector x, Function<String, OptionalLong> function) {
        Kernel kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            for (int i = 0; i < out.size; i++) {
                OptionalLong value = out.isMissing(i) ? OptionalLong.empty() : function.apply(texts.string(i));
                out.values[i] = value.orElse(0);
                if (value.isEmpty()) {
                    out.setMissing(i);
                }
            }
        };
        return builder.apply(type, kernel, x);
    }

    /** Text from text. A null answer is a missing value. */
    static Vector map(Builder builder, Vector x, Function<String, @Nullable String> function) {
        Kernel kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            TextBuffer results = out.newTexts();
            for (int i = 0; i < out.size; i++) {
                String result = out.isMissing(i) ? null : function.apply(texts.string(i));
                results.add(result == null ? "" : result);
                if (result == null) {
                    out.setMissing(i);
                }
            }
        };
        return builder.apply(DataType.TEXT, kernel, x);
    }
}
