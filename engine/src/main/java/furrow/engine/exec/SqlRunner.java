package furrow.engine.exec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.function.FileFunctions;
import furrow.engine.function.Undecided;
import furrow.engine.io.ImportOptions;
import furrow.engine.plan.Composer;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Schemas;
import furrow.engine.sql.Catalog;
import furrow.engine.sql.Names;
import furrow.engine.sql.SqlBinder;
import furrow.engine.sql.function.Widening;
import furrow.engine.sql.parse.SqlParser;
import furrow.engine.sql.tree.Command;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.time.Unit;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs SQL on a script's variables. A trial only binds it, which finds all its mistakes. */
final class SqlRunner implements Catalog {
    private final Evaluator evaluator;
    private final Globals globals;
    private final Scope scope;

    /** The variables that the present statement has read, as they were. */
    private final Map<String, Value> inputs = new HashMap<>();

    SqlRunner(Evaluator evaluator, Scope scope) {
        this.evaluator = evaluator;
        this.scope = scope;
        globals = evaluator.globals();
    }

    /** The value of the last statement. */
    Value run(Place sql) {
        Value last = Value.Nothing.NULL;
        for (Place statement : SqlParser.statements(sql)) {
            inputs.clear();
            try {
                Command command = SqlParser.parse(statement);
                last = bound(binder -> run(command, binder, statement));
            } catch (FurrowException e) {
                throw QueryException.at(statement, e);
            }
        }
        return last;
    }

    /** The table of a view whose inputs have changed. */
    void refresh(String name, Variables.View view) {
        Command.Create create = (Command.Create) SqlParser.parse(view.statement());
        Value rows = bound(binder -> answer(binder.query(create.query(), create.columns())));
        globals.variables().put(name, rows, new Variables.View(view.statement(), Map.copyOf(inputs)));
    }

    private Value bound(Function<SqlBinder, Value> statement) {
        return Widening.attempt(evaluator.job().monitor().losses(), widening -> {
            // A remembered call would fail at the place of an earlier attempt's.
            evaluator.calls().forget();
            evaluator.typist().calls().forget();
            return statement.apply(new SqlBinder(this, widening));
        });
    }

    private Value run(Command command, SqlBinder binder, Place statement) {
        return switch (command) {
            case Command.Show show -> answer(binder.query(show.query(), List.of()));
            case Command.Create create -> create(create, binder, statement);
            case Command.Drop drop -> drop(drop);
            case Command.Insert insert -> change(insert.table(), table -> binder.insert(insert, table));
            case Command.Update update -> change(update.target().table(), table -> binder.update(update, table));
            case Command.Delete delete -> change(delete.target().table(), table -> binder.delete(delete, table));
        };
    }

    private Value create(Command.Create create, SqlBinder binder, Place statement) {
        String written = create.name().parts().getLast();
        String taken = Names.among(
                written, globals.names().distinct().toList(), create.name().place());
        if (taken != null && create.ifExists() == Command.IfExists.KEEP) {
            return requireNonNull(globals.find(taken));
        }
        if (taken != null
                && create.ifExists() == Command.IfExists.FAIL
                && !evaluator.session().isRepeating()) {
            throw new QueryException(
                    FurrowException.Category.NAME,
                    Spelling.quote(taken) + " exists already. To replace it, write CREATE OR REPLACE.",
                    create.name().place());
        }
        String name = requireNonNullElse(taken, written);
        Plan plan = binder.query(create.query(), create.columns());
        Value rows = create.view() ? answer(plan) : new Value.Rows(rows(plan, null));
        if (create.view()
                && inputs.keySet().stream()
                        .anyMatch(input -> globals.variables().isMadeFrom(input, name))) {
            throw FurrowException.type("a view cannot be made from itself. Write CREATE OR REPLACE TABLE.");
        }
        globals.assign(name, rows);
        if (create.view() && evaluator.trial() == null) {
            globals.variables().put(name, rows, new Variables.View(statement, Map.copyOf(inputs)));
        }
        return rows;
    }

