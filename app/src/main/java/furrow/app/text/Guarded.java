package furrow.app.text;

/** Tells the user of the texts that were kept from becoming a spreadsheet's formulas. */
public final class Guarded {
    private Guarded() {}

    /** What to add to the news of a copy or an export, given the way to have it exact. */
    public static String note(long texts, String exactWay) {
        return texts == 0
                ? ""
                : ". Put ' before " + Figures.count(texts, "formula-like text") + "; " + exactWay + " does not";
    }
}
