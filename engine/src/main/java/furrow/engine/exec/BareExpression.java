package furrow.engine.exec;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Nesting;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Deferred;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A top-level statement that names columns of the current table. A condition filters it; anything else is computed on it. */
final class BareExpression implements Scope {
    private static final String[] CONDITIONS = {
        "==", "!=", "<", "<=", ">", ">=", "&", "|", "!", "is.na", "between", "grepl"
    };

    private final Globals globals;
    private final Frame frame;
    private final boolean columnsFirst;
    private boolean usedColumn;

    private BareExpression(Globals globals, Frame frame, boolean columnsFirst) {
        this.globals = globals;
        this.frame = frame;
        this.columnsFirst = columnsFirst;
    }

    static Value evaluate(Evaluator evaluator, Node statement, boolean alone) {
        try {
            return asWritten(evaluator, statement, alone);
        } catch (QueryException failure) {
            // Only what has no other meaning is tried on the current table, so that nothing else depends on it.
            boolean unbound = failure.category() == FurrowException.Category.NAME
                    || failure.category() == FurrowException.Category.TYPE;
            Globals globals = evaluator.globals();
            if (unbound
                    && statement instanceof Node.Assign assign
                    && !assign.changesPart()
                    && FormulaBinder.isHarmless(assign.value(), globals)
                    && globals.currentTable() instanceof Value.Rows(Table table)
                    && assign.value().names(false).stream()
                            .anyMatch(name -> Nesting.isIn(name, table) && !globals.has(name))) {
                Value now = evaluator.read(evaluator.renewed(new Value.Rows(table)), assign.place());
                return assign(evaluator, assign, ((Value.Rows) now).table());
            }
            throw failure;
        }
    }

    /** After {@code =}, a value for each row becomes a column, as in a spreadsheet. Anything else becomes a variable. */
    private static Value assign(Evaluator evaluator, Node.Assign assign, Table table) {
        Globals globals = evaluator.globals();
        Builder builder = evaluator.builder("", assign.place());
        Groups rows = Groups.single(table.rows());
        Value value = evaluator.evaluate(
                assign.value(), new BareExpression(globals, Frame.of(globals, builder, table, rows), true));
        if (!assign.operator().equals("=")
                || !(value instanceof Vector each)
                || !each.groups().equals(rows)) {
            return evaluator.assign(assign.target(), value, globals);
        }
        requireNoColumn(assign, table);
        Table both = table.beside(new Table(List.of(assign.target().name()), List.of(builder.column(each))));
        Table wider = new Table(both.names(), both.columns(), table.indices());
        globals.replace(globals.currentName(), table, wider);
        return new Value.Rows(wider);
    }

    private static void requireNoColumn(Node.Assign assign, Table table) {
        if (table.position(assign.target().name()) >= 0) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX,
                    "write == to filter by this column, or <- to make a variable of its name. To change it, write DT[, "
                            + Lexer.quoteName(assign.target().name()) + " := …].",
                    assign.place());
        }
    }

    private static Value asWritten(Evaluator evaluator, Node statement, boolean alone) {
        Globals globals = evaluator.globals();
        boolean mistypedFilter = alone
                && statement instanceof Node.Assign assign
                && assign.operator().equals("=")
                && !globals.has(assign.target().name());
        boolean expression =
                statement instanceof Node.Name || (statement instanceof Node.Call && !statement.calls(":="));
        boolean condition = isCondition(statement);
        boolean needsTable = mistypedFilter
                || (expression && (condition || !statement.names(false).stream().allMatch(globals::has)));
        Value current = needsTable ? globals.currentTable() : null;
        if (current instanceof Value.Rows(Table rows) && rows.store() != null) {
            boolean used = statement.names(false).stream().anyMatch(name -> Nesting.isIn(name, rows));
            current = used
                    ? evaluator.renewed(current)
                    : new Value.Rows(rows.store().fixed());
        }
        // Only between brackets can a condition do without some rows of a table.
        List<String> columns = current instanceof Deferred deferred
                ? deferred.names()
                : current instanceof Value.Rows(Table rows) && Stores.lacksRows(rows) ? rows.names() : null;
        if (current != null && columns != null) {
            if (!expression
                    || statement.hasQuery()
                    || hasOwnTable(statement)
                    || statement.names(false).stream().noneMatch(columns::contains)) {
                return evaluator.statement(statement);
            }
            // Between brackets, a number would choose rows by position, and so would !number without parentheses.
            if (condition && !statement.calls("(", "%%", "%/%")) {
                Place place = statement.place();
                Node test = new Node.Call("(", List.of(new Node.Argument("", statement, place)), place, place);
                return evaluator.statement(new Node.Index(
                        new Node.Name(globals.currentName(), place),
                        List.of(new Node.Argument("", test, place)),
                        place));
            }
            current = evaluator.read(current, statement.place());
        }
        Table table = current instanceof Value.Rows(Table rows) ? rows : null;
        if (table != null && statement instanceof Node.Assign assign) {
            requireNoColumn(assign, table);
        }
        if (table == null || !expression) {
            return evaluator.statement(statement);
        }
        Builder builder = evaluator.builder("", statement.place());
        BareExpression scope =
                new BareExpression(globals, Frame.of(globals, builder, table, Groups.single(table.rows())), condition);
        Value value = evaluator.evaluate(statement, scope);
        if (scope.usedColumn
                && value instanceof Vector test
                && test.type().equals(DataType.LOGICAL)
                && (condition || (test.rows() == table.rows() && !test.isScalar()))) {
            return new Value.Rows(RowChoice.filter(builder, table, test).view());
        }
        return value;
    }

    /** As in {@code setkey(other, sym)}. The current table may be too large to read in vain. */
    private static boolean hasOwnTable(Node statement) {
        return statement.names(true).stream()
                .map(Registry::function)
                .anyMatch(function -> function != null
                        && function.topic().equals("Tables")
                        && function.nature() != Builtin.Nature.PURE
                        && function.nature() != Builtin.Nature.SCHEMA);
    }

    /** In a statement that looks like a condition, a column hides a variable. */
    static boolean isCondition(Node statement) {
        return statement.calls(CONDITIONS)
                || statement.calls("(")
                || (statement instanceof Node.Call call && call.function().startsWith("%"));
    }

    @Override
    public @Nullable Value find(String name) {
        Value variable = globals.find(name);
        Value found = columnsFirst || variable == null ? frame.find(name) : variable;
        usedColumn |= found != null && !found.equals(variable);
        return found;
    }

    @Override
    public @Nullable Value findVariable(String name) {
        return globals.find(name);
    }

    @Override
    public void assign(String name, Value value) {
        frame.assign(name, value);
    }

    @Override
    public void replace(String name, Table before, Table after) {
        globals.replace(name, before, after);
    }

    @Override
    public Stream<String> names() {
        return frame.names();
    }

    @Override
    public @Nullable Groups frame() {
        return columnsFirst ? frame.frame() : null;
    }

    /** A column that another table lacks must not be taken from the current one. */
    @Override
    public Scope forQuery() {
        return globals;
    }
}
