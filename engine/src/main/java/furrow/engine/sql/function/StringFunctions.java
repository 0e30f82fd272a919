package furrow.engine.sql.function;

import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static furrow.engine.column.DataType.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import furrow.engine.column.Batch;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Formula;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joining, measuring and cutting text. Positions count characters, from 1. */
final class StringFunctions {
    private static final int LONGEST = 1 << 24;

    /** Joins texts, or gives NULL if one is. */
    static final Builtin JOIN = Builtin.unlisted(
            "||",
            Reach.ROW,
            (builder, in) -> builder.apply(TEXT, (texts, out) -> join(texts, out, false), in.toArray(Vector[]::new)));

    private static final Builtin CONCAT_WS = Builtin.unlisted("CONCAT_WS", Reach.ROW, (builder, in) -> {
        Kernel.SeeingMissing kernel = (texts, out) -> {
            out.addMissing(texts[0]);
            join(texts, out, true);
        };
        return builder.apply(TEXT, kernel, in.toArray(Vector[]::new));
    });

    private static final Builtin SUBSTRING =
            RowValues.builtin("SUBSTRING", TEXT, row -> substring(row.text(0), row.integer(1), row.integer(2)));

    private static final Builtin LEFT = RowValues.builtin("LEFT", TEXT, row -> {
        String text = row.text(0);
        return slice(text, 0, row.integer(1) < 0 ? length(text) + row.integer(1) : row.integer(1));
    });

    private static final Builtin CONTAINS =
            RowValues.builtin("CONTAINS", LOGICAL, row -> row.text(0).contains(row.text(1)));

