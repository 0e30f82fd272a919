package furrow.engine.sql.function;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Spelling;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All of SQL's functions. */
public final class SqlFunctions {
    private static final Catalog<Arguments> SCALARS = new Catalog<>();

    private static final Pattern NESTED = Pattern.compile(
            "(list|array|struct|map|json|union|enum|variant)(_.*)?|(to|from)_json.*|row|unnest|flatten|range"
                    + "|generate_series|str(ing)?_split.*|split|string_to_array|regexp_(extract_all|split.*)|histogram");

    /** What other databases call them. */
    private static final Map<String, String> FOREIGN = Map.ofEntries(
            Map.entry("nvl", "coalesce(x, y)"),
            Map.entry("isnull", "coalesce(x, y), or x IS NULL"),
            Map.entry("iif", "if(condition, x, y)"),
            Map.entry("getdate", "now()"),
            Map.entry("dateadd", "x + INTERVAL 3 DAY"),
            Map.entry("to_char", "strftime(x, '%Y-%m-%d')"),
            Map.entry("date_format", "strftime(x, '%Y-%m-%d')"),
            Map.entry("to_date", "strptime(text, '%d/%m/%Y')::DATE"),
            Map.entry("charindex", "strpos(text, part)"),
            Map.entry("convert", "CAST(x AS type)"),
            Map.entry("regexp_like", "regexp_matches(text, pattern)"));

    static {
        Comparisons.register(SCALARS);
        Conditions.register(SCALARS);
        Branches.register(SCALARS.under("Choices"));
        Calculations.register(SCALARS.under("Numbers"));
        Rounding.register(SCALARS);
        NumberFunctions.register(SCALARS);
        StringFunctions.register(SCALARS.under("Text"));
        StringFormats.register(SCALARS);
        StringCodes.register(SCALARS);
        Similarity.register(SCALARS);
        Like.register(SCALARS);
        RegexFunctions.register(SCALARS);
        DateFunctions.register(SCALARS.under("Dates and times"));
        DateParts.register(SCALARS);
        DateSteps.register(SCALARS);
        DateFormats.register(SCALARS);
    }

    private SqlFunctions() {}

    /** A function as the editor and the reference present it. The first of its names is the usual one. */
    public record Description(List<String> names, String usage, String help, String topic) {}

    /** Topic by topic. */
    public static List<Description> all() {
        return Stream.concat(SCALARS.functions(), SqlAggregates.functions())
                .map(entry -> new Description(entry.names(), entry.usage(), entry.help(), entry.topic()))
                .toList();
    }

    static Catalog.Entry<Arguments> scalar(String name) {
        Catalog.Entry<Arguments> function = SCALARS.find(name);
        if (function != null) {
            return function;
        }
        String quoted = Spelling.quote(name);
        if (NESTED.matcher(name).matches()) {
            throw FurrowException.type(quoted
                    + " is not supported, since Furrow's SQL has no lists, structs or JSON values."
                    + (name.matches("unnest|json.*")
                            ? " For a field write user.age, and for a row for each item, unnest(x, col) in brackets."
                            : "")
                    + (name.contains("split") ? " For one piece of a text, write split_part(text, ',', 1)." : ""));
        }
        String advice = FOREIGN.containsKey(name)
                ? " Write " + FOREIGN.get(name) + "."
                : Spelling.suggest(
                        name,
                        all().stream().flatMap(known -> known.names.stream()).toList());
        throw FurrowException.name("no function named " + quoted + "." + advice);
    }
}
