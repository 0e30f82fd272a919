package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Choices;
import furrow.engine.function.InPlaceFunctions;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Tables;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One {@code DT[i, j, by]}: chooses rows, groups them, evaluates {@code j} once for all groups, and makes the result. */
final class Query {
    final Evaluator evaluator;
    final Table table;
    final Scope scope;
    final Clauses clauses;
    final Builder builder;
    final Node.Index node;

    Query(Evaluator evaluator, Node.Index node, Table table, Scope scope) {
        this.evaluator = evaluator;
        this.node = node;
        this.scope = scope;
        clauses = new Clauses(node);
        this.table = table;
        builder = evaluator.builder("", node.place());
    }

    Value run() {
        Node i = clauses.get("i");
        Node j = clauses.get("j");
        boolean grouped = clauses.grouping() != null;
        if (j == null && grouped) {
            throw FurrowException.type(
                    "by needs a j that says what to compute for each group, as in DT[, .N, by = sym]");
        }
        if (j != null && flag("which", false)) {
            throw FurrowException.type("which = TRUE gives row numbers, so it takes no j");
        }
        // `!` is read here, since before a table or row numbers it means "all others".
        Node excluded = i == null ? null : i.operandOf("!");
        boolean negated = excluded != null;
        Value chosen = i == null ? null : evaluateI(excluded == null ? i : excluded);
        locate(i);
        if (chosen == Value.Nothing.NULL) {
            return new Value.Rows(clauses.isUpdate() ? table : new Table(List.of(), List.of()));
        }
        if (chosen instanceof Vector test && test.type().equals(DataType.LOGICAL) && clauses.get("on") == null) {
            Vector condition = negated ? (Vector) evaluator.calls().builtin("!", node.place(), scope, test) : test;
            if (!grouped && j instanceof Node.Name count && count.name().equals(".N")) {
                return Vector.of(RowChoice.count(builder, table, condition));
            }
            return finish(RowChoice.filter(builder, table, condition));
        }
        Value ofRanges = chosen == null || negated || j == null ? null : WindowJoin.attempt(this, chosen, j);
        if (ofRanges != null) {
            return ofRanges;
        }
        return finish(chosen == null ? RowChoice.all(table) : choose(chosen, negated));
    }

    /** A setting such as {@code which = TRUE}, or null if it is not given. */
    @Nullable
    Constant setting(String name) {
        Node written = clauses.get(name);
        if (written == null) {
            return null;
        }
        if (!(evaluator.evaluateKnown(written, scope) instanceof Vector value && value.isScalar())) {
            throw new QueryException(
                    FurrowException.Category.TYPE, "`" + name + "` must be a single value", written.place());
        }
        return builder.scalar(value);
    }

    boolean flag(String name, boolean otherwise) {
        Constant value = setting(name);
        if (value != null && (value.missing() || !value.type().equals(DataType.LOGICAL))) {
            throw FurrowException.type("`" + name + "` must be TRUE or FALSE");
        }
        return value == null ? otherwise : value.bits() != 0;
    }

    boolean sortsGroups() {
        return clauses.get("by") == null || flag("keyby", false);
    }

    /** Whether rows of i that match nothing are left out. */
    boolean dropsUnmatched() {
        Node nomatch = clauses.get("nomatch");
        if (clauses.isUpdate() || (nomatch != null && evaluator.evaluateKnown(nomatch, scope) == Value.Nothing.NULL)) {
            return true;
        }
        Constant value = setting("nomatch");
        if (value != null && !value.missing() && (value.type().isText() || value.number() != 0)) {
            throw FurrowException.type("nomatch must be NULL, to drop rows without a match, or NA, to keep them");
        }
        return value != null && !value.missing();
    }

    private void locate(@Nullable Node clause) {
        builder.job().locate((clause == null ? node : clause).place().inProfile());
    }

