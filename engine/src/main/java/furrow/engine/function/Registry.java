package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.DataType;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.time.Days;
import furrow.engine.time.Unit;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.time.Month;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All built-in functions and named constants. */
public final class Registry {
    private static final Map<String, Builtin> FUNCTIONS = new LinkedHashMap<>();
    /** Those that neither the reference nor completion offers. */
    private static final Map<String, Builtin> UNLISTED = new HashMap<>();

    private static final Map<String, Vector> CONSTANTS = Map.ofEntries(
            Map.entry("NANOSECOND", duration(1, Unit.NANOSECONDS)),
            Map.entry("MICROSECOND", duration(1, Unit.MICROSECONDS)),
            Map.entry("MILLISECOND", duration(1, Unit.MILLISECONDS)),
            Map.entry("SECOND", duration(1, Unit.SECONDS)),
            Map.entry("MINUTE", duration(60, Unit.SECONDS)),
            Map.entry("HOUR", duration(3600, Unit.SECONDS)),
            Map.entry("DAY", duration(Days.SECONDS, Unit.SECONDS)),
            Map.entry("WEEK", duration(7L * Days.SECONDS, Unit.SECONDS)),
            Map.entry("pi", Vector.of(Math.PI)),
            Map.entry("T", Vector.of(true)),
            Map.entry("F", Vector.of(false)),
            Map.entry("month.name", months(Integer.MAX_VALUE)),
            Map.entry("month.abb", months(3)),
            Map.entry("letters", alphabet('a')),
            Map.entry("LETTERS", alphabet('A')));

    static {
        Topic operators = new Topic("Operators");
        Arithmetic.register(operators.of(Reach.ROW).alsoOnTables());
        Comparison.register(operators.of(Reach.ROW));
        Logic.register(operators.alsoOnTables());
        Membership.register(operators);
        Assignments.register(operators);
        Topic tables = new Topic("Tables");
        FileFunctions.register(tables);
        TableFunctions.register(tables);
        DataFrames.register(tables);
        Summary.register(tables);
        InPlaceFunctions.register(tables);
        SqlCall.register(tables);
        Combining.register(tables);
        CompareTables.register(tables);
        Reshaping.register(tables);
        Subtotals.register(tables);
        Overlaps.register(tables);
        Topic outside = new Topic("Stores and databases");
        StoreFunctions.register(outside);
        DatabaseFunctions.register(outside);
        Aggregates.register(new Topic("Aggregates"));
        Topic statistics = new Topic("Statistics");
        Correlations.register(statistics);
        Standardizing.register(statistics);
        Regression.register(statistics);
        Significance.register(statistics);
        Distributions.register(new Topic("Distributions"));
        Topic windows = new Topic("Windows");
        Windows.register(windows);
        RankFunctions.register(windows);
        Rolling.register(windows);
        Topic vectors = new Topic("Vectors and lists");
        Sequences.register(vectors);
        Makers.register(vectors);
        Lists.register(vectors);
        Functionals.register(vectors);
        Sameness.register(vectors);
        Randoms.register(vectors);
        Topic values = new Topic("Values");
        Mathematics.register(values.alsoOnTables());
        Choices.register(values);
        Conversions.register(values);
        Decimals.register(values.of(Reach.CONVERSION));
        Topic text = new Topic("Text");
        TextFunctions.register(text);
        Sprintf.register(text.of(Reach.ROW));
        Patterns.register(text);
        Splitting.register(text);
        Nesting.register(new Topic("Nested values"));

        Topic time = new Topic("Time");
        TimeFunctions.register(time);
        TimeText.register(time);
        Calendars.register(time);
        Topic cleaning = new Topic("Cleaning");
        Retyping.register(cleaning);
        Tidying.register(cleaning);
        Replacing.register(cleaning);
        LookupFunctions.register(cleaning);
        Conveniences.register(values);
    }

    private Registry() {}

    public static @Nullable Builtin function(String name) {
        Builtin listed = FUNCTIONS.get(name);
        return listed != null ? listed : UNLISTED.get(name);
    }

    /** All functions, topic by topic. */
    public static Collection<Builtin> functions() {
        return Collections.unmodifiableCollection(FUNCTIONS.values());
    }

    public static Map<String, Vector> constants() {
        return CONSTANTS;
    }

    private static Vector duration(long ticks, Unit unit) {
        return Vector.of(new DataType(DataType.Kind.DURATION, unit), ticks);
    }

    private static Vector months(int letters) {
        List<String> names = new ArrayList<>();
        for (Month month : Month.values()) {
            String name = month.name();
            names.add(name.charAt(0)
                    + name.substring(1, Math.min(letters, name.length())).toLowerCase(Locale.ROOT));
        }
        return Vector.of(ArrayColumn.ofTexts(names));
    }

    private static Vector alphabet(char first) {
        return Vector.of(ArrayColumn.ofTexts(
                IntStream.range(first, first + 26).mapToObj(Character::toString).toList()));
    }

    /** Adds functions under one heading of the reference. */
    record Topic(String heading, Reach reach, boolean onTables) {
        Topic(String heading) {
            this(heading, Reach.TABLE, false);
        }

        /** The same heading, for functions of another reach. */
        Topic of(Reach other) {
            return new Topic(heading, other, onTables);
        }

        /** The same heading, for functions that, if they work row by row, also take tables. */
        Topic alsoOnTables() {
            return new Topic(heading, reach, true);
        }

        void add(String usage, String help, Function<Invocation, Value> body) {
            add(Nature.PURE, usage, help, body);
        }

        void add(Nature nature, String usage, String help, Function<Invocation, Value> body) {
            put(declare(nature, usage, help, body));
        }

        void unlisted(Nature nature, String usage, Function<Invocation, Value> body) {
            Builtin function = declare(nature, usage, "", body);
            UNLISTED.put(function.name(), function);
        }

        /** An operator with operands x and, unless it is a prefix, y. */
        void operator(String symbol, String help, Function<Invocation, Value> body) {
            String usage = symbol.equals("!") ? "!x" : "x " + symbol + " y";
            put(new Builtin(symbol, usage, "(x, y)", help, heading, Nature.PURE, reach, widened(body)));
        }

        /** Another name for a function that has been added. */
        void alias(String alias, String name) {
            Builtin original = requireNonNull(FUNCTIONS.get(name));
            String signature = original.usage().substring(name.length());
            of(original.reach()).add(original.nature(), alias + signature, "The same as " + name + ".", original::run);
        }

        private Builtin declare(Nature nature, String usage, String help, Function<Invocation, Value> body) {
            int open = usage.indexOf('(');
            return new Builtin(
                    usage.substring(0, open),
                    usage,
                    usage.substring(open),
                    help,
                    heading,
                    nature,
                    reach,
                    widened(body));
        }

        private Function<Invocation, Value> widened(Function<Invocation, Value> body) {
            return onTables && reach == Reach.ROW ? call -> Columnwise.apply(call, body) : body;
        }

        private static void put(Builtin function) {
            if (FUNCTIONS.put(function.name(), function) != null) {
                throw new IllegalStateException("two functions are named " + function.name());
            }
        }
    }
}
