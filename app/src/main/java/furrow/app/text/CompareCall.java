package furrow.app.text;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import java.util.List;

/** The choices of a comparison, which it writes as a call of {@code compareTables}. */
public record CompareCall(List<String> keys, List<String> ignored, double tolerance, String show, boolean brief) {
    /** Reads a typed tolerance, of which an empty one is 0. */
    public static double tolerance(String typed) {
        if (!typed.strip().matches("((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?)?")) {
            throw FurrowException.value("the tolerance must be a number such as 0.01, not " + Visible.of(typed));
        }
        return typed.isBlank() ? 0 : Double.parseDouble(typed);
    }

    /** The call on the tables in two variables. */
    public String on(String old, String now) {
        return "compareTables(" + QueryText.name(old) + ", " + QueryText.name(now)
                + (keys.isEmpty() ? "" : ", by = " + QueryText.texts(keys))
                + (tolerance == 0 ? "" : ", tolerance = " + QueryText.literal(DataType.DOUBLE, ValueText.of(tolerance)))
                + (ignored.isEmpty() ? "" : ", ignore = " + QueryText.texts(ignored))
                + (show.equals("rows") ? (brief ? ", brief = TRUE" : "") : ", show = " + QueryText.texts(List.of(show)))
                + ")";
    }
}
