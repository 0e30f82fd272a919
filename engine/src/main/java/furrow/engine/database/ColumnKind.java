package furrow.engine.database;

import furrow.engine.column.DataType;
import furrow.engine.time.Unit;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a column of a result is read, and its type if that is known before its values are. */
public record ColumnKind(String name, @Nullable DataType type, Class<?> javaType, String sqlType) {
    /** More places than this are left to the values, since they leave few digits before the point. */
    private static final int MOST_DECLARED_PLACES = 9;

    /** The given names take the place of the first columns' own. */
    static List<ColumnKind> of(ResultSetMetaData columns, List<String> names, Product product) throws SQLException {
        List<ColumnKind> kinds = new ArrayList<>();
        for (int k = 1; k <= columns.getColumnCount(); k++) {
            String sqlType = String.valueOf(columns.getColumnTypeName(k)).toLowerCase(Locale.ROOT);
            String name = k <= names.size() ? names.get(k - 1) : columns.getColumnLabel(k);
            // In SQLite each value has a type of its own.
            kinds.add(
                    product == Product.SQLITE
                            ? new ColumnKind(name, null, Object.class, sqlType)
                            : of(name, columns.getColumnType(k), sqlType, columns.getScale(k), product));
        }
        return kinds;
    }

    private static ColumnKind of(String name, int jdbcType, String sqlType, int scale, Product product) {
        boolean zoned = sqlType.matches("time.*(tz|with time zone)|datetimeoffset");
        boolean onlyText = (product == Product.POSTGRESQL && sqlType.matches("money|bit"))
                // Finer than nanoseconds.
                || sqlType.matches("time(stamp)?\\(1\\d\\).*");
        DataType type =
                switch (sqlType.equals("datetimeoffset") ? Types.TIMESTAMP : onlyText ? Types.OTHER : jdbcType) {
                    case Types.BIT, Types.BOOLEAN -> DataType.LOGICAL;
                    case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> DataType.INTEGER;
                    case Types.REAL, Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
                    case Types.NUMERIC, Types.DECIMAL ->
                        DataType.decimal(scale >= 0 && scale <= MOST_DECLARED_PLACES ? scale : 0);
                    case Types.DATE -> DataType.DATE;
                    case Types.TIME -> zoned ? DataType.TEXT : new DataType(DataType.Kind.TIME, Unit.SECONDS);
                    case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                        new DataType(
                                zoned || jdbcType == Types.TIMESTAMP_WITH_TIMEZONE
                                        ? DataType.Kind.INSTANT
                                        : DataType.Kind.CLOCK,
                                Unit.SECONDS);
                    default -> DataType.TEXT;
                };
        Class<?> javaType = switch (type.kind()) {
            case DATE -> LocalDate.class;
            case TIME -> product == Product.TRINO ? String.class : LocalTime.class;
            case CLOCK -> LocalDateTime.class;
            case INSTANT -> product == Product.TRINO ? ZonedDateTime.class : OffsetDateTime.class;
            case TEXT ->
                Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB)
                                .contains(jdbcType)
                        ? byte[].class
                        : String.class;
            default -> Object.class;
        };
        return new ColumnKind(name, type, javaType, sqlType);
    }

    /** The server's text of a value that the column's type lacks here, such as the date infinity; else null. */
    @Nullable
    String unheld(@Nullable Object value, ResultSet rows, int number) throws SQLException {
        boolean suspect = switch (value) {
            case LocalDate date -> Math.abs(date.getYear()) == Year.MAX_VALUE;
            case LocalDateTime clock -> Math.abs(clock.getYear()) == Year.MAX_VALUE;
            case OffsetDateTime moment -> Math.abs(moment.getYear()) == Year.MAX_VALUE;
            case LocalTime time ->
                time.equals(LocalTime.MAX) && rows.getString(number).startsWith("24");
            case Double real -> !Double.isFinite(real) && type != null && type.isDecimal();
            case null, default -> false;
        };
        return suspect ? rows.getString(number) : null;
    }

    @Nullable
    Object read(ResultSet rows, int number) throws SQLException {
        if (javaType == String.class) {
            String text = rows.getString(number);
            // Trino's driver gives a time only as text, or cut to milliseconds.
            return text != null && type != null && type.is(DataType.Kind.TIME) ? LocalTime.parse(text) : text;
        }
        return javaType == Object.class
                ? rows.getObject(number)
                : javaType == byte[].class ? rows.getBytes(number) : rows.getObject(number, javaType);
    }
}
