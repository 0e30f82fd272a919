package furrow.engine.sql;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.join.Join;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.Unnesting;
import furrow.engine.sql.Relation.Field;
import furrow.engine.sql.tree.Source;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds what stands in {@code FROM}. */
record FromBinder(QueryBinder queries) {
    /** What a query without {@code FROM} selects from. */
    static Relation oneRow() {
        return new Relation(new Plan.Scan(new Table(List.of(""), List.of(new SequenceColumn(0, 1)))), List.of());
    }

    Relation bind(@Nullable Source source, Place query) {
        Place place = source == null ? query : source.place();
        try {
            return switch (source) {
                case null -> oneRow();
                case Source.Named named -> named(named);
                case Source.Call call -> Relation.of(new TableFunctions(queries, call).bind(), call.function(), place);
                case Source.Derived derived -> Relation.of(queries.bind(derived.query()), "", place);
                case Source.Aliased aliased -> aliased(aliased);
                case Source.Join join -> join(join);
            };
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }

    /** As in DuckDB, a name that no table has is a file's if it has a point or a slash. */
    private Relation named(Source.Named source) {
        String name = String.join(".", source.parts());
        boolean inMain = source.parts().size() == 2 && source.parts().getFirst().equalsIgnoreCase("main");
        String own = inMain ? source.parts().getLast() : name;
        Plan plan = queries.named(own);
        String variable = plan == null ? Names.among(own, queries.catalog().names(), source.place()) : null;
        if (plan != null || variable != null) {
            return Relation.of(
                    plan == null ? queries.catalog().table(requireNonNull(variable)) : plan, own, source.place());
        }
        if (!source.text() && !SqlLexer.namesFile(name)) {
            throw Names.unknown("table", own, queries.names(), source.place());
        }
        return Relation.of(queries.catalog().file(name, Map.of()), SqlLexer.tableNameOf(name), source.place());
    }

    private Relation aliased(Source.Aliased source) {
        Relation inner = bind(source.source(), source.place());
        List<Field> shown = inner.of("");
        List<String> names = Names.distinct(
                Names.renamed(shown.stream().map(Field::name).toList(), source.columns(), source.place()));
        return new Relation(
                inner.plan(),
                IntStream.range(0, shown.size())
                        .mapToObj(k -> new Field(
                                source.name(), names.get(k), shown.get(k).value(), false))
                        .toList());
    }

    private Relation join(Source.Join join) {
        Place place = join.place();
        Relation left = bind(join.left(), place);
        Enclosure enclosure = new Enclosure(new TermBinder(queries, left, "FROM"));
        Relation right = new FromBinder(queries.inside(enclosure)).bind(join.right(), place);
        Map<Formula.Outer, Formula> arguments = enclosure.argumentsOf(right.plan());
        if (!arguments.isEmpty()) {
            return lateral(join, left, right, arguments);
        }
        if (join.kind() == Source.Kind.SEMI || join.kind() == Source.Kind.ANTI) {
            return withPartner(join, left, right);
        }
        // A right join is a left one the other way round, but for an as-of join that would change who looks for whom.
        boolean turned = join.kind() == Source.Kind.RIGHT && !join.asOf();
        Relation first = turned ? right : left;
        Relation second = turned ? left : right;
        Sides sides = new Sides(shifted(left, turned ? first.width() : 0), shifted(right, turned ? 0 : first.width()));
        Plan.Join pairs = Plans.join(
                first.plan(),
                second.plan(),
                turned || join.kind() == Source.Kind.LEFT || join.kind() == Source.Kind.FULL,
                !turned && (join.kind() == Source.Kind.RIGHT || join.kind() == Source.Kind.FULL),
                conditions(join, sides),
                place);
        return new Relation(join.asOf() ? asOf(pairs) : pairs, fields(join, sides));
    }

    /** A query that uses columns on its left is answered for all those rows at once, and joined to them by their numbers. */
    private Relation lateral(Source.Join join, Relation left, Relation right, Map<Formula.Outer, Formula> arguments) {
        Place place = join.place();
        if (join.asOf() || (join.kind() != Source.Kind.INNER && join.kind() != Source.Kind.LEFT)) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX,
                    "only an inner or a left join can have a query that uses the columns on its left",
                    place);
        }
        if (left.plan().isCorrelated() || !right.plan().parameters().allMatch(arguments::containsKey)) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX,
                    "a lateral join that also uses a column of an outer query is not supported",
                    place);
        }
        Plan numbered = new Plan.Shared(Plan.Window.numbering(left.plan(), List.of(), List.of(), place));
        Formula number = new Formula.Reference(left.width(), DataType.INTEGER, place);
        Plan domain = Plans.project(numbered, Plans.concat(List.copyOf(arguments.values()), List.of(number)), place);
        Plan answers = Unnesting.of(right.plan(), List.copyOf(arguments.keySet()), domain, place);
        Sides sides = new Sides(left, shifted(right, left.width() + 2));
        List<Formula> conditions =
                Plans.concat(List.of(Formula.test("==", place, number, number.shifted(1))), conditions(join, sides));
        return new Relation(
                Plans.join(numbered, answers, join.kind() == Source.Kind.LEFT, false, conditions, place),
                fields(join, sides));
    }

    /** The two sides of a join, with their values on the columns of the pairs. */
    private record Sides(Relation left, Relation right) {
        Relation both() {
            return new Relation(left.plan(), Plans.concat(left.fields(), right.fields()));
        }
    }

    private static Relation shifted(Relation side, int by) {
        return new Relation(
                side.plan(),
                side.fields().stream().map(field -> field.shifted(by)).toList());
    }

    private List<Formula> conditions(Source.Join join, Sides sides) {
        if (join.on() != null) {
            return new TermBinder(queries, sides.both(), "ON").conditions(join.on());
        }
        List<Term.Name> shared = shared(join, sides);
        return IntStream.range(0, shared.size())
                .mapToObj(k -> queries.scalars()
                        .compare(
                                join.asOf() && k == shared.size() - 1 ? ">=" : "=",
                                field(sides.left, shared.get(k)).value(),
                                field(sides.right, shared.get(k)).value(),
                                shared.get(k).place()))
                .toList();
    }

    private static List<Term.Name> shared(Source.Join join, Sides sides) {
        if (!join.natural()) {
            return join.using();
        }
        List<Term.Name> shared = sides.left.of("").stream()
                .map(field -> new Term.Name(List.of(field.name()), join.place()))
                .filter(name -> sides.right.find(name) != null)
                .toList();
        if (shared.isEmpty()) {
            throw Names.error("these tables have no column in common. Write ON, or CROSS JOIN.", join.place());
        }
        return shared;
    }

    private static Field field(Relation side, Term.Name name) {
        Field field = side.find(name);
        if (field == null) {
            throw side.unknown(name, List.of());
        }
        return field;
    }

    /** A column that the sides share is shown once, where the left has it. */
    private List<Field> fields(Source.Join join, Sides sides) {
        List<Field> fields = new ArrayList<>(sides.both().fields());
        for (Term.Name name : shared(join, sides)) {
            Field left = field(sides.left, name);
            Field right = field(sides.right, name);
            if (!fields.contains(left)) {
                throw Names.error("this column is named twice", name.place());
            }
            Formula value = switch (join.kind()) {
                case RIGHT -> right.value();
                case FULL -> queries.apply("coalesce", name.place(), left.value(), right.value());
                default -> left.value();
            };
            fields.add(fields.indexOf(left), new Field("", left.name(), value, false));
            for (Field own : List.of(left, right)) {
                fields.set(fields.lastIndexOf(own), new Field(own.table(), own.name(), own.value(), true));
            }
        }
        return fields;
    }

    private static Plan asOf(Plan.Join join) {
        Criteria criteria = Criteria.of(join.conditions(), join.left().schema().width());
        if (criteria.inequalities().size() != 1 || !criteria.others().isEmpty()) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX,
                    "an ASOF JOIN compares its sides by one of <, <=, > and >=, and otherwise only by =",
                    join.place());
        }
        return join.taking(Join.Matches.NEAREST);
    }

    private Relation withPartner(Source.Join join, Relation left, Relation right) {
        if (join.asOf()) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX, "ASOF is not supported with SEMI or ANTI", join.place());
        }
        Enclosure enclosure = new Enclosure(new TermBinder(queries, left, "ON"));
        List<Formula> conditions = conditions(join, new Sides(left, shifted(right, left.width()))).stream()
                .map(condition -> condition.replacing(column ->
                        column.position() < left.width() ? enclosure.expose(column) : column.shifted(-left.width())))
                .toList();
        Formula found = enclosure.hasRows(Plans.filter(right.plan(), conditions), join.place());
        return left.over(new Plan.Filter(
                left.plan(), join.kind() == Source.Kind.SEMI ? found : Formula.test("!", join.place(), found)));
    }
}
