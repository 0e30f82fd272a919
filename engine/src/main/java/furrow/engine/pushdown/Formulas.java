package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static furrow.engine.column.DataType.TEXT;
import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Column;
import furrow.engine.database.Product;
import furrow.engine.function.Builtin;
import furrow.engine.function.Registry;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Relation;
import furrow.engine.remote.RemoteTable;
import furrow.engine.remote.Sql;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates formulas on some columns. Whatever it does not know to mean the same is {@link NotPushable}. It knows a
 * function by its name. Some of SQL's own have the name of one in the bracket language, and take NaN for a value.
 */
final class Formulas {
    private static final int LONGEST_LIST = 1000;

    final Product product;
    final RemoteTable server;
    private final List<Sql> columns;
    private final ServerQuery query;
    private final @Nullable Sql window;

    /** An operand is asked for several times, which would double the work at each level. */
    private final IdentityHashMap<Formula, Sql> known = new IdentityHashMap<>();

    Formulas(List<Sql> columns, RemoteTable server, ServerQuery query) {
        this(columns, server, query, null);
    }

    private Formulas(List<Sql> columns, RemoteTable server, ServerQuery query, @Nullable Sql window) {
        this.columns = columns;
        this.server = server;
        this.query = query;
        this.window = window;
        product = server.database().product();
    }

    /** The same, with aggregates that go over a window. */
    Formulas over(Sql specification) {
        return new Formulas(columns, server, query, specification);
    }

    Aggregations aggregations() {
        return new Aggregations(this, window);
    }

    Sql of(Formula formula) {
        Sql sql = known.containsKey(formula) ? known.get(formula) : translate(formula);
        if (sql == null || sql.type().kind() != formula.type().kind()) {
            throw new NotPushable("`" + formula.place().summary() + "`");
        }
        known.put(formula, sql);
        return sql;
    }

    private @Nullable Sql translate(Formula formula) {
        return switch (formula) {
            case Formula.Reference column -> columns.get(column.position());
            case Formula.Fixed fixed -> Sql.of(builderAt(fixed).scalar(fixed.value()), product);
            case Formula.Count _ -> aggregations().rows();
            case Formula.Outer outer -> query.valueOf(outer);
            case Formula.Subquery inner -> query.subquery(inner, this);
            case Formula.Call call
            when call.function().reach() == Builtin.Reach.GROUP ->
                aggregations().of(call);
            case Formula.Call call -> call(call);
        };
    }

    Sql test(Formula formula) {
        if (!formula.type().equals(LOGICAL)) {
            throw new NotPushable("`" + formula.place().summary() + "` as a condition");
        }
        return of(formula);
    }

    /** The keys that order a formula as Furrow does. */
    List<Relation.Ordering> ordering(List<Plan.Sort.Key> keys) {
        return keys.stream()
                .filter(key -> !(key.value() instanceof Formula.Fixed))
                .flatMap(key ->
                        Relation.ordering(of(key.value()), key.descending(), key.missingFirst(), product).stream())
                .toList();
    }

    Builder builderAt(Formula formula) {
        return query.builderAt(formula.place());
    }

    Sql number(double value) {
        return Sql.of(new Constant(DOUBLE, doubleToRawLongBits(value), false, ""), product);
    }

    Sql text(String value) {
        return Sql.of(new Constant(TEXT, 0, false, value), product);
    }

    /** The value of a formula if that is fixed, single and not missing; else null. */
    @Nullable
    Constant constant(Formula formula) {
        Constant value = formula instanceof Formula.Fixed fixed && fixed.value().isScalar()
                ? builderAt(fixed).scalar(fixed.value())
                : null;
        return value == null || value.missing() ? null : value;
    }

    boolean isFixedTo(boolean value, Formula flag) {
        Constant fixed = constant(flag);
        return fixed != null && (fixed.bits() != 0) == value;
    }

    /** The value of a fixed text; else empty. */
    String word(Formula formula) {
        Constant fixed = constant(formula);
        return fixed == null ? "" : fixed.text();
    }

    /** The value of a fixed integer from 1 up; else 0. */
    long positive(Formula formula) {
        Constant value = constant(formula);
        return value != null && value.type().equals(INTEGER) ? Math.max(0, value.bits()) : 0;
    }