    private StringFunctions() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.operator(
                "||",
                call -> call.site()
                        .call(
                                JOIN,
                                call.texts().stream()
                                        .flatMap(StringFunctions::joined)
                                        .toList()));
        catalog.add(
                "concat(value, ...)",
                "Joins the values that are not NULL. With ||, one NULL makes the whole NULL.",
                call -> call.site()
                        .call(
                                CONCAT_WS,
                                Stream.concat(Stream.of(call.site().of("")), call.texts().stream())
                                        .toList()));
        catalog.add(
                "concat_ws(separator, value, ...)",
                "concat with a separator between the values.",
                call -> call.site().call(CONCAT_WS, call.texts()));
        catalog.add(
                "len char_length character_length length(text)",
                "The number of characters.",
                call -> call.site().call("nchar", call.text(0)));
        RowValues.add(
                catalog,
                "octet_length strlen(text)",
                "The number of bytes.",
                INTEGER,
                row -> row.text(0).getBytes(UTF_8).length,
                TEXT);
        catalog.add(
                "lcase lower(text)", "In small letters.", call -> call.site().call("tolower", call.text(0)));
        catalog.add("ucase upper(text)", "In capitals.", call -> call.site().call("toupper", call.text(0)));
        registerCutting(catalog);
        registerSearching(catalog);
        RowValues.add(
                catalog,
                "reverse(text)",
                "From the last character to the first.",
                TEXT,
                row -> reverse(row.text(0)),
                TEXT);
        RowValues.add(
                catalog,
                "repeat(text, n)",
                "The text n times.",
                TEXT,
                row -> repeat(row.text(0), row.integer(1)),
                TEXT,
                INTEGER);
        RowValues.addFallible(
                catalog,
                "lpad(text, length, fill)",
                "Filled on the left, or cut, to a length.",
                TEXT,
                row -> pad(row, true),
                TEXT,
                INTEGER,
                TEXT);
        RowValues.addFallible(
                catalog,
                "rpad(text, length, fill)",
                "Filled on the right, or cut, to a length.",
                TEXT,
                row -> pad(row, false),
                TEXT,
                INTEGER,
                TEXT);
    }

    private static void registerCutting(Catalog<Arguments> catalog) {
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
                    long count = Math.max(row.integer(1), -LONGEST);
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

    private static void registerSearching(Catalog<Arguments> catalog) {
        catalog.add(
                "contains(text, part)",
                "Whether the part is in the text.",
                call -> contains(call.site(), call.text(0), call.text(1)));
        catalog.add(
                "prefix starts_with(text, part)",
                "Whether the text starts with the part.",
                call -> call.site().call("startsWith", call.text(0), call.text(1)));
        catalog.add(
                "suffix ends_with(text, part)",
                "Whether the text ends with the part.",
                call -> call.site().call("endsWith", call.text(0), call.text(1)));
        RowValues.add(
                catalog,
                "instr position strpos(text, part)",
                "Where the part first starts, or 0.",
                INTEGER,
                row -> {
                    String text = row.text(0);
                    int at = text.indexOf(row.text(1));
                    return at < 0 ? 0 : text.codePointCount(0, at) + 1;
                },
                TEXT,
                TEXT);
        RowValues.add(
                catalog,
                "replace(text, part, other)",
                "With the other for each part.",
                TEXT,
                row -> {
                    String part = row.text(1);
                    return part.isEmpty() ? row.text(0) : row.text(0).replace(part, row.text(2));
                },
                TEXT,
                TEXT,
                TEXT);
        RowValues.add(
                catalog,
                "translate(text, from, to)",
                "With each character of from changed to its partner in to, or dropped.",
                TEXT,
                StringFunctions::translate,
                TEXT,
                TEXT,
                TEXT);
    }

    static Formula contains(Site site, Formula text, Formula part) {
        Constant fixed = Site.constant(part);
        return fixed == null || fixed.text().isEmpty()
                ? site.call(CONTAINS, text, part)
                : Conditions.unknownIfNull(site, text, site.call("%flike%", text, part));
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

    static String repeat(String text, long times) {
        if ((double) text.length() * (double) times > LONGEST) {
            throw FurrowException.limit("this would make a text of more than 16 million characters");
        }
        return text.repeat(Math.clamp(times, 0, LONGEST));
    }

    private static Stream<Formula> joined(Formula text) {
        return text instanceof Formula.Call call && call.function().equals(JOIN)
                ? call.arguments().stream()
                : Stream.of(text);
    }

    /** If {@code separated}, the first input goes between those of the others that are present. */
    private static void join(Batch[] in, Batch out, boolean separated) {
        TextBuffer[] parts = Stream.of(in).map(Batch::texts).toArray(TextBuffer[]::new);
        TextBuffer joined = out.newTexts();
        for (int i = 0; i < out.size; i++) {
            boolean first = true;
            for (int k = separated ? 1 : 0; k < in.length; k++) {
                if (!in[k].isMissing(i)) {
                    if (separated && !first) {
                        joined.append(parts[0].bytes(), parts[0].start(i), parts[0].end(i));
                    }
                    joined.append(parts[k].bytes(), parts[k].start(i), parts[k].end(i));
                    first = false;
                }
            }
            joined.endEntry();
        }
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

    private static @Nullable String pad(RowValues row, boolean left) {
        String text = slice(row.text(0), 0, row.integer(1));
        String fill = row.text(2);
        long lacking = Math.max(0, row.integer(1)) - length(text);
        if (lacking == 0 || fill.isEmpty()) {
            return lacking == 0 ? text : null;
        }
        String filling = slice(repeat(fill, Math.ceilDiv(lacking, length(fill))), 0, lacking);
        return left ? filling + text : text + filling;
    }

    private static String translate(RowValues row) {
        String from = row.text(1);
        int[] to = row.characters(2);
        StringBuilder result = new StringBuilder();
        for (int c : row.characters(0)) {
            int at = from.indexOf(c);
            int index = at < 0 ? -1 : from.codePointCount(0, at);
            if (index < to.length) {
                result.appendCodePoint(index < 0 ? c : to[index]);
            }
        }
        return result.toString();
    }

    /** An accent stays after its letter. */
    private static String reverse(String text) {
        return text.chars().allMatch(c -> c < 0x80)
                ? new StringBuilder(text).reverse().toString()
                : String.join("", List.of(text.split("\\b{g}", -1)).reversed());
    }
}
