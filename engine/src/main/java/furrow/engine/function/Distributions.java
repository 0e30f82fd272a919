package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.value.Vector;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The density, the tails, the quantiles and random draws of the common distributions, under R's names. */
final class Distributions {
    enum Family {
        NORM("normal", "mean = 0, sd = 1"),
        T("t", "df"),
        CHISQ("chi-squared", "df"),
        F("F", "df1, df2"),
        UNIF("uniform", "min = 0, max = 1"),
        EXP("exponential", "rate = 1"),
        LNORM("log-normal", "meanlog = 0, sdlog = 1"),
        LOGIS("logistic", "location = 0, scale = 1"),
        BETA("beta", "shape1, shape2"),
        GAMMA("gamma", "shape, rate = 1, scale = 1"),
        WEIBULL("Weibull", "shape, scale = 1"),
        BINOM("binomial", "size, prob"),
        POIS("Poisson", "lambda"),
        HYPER("hypergeometric", "m, n, k");

        private final String title;
        private final String parameters;

        Family(String title, String parameters) {
            this.title = title;
            this.parameters = parameters;
        }
    }

    @FunctionalInterface
    private interface Question {
        double ask(Law law, double x);
    }

    private Distributions() {}

    static void register(Registry.Topic topic) {
        Registry.Topic rows = topic.of(Reach.ROW);
        for (Family family : Family.values()) {
            String name = family.name().toLowerCase(Locale.ROOT);
            String of = " the " + family.title + " distribution.";
            rows.add("d" + name + "(x, " + family.parameters + ", log = FALSE)", "The density of" + of, call -> {
                boolean log = call.flag("log");
                return apply(call, family, call.doubles("x"), (law, x) -> law.density(x, log));
            });
            rows.add(
                    "p" + name + "(q, " + family.parameters + ", lower.tail = TRUE)",
                    "The chance of at most q in" + of,
                    call -> {
                        boolean lower = call.flag("lower.tail");
                        return apply(call, family, call.doubles("q"), (law, x) -> law.tail(x, lower));
                    });
            rows.add(
                    "q" + name + "(p, " + family.parameters + ", lower.tail = TRUE)",
                    "The quantiles of" + of,
                    call -> quantiles(call, family, call.doubles("p"), call.flag("lower.tail")));
            // The first two have quicker ways, and the last has a parameter named n.
            if (family != Family.NORM && family != Family.UNIF && family != Family.HYPER) {
                topic.add(
                        Nature.RANDOM,
                        "r" + name + "(n, " + family.parameters + ")",
                        "n random numbers from" + of,
                        call -> {
                            Vector draws = quantiles(call, family, call.builtin("runif", call.vector("n")), true);
                            return family == Family.BINOM || family == Family.POIS
                                    ? call.builtin("as.integer", draws)
                                    : draws;
                        });
            }
        }
    }

    private static Vector quantiles(Invocation call, Family family, Vector chances, boolean lower) {
        return apply(call, family, chances, (law, p) -> p < 0 || p > 1 ? Double.NaN : law.quantile(p, lower) + 0.0);
    }

    private static Vector apply(Invocation call, Family family, Vector x, Question question) {
        Stream<Vector> parameters =
                Stream.of(family.parameters.split(", ")).map(declared -> call.doubles(declared.split(" ", 2)[0]));
        Kernel kernel = (in, out) -> {
            double[] current = new double[in.length - 1];
            Arrays.fill(current, Double.NaN);
            Law law = null;
            for (int i = 0; i < out.size; i++) {
                if (out.isMissing(i)) {
                    continue;
                }
                boolean same = true;
                for (int k = 0; k < current.length; k++) {
                    same &= current[k] == in[k + 1].doubleAt(i);
                    current[k] = in[k + 1].doubleAt(i);
                }
                law = same ? law : Law.of(family, current);
                double value = in[0].doubleAt(i);
                out.setDouble(i, law == null || Double.isNaN(value) ? Double.NaN : question.ask(law, value));
            }
        };
        return call.applyCostly(
                DataType.DOUBLE, kernel, Stream.concat(Stream.of(x), parameters).toArray(Vector[]::new));
    }
}
