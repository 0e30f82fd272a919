package furrow.engine.function;

import furrow.engine.column.ColumnWriter;
import furrow.engine.column.DataType;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Cursor;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The coefficients of a linear model in each group, from its means and covariances. Those are taken in one pass, and
 * around the mean, so that a term far from zero, such as a timestamp, loses no digits.
 *
 * @param coefficients the intercept's first, if there is one. That of a term which the earlier ones determine is missing
 * @param unscaled the variance of each, if that of the errors were 1
 * @param rank how many are not missing
 */
record LeastSquares(List<Vector> coefficients, List<Vector> unscaled, Vector rank) {
    /** The share of a term's variance that the earlier terms must leave unexplained. Less is rounding error. */
    private static final double TOLERANCE = 1e-12;

    /** The variables are the terms and then the response, all missing in the same rows. */
    static LeastSquares of(Builder builder, List<Vector> variables, Weighting weighting, boolean intercept) {
        List<Vector> moments = new ArrayList<>(List.of(weighting.total()));
        for (int i = 0; i < variables.size(); i++) {
            moments.add(weighting.mean(variables.get(i)));
            for (int j = 0; j <= i; j++) {
                moments.add(weighting.products(variables.get(i), variables.get(j)));
            }
        }
        Job job = builder.job();
        long groups = weighting.count().rows();
        List<Cursor> in = builder.columns(moments).stream()
                .map(column -> new Cursor(job, column, 0, groups))
                .toList();
        int first = intercept ? 0 : 1;
        int response = variables.size();
        int width = response - first;
        List<ColumnWriter> writers = Stream.generate(() -> new ColumnWriter(job, DataType.DOUBLE, groups, null, null))
                .limit(2L * width + 1)
                .toList();
        List<ColumnWriter.Appender> out =
                writers.stream().map(writer -> writer.appender(0)).toList();
        double[][] products = new double[response + 1][response + 1];
        for (long group = 0; group < groups; group++) {
            boolean[] swept = solve(in.iterator(), products, intercept);
            int rank = 0;
            for (int k = first; k < response; k++) {
                write(out.get(k - first), swept[k], products[k][response]);
                write(out.get(width + k - first), swept[k], -products[k][k]);
                rank += swept[k] ? 1 : 0;
            }
            write(out.getLast(), true, rank);
        }
        out.forEach(ColumnWriter.Appender::flush);
        List<Vector> results = writers.stream()
                .map(writer -> Vector.of(writer.finish(), Groups.each(groups)))
                .toList();
        return new LeastSquares(results.subList(0, width), results.subList(width, 2 * width), results.getLast());
    }

    /** Reads a group's sums of products, and sweeps out each term that adds something. Row 0 is the intercept's. */
    private static boolean[] solve(Iterator<Cursor> moments, double[][] products, boolean intercept) {
        int size = products.length;
        double count = read(moments.next());
        // Products around the means are what sweeping the intercept would leave.
        products[0][0] = -1 / count;
        double[] whole = new double[size];
        for (int i = 1; i < size; i++) {
            products[i][0] = read(moments.next());
            products[0][i] = products[i][0];
            for (int j = 1; j <= i; j++) {
                products[i][j] = read(moments.next()) + (intercept ? 0 : count * products[i][0] * products[j][0]);
                products[j][i] = products[i][j];
            }
            whole[i] = products[i][i];
        }
        boolean[] swept = new boolean[size];
        swept[0] = count > 0;
        for (int k = 1; k < size - 1 && count > 0; k++) {
            swept[k] = !(products[k][k] <= TOLERANCE * whole[k]);
            if (swept[k]) {
                sweep(products, k);
            }
        }
        return swept;
    }

    private static void sweep(double[][] matrix, int k) {
        double pivot = matrix[k][k];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length && i != k; j++) {
                matrix[i][j] -= j == k ? 0 : matrix[i][k] * matrix[k][j] / pivot;
            }
        }
        for (int i = 0; i < matrix.length; i++) {
            matrix[i][k] = i == k ? -1 / pivot : matrix[i][k] / pivot;
            matrix[k][i] = matrix[i][k];
        }
    }

    /** The products of a single row may be missing, and add nothing. */
    private static double read(Cursor in) {
        double value = Double.longBitsToDouble(in.next());
        return in.wasMissing() ? 0 : value;
    }

    private static void write(ColumnWriter.Appender out, boolean present, double value) {
        if (present) {
            out.add(Double.doubleToRawLongBits(value));
        } else {
            out.addMissing();
        }
    }
}
