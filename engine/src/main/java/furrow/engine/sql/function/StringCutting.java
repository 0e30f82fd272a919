package furrow.engine.sql.function;

import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.TextBuffer;
import furrow.engine.function.Builtin;
import furrow.engine.plan.Formula;
import furrow.engine.value.Constant;
import org.jspecify.annotations.Nullable;

/** Takes parts of texts. Positions count characters, from 1. */
final class StringCutting {
    private static final Builtin SUBSTRING =
            RowValues.builtin("SUBSTRING", TEXT, row -> substring(row.text(0), row.integer(1), row.integer(2)));

    private static final Builtin LEFT = RowValues.builtin("LEFT", TEXT, row -> {
        String text = row.text(0);
        return slice(text, 0, row.integer(1) < 0 ? length(text) + row.integer(1) : row.integer(1));
    });

    private StringCutting() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "substr substring(text, start[, length])",
                "The characters from start on. A negative start counts from the end.",
                call -> {
                    Site site = call.site();
                    Formula length = call.has(2) ? call.integer(2) : site.of(Integer.MAX_VALUE);
                    Constant from = Site.constant(call.integer(1));
                    Constant count = Site.constant(length);
                    return isUsual(from) && isUsual(count)
                            ? site.call(
                                    "substr",
                                    call.text(0),
                                    call.integer(1),
                                    site.of(requireNonNull(from).bits()
                                            + requireNonNull(count).bits()
                                            - 1))
                            : site.call(SUBSTRING, call.text(0), call.integer(1), length);
                });
        catalog.add(
                "left(text, n)",
                "The first n characters, or all but the last -n.",
                call -> isUsual(Site.constant(call.integer(1)))
                        ? call.site().call("substr", call.text(0), call.site().of(1), call.integer(1))
                        : call.site().call(LEFT, call.text(0), call.integer(1)));
        RowValues.add(
                catalog,
                "right(text, n)",
                "The last n characters, or all but the first -n.",
                TEXT,
                row -> {
                    String text = row.text(0);
                    long count = Math.max(row.integer(1), Integer.MIN_VALUE);
                    return slice(text, count < 0 ? -count : length(text) - count, Long.MAX_VALUE);
                },
                TEXT,
                INTEGER);
        RowValues.addWriting(
                catalog,
                "trim(text[, characters])",
                "Without spaces, or these characters, at its ends.",
                (row, out) -> trim(row, true, true, out),
                TEXT,
                TEXT);
        RowValues.addWriting(
                catalog,
                "ltrim(text[, characters])",
                "The same, at its start.",
                (row, out) -> trim(row, true, false, out),
                TEXT,
                TEXT);
        RowValues.addWriting(
                catalog,
                "rtrim(text[, characters])",
                "The same, at its end.",
                (row, out) -> trim(row, false, true, out),
                TEXT,
                TEXT);
        RowValues.addWriting(
                catalog,
                "split_part(text, separator, n)",
                "The nth piece, or ''. A negative n counts from the end.",
                StringCutting::piece,
                TEXT,
                TEXT,
                INTEGER);
    }

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The characters from one position up to another, counted from 0. */
    static String slice(String text, long from, long to) {
        int length = length(text);
        int first = Math.clamp(from, 0, length);
        int start = text.offsetByCodePoints(0, first);
        return text.substring(start, text.offsetByCodePoints(start, Math.clamp(to, first, length) - first));
    }

    /** Whether a position or a length is fixed, and means the same to the bracket language. */
    private static boolean isUsual(@Nullable Constant number) {
        return number != null && number.bits() > 0 && number.bits() <= Integer.MAX_VALUE;
    }

    /** A negative length takes the characters before the start. */
    private static String substring(String text, long start, long length) {
        long count = Math.clamp(length, Integer.MIN_VALUE, Integer.MAX_VALUE);
        long near = Math.clamp(start, Integer.MIN_VALUE, Integer.MAX_VALUE);
        long from = near < 0 ? length(text) + near : near - 1;
        return slice(text, Math.min(from, from + count), Math.max(from, from + count));
    }

    private static void trim(RowValues row, boolean left, boolean right, TextBuffer out) {
        String given = row.has(1) ? row.text(1) : null;
        row.trim(
                c -> given != null ? given.indexOf(c) >= 0 : Character.getType(c) == Character.SPACE_SEPARATOR,
                left,
                right,
                out);
    }

    private static void piece(RowValues row, TextBuffer out) {
        long number = row.integer(2);
        int separator = row.length(1);
        if (separator == 0) {
            byte[] character = (number == 0 ? "" : substring(row.text(0), number, 1)).getBytes(UTF_8);
            out.append(character, 0, character.length);
            return;
        }
        long skipped = number < 0 ? number + 1 : number - 1;
        for (int at = row.start(0); number < 0 && (at = row.findPart(at)) >= 0; at += separator) {
            skipped++;
        }
        int from = row.start(0);
        int end = row.findPart(from);
        for (; skipped > 0 && end >= 0; skipped--) {
            from = end + separator;
            end = row.findPart(from);
        }
        if (skipped == 0) {
            out.append(row.bytes(0), from, end < 0 ? row.end(0) : end);
        }
    }
}
