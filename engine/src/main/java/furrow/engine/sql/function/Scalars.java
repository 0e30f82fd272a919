package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Composer;
import furrow.engine.plan.Formula;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes formulas of the terms that work row by row, for one statement. */
public final class Scalars {
    /** The functions whose arguments may go unused, as the branches of {@code CASE} may. */
    private static final Set<String> BRANCHING = Set.of("if", "coalesce", "ifnull", "try");

    /** Some functions use an argument twice, so that nesting them doubles a formula again and again. */
    private static final int MOST_PARTS = 200_000;

    private final Composer composer;
    private final Widening widening;
    private final Map<Formula, IntervalParts> intervals = new HashMap<>();
    private final Map<List<Constant>, Vector> sets = new HashMap<>();
    private final IdentityHashMap<Formula, Long> sizes = new IdentityHashMap<>();
    private int branches;

    public Scalars(Composer composer, Widening widening) {
        this.composer = composer;
        this.widening = widening;
    }

    /** A literal, a cast, an interval, a {@code CASE} or a call. {@code operand} binds the terms in it. */
    public Formula bind(Term term, Function<Term, Formula> operand) {
        Site site = at(term.place());
        Formula formula = site.placing(() -> switch (term) {
            case Term.Literal literal -> literal(site, literal);
            case Term.Cast cast -> Casting.written(site, operand.apply(cast.value()), cast.type(), cast.lenient());
            case Term.Interval interval -> Intervals.written(site, operand.apply(interval.amount()), interval.unit());
            case Term.Case choice -> Branches.choose(site, inBranches(choice.parts(), operand));
            case Term.Call call -> call(site, call, operand);
            case Term.Row _ ->
                throw FurrowException.type(
                        "values between parentheses can only be compared. Remove the parentheses to get several columns.");
            default -> throw new IllegalArgumentException("the binder resolves " + term.place());
        });
        if (sizeOf(formula) > MOST_PARTS) {
            throw new QueryException(
                    FurrowException.Category.LIMIT,
                    "this makes too long a formula. Compute its parts in a WITH.",
                    term.place());
        }
        return formula;
    }

    /** As a logical that is true for the same rows. Where it is not, false and NULL may change places. */
    public Formula condition(Formula value) {
        Site site = at(value.place());
        return site.placing(() -> Conditions.forFiltering(site, value));
    }

    /** One of {@code = <> < <= > >=}, with SQL's implicit casts. */
    public Formula compare(String symbol, Formula x, Formula y, Place place) {
        Site site = at(place);
        return site.placing(() -> Comparisons.compare(site, symbol, x, y));
    }

    /** The values in one type that holds them all, which is text if nothing else does. */
    public List<Formula> unify(List<Formula> values, Place place) {
        Site site = at(place);
        return site.placing(() -> Coercion.unifyOrText(site, values));
    }

    /** As {@code CAST} does, to exactly this type. */
    public Formula cast(Formula value, DataType type, Place place) {
        Site site = at(place);
        return site.placing(() -> site.cast(value, type));
    }

    Site at(Place place) {
        return new Site(this, place);
    }

    Composer composer() {
        return composer;
    }

    Widening widening() {
        return widening;
    }

    /** The months and days of intervals, which their type does not tell from hours. */
    Map<Formula, IntervalParts> intervals() {
        return intervals;
    }

    /** Equal lists are one vector, so that equal tests are equal formulas. */
    Vector setOf(List<Constant> values) {
        return sets.computeIfAbsent(values, _ -> Vector.of(Constant.column(values)));
    }

    /** Whether what is being bound may never be needed. */
    boolean isInBranch() {
        return branches > 0;
    }

    private long sizeOf(Formula formula) {
        Long size = formula instanceof Formula.Call ? sizes.get(formula) : Long.valueOf(1);
        if (size == null) {
            size = 1L;
            for (Formula argument : ((Formula.Call) formula).arguments()) {
                size += sizeOf(argument);
            }
            sizes.put(formula, size);
        }
        return size;
    }

    private Formula call(Site site, Term.Call call, Function<Term, Formula> operand) {
        String name = call.function();
        if (Comparisons.isOne(name) && call.arguments().getFirst() instanceof Term.Row) {
            return RowComparisons.bind(site, call, operand);
        }
        // The least integer has no positive counterpart.
        if (name.equals("-")
                && call.arguments().size() == 1
                && call.arguments().getFirst() instanceof Term.Literal literal
                && literal.kind() == Term.Literal.Kind.NUMBER
                && ("-" + literal.text()).equals(Long.toString(Long.MIN_VALUE))) {
            return site.of(Long.MIN_VALUE);
        }
        Catalog.Entry<Arguments> function = SqlFunctions.scalar(name);
        if (!call.options().equals(Term.Options.NONE)) {
            throw FurrowException.type(Spelling.quote(name)
                    + " is not an aggregate, so it takes no DISTINCT, ORDER BY, FILTER, IGNORE NULLS or OVER");
        }
        function.check(call.arguments().size());
        List<Formula> values = BRANCHING.contains(name)
                ? inBranches(call.arguments(), operand)
                : call.arguments().stream().map(operand).toList();
        return function.body().apply(new Arguments(site, name, values));
    }

    private List<Formula> inBranches(List<Term> terms, Function<Term, Formula> operand) {
        branches++;
        try {
            return terms.stream().map(operand).toList();
        } finally {
            branches--;
        }
    }

    private Formula literal(Site site, Term.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> site.missing(DataType.LOGICAL);
            case LOGICAL -> site.of(literal.text().equalsIgnoreCase("true"));
            case TEXT -> site.of(literal.text());
            case NUMBER -> number(site, literal.text());
        };
    }

    /** A number with a point is a decimal, and one with an exponent a double. */
    private Formula number(Site site, String text) {
        BigDecimal exact = CastText.exact(text);
        if (exact != null && !text.matches("[\\d._]*[eE].*")) {
            if (exact.scale() <= DataType.MOST_PLACES && exact.unscaledValue().bitLength() < Long.SIZE) {
                DataType type = text.contains(".") ? DataType.decimal(exact.scale()) : DataType.INTEGER;
                return site.of(type, exact.unscaledValue().longValue());
            }
            widening.note(site.place());
        }
        return site.cast(site.of(text), DataType.DOUBLE);
    }
}
