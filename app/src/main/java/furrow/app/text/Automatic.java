package furrow.app.text;

import furrow.engine.column.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The notation that a column's numbers have until the user chooses one. All have the same count of places. Numbers that
 * someone wrote down keep all of theirs, and those that a calculation left with many digits are rounded.
 *
 * @param most the most places that rounded numbers get, or {@link #UNROUNDED}
 */
record Automatic(DataType type, Digits digits, int most) implements Notation {
    private static final int UNROUNDED = -1;
    private static final int USUAL_PLACES = 2;
    private static final int MOST_PLACES = 8;
    private static final int MOST_PLACES_FOR_DIFFERENCES = 6;
    private static final int MOST_WRITTEN_DIGITS = 12;
    // Beyond these lies the noise of binary fractions, as in 0.30000000000000004.
    private static final MathContext MEANT_DIGITS = new MathContext(14);

    /** {@code computed} says that the doubles are known to be the results of a calculation. */
    static Automatic of(String name, DataType type, @Nullable String[] sample, boolean computed) {
        List<BigDecimal> numbers = numbers(type, sample);
        Digits.Form form = Identifiers.are(name, numbers) ? Digits.Form.BARE : Digits.Form.SEPARATED;
        return new Automatic(type, new Digits(form, 0, ""), UNROUNDED).widenedFor(numbers, computed);
    }

    boolean rounds() {
        return most != UNROUNDED;
    }

    @Override
    public String write(String exact) {
        return digits.write(exact);
    }

    @Override
    public String spreadsheetFormat(String exact) {
        return digits.spreadsheetFormat(exact);
    }

    @Override
    public Notation withMorePlaces(int more) {
        return digits.withMorePlaces(more);
    }

    @Override
    public Notation widenedFor(@Nullable String[] values) {
        boolean settled = digits.places() == most || type.is(DataType.Kind.INTEGER);
        return settled ? this : widenedFor(numbers(type, values), false);
    }

    private Automatic widenedFor(List<BigDecimal> numbers, boolean computed) {
        int limit = most;
        if (!rounds() && type.isDouble() && !numbers.isEmpty() && (computed || hasLong(numbers))) {
            limit = Math.max(digits.places(), placesThatTell(numbers));
        }
        if (limit > MOST_PLACES) {
            return new Automatic(type, Digits.SCIENTIFIC, Digits.SCIENTIFIC.places());
        }
        int places = digits.places();
        for (BigDecimal number : numbers) {
            int own = limit == UNROUNDED
                    ? number.scale()
                    : number.round(MEANT_DIGITS).stripTrailingZeros().scale();
            places = Math.max(places, own);
        }
        if (limit != UNROUNDED && places > 0) {
            places = Math.clamp(places, USUAL_PLACES, limit);
        }
        return new Automatic(type, digits.withPlaces(places), limit);
    }

    private static boolean hasLong(List<BigDecimal> numbers) {
        for (BigDecimal number : numbers) {
            if (number.scale() > MOST_PLACES
                    || (number.scale() > USUAL_PLACES && number.precision() > MOST_WRITTEN_DIGITS)) {
                return true;
            }
        }
        return false;
    }

    /** Enough places for four digits of a small typical number, and of the difference between numbers that lie close. */
    private static int placesThatTell(List<BigDecimal> numbers) {
        List<BigDecimal> sizes = new ArrayList<>();
        BigDecimal least = numbers.getFirst();
        BigDecimal greatest = least;
        for (BigDecimal number : numbers) {
            least = least.min(number);
            greatest = greatest.max(number);
            if (number.signum() != 0) {
                sizes.add(number.abs());
            }
        }
        sizes.sort(Comparator.naturalOrder());
        BigDecimal spread = greatest.round(MEANT_DIGITS).subtract(least.round(MEANT_DIGITS), MEANT_DIGITS);
        return Math.max(
                sizes.isEmpty() ? USUAL_PLACES : placesFor(sizes.get(sizes.size() / 2)),
                Math.min(MOST_PLACES_FOR_DIFFERENCES, placesFor(spread)));
    }

    private static int placesFor(BigDecimal size) {
        return Digits.exponent(size) >= 0 ? USUAL_PLACES : 3 - Digits.exponent(size);
    }

    private static List<BigDecimal> numbers(DataType type, @Nullable String[] values) {
        List<BigDecimal> numbers = new ArrayList<>();
        for (String value : values) {
            if (value != null && CellFormat.isFiniteNumber(type, value)) {
                numbers.add(new BigDecimal(value));
            }
        }
        return numbers;
    }
}
