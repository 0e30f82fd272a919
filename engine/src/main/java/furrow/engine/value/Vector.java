package furrow.engine.value;

import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.group.Groups;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Values of one type. Inside a grouped query one vector holds the values of all groups at once, so nothing is ever
 * interpreted once for each group. A vector with a single group is the same for every group.
 *
 * @param names the names of the values in each group, as given in {@code c(a = 1)}; else empty
 */
public record Vector(Expression expression, Groups groups, List<String> names) implements Value {
    private static final Groups SCALAR = Groups.single(1);

    public Vector(Expression expression, Groups groups) {
        this(expression, groups, List.of());
    }

    /** A whole column as one group. */
    public static Vector of(Column column) {
        return column.rows() == 1 ? of(Constant.at(column, 0)) : of(column, Groups.single(column.rows()));
    }

    public static Vector of(Column column, Groups groups) {
        return new Vector(new Expression.Data(column), groups);
    }

    public static Vector of(Constant constant) {
        return new Vector(constant, SCALAR);
    }

    public static Vector of(DataType type, long value) {
        return of(new Constant(type, value, false, ""));
    }

    public static Vector of(long integer) {
        return of(DataType.INTEGER, integer);
    }

    public static Vector of(double number) {
        return of(DataType.DOUBLE, doubleToRawLongBits(number));
    }

    public static Vector of(boolean logical) {
        return of(DataType.LOGICAL, logical ? 1 : 0);
    }

    public static Vector of(String text) {
        return of(new Constant(DataType.TEXT, 0, false, text));
    }

    public static Vector missing(DataType type) {
        return of(new Constant(type, 0, true, ""));
    }

    public DataType type() {
        return expression.type();
    }

    public long rows() {
        return groups.rows();
    }

    /** Whether this is one value, the same for all groups. */
    public boolean isScalar() {
        return groups.rows() == 1 && groups.count() == 1;
    }

    /** The value, if this is a scalar that is already known and not missing. */
    public @Nullable Constant constant() {
        return isScalar() && expression instanceof Constant constant && !constant.missing() ? constant : null;
    }

    /** Whether both are one value, or a set that is written out, and they agree throughout. */
    public boolean hasSameValuesAs(Vector other) {
        return equals(other)
                || (expression instanceof Constant && expression.equals(other.expression) && rows() == other.rows())
                || (expression instanceof Expression.Data(Column own)
                        && other.expression instanceof Expression.Data(Column theirs)
                        && own.rows() == theirs.rows()
                        && LongStream.range(0, own.rows())
                                .allMatch(row -> Constant.at(own, row).equals(Constant.at(theirs, row))));
    }

    /** Whether this is the bare {@code NA}, which takes whatever type it meets. */
    public boolean isUntypedMissing() {
        return expression instanceof Constant constant && constant.missing() && type().equals(DataType.LOGICAL);
    }

    @Override
    public String describe() {
        return type().isText() ? "text" : (type().equals(DataType.INTEGER) ? "an " : "a ") + type();
    }
}
