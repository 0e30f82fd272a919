package furrow.engine.database;

import furrow.engine.error.FurrowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's name in parts between dots. A part that is not a plain small-letter word stands between double quotes. */
public final class TableName {
    private static final Pattern PART = Pattern.compile("\\G(?:\"((?:[^\"]|\"\")+)\"|([^.\"]+))(\\.(?!$)|$)");

    private TableName() {}

    static String join(@Nullable String... parts) {
        return Stream.of(parts)
                .filter(Objects::nonNull)
                .map(part -> part.matches("[a-z_][a-z0-9_]*") ? part : quote(part))
                .collect(Collectors.joining("."));
    }

    static String quote(String part) {
        return '"' + part.replace("\"", "\"\"") + '"';
    }

    /** As in SQL, the case of a part without quotes does not count. */
    public static List<String> parts(String name) {
        List<String> parts = new ArrayList<>();
        int end = 0;
        for (Matcher part = PART.matcher(name); part.find(); end = part.end()) {
            parts.add(
                    part.group(1) != null
                            ? part.group(1).replace("\"\"", "\"")
                            : part.group(2).toLowerCase(Locale.ROOT));
        }
        if (parts.isEmpty() || end < name.length()) {
            throw FurrowException.value(
                    "a table's name is written as schema.table, with double quotes around a part that has capitals or dots");
        }
        return parts;
    }
}
