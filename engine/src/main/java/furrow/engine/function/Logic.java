package furrow.engine.function;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.DataType;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.List;

/** Three-valued logic on masks: a missing value is one that could be either. */
public final class Logic {
    private Logic() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .operator(
                        "&",
                        "Whether both are true. FALSE & NA is FALSE.",
                        call -> and(call, call.vector("x"), call.vector("y")));
        topic.of(Reach.ROW)
                .operator(
                        "|",
                        "Whether either is true. TRUE | NA is TRUE.",
                        call -> or(call, call.vector("x"), call.vector("y")));
        topic.of(Reach.ROW)
                .operator(
                        "!",
                        "The opposite. Before a table in i, the rows that do not match it.",
                        call -> not(call, call.vector("x")));
        topic.of(Reach.ROW)
                .add(
                        "xor(x, y)",
                        "Whether exactly one is true.",
                        call -> Comparison.compare(
                                call,
                                "!=",
                                Casts.logical(call, call.vector("x")),
                                Casts.logical(call, call.vector("y"))));
        topic.add("isTRUE(x)", "Whether x is one value, and true. For each row, write x %in% TRUE.", call -> {
            if (!(call.value("x") instanceof Vector x && x.type().equals(DataType.LOGICAL))) {
                return Vector.of(false);
            }
            return and(
                    call,
                    isTrue(call, Choices.firstOf(call, x)),
                    Comparison.compare(call.quietly(), "==", call.sizes(x.groups()), Vector.of(1L)));
        });
        topic.add(
                "isFALSE(x)",
                "Whether x is one value, and false.",
                call -> call.value("x") instanceof Vector x && x.type().equals(DataType.LOGICAL)
                        ? call.builtin("isTRUE", not(call, x))
                        : Vector.of(false));
    }

    public static Vector and(Builder builder, Vector x, Vector y) {
        return builder.apply(
                DataType.LOGICAL, new Junction(true), Casts.logical(builder, x), Casts.logical(builder, y));
    }

    static Vector or(Builder builder, Vector x, Vector y) {
        return builder.apply(
                DataType.LOGICAL, new Junction(false), Casts.logical(builder, x), Casts.logical(builder, y));
    }

    static Vector not(Builder builder, Vector x) {
        return builder.apply(DataType.LOGICAL, new Negation(), Casts.logical(builder, x));
    }

    static Vector isTrue(Builder builder, Vector x) {
        return builder.apply(DataType.LOGICAL, new Truth(), Casts.logical(builder, x));
    }

    /** Whether a value is missing or NaN. */
    static Vector isMissing(Builder builder, Vector x) {
        return builder.applyToCodes(
                DataType.LOGICAL, null, new IsMissing(x.type().isDouble(), false), List.of(x));
    }

    /** A mask is set just where it is present and true, so it only needs to forget what is missing. */
    private record Truth() implements Kernel.Connective {
        @Override
        public void apply(Batch[] in, Batch out) {
            System.arraycopy(in[0].values, 0, out.values, 0, out.words());
        }

        @Override
        public boolean seesMissing() {
            return true;
        }

        @Override
        public boolean isSettledBy(Batch first) {
            return false;
        }

        @Override
        public Bounds bounds(List<Bounds> in) {
            Bounds x = in.getFirst();
            return new Bounds(x.min() > 0 && !x.missing() && !x.isEmpty() ? 1 : 0, x.max() > 0 ? 1 : 0, false);
        }
    }

    private record Negation() implements Kernel.Connective {
        @Override
        public void apply(Batch[] in, Batch out) {
            for (int word = 0; word < out.words(); word++) {
                out.values[word] = ~in[0].values[word];
            }
        }

        @Override
        public boolean isSettledBy(Batch first) {
            return false;
        }

        @Override
        public Bounds bounds(List<Bounds> in) {
            Bounds x = in.getFirst();
            return new Bounds(x.max() < 1 ? 1 : 0, x.min() > 0 ? 0 : 1, x.missing());
        }
    }

    private record Junction(boolean and) implements Kernel.Connective {
        @Override
        public void apply(Batch[] in, Batch out) {
            long[] x = in[0].values;
            long[] y = in[1].values;
            for (int word = 0; word < out.words(); word++) {
                long mayX = x[word] | in[0].missing[word];
                long mayY = y[word] | in[1].missing[word];
                out.values[word] = and ? x[word] & y[word] : x[word] | y[word];
                out.missing[word] |= (and ? mayX & mayY : mayX | mayY) & ~out.values[word];
            }
            out.hasMissing |= in[0].hasMissing || in[1].hasMissing;
        }

        @Override
        public boolean seesMissing() {
            return true;
        }

        @Override
        public boolean isSettledBy(Batch first) {
            int set = 0;
            for (int word = 0; word < first.words(); word++) {
                set += Long.bitCount(first.values[word]);
            }
            return set == (and ? 0 : first.size) && first.missingCount() == 0;
        }

        @Override
        public boolean isConjunction() {
            return and;
        }

        @Override
        public Bounds bounds(List<Bounds> in) {
            Bounds x = in.get(0);
            Bounds y = in.get(1);
            boolean mayBeTrue = and ? x.max() > 0 && y.max() > 0 : x.max() > 0 || y.max() > 0;
            boolean mayBeFalse = and ? x.min() < 1 || y.min() < 1 : x.min() < 1 && y.min() < 1;
            return new Bounds(mayBeFalse ? 0 : 1, mayBeTrue ? 1 : 0, x.missing() || y.missing());
        }
    }
}
