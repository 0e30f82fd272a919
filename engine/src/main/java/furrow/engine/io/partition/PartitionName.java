package furrow.engine.io.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.kernel.Columns;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} names of folders, as Hive spells them. */
public final class PartitionName {
    private static final String MISSING = "__HIVE_DEFAULT_PARTITION__";
    private static final int LONGEST_INTEGER = 18;

    private PartitionName() {}

    /** Whatever the key and the value are, the name is that of one folder. */
    static String of(String key, @Nullable String value) {
        return encode(key) + "=" + (value == null ? MISSING : encode(value));
    }

    /** A folder's name as {@link #of} spells it. */
    static String respelled(String name) {
        String[] parts = name.split("=", 2);
        return parts.length == 2 ? of(decode(parts[0]), value(parts[1])) : name;
    }

    /** The keys of the folders in a file's path, with null for a missing value. The nearest folder of a key counts. */
    public static Map<String, @Nullable String> above(Path file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (int level = 0; level < file.getNameCount() - 1; level++) {
            String[] parts = file.getName(level).toString().split("=", 2);
            if (parts.length == 2 && !parts[0].isEmpty()) {
                values.put(decode(parts[0]), value(parts[1]));
            }
        }
        return values;
    }

    /** The text after the equals sign; null for a missing value. */
    public static @Nullable String value(String written) {
        return written.equals(MISSING) || written.equals("NULL") ? null : decode(written);
    }

    public static String decode(String name) {
        return name.indexOf('%') < 0
                ? name
                : URLDecoder.decode(
                        name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** Integers or dates if all values are such, and else text. */
    public static Column typed(List<@Nullable String> texts) {
        long[] values = new long[texts.size()];
        BitSet missing = new BitSet();
        IsoReader date = new IsoReader();
        DataType type = DataType.LOGICAL;
        for (int row = 0; row < values.length; row++) {
            String text = texts.get(row);
            if (text == null) {
                missing.set(row);
            } else if (!type.equals(DataType.INTEGER) && date.read(text) == IsoReader.Form.DATE && !isInteger(text)) {
                type = DataType.DATE;
                values[row] = date.seconds() / Days.SECONDS;
            } else if (!type.equals(DataType.DATE) && isInteger(text)) {
                type = DataType.INTEGER;
                values[row] = Long.parseLong(text);
            } else {
                return ArrayColumn.ofTexts(texts);
            }
        }
        return new ArrayColumn(type, values, missing, null);
    }

    /** One folder's value. It is a text, a date or an integer as asked, unless it cannot be read as one. */
    public static ConstantColumn constant(@Nullable String text, DataType type) {
        if (text == null) {
            return ConstantColumn.missing(type);
        }
        if (type.equals(DataType.INTEGER) && text.matches("-?\\d+") && new BigInteger(text).bitLength() < Long.SIZE) {
            return ConstantColumn.of(type, Long.parseLong(text));
        }
        Column one = type.isText() ? ArrayColumn.ofTexts(List.of(text)) : typed(List.of(text));
        return new ConstantColumn(one.type(), Columns.get(one, 0), false, one.pool(), 1);
    }

    private static boolean isInteger(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        boolean digits = text.length() > first
                && text.length() - first <= LONGEST_INTEGER
                && (text.charAt(first) != '0' || text.length() == 1);
        for (int at = first; digits && at < text.length(); at++) {
            digits = text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }
        return digits;
    }

    static String encode(String text) {
        String encoded = URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace(".", "%2E");
        // DuckDB takes null in any case for a missing value.
        return value(encoded) == null || encoded.equalsIgnoreCase("null")
                ? "%%%02X".formatted((int) encoded.charAt(0)) + encoded.substring(1)
                : encoded;
    }
}
