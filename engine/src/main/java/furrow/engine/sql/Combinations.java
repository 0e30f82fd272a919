package furrow.engine.sql;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.Schemas;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.time.Unit;
import furrow.engine.value.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Binds {@code UNION}, {@code INTERSECT} and {@code EXCEPT}. Missing values are equal to each other here. */
record Combinations(QueryBinder queries, Place place) {
    Plan bind(Query.Combination written) {
        if (written.byName() && written.operation() != Query.Operation.UNION) {
            throw new QueryException(FurrowException.Category.SYNTAX, "only UNION can go BY NAME", place);
        }
        List<Plan> sides = alike(operands(written).stream().map(queries::bind).toList(), written.byName());
        if (written.operation() == Query.Operation.UNION) {
            Plan all = new Plan.Union(sides);
            return written.all() ? all : distinct(all);
        }
        boolean shared = written.operation() == Query.Operation.INTERSECT;
        Plan left = sides.getFirst();
        if (!written.all()) {
            return among(distinct(left), sides.getLast(), shared);
        }
        // The second of some equal rows meets only a second one.
        Plan kept = among(numbered(left), numbered(sides.getLast()), shared);
        return QueryBinder.project(kept, left.schema().names(), Plans.columns(left, place), place);
    }

    /** A chain of equal unions is one. */
    private static List<Query> operands(Query.Combination written) {
        Deque<Query> operands = new ArrayDeque<>(List.of(written.left(), written.right()));
        while (written.operation() == Query.Operation.UNION
                && operands.element().body() instanceof Query.Combination before
                && before.operation() == Query.Operation.UNION
                && before.byName() == written.byName()
                && (before.all() || !written.all())) {
            operands.remove();
            operands.push(before.right());
            operands.push(before.left());
        }
        return List.copyOf(operands);
    }

    /** The plans with the same columns, each of a type that suits all. */
    private List<Plan> alike(List<Plan> plans, boolean byName) {
        List<String> names = new ArrayList<>(plans.getFirst().schema().names());
        for (Plan plan : plans) {
            if (byName) {
                plan.schema().names().stream()
                        .filter(name -> Names.among(name, names, place) == null)
                        .toList()
                        .forEach(names::add);
            } else {
                requireWidth(plan, names.size());
            }
        }
        List<List<Formula>> rows = plans.stream()
                .map(plan -> byName ? inOrder(plan, plan.schema().names(), names) : values(plan))
                .toList();
        List<List<Formula>> columns = IntStream.range(0, names.size())
                .mapToObj(k -> queries.scalars()
                        .unify(rows.stream().map(row -> row.get(k)).toList(), place))
                .toList();
        return IntStream.range(0, plans.size())
                .mapToObj(k -> QueryBinder.project(
                        plans.get(k),
                        names,
                        columns.stream().map(column -> column.get(k)).toList(),
                        place))
                .toList();
    }

    /** A plan's columns, which have some names, in the order of others. Those that it lacks are missing. */
    List<Formula> inOrder(Plan plan, List<String> own, List<String> names) {
        List<Formula> values = values(plan);
        List<Formula> ordered = new ArrayList<>(
                Collections.nCopies(names.size(), new Formula.Fixed(Vector.missing(DataType.LOGICAL), place)));
        for (int k = 0; k < own.size(); k++) {
            ordered.set(Names.position(new Term.Name(List.of(own.get(k)), place), names), values.get(k));
        }
        return ordered;
    }

    private List<Formula> values(Plan plan) {
        return Relation.values(plan, place);
    }

    void requireWidth(Plan plan, int width) {
        if (plan.schema().width() != width) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    "this needs " + width + " columns, but a query in it has "
                            + plan.schema().width(),
                    place);
        }
    }

    /** A plan's columns in the types of a table's, and under its names. */
    Plan fitted(Plan plan, Table schema) {
        requireWidth(plan, schema.width());
        return fitted(plan, values(plan), schema);
    }

    Plan fitted(Plan plan, List<Formula> values, Table schema) {
        List<Formula> converted = IntStream.range(0, schema.width())
                .mapToObj(k -> stored(values.get(k), schema.column(k).type()))
                .toList();
        return new Plan.Project(plan, converted, Plans.schema(schema.names(), converted), place);
    }

    /** A value as a column of some type holds it. A file's times may be whole seconds, so those can get a finer unit. */
    Formula stored(Formula value, DataType type) {
        boolean fixed = !type.hasUnit()
                || (value instanceof Formula.Fixed known && known.value().constant() == null);
        Unit own = value.type().hasUnit() ? value.type().unit() : Unit.MICROSECONDS;
        return queries.scalars().cast(value, fixed ? type : type.in(type.unit().finer(own)), value.place());
    }

    /** The rows of some plans, whose columns differ at most in their units. */
    Plan stacked(List<Plan> plans) {
        List<String> names = plans.getFirst().schema().names();
        Plan all = new Plan.Union(alike(plans, false));
        return new Plan.Project(all, Plans.columns(all, place), Plans.schema(names, Plans.columns(all, place)), place);
    }

    Plan distinct(Plan plan) {
        return new Plan.Aggregate(
                plan,
                Plans.columns(plan, place),
                List.of(),
                false,
                true,
                Schemas.of(plan.schema()).keyedBy(List.of()),
                place);
    }

    /** The rows that are, or are not, among some others. */
    Plan among(Plan rows, Plan others, boolean wanted) {
        Relation left = Relation.of(rows, "", place);
        Enclosure enclosure = new Enclosure(new TermBinder(queries, left, ""));
        List<Formula> own = Plans.columns(rows, place);
        List<Formula> theirs = Plans.columns(others, place);
        List<Formula> same = IntStream.range(0, own.size())
                .mapToObj(k -> queries.apply(
                        "not",
                        place,
                        queries.apply("is distinct from", place, theirs.get(k), enclosure.expose(own.get(k)))))
                .toList();
        Formula found = enclosure.hasRows(Plans.filter(others, same), place);
        return new Plan.Filter(rows, wanted ? found : Formula.test("!", place, found));
    }

    private Plan numbered(Plan plan) {
        return Plan.Window.numbering(plan, Plans.columns(plan, place), List.of(), place);
    }
}
