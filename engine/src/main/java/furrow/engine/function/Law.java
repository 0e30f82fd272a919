package furrow.engine.function;

import furrow.engine.error.FurrowException;
import java.util.Arrays;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.FDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.LogisticDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.distribution.WeibullDistribution;
import org.jspecify.annotations.Nullable;

/** One distribution of Commons Statistics, continuous or of counts, as R's functions see it. */
sealed interface Law {
    double density(double x, boolean log);

    /** The chance of a value up to x, or with {@code lower} false, above it. */
    double tail(double x, boolean lower);

    double quantile(double chance, boolean lower);

    /** Null if no distribution has these parameters, which are in the order of the family's. */
    static @Nullable Law of(Distributions.Family family, double[] of) {
        if (Arrays.stream(of).anyMatch(Double::isNaN)) {
            return null;
        }
        try {
            return switch (family) {
                case NORM -> new Continuous(NormalDistribution.of(of[0], of[1]));
                case T -> new Continuous(TDistribution.of(of[0]));
                case CHISQ -> new Continuous(ChiSquaredDistribution.of(of[0]));
                case F -> new Continuous(FDistribution.of(freedom(of[0]), freedom(of[1])));
                case UNIF -> new Continuous(UniformContinuousDistribution.of(of[0], of[1]));
                case EXP -> new Continuous(ExponentialDistribution.of(1 / of[0]));
                case LNORM -> new Continuous(LogNormalDistribution.of(of[0], of[1]));
                case LOGIS -> new Continuous(LogisticDistribution.of(of[0], of[1]));
                case BETA -> new Continuous(BetaDistribution.of(of[0], of[1]));
                case GAMMA -> new Continuous(GammaDistribution.of(of[0], of[2] / of[1]));
                case WEIBULL -> new Continuous(WeibullDistribution.of(of[0], of[1]));
                case BINOM -> new Counts(BinomialDistribution.of(count(of[0]), of[1]));
                case POIS ->
                    new Counts(of[0] == 0 ? BinomialDistribution.of(0, 0) : PoissonDistribution.of(limited(of[0])));
                case HYPER ->
                    new Counts(HypergeometricDistribution.of(count(of[0] + of[1]), count(of[0]), count(of[2])));
            };
        } catch (IllegalArgumentException impossible) {
            return null;
        }
    }

    /** The library's F has no infinite degrees of freedom. So many give the same digits. */
    private static double freedom(double degrees) {
        return Math.min(degrees, 1e16);
    }

    /** A negative count is one that the library refuses. */
    private static int count(double value) {
        return value == Math.rint(value) ? (int) limited(value) : -1;
    }

    private static double limited(double count) {
        if (count > 2e9) {
            throw FurrowException.limit(
                    "a distribution of counts goes up to 2 billion. Beyond that, use the normal one.");
        }
        return count;
    }

    record Continuous(ContinuousDistribution of) implements Law {
        @Override
        public double density(double x, boolean log) {
            return log ? of.logDensity(x) : of.density(x);
        }

        @Override
        public double tail(double x, boolean lower) {
            return lower ? of.cumulativeProbability(x) : of.survivalProbability(x);
        }

        @Override
        public double quantile(double chance, boolean lower) {
            try {
                return lower ? of.inverseCumulativeProbability(chance) : of.inverseSurvivalProbability(chance);
            } catch (IllegalArgumentException noRoot) {
                // The library takes an infinite parameter, and finds out only here that it has no answer.
                return Double.NaN;
            }
        }
    }

    record Counts(DiscreteDistribution of) implements Law {
        /** As in R, a count that arithmetic left this far short still counts. */
        private static final double SLACK = 1e-7;

        @Override
        public double density(double x, boolean log) {
            int count = Math.abs(x - Math.rint(x)) <= SLACK ? (int) Math.rint(x) : -1;
            return log ? of.logProbability(count) : of.probability(count);
        }

        @Override
        public double tail(double x, boolean lower) {
            int count = (int) Math.floor(x + SLACK);
            return lower ? of.cumulativeProbability(count) : of.survivalProbability(count);
        }

        @Override
        public double quantile(double chance, boolean lower) {
            int count = lower ? of.inverseCumulativeProbability(chance) : of.inverseSurvivalProbability(chance);
            return count == Integer.MAX_VALUE ? Double.POSITIVE_INFINITY : count;
        }
    }
}
