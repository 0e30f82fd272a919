package furrow.engine.time;

import java.time.Month;
import java.time.Year;

/** Dates as days since 1970-01-01, without an object for each. */
public final class Days {
    public static final int SECONDS = 86_400;

    private static final long FARTHEST_MONTH = 12L * 100_000_000;
    private static final int PER_400_YEARS = 146_097;
    private static final int FROM_MARCH_OF_YEAR_ZERO = 719_468;

    private Days() {}

    public static boolean isValid(int year, int month, int day) {
        return month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    public static long of(int year, int month, int day) {
        // Counting years from March puts the leap day last, and month lengths then repeat every five months.
        long years = month <= 2 ? year - 1L : year;
        int dayOfYear = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5 + day - 1;
        long leapDays = (years >> 2) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
        return 365 * years + leapDays + dayOfYear - FROM_MARCH_OF_YEAR_ZERO;
    }

    /** The year, month and day in one number: {@code year << 9 | month << 5 | day}. */
    public static long civil(long days) {
        long quarterDays = 4 * (days + FROM_MARCH_OF_YEAR_ZERO) + 3;
        long century = Math.floorDiv(quarterDays, PER_400_YEARS);
        int ofCentury = (int) (quarterDays - century * PER_400_YEARS) | 3;
        int dayOfYear = ofCentury % 1461 / 4;
        int fromMarch = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * fromMarch + 2) / 5 + 1;
        long year = 100 * century + ofCentury / 1461 + (fromMarch >= 10 ? 1 : 0);
        return year << 9 | (long) (fromMarch >= 10 ? fromMarch - 9 : fromMarch + 3) << 5 | day;
    }

    /** The months from the start of the year 0 to a day. */
    public static long monthOf(long day) {
        long civil = civil(day);
        return 12 * (civil >> 9) + (civil >> 5 & 15) - 1;
    }

    /** A day of the month with this {@linkplain #monthOf number}. One that the month lacks runs over into the next. */
    public static long ofMonth(long month, int day) {
        if (month < -FARTHEST_MONTH || month > FARTHEST_MONTH) {
            throw new ArithmeticException();
        }
        return of((int) Math.floorDiv(month, 12), Math.floorMod(month, 12) + 1, day);
    }
}
