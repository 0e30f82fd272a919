package furrow.app.text;

import org.jspecify.annotations.Nullable;

/** A way to write the finite numbers or the dates of a column, here and in a spreadsheet. Values are given as their exact text. */
public interface Notation {
    String write(String exact);

    /** The format code under which a spreadsheet shows the value in the same way. */
    String spreadsheetFormat(String exact);

    /** The notation after more of the column's values have been seen. */
    default Notation widenedFor(@Nullable String[] values) {
        return this;
    }

    /** With so many more decimal places, or fewer for a negative number. */
    default Notation withMorePlaces(int more) {
        return this;
    }
}
