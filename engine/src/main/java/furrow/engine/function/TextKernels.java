package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.kernel.Kernel;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Place;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Expression;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Applies functions of Java strings to vectors. The planner runs them once for each distinct value where it can. */
public final class TextKernels {
    private static final int LONGEST_QUOTE = 60;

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

    /**
     * Values of another type from text. An empty answer is a missing value, of which the user is told. So they are
     * computed at once: a lazy column may be read twice or in part, and its kernel may see each distinct text only once.
     */
    static Vector read(Builder builder, DataType type, Vector x, Function<String, OptionalLong> function) {
        AtomicBoolean lostSome = new AtomicBoolean();
        Vector values = readLazily(builder, type, x, text -> {
            OptionalLong value = function.apply(text);
            if (value.isEmpty() && !lostSome.get() && !spellsMissing(text)) {
                lostSome.set(true);
            }
            return value;
        });
        if (!(x.expression() instanceof Constant)) {
            values = new Vector(new Expression.Data(builder.column(values)), values.groups(), values.names());
        }
        if (lostSome.get()) {
            reportUnread(builder.quietly(), x, values);
        }
        return values;
    }

    /** Whether a text says that there is no value, so that nothing is lost when it becomes a missing one. */
    static boolean spellsMissing(String text) {
        return text.isBlank() || text.strip().equals("NA");
    }

    private static Vector readLazily(
            Builder builder, DataType type, Vector x, Function<String, OptionalLong> function) {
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

    private static void reportUnread(Builder builder, Vector texts, Vector values) {
        Vector said =
                readLazily(builder, DataType.LOGICAL, texts, text -> OptionalLong.of(spellsMissing(text) ? 0 : 1));
        reportLoss(builder, texts, Logic.and(builder, Logic.isMissing(builder, values), said));
    }

    /** Tells the user how many values a conversion made missing, if any, and the text of the first. */
    static void reportLoss(Builder builder, Vector texts, Vector lost) {
        Column rows = Subset.of(builder, lost.groups(), lost, false).rowNumbers();
        if (rows.rows() == 0) {
            return;
        }
        String first =
                Constant.at(GatheredColumn.of(builder.lazy(texts), rows), 0).text();
        Place place = builder.place();
        builder.job().monitor().losses().add(place.inProfile(), place.toString(), rows.rows(), quote(first));
    }

    /** A text as a message shows it. */
    public static String quote(String text) {
        return Lexer.quoteText(
                text.codePointCount(0, text.length()) <= LONGEST_QUOTE
                        ? text
                        : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…");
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