    List<Constant> values(Formula formula) {
        if (!(formula instanceof Formula.Fixed list) || list.value().rows() > LONGEST_LIST) {
            throw new NotPushable("`" + formula.place().summary() + "` in place of at most 1,000 fixed values");
        }
        Column column = builderAt(list).column(list.value());
        return LongStream.range(0, column.rows())
                .mapToObj(row -> Constant.at(column, row))
                .toList();
    }

    static boolean isOfSql(Formula.Call call) {
        return !call.function().equals(Registry.function(call.function().name()));
    }

    /** The arguments, if a formula is a call of this function; else none. */
    static List<Formula> argumentsOf(String function, Formula formula) {
        return formula instanceof Formula.Call call && call.function().name().equals(function)
                ? call.arguments()
                : List.of();
    }

    private @Nullable Sql call(Formula.Call call) {
        if (call.function().name().matches("pmin|pmax")) {
            return extreme(call);
        }
        if (!isOfSql(call) && !call.names().stream().allMatch(String::isEmpty)) {
            return null;
        }
        return Stream.<Function<Formula.Call, @Nullable Sql>>of(
                        this::logic,
                        new Comparisons(this)::of,
                        new Times(this)::of,
                        new Calculations(this)::of,
                        new Texts(this)::of)
                .flatMap(topic -> Stream.ofNullable(topic.apply(call)))
                .findFirst()
                .orElse(null);
    }

    /** A function's name and how many arguments it has here, as in {@code abs/1}. */
    static String shape(Formula.Call call) {
        return call.function().name() + "/" + call.arguments().size();
    }

    private @Nullable Sql logic(Formula.Call call) {
        List<Formula> in = call.arguments();
        return switch (shape(call)) {
            case "!/1" -> not(in.getFirst());
            case "&/2" -> Sql.of(LOGICAL, "{0} and {1}", test(in.get(0)), test(in.get(1)));
            case "|/2" -> Sql.of(LOGICAL, "{0} or {1}", test(in.get(0)), test(in.get(1)));
            case "is.na/1" -> Sql.of(LOGICAL, "{0} is null", present(call, of(in.getFirst())));
            case "PAIRED/2" ->
                Sql.of(call.type(), "case when {1} is not null then {0} end", of(in.get(0)), of(in.get(1)));
            case "fcoalesce/2" -> {
                List<Sql> pair = new Comparisons(this).choices(in.get(0), in.get(1));
                yield Sql.of(
                        pair.getFirst().type(), "coalesce({0}, {1})", present(call, pair.getFirst()), pair.getLast());
            }
            case "fifelse/3", "ifelse/3" -> {
                List<Sql> pair = new Comparisons(this).choices(in.get(1), in.get(2));
                List<Formula> decided = argumentsOf("fcoalesce", in.getFirst());
                boolean twoWays = decided.size() == 2 && isFixedTo(false, decided.getLast());
                yield Sql.of(
                        pair.getFirst().type(),
                        "case when {0} then {1} " + (twoWays ? "else" : "when not {0} then") + " {2} end",
                        test(twoWays ? decided.getFirst() : in.getFirst()),
                        pair.getFirst(),
                        pair.getLast());
            }
            default -> null;
        };
    }

    /** PostgreSQL makes a join of {@code NOT EXISTS} only where that is a condition of its own. */
    private Sql not(Formula condition) {
        List<Formula> either = condition instanceof Formula.Call ? argumentsOf("|", condition) : List.of();
        return either.isEmpty()
                ? Sql.of(LOGICAL, "not {0}", test(condition))
                : Sql.of(LOGICAL, "{0} and {1}", not(either.getFirst()), not(either.getLast()));
    }

    private Sql present(Formula.Call call, Sql value) {
        return isOfSql(call) ? value : value.withoutNaN(product);
    }

    /** Only with {@code na.rm}, as SQL calls them. Trino's give NULL if any value is. */
    private @Nullable Sql extreme(Formula.Call call) {
        List<Formula> values = call.arguments().subList(0, call.arguments().size() - 1);
        boolean suits = call.names().indexOf("na.rm") == values.size()
                && isFixedTo(true, call.arguments().getLast())
                && !call.type().isDouble()
                && values.stream().allMatch(value -> value.type().equals(call.type()));
        String best = (call.function().name().equals("pmax") ? "greatest" : "least") + "({0}, {1})";
        return values.stream()
                .filter(_ -> suits)
                .map(value -> of(value).byCodePoint(product))
                .reduce((x, y) ->
                        Sql.of(x.type(), product == Product.TRINO ? "coalesce(" + best + ", {0}, {1})" : best, x, y))
                .orElse(null);
    }
}
