package furrow.engine.sql.function;

import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static furrow.engine.column.DataType.TEXT;

import furrow.engine.column.Batch;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.Utf8;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Formula;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joining, measuring, searching and changing text. */
final class StringFunctions {
    private static final int LONGEST = 1 << 24;

    /** Joins texts, or gives NULL if one is. */
    static final Builtin JOIN = Builtin.unlisted(
            "||", Reach.ROW, (builder, in) -> builder.apply(TEXT, StringFunctions::join, in.toArray(Vector[]::new)));

    private static final Builtin CONCAT_WS = Builtin.unlisted("CONCAT_WS", Reach.ROW, (builder, in) -> {
        Kernel.SeeingMissing kernel = (texts, out) -> {
            out.addMissing(texts[0]);
            joinPresent(texts, out);
        };
        return builder.apply(TEXT, kernel, in.toArray(Vector[]::new));
    });

    private static final Builtin CONTAINS =
            RowValues.builtin("CONTAINS", LOGICAL, row -> row.findPart(row.start(0)) >= 0);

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
                catalog, "octet_length strlen(text)", "The number of bytes.", INTEGER, row -> row.length(0), TEXT);
        catalog.add(
                "lcase lower(text)", "In small letters.", call -> call.site().call("tolower", call.text(0)));
        catalog.add("ucase upper(text)", "In capitals.", call -> call.site().call("toupper", call.text(0)));
        StringCutting.register(catalog);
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
                    int at = row.findPart(row.start(0));
                    return at < 0 ? 0 : Utf8.countCharacters(row.bytes(0), row.start(0), at) + 1;
                },
                TEXT,
                TEXT);
        RowValues.addWriting(
                catalog,
                "replace(text, part, other)",
                "With the other for each part.",
                StringFunctions::replace,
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

    private static void join(Batch[] in, Batch out) {
        out.newTexts().addJoined(Stream.of(in).map(Batch::texts).toArray(TextBuffer[]::new), out.size);
    }

    /** The first input goes between those of the others that are present. */
    private static void joinPresent(Batch[] in, Batch out) {
        TextBuffer[] parts = Stream.of(in).map(Batch::texts).toArray(TextBuffer[]::new);
        TextBuffer joined = out.newTexts();
        for (int i = 0; i < out.size; i++) {
            boolean first = true;
            for (int k = 1; k < in.length; k++) {
                if (!in[k].isMissing(i)) {
                    if (!first) {
                        joined.append(parts[0].bytes(), parts[0].start(i), parts[0].end(i));
                    }
                    joined.append(parts[k].bytes(), parts[k].start(i), parts[k].end(i));
                    first = false;
                }
            }
            joined.endEntry();
        }
    }

    private static void replace(RowValues row, TextBuffer out) {
        int from = row.start(0);
        for (int at; row.length(1) > 0 && (at = row.findPart(from)) >= 0; from = at + row.length(1)) {
            out.append(row.bytes(0), from, at);
            out.append(row.bytes(2), row.start(2), row.end(2));
        }
        out.append(row.bytes(0), from, row.end(0));
    }

    private static @Nullable String pad(RowValues row, boolean left) {
        String text = StringCutting.slice(row.text(0), 0, row.integer(1));
        String fill = row.text(2);
        long lacking = Math.max(0, row.integer(1)) - StringCutting.length(text);
        if (lacking == 0 || fill.isEmpty()) {
            return lacking == 0 ? text : null;
        }
        String filling =
                StringCutting.slice(repeat(fill, Math.ceilDiv(lacking, StringCutting.length(fill))), 0, lacking);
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
