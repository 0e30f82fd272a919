package furrow.engine.error;

import static java.util.Objects.requireNonNull;

import furrow.engine.api.Api;
import org.jspecify.annotations.Nullable;

/** A failure that the user can understand and act on. Any other exception is a bug. */
@Api
public class FurrowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What went wrong. The first three can be found without reading a row. */
    public enum Category {
        SYNTAX,
        NAME,
        TYPE,
        VALUE,
        LIMIT,
        FILE,
        CANCELLED
    }

    private final Category category;

    public FurrowException(Category category, String message) {
        this(category, message, null);
    }

    public FurrowException(Category category, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.category = category;
    }

    public static FurrowException name(String message) {
        return new FurrowException(Category.NAME, message);
    }

    public static FurrowException type(String message) {
        return new FurrowException(Category.TYPE, message);
    }

    public static FurrowException value(String message) {
        return new FurrowException(Category.VALUE, message);
    }

    public static FurrowException limit(String message) {
        return new FurrowException(Category.LIMIT, message);
    }

    public Category category() {
        return category;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
