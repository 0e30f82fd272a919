package furrow.engine.function;

import static java.util.stream.Collectors.joining;

import furrow.engine.column.Column;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Groups;
import furrow.engine.join.Join;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Tables;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;

/** Joins as a spreadsheet's user knows them: x keeps the order of its rows and columns, and gets columns of y. */
final class LookupFunctions {
    private static final String TAKE = "take = NULL, suffix = \".y\"";

    private LookupFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "lookUp(x, y, " + KeyMatch.BY + ", " + TAKE + ", mult = \"error\")",
                "x with the columns take of the matching row of y, or all but its keys. Missing keys match nothing. Several matches are an error, unless mult is \"first\" or \"last\". A key of text matches an integer with the same digits; with read.text, it is read as the other's type.",
                LookupFunctions::lookUp);
        topic.add(
                "joinRows(x, y, " + KeyMatch.BY + ", " + TAKE + ", keep = \"all\")",
                "Like lookUp, with a row for each match. It keeps \"all\" rows of x, the \"matched\" or the \"unmatched\" ones, or all rows of \"both\" tables.",
                LookupFunctions::join);
        topic.add(
                "countMatches(x, y, " + KeyMatch.BY + ")",
                "For each row of x, how many rows of y lookUp finds.",
                call -> new KeyMatch(call).counts());
    }

    private static Value lookUp(Invocation call) {
        KeyMatch match = new KeyMatch(call);
        Table taken = taken(call, match);
        String mult = call.choice("mult", "error", "first", "last");
        if (mult.equals("error") && match.hasRepeatedKeys()) {
            refuseSeveral(call, match);
        }
        Column found = match.pairs(mult.equals("last") ? Join.Matches.LAST : Join.Matches.FIRST, true)
                .xRows();
        Table both = match.x.beside(Tables.select(call.job(), taken, found));
        return new Value.Rows(new Table(both.names(), both.columns(), match.x.indices()));
    }

    private static void refuseSeveral(Invocation call, KeyMatch match) {
        Column rows = rowsWhere(call, match.counts(), ">", 1);
        if (rows.rows() > 0) {
            long row = Columns.get(rows, 0);
            String key = match.xKeys.stream()
                    .map(position -> ValueText.of(match.x.column(position), row, 1, call.zone())[0])
                    .collect(joining(", "));
            throw FurrowException.value("the key " + TextKernels.quote(key) + " is in several rows of the other table."
                    + " Remove its duplicates, or choose one row with mult = \"first\" or mult = \"last\".");
        }
    }

    private static Value join(Invocation call) {
        Job job = call.job();
        KeyMatch match = new KeyMatch(call);
        String keep = call.choice("keep", "all", "matched", "unmatched", "both");
        if (keep.equals("unmatched")) {
            return new Value.Rows(Values.rows(job, match.x, rowsWhere(call, match.counts(), "==", 0)));
        }
        Table taken = taken(call, match);
        Join.Pairs pairs = match.pairs(Join.Matches.ALL, !keep.equals("matched"));
        Table joined = Tables.select(job, match.x, pairs.iRows()).beside(Tables.select(job, taken, pairs.xRows()));
        if (!keep.equals("both")) {
            return new Value.Rows(joined);
        }
        Column others = new Subset(pairs.xRows(), Groups.single(joined.rows()))
                .complement(job, Groups.single(match.y.rows()))
                .rowNumbers();
        List<Integer> ownKeys = match.xKeys.stream().distinct().toList();
        Table keys = new Table(
                match.x.withColumns(ownKeys).names(),
                ownKeys.stream()
                        .map(key -> match.y.column(match.yKeys.get(match.xKeys.indexOf(key))))
                        .toList());
        return new Value.Rows(
                Stacking.stack(call, List.of(joined, Tables.select(job, keys.beside(taken), others)), true, true));
    }

    private static Column rowsWhere(Invocation call, Vector counts, String symbol, long count) {
        Vector test = Comparison.compare(call.quietly(), symbol, counts, Vector.of(count));
        return Subset.of(call.quietly(), counts.groups(), test, false).rowNumbers();
    }

    /** The columns of y that are wanted, under names that x does not have. */
    private static Table taken(Invocation call, KeyMatch match) {
        Table wanted = call.isNull("take")
                ? match.y.withoutColumns(match.yKeys)
                : match.y.withColumns(call.columnsOf(match.y, "take"));
        List<String> names = new ArrayList<>(match.x.names());
        String suffix = call.text("suffix");
        wanted.names().forEach(name -> names.add(match.x.position(name) < 0 ? name : name + suffix));
        return new Table(Values.distinctNames(names).subList(match.x.width(), names.size()), wanted.columns());
    }
}
