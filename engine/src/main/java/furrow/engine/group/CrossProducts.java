package furrow.engine.group;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The moments of each pair among many columns of doubles. A batch of all columns is read once and multiplied in cache,
 * where an aggregate for each pair would read both of its columns again. Each sum is one task's, and is taken in row
 * order, so it does not depend on the number of threads.
 */
public final class CrossProducts {
    /** A pair whose spread is less than this share of its squares has lost too many digits to subtraction. */
    private static final double LEAST_SPREAD = 1e-3;

    private final int width;
    private final double[][] products;
    private final Totals[] whole;

    /** For each column, the totals of every column over the rows that it has. */
    private final Totals[][] beside;

    private static final class Totals {
        private double count;
        private double sum;
        private double squares;
    }

    /**
     * Reads the columns. Missing values and NaN are left out.
     *
     * @param centres a value near the middle of each
     * @param ownGaps whether a column may lack rows that others have, which are then left out of its pairs
     */
    public CrossProducts(Job job, List<Column> columns, double[] centres, boolean[] ownGaps) {
        width = columns.size();
        products = new double[width][width];
        whole = totals();
        beside = new Totals[width][];
        Arrays.setAll(beside, k -> ownGaps[k] ? totals() : whole);
        long rows = columns.getFirst().rows();
        int capacity = (int) Math.min(rows, Batch.ROWS);
        double[][] values = new double[width][capacity];
        double[][] present = new double[width][capacity];
        for (long start = 0; start < rows; start += capacity) {
            long from = start;
            int size = (int) Math.min(capacity, rows - from);
            job.monitor().checkCancelled();
            job.forEachWith(width, () -> {
                Batch batch = new Batch(capacity);
                return k -> {
                    columns.get(k).read(from, size, batch);
                    for (int row = 0; row < size; row++) {
                        boolean gap = batch.isMissing(row) || Double.isNaN(batch.doubleAt(row));
                        values[k][row] = gap ? 0 : batch.doubleAt(row) - centres[k];
                        present[k][row] = gap ? 0 : 1;
                    }
                    add(whole[k], values[k], present[k], present[k], size);
                };
            });
            job.forEach(width, k -> {
                multiply(values, k, size);
                Totals[] others = beside[k];
                for (int other = 0; ownGaps[k] && other < width; other++) {
                    add(others[other], values[other], present[other], present[k], size);
                }
            });
        }
    }

    /** How many values a column has. */
    public long count(int column) {
        return (long) whole[column].count;
    }

    /** The covariance or the correlation of a pair; nothing if these sums cannot give it to full precision. */
    public OptionalDouble of(int first, int second, boolean correlation) {
        Totals x = beside[second][first];
        Totals y = beside[first][second];
        double xx = x.squares - x.sum * x.sum / x.count;
        double yy = y.squares - y.sum * y.sum / y.count;
        double xy = products[Math.min(first, second)][Math.max(first, second)] - x.sum * y.sum / x.count;
        if (!(xx > LEAST_SPREAD * x.squares && yy > LEAST_SPREAD * y.squares && Math.min(xx, yy) > 1e-250)) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(
                !correlation
                        ? xy / (x.count - 1)
                        : first == second ? 1 : Math.clamp(xy / (Math.sqrt(xx) * Math.sqrt(yy)), -1, 1));
    }

    private Totals[] totals() {
        return Stream.generate(Totals::new).limit(width).toArray(Totals[]::new);
    }

    private static void add(Totals totals, double[] values, double[] present, double[] counted, int size) {
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (int row = 0; row < size; row++) {
            double value = values[row] * counted[row];
            count += present[row] * counted[row];
            sum += value;
            squares += value * value;
        }
        totals.count += count;
        totals.sum += sum;
        totals.squares += squares;
    }

    /** One column times itself and those after it, four at a time, so that no sum waits for the one before. */
    private void multiply(double[][] values, int column, int size) {
        double[] x = values[column];
        int last = width - 1;
        for (int k = column; k <= last; k += 4) {
            double[] a = values[k];
            double[] b = values[Math.min(k + 1, last)];
            double[] c = values[Math.min(k + 2, last)];
            double[] d = values[Math.min(k + 3, last)];
            double xa = 0;
            double xb = 0;
            double xc = 0;
            double xd = 0;
            for (int row = 0; row < size; row++) {
                xa += x[row] * a[row];
                xb += x[row] * b[row];
                xc += x[row] * c[row];
                xd += x[row] * d[row];
            }
            double[] sums = {xa, xb, xc, xd};
            for (int next = 0; next < sums.length && k + next <= last; next++) {
                products[column][k + next] += sums[next];
            }
        }
    }
}
