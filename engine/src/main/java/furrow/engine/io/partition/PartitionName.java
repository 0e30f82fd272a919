package furrow.engine.io.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.time.Days;
import furrow.engine.time.IsoReader;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.List;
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

    private static String encode(String text) {
        String encoded = URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace(".", "%2E");
        return value(encoded) == null ? "%%%02X".formatted((int) encoded.charAt(0)) + encoded.substring(1) : encoded;
    }
}
