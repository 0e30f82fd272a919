package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plans;
import furrow.engine.sql.function.SqlAggregates;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.QueryException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds terms on the rows of a relation, in a clause that allows neither aggregates nor windows. */
class TermBinder {
    private static final Set<String> GROUPINGS = Set.of("grouping", "grouping_id");

    final QueryBinder queries;
    final Relation relation;
    private final String clause;
    private final Aliases aliases;

    TermBinder(QueryBinder queries, Relation relation, String clause) {
        this(queries, relation, clause, new Aliases(List.of()));
    }

    TermBinder(QueryBinder queries, Relation relation, String clause, Aliases aliases) {
        this.queries = queries;
        this.relation = relation;
        this.clause = clause;
        this.aliases = aliases;
    }

    Formula bind(Term term) {
        try {
            return switch (term) {
                case Term.Name name -> name(name);
                case Term.Parameter parameter -> parameter(parameter);
                case Term.Scalar _, Term.Exists _, Term.Any _ -> subquery(term);
                case Term.Star _ -> throw misplaced("* belongs only in SELECT and in count(*)", term);
                case Term.Call call when call.options().over() != null -> window(withoutStar(call));
                case Term.Call call
                when isOuterAggregate(call) ->
                    requireNonNull(queries.enclosure()).bind(call);
                case Term.Call call when isAggregate(call) -> aggregate(withoutStar(call));
                case Term.Call call
                when WindowBinder.needsWindow(call.function()) ->
                    throw misplaced(call.function() + " needs a window. Add OVER (ORDER BY …).", term);
                default -> queries.scalars().bind(term, this::bind);
            };
        } catch (FurrowException e) {
            throw QueryException.at(term.place(), e);
        }
    }

    /** {@code count(t.*)} counts the rows. Nothing tells those that an outer join made up from those that are all NULL. */
    private Term.Call withoutStar(Term.Call call) {
        if (!call.function().equals("count")
                || call.options().distinct()
                || call.arguments().size() != 1
                || !(call.arguments().getFirst() instanceof Term.Star star)) {
            return call;
        }
        if (relation.of(star.table()).isEmpty()) {
            throw relation.unknownTable(star.table(), star.place());
        }
        if (relation.hasOuterJoin()) {
            throw misplaced(
                    "this is not supported with an outer join. Count a column that the table is joined on.", star);
        }
        return new Term.Call("count", List.of(), call.options(), call.place());
    }

    /** The conditions that must all be true for a term to be. */
    final List<Formula> conditions(Term term) {
        Formula test = queries.scalars().condition(whereTrue(term));
        return test.split("&").stream().flatMap(part -> factored(part).stream()).toList();
    }

    /** A formula that is true for the same rows. To tell false from missing would cost a subquery more. */
    private Formula whereTrue(Term term) {
        if (term instanceof Term.Any any) {
            return new SubqueryBinder(this).isTrue(any);
        }
        return isJunction(term) && hasAny(term) ? queries.scalars().bind(term, this::whereTrue) : bind(term);
    }

    private static boolean isJunction(Term term) {
        return term instanceof Term.Call call
                && (call.function().equals("and") || call.function().equals("or"));
    }

    private static boolean hasAny(Term term) {
        return term instanceof Term.Any || (isJunction(term) && term.operands().anyMatch(TermBinder::hasAny));
    }

    /** Of {@code (a AND b) OR (a AND c)}, a and {@code b OR c}: a may be what joins two tables. */
    private static List<Formula> factored(Formula condition) {
        List<List<Formula>> choices =
                condition.split("|").stream().map(choice -> choice.split("&")).toList();
        List<Formula> common = choices.getFirst().stream()
                .filter(part -> part.isMovable()
                        && choices.stream().allMatch(choice -> choice.stream().anyMatch(part::sameAs)))
                .toList();
        if (common.isEmpty()) {
            return List.of(condition);
        }
        List<List<Formula>> rest = choices.stream()
                .map(choice -> choice.stream()
                        .filter(part -> common.stream().noneMatch(part::sameAs))
                        .toList())
                .toList();
        return rest.stream().anyMatch(List::isEmpty)
                ? common
                : Plans.concat(
                        common,
                        List.of(Formula.joined(
                                "|",
                                rest.stream()
                                        .map(choice -> Formula.joined("&", choice))
                                        .toList())));
    }

    /** A column, else an alias, else a value of an enclosing query. */
    @Nullable
    Formula find(Term.Name name) {
        Relation.Field field = relation.find(name);
        Formula value = field == null ? aliases.find(name, this) : column(field, name);
        FieldName nested = value == null ? FieldName.of(name, relation) : null;
        if (nested != null) {
            return field(nested, name);
        }
        Enclosure outer = queries.enclosure();
        return value == null && outer != null ? outer.find(name) : value;
    }

    Formula column(Relation.Field field, Term.Name name) {
        return field.at(name.place());
    }

    Formula field(FieldName nested, Term.Name name) {
        Formula column = column(nested.column(), name);
        return nested.keys().isEmpty()
                ? column
                : queries.catalog().composer().field(column, nested.keys(), name.place());
    }

    Formula subquery(Term term) {
        return new SubqueryBinder(this).bind(term);
    }

    Formula aggregate(Term.Call call) {

        throw misplaced(
                "an aggregate cannot stand in " + clause + (clause.equals("WHERE") ? ". Use HAVING." : ""), call);
    }

    Formula window(Term.Call call) {
        throw misplaced(
                "a window function cannot stand in " + clause
                        + (clause.matches("WHERE|HAVING") ? ". Use QUALIFY." : ""),
                call);
    }

    static boolean isAggregate(Term term) {
        return term instanceof Term.Call call
                && call.options().over() == null
                && (SqlAggregates.isOne(call.function()) || GROUPINGS.contains(call.function()));
    }

    /** An aggregate of nothing but an enclosing query's columns is one of that query's groups. */
    private boolean isOuterAggregate(Term term) {
        Enclosure outer = queries.enclosure();
        return outer != null
                && isAggregate(term)
                && !hasQuery(term)
                && namesIn(term).findAny().isPresent()
                && namesIn(term)
                        .allMatch(name ->
                                relation.find(name) == null && aliases.position(name) < 0 && outer.hasColumn(name));
    }

    /** Whether it has one of this very query. */
    final boolean hasAggregate(Term term) {
        return isAggregate(term) ? !isOuterAggregate(term) : term.operands().anyMatch(this::hasAggregate);
    }

    static boolean hasQuery(Term term) {
        return term instanceof Term.Scalar
                || term instanceof Term.Exists
                || term instanceof Term.Any
                || term.operands().anyMatch(TermBinder::hasQuery);
    }

    private static Stream<Term.Name> namesIn(Term term) {
        return term instanceof Term.Name name
                ? Stream.of(name)
                : term.operands().flatMap(TermBinder::namesIn);
    }

    static QueryException misplaced(String reason, Term term) {
        return new QueryException(FurrowException.Category.SYNTAX, reason, term.place());
    }

    private Formula name(Term.Name name) {
        Formula value = find(name);
        if (value == null) {
            throw relation.unknown(name, aliases.names());
        }
        return value;
    }

    private Formula parameter(Term.Parameter parameter) {
        Catalog catalog = queries.catalog();
        String name = Names.among(parameter.name(), catalog.names(), parameter.place());
        if (name == null) {
            throw Names.unknown("variable", parameter.name(), catalog.names(), parameter.place());
        }
        return new Formula.Fixed(catalog.value(name), parameter.place());
    }
}
