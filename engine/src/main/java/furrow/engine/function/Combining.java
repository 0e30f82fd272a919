package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.join.Condition;
import furrow.engine.join.Join;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Subset;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Putting tables together: merges, stacks and set operations. */
public final class Combining {
    private static final String STACK_OPTIONS = "use.names = TRUE, fill = FALSE, idcol = NULL";

    private Combining() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "merge(x, y, by, by.x, by.y, all = FALSE, all.x, all.y, sort = TRUE, suffixes = c(\".x\", \".y\"), allow.cartesian = FALSE)",
                "Joins two tables on their shared key or columns, keeping unmatched rows of the sides given by all.",
                Combining::merge);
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
        topic.add("fintersect(x, y)", "The different rows of x that are also in y.", call -> among(call, true));
        topic.add("fsetdiff(x, y)", "The different rows of x that are not in y.", call -> among(call, false));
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

    private static Value merge(Invocation call) {
        Job job = call.job();
        Table x = call.table("x");
        Table y = call.table("y");
        List<Integer> xKeys = mergeKeys(call, x, "by.x", x, y);
        List<Integer> yKeys = mergeKeys(call, y, "by.y", x, y);
        if (xKeys.isEmpty() || xKeys.size() != yKeys.size()) {
            throw FurrowException.name(
                    "merge needs the same number of key columns, at least one, on each side. Name them with by, or with by.x and by.y.");
        }
        List<Condition> conditions = IntStream.range(0, xKeys.size())
                .mapToObj(
                        k -> condition(call, y.column(yKeys.get(k)), Condition.Operator.EQUAL, x.column(xKeys.get(k))))
                .toList();
        Join.Pairs pairs = new Join(
                        conditions,
                        null,
                        Join.Matches.ALL,
                        call.flag(call.has("all.x") ? "all.x" : "all"),
                        call.flag("allow.cartesian"),
                        null)
                .run(job);
        Column xRows = pairs.iRows();
        Column yRows = pairs.xRows();
        List<Column> keys = conditions.stream()
                .map(condition -> GatheredColumn.of(condition.i(), pairs.iRows()))
                .toList();
        if (call.flag(call.has("all.y") ? "all.y" : "all")) {
            Column unmatched = new Subset(yRows, Groups.single(yRows.rows()))
                    .complement(job, Groups.single(y.rows()))
                    .rowNumbers();
            keys = conditions.stream()
                    .map(condition -> Columns.stack(
                            job,
                            List.of(
                                    GatheredColumn.of(condition.i(), pairs.iRows()),
                                    GatheredColumn.of(condition.x(), unmatched))))
                    .toList();
            xRows = Columns.stack(
                    job, List.of(xRows, ConstantColumn.missing(DataType.INTEGER).repeated(unmatched.rows())));
            yRows = Columns.stack(job, List.of(yRows, unmatched));
        }
        List<String> keyNames = x.withColumns(xKeys).names();
        Table merged = beside(
                new Table(keyNames, keys),
                Tables.select(job, x.withoutColumns(xKeys), xRows),
                Tables.select(job, y.withoutColumns(yKeys), yRows),
                call.texts("suffixes"));
        return new Value.Rows(
                call.flag("sort")
                        ? Tables.select(job, merged, Sort.order(job, SortKey.ascending(keys)))
                                .keyedBy(keyNames)
                        : merged);
    }

    private static List<Integer> mergeKeys(Invocation call, Table side, String own, Table x, Table y) {
        if (call.has(own) || call.has("by")) {
            return call.columnsOf(side, call.has(own) ? own : "by");
        }
        // Which rows were chosen decides whether a table kept its key, so a trial may be wrong about it.
        if (call.context().isTrial() && (!x.key().isEmpty() || x.rows() > 0)) {
            throw new Undecided();
        }
        List<String> shared = x.key().stream().filter(y.key()::contains).toList();
        if (shared.isEmpty()) {
            shared = x.key().isEmpty()
                    ? x.names().stream().filter(name -> y.position(name) >= 0).toList()
                    : x.key();
        }
        return shared.stream().map(name -> Values.position(side, name)).toList();
    }

    private static Table beside(Table keys, Table x, Table y, List<String> suffixes) {
        if (suffixes.size() != 2) {
            throw FurrowException.type("suffixes must be two texts");
        }
        List<String> names = new ArrayList<>(keys.names());
        x.names().forEach(name -> names.add(y.position(name) < 0 ? name : name + suffixes.get(0)));
        y.names()
                .forEach(name ->
                        names.add(x.position(name) < 0 && keys.position(name) < 0 ? name : name + suffixes.get(1)));
        return new Table(
                names,
                Stream.of(keys, x, y).flatMap(table -> table.columns().stream()).toList());
    }

    private static List<Table> sameColumns(Invocation call) {
        List<Table> tables = List.of(call.table("x"), call.table("y"));
        if (tables.get(0).width() == 0
                || !tables.get(0).names().equals(tables.get(1).names())) {
            throw FurrowException.type(call.name() + " needs two tables with the same columns in the same order");
        }
        return tables;
    }

    private static Table distinct(Job job, Table table) {
        return Values.rows(job, table, Grouping.of(job, table.columns()).firstRows(job));
    }

    private static Value among(Invocation call, boolean wanted) {
        Job job = call.job();
        Table x = distinct(job, sameColumns(call).getFirst());
        Table y = call.table("y");
        List<Condition> conditions = IntStream.range(0, x.width())
                .mapToObj(k -> condition(call, y.column(k), Condition.Operator.EQUAL, x.column(k)))
                .toList();
        Column matches = new Join(conditions, null, Join.Matches.FIRST, true, true, null)
                .run(job)
                .xRows();
        return new Value.Rows(Values.rows(
                job, x, RowSet.where(job, DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, wanted), matches))));
    }
}
