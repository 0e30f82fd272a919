package furrow.engine.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.typed.JavaValues;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The column that a query compares its keys with. A key is sent as the value that Furrow would read as that key, since
 * a server's own conversions round, and use another time zone.
 *
 * @param type the server's name for its type, or empty if that is not known
 */
record KeyColumn(Product product, String type, Holds holds, ZoneId zone) {
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** The sorts of column that matter to a key, with the names that servers have for them. */
    enum Holds {
        INTEGERS("int[248]?|integer|(tiny|small|big)int"),
        REALS("float4|real"),
        DOUBLES("float8?|double"),
        INSTANTS("timestamp.*(tz|with time zone)|datetimeoffset"),
        CLOCKS("timestamp.*|datetime2?"),
        DAYS_OR_MINUTES("date|smalldatetime"),
        BYTES("bytea|(var)?binary"),
        TEXT_OR_UNKNOWN("|text|varchar|bpchar|name|citext"),
        OTHER("(?s).*");

        private final String names;

        Holds(String names) {
            this.names = names;
        }
    }

    KeyColumn(Product product, String type, ZoneId zone) {
        this(
                product,
                type,
                Stream.of(Holds.values())
                        .filter(holds -> type.toLowerCase(Locale.ROOT).matches(holds.names))
                        .findFirst()
                        .orElseThrow(),
                zone);
    }

    /** Asks the server, which does not run the query for it. */
    static KeyColumn of(String sql, Product product, ZoneId zone, Line line) {
        try {
            return new KeyColumn(product, product == Product.SQLITE ? "" : describe(sql, line), zone);
        } catch (SQLException e) {
            // Not every driver can tell. A mistake in the query is met again by the first batch.
            return new KeyColumn(product, "", zone);
        }
    }

    private static String describe(String sql, Line line) throws SQLException {
        return line.use(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                ParameterMetaData parameters = statement.getParameterMetaData();
                return parameters == null ? "" : String.valueOf(parameters.getParameterTypeName(1));
            }
        });
    }

    /** Whether the server reads a text key as a value of another type, which it may spell in many ways. */
    boolean parsesText() {
        return product == Product.POSTGRESQL && holds != Holds.TEXT_OR_UNKNOWN && holds != Holds.BYTES;
    }

    /** What stands for one key in the query. Trino converts no text unasked. */
    String mark() {
        return product == Product.TRINO && type.matches("uuid|ipaddress") ? "cast(? as " + type + ")" : "?";
    }

    /** The value to look for, or null if the column can hold none that equals the key. */
    @Nullable
    Object valueOf(Object key) {
        return switch (key) {
            case Number number -> number(number);
            case Temporal time
            when product == Product.POSTGRESQL
                    && time.isSupported(ChronoField.NANO_OF_SECOND)
                    && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0 -> null;
            case LocalDate date when holds == Holds.INSTANTS -> valueOf(date.atStartOfDay());
            case LocalDateTime clock
            when holds == Holds.INSTANTS -> clock.atZone(zone).toOffsetDateTime();
            case LocalDateTime clock when isLegacyDatetime(clock) -> clock.toString();
            case OffsetDateTime moment
            when holds == Holds.CLOCKS || holds == Holds.DAYS_OR_MINUTES ->
                valueOf(moment.atZoneSameInstant(zone).toLocalDateTime());
            case String text when holds == Holds.BYTES -> bytes(text);
            default -> key;
        };
    }

    /** The bytes that Furrow shows as this text. */
    static ByteBuffer bytes(String text) {
        if (text.startsWith("0x") && text.matches("0x(?:[0-9a-f]{2})++")) {
            ByteBuffer spelled = ByteBuffer.wrap(HexFormat.of().parseHex(text, 2, text.length()));
            if (!UTF_8.encode(UTF_8.decode(spelled.duplicate())).equals(spelled)) {
                return spelled;
            }
        }
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    private @Nullable Object number(Number key) {
        double near = key.doubleValue();
        if (holds == Holds.REALS || holds == Holds.DOUBLES) {
            if (key instanceof Long whole && new BigDecimal(near).compareTo(BigDecimal.valueOf(whole)) != 0) {
                return null;
            }
            float single = (float) near;
            return holds == Holds.REALS && JavaValues.widen(single) == near ? (double) single : near;
        }
        if (key instanceof Double && Double.isFinite(near) && holds == Holds.INTEGERS) {
            return near == Math.rint(near) && near >= -0x1p63 && near < 0x1p63 ? (Object) (long) near : null;
        }
        return key;
    }

    /**
     * SQL Server's datetime counts 300ths of a second, and is read as .003 or .007. The driver sends a datetime2, which
     * those do not equal, while a text is converted to the column's own type.
     */
    private boolean isLegacyDatetime(LocalDateTime clock) {
        int nanos = clock.get(ChronoField.NANO_OF_SECOND) % (10 * NANOS_PER_MILLI);
        return product == Product.SQL_SERVER
                && holds != Holds.DAYS_OR_MINUTES
                && (nanos == 3 * NANOS_PER_MILLI || nanos == 7 * NANOS_PER_MILLI);
    }
}
