package furrow.app.text;

import furrow.engine.error.Addresses;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;

/** What to tell the user about a failure. */
public final class Failures {
    private Failures() {}

    public static boolean isCancellation(Throwable failure) {
        return failure instanceof FurrowException known && known.category() == FurrowException.Category.CANCELLED;
    }

    /** Whether the failure is a fault of Furrow's, whose stack trace is worth keeping. */
    public static boolean isBug(Throwable failure) {
        return !(failure instanceof FurrowException || failure instanceof OutOfMemoryError);
    }

    /** A message that is safe to show anywhere; it may have several lines. */
    public static String message(Throwable failure) {
        String message = switch (failure) {
            // Its excerpt has no password, and must stay above its carets.
            case QueryException placed ->
                placed.getMessage().replace(placed.reason(), Addresses.hideIn(placed.reason()));
            case FurrowException known -> Addresses.hideIn(known.getMessage());
            case OutOfMemoryError _ -> "Java ran out of memory. Allow more, for example with FURROW_JAVA_OPTS=-Xmx8g.";
            default -> "this is a fault in Furrow, not in your data: " + Addresses.hideIn(failure.toString());
        };
        return Visible.keeping("\n", message);
    }
}
