package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.plan.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code printf} and {@code format}. The bracket language's {@code sprintf} writes their digits. */
final class StringFormats {
    private static final Pattern PERCENT = Pattern.compile(
            "%%|%(?:(?<index>\\d{1,3})\\$)?(?<flags>[-+ 0,]*)(?<width>\\d{0,3})(?:\\.(?<digits>\\d{1,2}))?l*(?<kind>.?)");
    private static final Pattern BRACES = Pattern.compile(
            "\\{\\{|}}|\\{(?<index>\\d{1,3})?(?::(?:(?<fill>[^{}])?(?<side>[<>^]))?"
                    + "(?<flags>[-+ ]?0?)(?<width>\\d{0,3})(?<comma>,?)(?:\\.(?<digits>\\d{1,2}))?(?<kind>[a-zA-Z]?))?}|[{}]");
    private static final Pattern THOUSANDS = Pattern.compile("(?<=^[-+ ]?\\d{1,400})(?=(\\d{3})+(?!\\d))");

    /** Takes the text, the value that it is NULL with, the filling, the side, the width, and whether to add commas. */
    private static final Builtin FIELD = RowValues.builtin("FORMAT", DataType.TEXT, row -> {
        String text = row.integer(5) != 0 ? THOUSANDS.matcher(row.text(0)).replaceAll(",") : row.text(0);
        long lacking = row.integer(4) - StringCutting.length(text);
        String side = row.text(3);
        long before = side.equals("<") ? 0 : side.equals("^") ? lacking / 2 : lacking;
        int sign = side.equals("=") && text.matches("[-+ ].*") ? 1 : 0;
        return text.substring(0, sign)
                + StringFunctions.repeat(row.text(2), before)
                + text.substring(sign)
                + StringFunctions.repeat(row.text(2), lacking - before);
    });

    private StringFormats() {}

    static void register(Catalog<Arguments> catalog) {
        catalog.add(
                "printf(format, ...)",
                "Formats values as in printf('%s: %,.2f', name, price).",
                call -> fill(call, false));
        catalog.add(
                "format(format, ...)",
                "Formats values as in format('{}: {:,.2f}', name, price).",
                call -> fill(call, true));
    }

    private static Formula fill(Arguments call, boolean braces) {
        Site site = call.site();
        String template = call.word(0);
        List<Formula> parts = new ArrayList<>();
        int done = 0;
        int next = 1;
        for (Matcher field = (braces ? BRACES : PERCENT).matcher(template); field.find(); done = field.end()) {
            parts.add(site.of(template.substring(done, field.start())));
            if (List.of("%%", "{{", "}}").contains(field.group())) {
                parts.add(site.of(field.group().substring(1)));
                continue;
            }
            int index =
                    field.group("index") == null ? next++ : Integer.parseInt(field.group("index")) + (braces ? 1 : 0);
            String kind = group(field, "kind");
            if (field.group().length() == 1 || index < 1 || !call.has(index) || !"sdifFeEgGxX".contains(kind)) {
                throw FurrowException.type(call.function() + " cannot fill " + field.group() + ". Use "
                        + (braces ? "{}, {:d}, {:.2f}, {:e}, {:g} or {:x}" : "%s, %d, %f, %e, %g or %x")
                        + ", with a value for each.");
            }
            parts.add(padded(site, field, braces, text(call, index, field), call.get(index)));
        }
        parts.add(site.of(template.substring(done)));
        return site.call(StringFunctions.JOIN, parts);
    }

    private static Formula text(Arguments call, int index, Matcher field) {
        Site site = call.site();
        DataType type = call.get(index).type();
        String digits = field.group("digits");
        String kind = group(field, "kind");
        kind = !kind.isEmpty()
                ? kind
                : type.equals(DataType.INTEGER) ? "d" : type.isQuantity() && digits != null ? "g" : "s";
        if (kind.equals("s")) {
            Formula text = type.isDecimal() ? site.cast(call.doubles(index), DataType.TEXT) : call.text(index);
            return digits == null ? text : site.call("substr", text, site.of(1), site.of(Integer.parseInt(digits)));
        }
        String small = kind.toLowerCase(Locale.ROOT);
        String format =
                "%" + group(field, "flags").replaceAll("[^+ ]", "") + (digits == null ? "" : "." + digits) + small;
        Formula text = site.call(
                "sprintf", site.of(format), "dix".contains(small) ? call.integer(index) : call.doubles(index));
        return site.call(small.equals(kind) ? "tolower" : "toupper", text);
    }

    private static Formula padded(Site site, Matcher field, boolean braces, Formula text, Formula value) {
        String flags = group(field, "flags");
        String side = braces ? group(field, "side") : flags.contains("-") ? "<" : "";
        boolean zeros = side.isEmpty() && flags.contains("0");
        String usual = zeros ? "=" : braces && !value.type().isQuantity() ? "<" : ">";
        String fill = braces && field.group("fill") != null ? field.group("fill") : zeros ? "0" : " ";
        return site.call(
                FIELD,
                text,
                value,
                site.of(fill),
                site.of(side.isEmpty() ? usual : side),
                site.of(Integer.parseInt("0" + group(field, "width"))),
                site.of((braces ? group(field, "comma") : flags).contains(",")));
    }

    private static String group(Matcher field, String name) {
        return Objects.requireNonNullElse(field.group(name), "");
    }
}
