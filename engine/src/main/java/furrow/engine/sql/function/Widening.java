package furrow.engine.sql.function;

import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.task.Losses;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lets a statement go on where its exact numbers outgrow 64 bits: it is bound and run again, with doubles in just the
 * place that overflowed. So a statement whose numbers fit pays nothing.
 */
public final class Widening {
    private final Set<Place> exact = new HashSet<>();
    private final Set<Place> sums = new LinkedHashSet<>();
    private final Set<Place> wide = new LinkedHashSet<>();

    private Widening() {}

    /** Runs a statement, which must have no effect unless it succeeds, and warns of each place that needed doubles. */
    public static <T> T attempt(Losses losses, Function<Widening, T> statement) {
        Widening widening = new Widening();
        while (true) {
            try {
                T result = statement.apply(widening);
                widening.wide.forEach(place -> losses.warn(
                        place + " has more digits than 64 bits hold, so it is a double, exact to about 15 digits"));
                return result;
            } catch (QueryException e) {
                if (!isOverflow(e) || !widening.widen(e.place())) {
                    throw e;
                }
            }
        }
    }

    /** Whether an exact calculation has overflowed at this place. If not, it gets another chance should it do so. */
    boolean isNeeded(Place place) {
        exact.add(place);
        return wide.contains(place);
    }

    /** Like {@link #isNeeded}, for a sum. */
    boolean isNeededForSum(Place place) {
        sums.add(place);
        return isNeeded(place);
    }

    /** For a place that is known to need doubles without a try. */
    void note(Place place) {
        wide.add(place);
    }

    /** Whether there was anything left to widen. The sums of one window fail together, at the place of any of them. */
    private boolean widen(Place failed) {
        return (exact.contains(failed) && wide.add(failed)) || wide.addAll(sums);
    }

    private static boolean isOverflow(Throwable failure) {
        return failure.getCause() instanceof ArithmeticException
                || Stream.of(failure.getSuppressed()).anyMatch(Widening::isOverflow);
    }
}
