package furrow.app.text;

import furrow.engine.error.Addresses;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Secrets;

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
            case QueryException placed -> placed.getMessage().replace(placed.reason(), reason(placed));
            // A script may have been given in place of a file's name.
            case FurrowException known -> Addresses.hideIn(Secrets.hide(known.getMessage()));
            case OutOfMemoryError _ -> "Java ran out of memory. Allow more, for example with FURROW_JAVA_OPTS=-Xmx8g.";
            default -> "this is a fault in Furrow, not in your data: " + Addresses.hideIn(failure.toString());
        };
        return Visible.keeping("\n", message);
    }

    /** A message for where there is one line, and no script that a line number could refer to. */
    public static String oneLine(Throwable failure) {
        return message(failure).replaceFirst("^line \\d+: ", "").replaceFirst("(?s)\n.*", "");
    }

    /** A reason may quote the word that it is about. */
    private static String reason(QueryException failure) {
        Place place = failure.place();
        return place.end() > place.start() && place.withoutSecrets().isEmpty()
                ? "this cannot be read, and may be a password. Leave that out: Furrow asks for it, or reads the"
                        + " environment variable that password.env names."
                : Addresses.hideIn(failure.reason());
    }
}
