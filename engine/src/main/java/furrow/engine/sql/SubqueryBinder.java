package furrow.engine.sql;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds a query that stands in a term. All but a scalar one become tests of whether there is a row. */
final class SubqueryBinder {
    private final TermBinder outer;
    private final Enclosure enclosure;

    SubqueryBinder(TermBinder outer) {
        this.outer = outer;
        enclosure = new Enclosure(outer);
    }

    Formula bind(Term term) {
        return switch (term) {
            case Term.Scalar scalar -> enclosure.valueOf(rows(scalar.query(), 1), term.place());
            case Term.Exists exists ->
                enclosure.hasRows(outer.queries.inside(enclosure).bind(exists.query()), term.place());
            default -> any((Term.Any) term);
        };
    }

    /** Like {@link #bind}, but false where that is missing, which is all one to a filter. */
    Formula isTrue(Term.Any any) {
        Comparisons comparisons = comparisons(any);
        return exists(comparisons, comparisons.each);
    }

    /**
     * The values and the query's columns, and how each pair of them compares.
     *
     * @param rows the query's
     */
    private record Comparisons(Plan rows, List<Formula> values, List<Formula> each, Place place) {}

    private Comparisons comparisons(Term.Any any) {
        List<Term> terms = any.value() instanceof Term.Row row ? row.values() : List.of(any.value());
        if (terms.size() > 1 && !any.comparison().equals("=")) {
            throw TermBinder.misplaced("several values can be compared with a query only by IN", any);
        }
        Plan rows = Plan.Shared.ifPossible(rows(any.query(), terms.size()));
        List<Formula> values =
                terms.stream().map(term -> enclosure.expose(outer.bind(term))).toList();
        List<Formula> columns = Relation.values(rows, any.place());
        List<Formula> each = IntStream.range(0, values.size())
                .mapToObj(k ->
                        outer.queries.scalars().compare(any.comparison(), values.get(k), columns.get(k), any.place()))
                .toList();
        return new Comparisons(rows, values, each, any.place());
    }

    /** True if a comparison is, else missing if one is. Only a missing value on either side can make it so. */
    private Formula any(Term.Any any) {
        Comparisons comparisons = comparisons(any);
        Place place = any.place();
        List<Formula> undecided = comparisons.each.size() == 1
                ? List.of()
                : List.of(Formula.test("is.na", place, Formula.joined("&", comparisons.each)));
        List<Formula> unknown = Stream.of(Plans.columns(comparisons.rows, place), comparisons.values)
                .map(side -> Formula.joined(
                        "|",
                        side.stream()
                                .map(value -> outer.queries.apply("is null", place, value))
                                .toList()))
                .map(missing -> exists(comparisons, Plans.concat(List.of(missing), undecided)))
                .toList();
        Formula missing = new Formula.Fixed(Vector.missing(DataType.LOGICAL), place);
        return Formula.test(
                "|",
                place,
                exists(comparisons, comparisons.each),
                Formula.test("&", place, Formula.joined("|", unknown), missing));
    }

    private Formula exists(Comparisons comparisons, List<Formula> conditions) {
        return enclosure.hasRows(Plans.filter(comparisons.rows, conditions), comparisons.place);
    }

    private Plan rows(Query query, int width) {
        Plan rows = outer.queries.inside(enclosure).bind(query);
        if (rows.schema().width() != width) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    "this query must give " + (width == 1 ? "one column" : width + " columns") + ", not "
                            + rows.schema().width(),
                    query.place());
        }
        return rows;
    }
}
