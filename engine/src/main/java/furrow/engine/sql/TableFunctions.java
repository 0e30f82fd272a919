package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Values;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.Schemas;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Source;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The functions that give a table: those that read a file, and those that count. */
record TableFunctions(QueryBinder queries, Source.Call call) {
    private static final List<String> READERS = List.of(
            "read_csv",
            "read_csv_auto",
            "read_parquet",
            "parquet_scan",
            "read_json",
            "read_json_auto",
            "read_ndjson",
            "read_xlsx");

    /** DuckDB's options, with the arguments of {@code fread} that mean the same. */
    private static final Map<String, String> OPTIONS = Map.ofEntries(
            Map.entry("header", "header"),
            Map.entry("delim", "sep"),
            Map.entry("sep", "sep"),
            Map.entry("quote", "quote"),
            Map.entry("skip", "skip"),
            Map.entry("nullstr", "na.strings"),
            Map.entry("decimal_separator", "dec"),
            Map.entry("encoding", "encoding"),
            Map.entry("sheet", "sheet"),
            Map.entry("records", "records"),
            Map.entry("orient", "orient"),
            Map.entry("literal", "literal"));

    /** Furrow always does what these ask for. */
    private static final Set<String> ALWAYS_ON = Set.of("auto_detect", "hive_partitioning", "union_by_name");

    private static final int MOST_TIMES = 100_000;

    Plan bind() {
        if (READERS.contains(call.function())) {
            return file();
        }
        if (!call.function().matches("range|generate_series")) {
            throw Names.unknown(
                    "table function",
                    call.function(),
                    Plans.concat(READERS, List.of("range", "generate_series")),
                    call.place());
        }
        List<Term> terms = call.arguments().stream().map(Query.Item::value).toList();
        if (terms.isEmpty()
                || terms.size() > 3
                || call.arguments().stream()
                        .anyMatch(argument -> !argument.alias().isEmpty())) {
            throw FurrowException.type("write " + call.function() + "(start, stop, step)");
        }
        return terms.size() == 3 && !constant(terms.getFirst()).type().isNumber()
                ? times(terms.get(0), terms.get(1), terms.get(2))
                : integers(terms.stream().mapToLong(this::integer).toArray());
    }

    private Plan file() {
        List<Query.Item> arguments = call.arguments();
        if (arguments.isEmpty()
                || !arguments.getFirst().alias().isEmpty()
                || !constant(arguments.getFirst().value()).type().isText()) {
            throw FurrowException.type(call.function() + " needs the name of a file, between single quotes");
        }
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (Query.Item argument : arguments.subList(1, arguments.size())) {
            String name = argument.alias().toLowerCase(Locale.ROOT);
            List<String> value = Values.texts(
                    queries.catalog().composer().builder(call.place()), Vector.of(constant(argument.value())));
            if (OPTIONS.containsKey(name)) {
                options.put(OPTIONS.get(name), value);
            } else if (!ALWAYS_ON.contains(name) || !value.getFirst().matches("(?i)true|1")) {
                throw new QueryException(
                        FurrowException.Category.NAME,
                        "the option " + Names.quote(name) + " is not supported. There are "
                                + String.join(", ", new TreeSet<>(OPTIONS.keySet())) + "; fread has more.",
                        argument.place());
            }
        }
        return queries.catalog().file(constant(arguments.getFirst().value()).text(), options);
    }

    private Plan integers(long[] given) {
        long start = given.length == 1 ? 0 : given[0];
        long step = given.length == 3 ? given[2] : 1;
        if (step == 0) {
            throw FurrowException.value("a step cannot be 0");
        }
        BigInteger distance = BigInteger.valueOf(given[given.length == 1 ? 0 : 1])
                .subtract(BigInteger.valueOf(start))
                .multiply(BigInteger.valueOf(Long.signum(step)))
                .subtract(includesStop() ? BigInteger.ZERO : BigInteger.ONE);
        BigInteger count = distance.signum() < 0
                ? BigInteger.ZERO
                : distance.divide(BigInteger.valueOf(step).abs()).add(BigInteger.ONE);
        long rows =
                RowNumbers.checked(count.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
        Column numbers = step == 1
                ? new SequenceColumn(start, rows)
                : DerivedColumn.of(
                        DataType.INTEGER, Loops.monotone(k -> start + k * step), new SequenceColumn(0, rows));
        return new Plan.Scan(new Table(List.of(call.function()), List.of(numbers)));
    }

    /** A step of months has no fixed length, so each time is made from the last. */
    private Plan times(Term start, Term stop, Term step) {
        Place place = call.place();
        Formula length = queries.alone(step, call.function());
        Formula end = queries.alone(new Term.Cast(stop, "timestamp", false, place), call.function());
        Formula time = queries.alone(new Term.Cast(start, "timestamp", false, place), call.function());
        List<Constant> times = new ArrayList<>();
        while (true) {
            Formula now = time;
            time = queries.apply("+", place, now, length);
            String within = (holds("<", now, time) ? "<" : ">") + (includesStop() ? "=" : "");
            if (!holds(within, now, end)) {
                break;
            }
            times.add(requireNonNull(((Formula.Fixed) now).value().constant()));
            if (times.size() > MOST_TIMES) {
                throw FurrowException.limit(
                        "a series may have at most 100,000 times. Add intervals to a range of numbers.");
            }
        }
        return new Plan.Scan(
                times.isEmpty()
                        ? Schemas.of(List.of(call.function()), List.of(end.type()))
                        : new Table(List.of(call.function()), List.of(Constant.column(times))));
    }

    private boolean holds(String symbol, Formula x, Formula y) {
        if (!(queries.scalars().compare(symbol, x, y, call.place()) instanceof Formula.Fixed answer)) {
            throw FurrowException.type("the ends and the step of a series of times must be constants");
        }
        Constant known = answer.value().constant();
        return known != null && known.bits() != 0;
    }

    private boolean includesStop() {
        return call.function().equals("generate_series");
    }

    private long integer(Term term) {
        Constant value = constant(term);
        if (value.missing() || !value.type().equals(DataType.INTEGER)) {
            throw new QueryException(FurrowException.Category.TYPE, "a whole number belongs here", term.place());
        }
        return value.bits();
    }

    private Constant constant(Term term) {
        return queries.constant(term, call.function());
    }
}
