package furrow.app.text;

import java.util.stream.Stream;

/** The ways in which a column's numbers can be written. None of them shows a number that is not zero as zero. */
@SuppressWarnings("ImmutableEnumChecker") // Digits is a record of immutable parts.
public enum NumberStyle {
    /** What suits the column's name and values. */
    AUTOMATIC("Automatic", Digits.separated(2)),
    EXACT("Exact", new Digits(Digits.Form.BARE, Digits.OWN_PLACES, "")),
    THOUSANDS("Exact with Separators", Digits.separated(Digits.OWN_PLACES)),
    WHOLE("Whole Number", Digits.separated(0)),
    TWO_DECIMALS("Two Decimals", Digits.separated(2)),
    FOUR_DECIMALS("Four Decimals", Digits.separated(4)),
    PERCENT("Percent", new Digits(Digits.Form.PERCENT, 1, "")),
    SCIENTIFIC("Scientific", Digits.SCIENTIFIC),
    DOLLARS("Dollars", new Digits(Digits.Form.SEPARATED, 2, "$")),
    EUROS("Euros", new Digits(Digits.Form.SEPARATED, 2, "€")),
    POUNDS("Pounds", new Digits(Digits.Form.SEPARATED, 2, "£")),
    YEN("Yen or Yuan", new Digits(Digits.Form.SEPARATED, 0, "¥"));

    private final String label;
    private final Digits digits;

    NumberStyle(String label, Digits digits) {
        this.label = label;
        this.digits = digits;
    }

    /** The style that is stored under this name; automatic for an unknown one. */
    public static NumberStyle named(String name) {
        return Stream.of(values())
                .filter(style -> style.name().equals(name))
                .findFirst()
                .orElse(AUTOMATIC);
    }

    public String label() {
        return label;
    }

    public Notation notation() {
        return digits;
    }

    /** Whether each number keeps the places that it has. */
    public boolean isExact() {
        return digits.places() == Digits.OWN_PLACES;
    }

    /** Writes a finite number, given as its exact text. */
    public String write(String exact) {
        return digits.write(exact);
    }
}
