package furrow.app.text;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.Locale;

/** Writes a date as the part of the calendar that it begins. */
public enum Period implements Notation {
    MONTH,
    QUARTER,
    YEAR;

    private static final int MONTH_AND_DAY = "-01-01".length();

    @Override
    public String write(String exact) {
        String year = exact.substring(0, exact.length() - MONTH_AND_DAY);
        return switch (this) {
            case MONTH -> Month.of(month(exact)).getDisplayName(TextStyle.SHORT, Locale.ENGLISH) + " " + year;
            case QUARTER -> year + " " + quarter(exact);
            case YEAR -> year;
        };
    }

    @Override
    public String spreadsheetFormat(String exact) {
        return switch (this) {
            case MONTH -> "mmm yyyy";
            // Spreadsheets have no code for it.
            case QUARTER -> "yyyy \"" + quarter(exact) + '"';
            case YEAR -> "yyyy";
        };
    }

    private static String quarter(String exact) {
        return "Q" + (month(exact) + 2) / 3;
    }

    private static int month(String exact) {
        int dash = exact.length() - MONTH_AND_DAY;
        return Integer.parseInt(exact, dash + 1, dash + 3, 10);
    }
}