    private Value evaluateI(Node i) {
        if (clauses.get("i") instanceof Node.Literal alone && alone.token().is("NA")) {
            return Vector.missing(DataType.INTEGER);
        }
        return evaluator.evaluateTableFirst(
                i,
                clauses.variableInI(scope) != null
                        ? scope
                        : Frame.of(scope, builder, table, Groups.single(table.rows()))
                                .forI());
    }

    private RowChoice choose(Value chosen, boolean negated) {
        Job job = builder.job();
        if (chosen instanceof Value.Items
                && requireNonNull(clauses.get("i")).calls("==", "!=", "<", "<=", ">", ">=", "is.na")) {
            throw FurrowException.type(
                    "this tests several columns at once. For rows where any passes, write rowSums(test) > 0.");
        }
        if (!(chosen instanceof Vector numbers && numbers.type().isNumber())) {
            return negated ? RowChoice.of(job, table, Lookup.unmatched(this, chosen)) : join(chosen);
        }
        if (clauses.get("on") != null) {
            throw FurrowException.type("numbers in i are row numbers. To look them up, write .(numbers).");
        }
        Groups rows = Groups.single(table.rows());
        Subset subset = Subset.of(builder, rows, numbers, false);
        Column rowNumbers = (negated ? subset.complement(job, rows) : subset).rowNumbers();
        if (dropsUnmatched()) {
            Column present = IsMissing.presentRows(job, rowNumbers);
            if (clauses.isUpdate() && present.rows() < rowNumbers.rows()) {
                throw FurrowException.value(":= cannot change a row that does not exist. Add rows with rbind.");
            }
            rowNumbers = GatheredColumn.of(rowNumbers, present);
        }
        return RowChoice.of(job, table, rowNumbers);
    }

    /** As in data.table, groups and columns chosen by position are made from x alone. */
    private RowChoice join(Value i) {
        RowChoice rows = Lookup.join(this, i);
        Node j = clauses.get("j");
        boolean byPosition = j != null
                && ColumnChoice.isSelection(j, rows.view())
                && (j.calls(":")
                        || j.parts().stream()
                                .noneMatch(part -> part instanceof Node.Name
                                        || (part instanceof Node.Literal literal
                                                && literal.token().kind() == Token.Kind.STRING)));
        return byPosition || clauses.grouping() != null ? rows.withOwnKeys() : rows;
    }

