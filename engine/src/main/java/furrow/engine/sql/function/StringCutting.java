package furrow.engine.sql.function;

import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.TEXT;
import static java.util.Objects.requireNonNull;

import furrow.engine.function.Builtin;
import furrow.engine.plan.Formula;
import furrow.engine.value.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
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
        RowValues.add(
                catalog,
                "trim(text[, characters])",
                "Without spaces, or these characters, at its ends.",
                TEXT,
                row -> trim(row, true, true),
                TEXT,
                TEXT);
        RowValues.add(
                catalog,
                "ltrim(text[, characters])",
                "The same, at its start.",
                TEXT,
                row -> trim(row, true, false),
                TEXT,
                TEXT);
        RowValues.add(
                catalog,
                "rtrim(text[, characters])",
                "The same, at its end.",
                TEXT,
                row -> trim(row, false, true),
                TEXT,
                TEXT);
        RowValues.add(
                catalog,
                "split_part(text, separator, n)",
                "The nth piece, or ''. A negative n counts from the end.",
                TEXT,
                row -> piece(row.text(0), row.text(1), row.integer(2)),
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

    private static String trim(RowValues row, boolean left, boolean right) {
        String text = row.text(0);
        String given = row.has(1) ? row.text(1) : null;
        IntPredicate trimmed =
                c -> given != null ? given.indexOf(c) >= 0 : Character.getType(c) == Character.SPACE_SEPARATOR;
        int from = 0;
        int to = text.length();
        while (left && from < to && trimmed.test(text.codePointAt(from))) {
            from = text.offsetByCodePoints(from, 1);
        }
        while (right && from < to && trimmed.test(text.codePointBefore(to))) {
            to = text.offsetByCodePoints(to, -1);
        }
        return text.substring(from, to);
    }

    private static String piece(String text, String separator, long number) {
        if (separator.isEmpty()) {
            return number == 0 ? "" : substring(text, number, 1);
        }
        List<String> pieces = new ArrayList<>();
        int from = 0;
        for (int at;
                pieces.size() != number && (at = text.indexOf(separator, from)) >= 0;
                from = at + separator.length()) {
            pieces.add(text.substring(from, at));
        }
        pieces.add(text.substring(from));
        long index = number < 0 ? pieces.size() + number : number - 1;
        return index >= 0 && index < pieces.size() ? pieces.get((int) index) : "";
    }
}
