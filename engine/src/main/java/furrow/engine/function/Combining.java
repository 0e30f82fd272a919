package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Join;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowSet;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** Putting tables together: merges, stacks and set operations. */
public final class Combining {
    private static final String STACK_OPTIONS = "use.names = TRUE, fill = FALSE, idcol = NULL";

    private Combining() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "merge(x, y, by, by.x, by.y, all = FALSE, all.x, all.y, sort = TRUE, suffixes = c(\".x\", \".y\"), allow.cartesian = FALSE)",
                "Joins two tables on their shared key or columns, keeping unmatched rows of the sides given by all.",
                call -> new Value.Rows(Pairing.ofMerge(call).run(call, call.table("x"), call.table("y"))));
        topic.add(
                "rbind(..., " + STACK_OPTIONS + ")",
                "Stacks tables, matching columns by name. fill = TRUE allows missing columns.",
                call -> Stacking.bind(call, Lists.of(call.rest()), call.flag("use.names")));
        topic.add(
                "rbindlist(l, use.names, fill = FALSE, idcol = NULL)",
                "Stacks a list of tables, by position unless use.names or fill. idcol names a column that says where each row came from.",
                call -> Stacking.bind(
                        call, Values.items(call.value("l")), call.flag(call.has("use.names") ? "use.names" : "fill")));
        topic.add("funion(x, y, all = FALSE)", "The different rows of two tables.", call -> {
            Table both = Stacking.stack(call, sameColumns(call), true, false);
            return new Value.Rows(call.flag("all") ? both : distinct(call.job(), both));
        });
        topic.add(
                "fintersect(x, y, all = FALSE)",
                "The different rows of x that are also in y; with all = TRUE, as often as both have them.",
                call -> among(call, true));
        topic.add(
                "fsetdiff(x, y, all = FALSE)",
                "The different rows of x that are not in y; with all = TRUE, as often as x has more of them.",
                call -> among(call, false));
    }

    /** A condition between two columns, converted to one type. */
    public static Condition condition(Builder builder, Column x, Condition.Operator operator, Column i) {
        Vector wanted = i.rows() == 1 ? Vector.of(i) : Vector.of(i, Groups.single(i.rows()));
        List<Vector> pair = Casts.unifyKeys(builder, Vector.of(x, Groups.single(x.rows())), wanted);
        return new Condition(builder.column(pair.get(0)), operator, builder.column(pair.get(1)));
    }

    /** Columns end to end, in a type that holds them all. */
    static Column stack(Builder builder, List<Vector> parts) {
        return Columns.stack(
                builder.job(),
                Casts.unify(builder, parts).stream().map(builder::lazy).toList());
    }

    static List<Table> sameColumns(Invocation call) {
        List<Table> tables = List.of(call.table("x"), call.table("y"));
        if (tables.get(0).width() == 0
                || !tables.get(0).names().equals(tables.get(1).names())) {
            throw FurrowException.type(call.name() + " needs two tables with the same columns in the same order");
        }
        return tables;
    }

    static Table distinct(Job job, Table table) {
        return Values.rows(job, table, Grouping.of(job, table.columns()).firstRows(job));
    }

    private static Value among(Invocation call, boolean wanted) {
        Job job = call.job();
        boolean all = call.flag("all");
        Table rows = all
                ? sameColumns(call).getFirst()
                : distinct(job, sameColumns(call).getFirst());
        Table x = all ? withRepeats(job, rows) : rows;
        Table y = all ? withRepeats(job, call.table("y")) : call.table("y");
        List<Condition> conditions = IntStream.range(0, x.width())
                .mapToObj(k -> condition(call, y.column(k), Condition.Operator.EQUAL, x.column(k)))
                .toList();
        Column matches = new Join(conditions, null, Join.Matches.FIRST, true, true, null)
                .run(job)
                .xRows();
        return new Value.Rows(Values.rows(
                job,
                rows,
                RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, wanted), matches))));
    }

    /** With a count of the equal rows before each, which makes them differ. */
    private static Table withRepeats(Job job, Table table) {
        return table.beside(new Table(
                List.of("repeats"),
                List.of(Columns.copy(job, Grouping.of(job, table.columns()).ranks(job)))));
    }
}
