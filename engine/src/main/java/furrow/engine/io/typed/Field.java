package furrow.engine.io.typed;

import static java.util.Objects.requireNonNull;

import furrow.engine.cache.TextCoder;
import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import furrow.engine.io.Problems;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all chunks have so far shown about one column. Its type only ever widens, and text holds anything. */
public final class Field {
    final int index;
    final String name;
    private final Supplier<TextCoder> newCoder;
    private @Nullable TextCoder coder;
    private volatile @Nullable DataType type;

    /** Where the column first appears, so that the order of columns does not depend on timing. */
    private long firstSeen;

    private @Nullable Turning turning;

    private final Finding found = new Finding();
    private @Nullable Shape declared;

    /** Whether this is no column of the table, but a field of a nested one that is stored beside it. */
    boolean inner;

    /** Whether values give up the zeros at the end of their fraction. It changes only while no chunk is being read. */
    boolean trimmed;

    /** The value that made a column text, which it would otherwise not be. Its line is 0 if the reader gave none. */
    record Turning(int chunk, long row, long line, String value, DataType before) {}

    Field(int index, String name, long firstSeen, Supplier<TextCoder> newCoder) {
        this.index = index;
        this.name = name;
        this.firstSeen = firstSeen;
        this.newCoder = newCoder;
    }

    /** Null until a value has been seen. */
    @Nullable
    DataType type() {
        return type;
    }

    /** The type of the finished column, with the shape of any nested values. */
    synchronized DataType settledType() {
        DataType own = Objects.requireNonNullElse(type, DataType.LOGICAL);
        if (!own.isText() || inner) {
            return own;
        }
        return declared != null
                ? found.correcting(declared).type()
                : found.isNested() ? found.shape().type() : own;
    }

    /** Says what a file declares for the nested values that the column is to get. */
    public synchronized void declare(@Nullable Shape shape) {
        declared = shape;
    }

    synchronized @Nullable Shape declared() {
        return declared;
    }

    synchronized void absorb(Finding finding, int chunk) {
        found.absorb(finding, chunk);
    }

    synchronized void reportFields(Problems problems) {
        found.report(name, problems);
    }

    /** Makes the column hold values of this type too, and returns its type. */
    public synchronized DataType widen(DataType other) {
        DataType known = type;
        DataType wider = known == null ? other : wider(known, other);
        type = wider;
        return wider;
    }

    synchronized void turnToText(Turning cause) {
        if (!requireNonNull(type).isText()) {
            turning = cause;
        }
        type = DataType.TEXT;
    }

    /**
     * Starts a column again if places that hold only zeros may be what left a large value no room, as in a decimal
     * that is declared with 18 of them. Returns whether it did.
     */
    synchronized boolean startAgainTrimmed() {
        if (trimmed || turning == null || turning.before.places() == 0) {
            return false;
        }
        trimmed = true;
        turning = null;
        type = null;
        return true;
    }

    synchronized @Nullable Turning turning() {
        return turning;
    }

    synchronized TextCoder coder() {
        if (coder == null) {
            coder = newCoder.get();
        }
        return coder;
    }

    synchronized long seenAt(long place) {
        firstSeen = Math.min(firstSeen, place);
        return firstSeen;
    }

    /** The type that holds values of both. */
    public static DataType wider(DataType left, DataType right) {
        if (left.shape() != null || right.shape() != null) {
            return Shape.of(left).unitedWith(Shape.of(right), Field::wider).type();
        }
        if (left.isQuantity() && right.isQuantity()) {
            return left.isDouble() || right.isDouble()
                    ? DataType.DOUBLE
                    : left.isDecimal() || right.isDecimal()
                            ? DataType.decimal(Math.max(left.places(), right.places()))
                            : left;
        }
        if (left.kind() == right.kind()) {
            return left.places() >= right.places() ? left : right;
        }
        DataType other = left.is(DataType.Kind.DATE) ? right : right.is(DataType.Kind.DATE) ? left : DataType.TEXT;
        return other.is(DataType.Kind.CLOCK) ? other : DataType.TEXT;
    }
}
