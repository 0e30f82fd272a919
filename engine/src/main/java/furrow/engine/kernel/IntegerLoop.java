package furrow.engine.kernel;

import furrow.engine.column.Batch;

/**
 * The commonest operations on integers, for operands that cannot overflow. Unlike those of {@link Loops}, these classes exist
 * when Furrow is built, so the start-up cache holds them and knows that they are hot.
 */
public enum IntegerLoop implements Kernel {
    PLUS {
        @Override
        void run(long[] x, long[] y, long[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] + y[i];
            }
        }
    },
    MINUS {
        @Override
        void run(long[] x, long[] y, long[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] - y[i];
            }
        }
    },
    TIMES {
        @Override
        void run(long[] x, long[] y, long[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] * y[i];
            }
        }
    };

    abstract void run(long[] x, long[] y, long[] out, int size);

    @Override
    public void apply(Batch[] in, Batch out) {
        run(in[0].values, in[1].values, out.values, out.size);
    }
}
