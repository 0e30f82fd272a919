package furrow.engine.sql;

import furrow.engine.column.DataType;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a {@code FROM}, and the names by which a query reaches their values. */
record Relation(Plan plan, List<Field> fields) {
    /**
     * A named value.
     *
     * @param table the qualifier; empty if it has none
     * @param hidden whether only its qualifier reaches it, as with the two columns behind one of {@code USING}
     */
    record Field(String table, String name, Formula value, boolean hidden) {
        Field shifted(int by) {
            return new Field(table, name, value.shifted(by), hidden);
        }

        Formula at(Place place) {
            return value instanceof Formula.Reference column
                    ? new Formula.Reference(column.position(), column.type(), place)
                    : value;
        }
    }

    static Relation of(Plan plan, String table, Place place) {
        List<Formula> values = values(plan, place);
        List<String> names = plan.schema().names();
        return new Relation(
                plan,
                IntStream.range(0, names.size())
                        .mapToObj(k -> new Field(table, names.get(k), values.get(k), false))
                        .toList());
    }

    /** A plan's columns. One that is just {@code NULL} still takes whatever type it meets. */
    static List<Formula> values(Plan plan, Place place) {
        List<Formula> values = new ArrayList<>(Plans.columns(plan, place));
        for (int k = 0; k < values.size(); k++) {
            if (values.get(k).type().equals(DataType.LOGICAL) && isNull(plan, k)) {
                values.set(k, new Formula.Fixed(Vector.missing(DataType.LOGICAL), place));
            }
        }
        return values;
    }

    private static boolean isNull(Plan plan, int column) {
        return switch (plan) {
            case Plan.Project project ->
                isNull(project.input(), project.values().get(column));
            case Plan.Aggregate groups ->
                column < groups.keys().size()
                        && isNull(groups.input(), groups.keys().get(column));
            case Plan.Union union -> union.inputs().stream().allMatch(input -> isNull(input, column));
            case Plan.Shared shared -> isNull(shared.plan(), column);
            case Plan.Unary node -> column < node.input().schema().width() && isNull(node.input(), column);
            case Plan.Scan _, Plan.Remote _, Plan.Join _ -> false;
        };
    }

    private static boolean isNull(Plan rows, Formula value) {
        return value instanceof Formula.Reference column
                ? isNull(rows, column.position())
                : value instanceof Formula.Fixed fixed && fixed.value().isUntypedMissing();
    }

    boolean hasOuterJoin() {
        return hasOuterJoin(plan);
    }

    /** The search ends at the columns that a query in {@code FROM} selects. */
    private static boolean hasOuterJoin(Plan plan) {
        return switch (plan) {
            case Plan.Join join -> !join.isFree() || hasOuterJoin(join.left()) || hasOuterJoin(join.right());
            case Plan.Shared shared -> hasOuterJoin(shared.plan());
            case Plan.Unary node -> !(node instanceof Plan.Project) && hasOuterJoin(node.input());
            default -> false;
        };
    }

    int width() {
        return plan.schema().width();
    }

    Relation over(Plan other) {
        return new Relation(other, fields);
    }

    /** What {@code *} stands for, or with a qualifier, {@code table.*}. */
    List<Field> of(String table) {
        return fields.stream()
                .filter(field -> table.isEmpty() ? !field.hidden : field.table.equalsIgnoreCase(table))
                .toList();
    }

    @Nullable
    Field find(Term.Name name) {
        List<String> parts = name.parts();
        String column = parts.getLast();
        List<Field> alike = of(parts.size() == 1 ? "" : parts.get(parts.size() - 2)).stream()
                .filter(field -> field.name.equalsIgnoreCase(column))
                .toList();
        // Only within one table does the case decide.
        boolean oneTable = alike.stream().map(Field::table).distinct().count() == 1;
        List<Field> found = oneTable ? Names.matching(column, alike, Field::name) : alike;
        if (found.size() > 1) {
            throw Names.error(
                    Names.quote(column) + " could be " + describe(found.get(0)) + " or " + describe(found.get(1))
                            + ". Say which.",
                    name.place());
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    private static String describe(Field field) {
        return (field.table.isEmpty() ? "" : SqlLexer.quoteName(field.table) + ".") + SqlLexer.quoteName(field.name);
    }

    QueryException unknown(Term.Name name, List<String> aliases) {
        List<String> parts = name.parts();
        String table = parts.size() == 1 ? "" : parts.get(parts.size() - 2);
        if (!table.isEmpty() && of(table).isEmpty()) {
            return unknownTable(table, name.place());
        }
        String suggestion = Spelling.suggest(
                parts.getLast(),
                Plans.concat(of(table).stream().map(Field::name).toList(), aliases));
        boolean mayBeText =
                suggestion.isEmpty() && table.isEmpty() && name.place().text().startsWith("\"");
        return Names.error(
                "no column named " + Names.quote(parts.getLast())
                        + (table.isEmpty() ? "" : " in " + Names.quote(table)) + "."
                        + (mayBeText ? " Text goes between single quotes." : suggestion),
                name.place());
    }

    QueryException unknownTable(String table, Place place) {
        return Names.error(
                "no table named " + Names.quote(table) + " is in FROM."
                        + Spelling.suggest(
                                table,
                                fields.stream().map(Field::table).distinct().toList()),
                place);
    }
}