    private Value drop(Command.Drop drop) {
        List<String> names = drop.names().stream()
                .filter(name -> !drop.ifExists() || Names.among(name.parts().getLast(), names(), name.place()) != null)
                .map(this::variable)
                .toList();
        names.forEach(name -> globals.remove(globals.resolve(name)));
        return Value.Nothing.NULL;
    }

    private Value change(Term.Name written, Function<Table, Plan> query) {
        String name = variable(written);
        if (globals.isView(name)) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    Spelling.quote(name)
                            + " is a view. Change its tables, or make it one with CREATE OR REPLACE TABLE.",
                    written.place());
        }
        Plan table = table(name);
        Table before = table instanceof Plan.Scan(Table rows) ? rows : rows(table);
        Table after = rows(query.apply(before), null);
        new CallSite(evaluator, scope).replace(new Node.Name(name, written.place()), before, after);
        return requireNonNull(scope.findVariable(name));
    }

    private String variable(Term.Name written) {
        String name = Names.among(written.parts().getLast(), names(), written.place());
        if (name == null) {
            throw Names.unknown("table", written.parts().getLast(), names(), written.place());
        }
        return name;
    }

    private Value answer(Plan plan) {
        return evaluator.trial() == null ? PlanRunner.answer(evaluator, scope, plan) : new Value.Rows(rows(plan));
    }

    private Table rows(Plan plan, @Nullable String reason) {
        return evaluator.trial() == null
                ? PlanRunner.rows(evaluator, scope, plan, null, reason)
                : Schemas.of(plan.schema());
    }

    @Override
    public Table rows(Plan plan) {
        return rows(plan, "this part of the query cannot run on the server");
    }

    @Override
    public Composer composer() {
        return evaluator.composer(scope);
    }

    @Override
    public List<String> names() {
        Stream<String> alias = Stream.of(Variables.ALIAS).filter(name -> globals.has(globals.resolve(name)));
        Stream<String> own =
                scope.forQuery() instanceof Locals locals ? locals.values().keySet().stream() : Stream.empty();
        return Stream.of(own, globals.names(), alias)
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    @Override
    public Plan table(String name) {
        Value value = evaluator.renewed(requireNonNull(scope.findVariable(name)));
        inputs.put(globals.resolve(name), value);
        if (!(Binder.operand(Stores.fixed(value)) instanceof Binder.Planned(Plan plan))) {
            throw FurrowException.type(Spelling.quote(name) + " is " + value.describe() + ", not a table");
        }
        if (plan.schema().width() == 0) {
            throw FurrowException.type(Spelling.quote(name) + " has no columns");
        }
        return plan instanceof Plan.Remote remote
                ? new Plan.Remote(remote.table(), inMicroseconds(remote.schema()))
                : plan;
    }

    /** SQL's formulas are made for the unit of a time, which for a server's is known only from its rows. */
    private static Table inMicroseconds(Table schema) {
        return Schemas.of(
                schema.names(),
                schema.columns().stream()
                        .map(Column::type)
                        .map(type -> type.hasUnit() ? type.in(Unit.MICROSECONDS) : type)
                        .toList());
    }

    @Override
    public Vector value(String name) {
        Value value = requireNonNull(scope.findVariable(name));
        inputs.put(name, value);
        evaluator.requireKnown(value);
        if (!(value instanceof Vector single && single.isScalar())) {
            throw FurrowException.type("$" + name + " must be a single value");
        }
        return single;
    }

    @Override
    public Plan file(String path, Map<String, List<String>> options) {
        if (evaluator.trial() != null) {
            throw new Undecided();
        }
        Table table = evaluator.session().read(FileFunctions.path(path), ImportOptions.of(options), evaluator.job());
        if (table.width() == 0) {
            throw FurrowException.value("this file has no columns");
        }
        return ((Binder.Planned) Binder.operand(Stores.fixed(new Value.Rows(table)))).plan();
    }
}
