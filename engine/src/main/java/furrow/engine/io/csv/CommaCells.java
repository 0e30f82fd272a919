package furrow.engine.io.csv;

/** Tells whether the cells of a column, such as {@code 2,3}, may be lists of whole numbers rather than decimals. */
final class CommaCells {
    private static final int FEWEST_ALIKE = 3;

    private int withComma;
    private boolean withoutComma;
    private boolean unlikeAnyList;
    private int fewestPlaces = Integer.MAX_VALUE;
    private int mostPlaces;
    private int fewestWhole = Integer.MAX_VALUE;
    private int mostWhole;

    void see(byte[] text, int from, int to) {
        int comma = -1;
        int digits = 0;
        boolean dotted = false;
        for (int at = from; at < to; at++) {
            comma = text[at] == ',' ? at : comma;
            dotted |= text[at] == '.';
            digits += text[at] >= '0' && text[at] <= '9' ? 1 : 0;
        }
        if (comma < 0) {
            withoutComma |= digits > 0;
            unlikeAnyList |= digits > 0 && dotted;
            return;
        }
        int whole = comma - from;
        int places = to - comma - 1;
        // A sign, a mark between thousands, 3,05, 0,25 or 1234,5.
        unlikeAnyList |= digits < to - from - 1
                || whole == 0
                || (places > 1 && (text[comma + 1] == '0' || text[from] == '0'))
                || (places > 0 && whole > places + 1);
        withComma++;
        fewestPlaces = Math.min(fewestPlaces, places);
        mostPlaces = Math.max(mostPlaces, places);
        fewestWhole = Math.min(fewestWhole, whole);
        mostWhole = Math.max(mostWhole, whole);
    }

    /** A list's items are alike, so places that keep their length beside whole parts that do not are a fraction. */
    boolean mayBeLists() {
        boolean fixed = fewestPlaces == mostPlaces;
        boolean cents = fixed && mostPlaces == 2 && withComma > 1 && !withoutComma && fewestWhole != mostWhole;
        boolean measures = fixed && withComma >= FEWEST_ALIKE && mostWhole > mostPlaces;
        return !unlikeAnyList && !cents && !measures;
    }
}
