package furrow.engine.sql.function;

import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.function.Builtin;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Characters as numbers, and texts and numbers in other spellings. */
final class StringCodes {
    private static final Pattern MARKS = Pattern.compile("\\p{M}");

    private static final Builtin HEX_OF_TEXT = RowValues.builtin(
            "HEX",
            TEXT,
            row -> HexFormat.of().withUpperCase().formatHex(row.text(0).getBytes(UTF_8)));
    private static final Builtin HEX_OF_INTEGER = RowValues.builtin(
            "HEX", TEXT, row -> Long.toHexString(row.integer(0)).toUpperCase(Locale.ROOT));

    private StringCodes() {}

    static void register(Catalog<Arguments> catalog) {
        RowValues.add(
                catalog,
                "ascii(text)",
                "The number of the first character, or 0.",
                INTEGER,
                row -> row.text(0).codePoints().findFirst().orElse(0),
                TEXT);
        RowValues.add(
                catalog,
                "ord unicode(text)",
                "The number of the first character, or -1.",
                INTEGER,
                row -> row.text(0).codePoints().findFirst().orElse(-1),
                TEXT);
        RowValues.addFallible(
                catalog, "chr(n)", "The character of this number.", TEXT, row -> character(row.integer(0)), INTEGER);
        RowValues.add(
                catalog,
                "strip_accents(text)",
                "Without accents.",
                TEXT,
                row -> Normalizer.normalize(
                        MARKS.matcher(Normalizer.normalize(row.text(0), Normalizer.Form.NFD))
                                .replaceAll(""),
                        Normalizer.Form.NFC),
                TEXT);
        RowValues.add(
                catalog,
                "nfc_normalize(text)",
                "With letters and their accents as single characters.",
                TEXT,
                row -> Normalizer.normalize(row.text(0), Normalizer.Form.NFC),
                TEXT);
        RowValues.add(
                catalog,
                "url_encode(text)",
                "With % codes for what a URL cannot hold.",
                TEXT,
                row -> URLEncoder.encode(row.text(0), UTF_8)
                        .replace("+", "%20")
                        .replace("*", "%2A")
                        .replace("%7E", "~"),
                TEXT);
        RowValues.add(
                catalog,
                "url_decode(text)",
                "With characters for a URL's % codes.",
                TEXT,
                row -> URLDecoder.decode(
                        row.text(0).replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8),
                TEXT);
        catalog.add(
                "to_hex hex(x)",
                "A whole number, or the bytes of a text, in base 16.",
                call -> call.get(0).type().isText()
                        ? call.site().call(HEX_OF_TEXT, call.get(0))
                        : call.site().call(HEX_OF_INTEGER, call.integer(0)));
        RowValues.add(
                catalog, "to_binary bin(n)", "In base 2.", TEXT, row -> Long.toBinaryString(row.integer(0)), INTEGER);
        RowValues.addFallible(
                catalog,
                "to_base(n, base)",
                "In a base from 2 to 36.",
                TEXT,
                row -> inBase(row.integer(0), row.integer(1)),
                INTEGER,
                INTEGER);
        addDigest(catalog, "md5", "MD5");
        addDigest(catalog, "sha1", "SHA-1");
        addDigest(catalog, "sha256", "SHA-256");
    }

    private static void addDigest(Catalog<Arguments> catalog, String name, String algorithm) {
        RowValues.add(
                catalog,
                name + "(text)",
                "The " + algorithm + " digest, in base 16.",
                TEXT,
                row -> digest(algorithm, row.text(0)),
                TEXT);
    }

    private static String digest(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has " + algorithm, e);
        }
    }

    private static @Nullable String character(long number) {
        boolean valid = number >= 0
                && number <= Character.MAX_CODE_POINT
                && Character.getType((int) number) != Character.SURROGATE;
        return valid ? Character.toString((int) number) : null;
    }

    private static @Nullable String inBase(long number, long base) {
        return number < 0 || base < Character.MIN_RADIX || base > Character.MAX_RADIX
                ? null
                : Long.toString(number, (int) base).toUpperCase(Locale.ROOT);
    }
}
