package furrow.engine.syntax;

import furrow.engine.api.Api;
import furrow.engine.error.FurrowException;

/** A failure at a known place in a script. Its message gives the line, the reason and an excerpt. */
@Api
public final class QueryException extends FurrowException {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final transient Place place;

    public QueryException(Category category, String reason, Place place) {
        super(category, "line " + place.line() + ": " + reason + "\n" + place.excerpt());
        this.reason = reason;
        this.place = place;
    }

    /** Gives a failure this place, unless it has one or needs none. */
    public static FurrowException at(Place place, FurrowException failure) {
        if (failure instanceof QueryException || failure.category() == Category.CANCELLED) {
            return failure;
        }
        QueryException placed = new QueryException(failure.category(), failure.getMessage(), place);
        placed.addSuppressed(failure);
        return placed;
    }

    /** What is wrong and what to do, without the place. */
    public String reason() {
        return reason;
    }

    public Place place() {
        return place;
    }
}