    private Value finish(RowChoice rows) {
        Node j = clauses.get("j");
        if (flag("which", false)) {
            return Vector.of(RelabelledColumn.plus(rows.sourceRows(), 1));
        }
        if (j == null) {
            return new Value.Rows(rows.view());
        }
        locate(clauses.grouping());
        Keys keys = Keys.of(this, rows);
        locate(j);
        boolean selection = ColumnChoice.isSelection(j, rows.view());
        if (!flag("with", true) || (keys.table().width() == 0 && selection)) {
            Table offered = ColumnChoice.excluded(j) == null ? rows.view() : withoutI(rows.view());
            return new Value.Rows(offered.withColumns(ColumnChoice.of(evaluator, j, offered, scope)));
        }
        if (selection && j.calls(":")) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    "a range in j chooses columns, which by cannot group. For the numbers in it, write .("
                            + j.place().summary() + ").",
                    j.place());
        }
        Frame frame = frame(rows, keys);
        if (clauses.isUpdate()) {
            Table updated = Update.apply(this, (Node.Call) j, rows, frame);
            if (clauses.get("keyby") != null
                    && keys.sorted()
                    && keys.bare()
                    && table.names().containsAll(keys.table().names())) {
                updated = InPlaceFunctions.withKey(
                        builder.job(),
                        updated,
                        keys.table().names().stream().map(updated::position).toList());
            }
            new CallSite(evaluator, scope).replace(node.target(), table, updated);
            return new Value.Rows(updated);
        }
        return result(j, evaluator.evaluate(Labels.inJ(j, clauses.grouping() != null), frame), rows, keys);
    }

    /** What the query gives for the value of j. */
    Value result(Node j, Value ofJ, RowChoice rows, Keys keys) {
        Value value = clauses.grouping() != null && ofJ instanceof Vector
                ? new Value.Items(List.of(Labels.of(j)), List.of(ofJ), false)
                : ofJ;
        if (keys.table().width() > 0) {
            return new Value.Rows(keys.beside(builder, columnsOf(value)));
        }
        if (!(value instanceof Value.Items)) {
            return value;
        }
        // As in data.table, a list computed from no chosen rows has no rows, even if it only counts them.
        return new Value.Rows(
                listed(builder, rows.view(), columnsOf(value), clauses.get("i") == null || clauses.grouping() != null));
    }

    /** The table of a list that was computed from some rows. */
    static Table listed(Builder builder, Table rows, Value.Items columns, boolean evenIfEmpty) {
        try (Job.Step step = builder.job().step("compute columns")) {
            Table result = Values.table(builder, columns);
            result = rows.rows() > 0 || evenIfEmpty
                    ? result
                    : Tables.select(builder.job(), result, new SequenceColumn(0, 0));
            step.rows(rows.rows(), result.rows());
            return result.keyedLike(rows);
        }
    }

    private Table withoutI(Table view) {
        return view.withColumns(table.otherPositions(List.of()));
    }

    private static Value.Items columnsOf(Value value) {
        Value.Items items = Values.items(value);
        List<Integer> kept = IntStream.range(0, items.values().size())
                .filter(k -> items.values().get(k) != Value.Nothing.NULL)
                .boxed()
                .toList();
        return items.select(kept);
    }

    Frame frame(RowChoice rows, Keys keys) {
        Table view = rows.view();
        Groups groups = keys.groups();
        Lookup lookup = rows.lookup();
        Frame frame = new Frame(scope, builder, groups, view.names(), name -> {
            int key = keys.table().position(name);
            if (key >= 0 && keys.eachI()) {
                Column own = view.column(view.position(name));
                return Vector.of(GatheredColumn.of(own, groups.firstRows(builder.job())), Groups.each(groups.count()));
            }
            if (key >= 0) {
                return Vector.of(keys.table().column(key), Groups.each(groups.count()));
            }
            Column column = rows.column(name);
            if (column != null && lookup != null && keys.eachI() && lookup.isFromI(name, view)) {
                return Vector.of(
                        GatheredColumn.of(column, groups.firstRows(builder.job())), Groups.each(groups.count()));
            }
            return column == null ? null : Vector.of(column, groups);
        });
        if (keys.table().width() > 0) {
            frame.define(".I", () -> Vector.of(RelabelledColumn.plus(rows.sourceRows(), 1), groups));
        }
        if (lookup != null && keys.eachI() && !keys.sorted()) {
            frame.define(
                    ".GRP",
                    () -> Vector.of(
                            RelabelledColumn.plus(
                                    GatheredColumn.of(lookup.iRows(), groups.firstRows(builder.job())), 1),
                            Groups.each(groups.count())));
        }
        if (keys.eachI() && !dropsUnmatched()) {
            frame.define(
                    ".I",
                    () -> Choices.coalesce(
                            builder, Vector.of(RelabelledColumn.plus(rows.sourceRows(), 1), groups), Vector.of(0L)));
            frame.define(
                    ".N",
                    () -> builder.sizes(
                            groups.subset(builder.job(), IsMissing.presentRows(builder.job(), rows.sourceRows()))));
        }
        frame.define(
                ".BY",
                () -> new Value.Items(
                        keys.table().names(),
                        keys.table().columns().stream()
                                .<Value>map(key -> Vector.of(key, Groups.each(groups.count())))
                                .toList(),
                        false));
        List<Integer> subset = ColumnChoice.ofSubset(evaluator, clauses.get(".SDcols"), table, keys.usedNames(), scope);
        frame.define(
                ".SD",
                () -> new Value.Items(
                        subset.stream().map(view.names()::get).toList(),
                        subset.stream()
                                .<Value>map(position -> Vector.of(view.column(position), groups))
                                .toList(),
                        true));
        return frame;
    }
}
