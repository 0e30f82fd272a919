package furrow.engine.kernel;

import furrow.engine.column.Batch;

/** Like {@link IntegerLoop}, for doubles. An operation on one value ignores y. */
public enum DoubleLoop implements Kernel {
    PLUS {
        @Override
        void run(double[] x, double[] y, double[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] + y[i];
            }
        }
    },
    MINUS {
        @Override
        void run(double[] x, double[] y, double[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] - y[i];
            }
        }
    },
    TIMES {
        @Override
        void run(double[] x, double[] y, double[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] * y[i];
            }
        }
    },
    OVER {
        @Override
        void run(double[] x, double[] y, double[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = x[i] / y[i];
            }
        }
    },
    SQUARE_ROOT {
        @Override
        void run(double[] x, double[] y, double[] out, int size) {
            for (int i = 0; i < size; i++) {
                out[i] = Math.sqrt(x[i]);
            }
        }
    };

    abstract void run(double[] x, double[] y, double[] out, int size);

    @Override
    public void apply(Batch[] in, Batch out) {
        run(in[0].doubles(), in[in.length - 1].doubles(), out.doubles(), out.size);
    }

    @Override
    public Form inputForm() {
        return Form.DOUBLES;
    }

    @Override
    public Form outputForm() {
        return Form.DOUBLES;
    }
}
