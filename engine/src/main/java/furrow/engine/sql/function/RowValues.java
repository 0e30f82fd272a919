package furrow.engine.sql.function;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.Utf8;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Formula;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of a function in one row, for functions that are written for single values. */
final class RowValues {
    private final Batch[] in;
    private final @Nullable TextBuffer[] texts;
    private int row;

    /** Gives a text, a number or a logical, or null for NULL. It never sees a row in which an argument is NULL. */
    @FunctionalInterface
    interface Body {
        @Nullable
        Object apply(RowValues row);
    }

    /** Like {@link Body}, for a text that it appends to a buffer. */
    @FunctionalInterface
    interface Writer {
        void write(RowValues row, TextBuffer out);
    }

    private RowValues(Batch[] in) {
        this.in = in;
        texts = new TextBuffer[in.length];
    }

    static Builtin builtin(String name, DataType type, Body body) {
        return costly(name, type, kernel(type, body));
    }

    private static Builtin costly(String name, DataType type, Kernel kernel) {
        return Builtin.unlisted(
                name, Reach.ROW, (builder, in) -> builder.applyCostly(type, kernel, in.toArray(Vector[]::new)));
    }

    /** Adds a function whose arguments have these types. */
    static void add(Catalog<Arguments> catalog, String usage, String help, DataType type, Body body, DataType... in) {
        Builtin function = builtin(nameIn(usage), type, body);
        catalog.add(usage, help, call -> call.site().call(function, typed(call, in)));
    }

    /** Like {@link #add}, for a function that works on the bytes of texts. */
    static void addWriting(Catalog<Arguments> catalog, String usage, String help, Writer writer, DataType... types) {
        Kernel kernel = (in, out) -> {
            RowValues values = new RowValues(in);
            TextBuffer results = out.newTexts();
            for (; values.row < out.size; values.row++) {
                if (!out.isMissing(values.row)) {
                    writer.write(values, results);
                }
                results.endEntry();
            }
        };
        Builtin function = costly(nameIn(usage), DataType.TEXT, kernel);
        catalog.add(usage, help, call -> call.site().call(function, typed(call, types)));
    }

    /** Like {@link #add}, but null is a failure. */
    static void addFallible(
            Catalog<Arguments> catalog, String usage, String help, DataType type, Body body, DataType... in) {
        catalog.add(usage, help, fallible(nameIn(usage), type, body, in));
    }

    static Function<Arguments, Formula> fallible(String name, DataType type, Body body, DataType... in) {
        Builtin function = Builtin.unlisted(
                name,
                Reach.ROW,
                (builder, values) -> Fallible.apply(
                        builder,
                        type,
                        kernel(type, body),
                        shown -> name.toLowerCase(Locale.ROOT) + " has no result for " + shown,
                        values));
        return call -> Fallible.call(call.site(), function, typed(call, in), false);
    }

    static Kernel kernel(DataType type, Body body) {
        return (in, out) -> {
            RowValues values = new RowValues(in);
            TextBuffer results = type.isText() ? out.newTexts() : null;
            for (int i = 0; i < out.size; i++) {
                values.row = i;
                Object result = out.isMissing(i) ? null : body.apply(values);
                if (result == null) {
                    out.setMissing(i);
                }
                if (results != null) {
                    results.add(result == null ? "" : (String) result);
                } else if (result instanceof Double number) {
                    out.setDouble(i, number);
                } else {
                    out.values[i] =
                            result instanceof Number whole ? whole.longValue() : Boolean.TRUE.equals(result) ? 1 : 0;
                }
            }
        };
    }

    boolean has(int argument) {
        return argument < in.length;
    }

    String text(int argument) {
        return texts(argument).string(row);
    }

    byte[] bytes(int argument) {
        return texts(argument).bytes();
    }

    /** Where a text starts in its {@link #bytes}. */
    int start(int argument) {
        return texts(argument).start(row);
    }

    int end(int argument) {
        return texts(argument).end(row);
    }

    int length(int argument) {
        return texts(argument).length(row);
    }

    /** Where the second argument first starts in the bytes of the first from a place on, or -1. */
    int findPart(int from) {
        return Utf8.find(bytes(0), from, end(0), texts(1), row);
    }

    void trim(IntPredicate trimmed, boolean left, boolean right, TextBuffer out) {
        Utf8.trim(texts(0), row, trimmed, left, right, out);
    }

    private TextBuffer texts(int argument) {
        TextBuffer buffer = texts[argument];
        if (buffer == null) {
            buffer = in[argument].texts();
            texts[argument] = buffer;
        }
        return buffer;
    }

    int[] characters(int argument) {
        return text(argument).codePoints().toArray();
    }

    long integer(int argument) {
        return in[argument].values[row];
    }

    double number(int argument) {
        return in[argument].doubleAt(row);
    }

    /** Capitals keep it apart from a built-in of the bracket language, which servers know by name. */
    static String nameIn(String usage) {
        int open = usage.indexOf('(');
        return usage.substring(usage.lastIndexOf(' ', open) + 1, open).toUpperCase(Locale.ROOT);
    }

    private static List<Formula> typed(Arguments call, DataType[] types) {
        return IntStream.range(0, call.values().size())
                .mapToObj(k -> call.as(k, types[k]))
                .toList();
    }
}
