package furrow.engine.io;

import furrow.engine.error.FurrowException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the texts of {@code fread}'s arguments into values, or refuses them. One that is absent or "auto" is null. */
record ArgumentReader(Map<String, List<String>> arguments) {
    @Nullable
    String single(String name) {
        List<String> values = arguments.get(name);
        if (values != null && values.size() != 1) {
            throw FurrowException.value("`" + name + "` takes one value, not " + values.size());
        }
        return values == null || values.getFirst().equals("auto") ? null : values.getFirst();
    }

    List<Integer> widths() {
        List<Integer> all = new ArrayList<>();
        for (String text : arguments.getOrDefault("widths", List.of())) {
            if (!text.matches("[1-9][0-9]{0,6}")) {
                throw refusal("widths", "whole numbers from 1, as in c(10, 4, 8)", text);
            }
            all.add(Integer.valueOf(text));
        }
        return List.copyOf(all);
    }

    @Nullable
    String separator() {
        String text = single("sep");
        if (text == null || text.equals("\n") || text.equals("\\t")) {
            return text == null ? null : text.equals("\n") ? "" : "\t";
        }
        if (text.matches("(?s).*[\r\n\0].*|[a-zA-Z0-9]+")) {
            throw refusal("sep", "characters that are not just letters or digits, or \"\" for none", text);
        }
        return text;
    }

    @Nullable
    Integer character(String name) {
        String text = single(name);
        if (text == null) {
            return null;
        }
        if (text.isEmpty() || text.equals("\n")) {
            return ImportOptions.NONE;
        }
        char first = text.equals("\\t") ? '\t' : text.length() == 1 ? text.charAt(0) : 0;
        if (first == 0 || first == '\r' || first > 126 || Character.isLetterOrDigit(first)) {
            throw refusal(name, "one ASCII character that is not a letter or a digit, or \"\" for none", text);
        }
        return (int) first;
    }

    @Nullable
    Boolean choice(String name, String yes, String no) {
        String chosen = oneOf(name, yes, no);
        return chosen == null ? null : chosen.equals(yes);
    }

    @Nullable
    String oneOf(String name, String... choices) {
        String text = single(name);
        for (String choice : choices) {
            if (choice.equalsIgnoreCase(text)) {
                return choice;
            }
        }
        if (text != null) {
            throw refusal(name, "`" + String.join("` or `", choices) + "`", text);
        }
        return null;
    }

    @Nullable
    Long count(String name) {
        String text = single(name);
        if (text == null || (name.equals("nrows") && text.equals("Inf"))) {
            return null;
        }
        if (!text.matches("[0-9]{1,18}")) {
            throw refusal(name, "a whole number, 0 or more", text);
        }
        return Long.valueOf(text);
    }

    @Nullable
    Charset charset() {
        String name = single("encoding");
        try {
            return name == null || name.equals("unknown")
                    ? null
                    : Charset.forName(name.equalsIgnoreCase("Latin-1") ? "ISO-8859-1" : name);
        } catch (IllegalArgumentException e) {
            throw refusal("encoding", "the name of a character set, such as UTF-8, Latin-1 or Shift_JIS", name);
        }
    }

    static FurrowException refusal(String name, String wanted, @Nullable String given) {
        return FurrowException.value("`" + name + "` must be " + wanted + ", not \"" + given + "\"");
    }
}
