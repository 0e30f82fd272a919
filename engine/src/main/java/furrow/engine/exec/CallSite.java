package furrow.engine.exec;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Argument;
import furrow.engine.function.Caller;
import furrow.engine.function.FilesAndDatabases;
import furrow.engine.group.Groups;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Deferred;
import furrow.engine.value.Planner;
import furrow.engine.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The interpreter as a built-in sees it from one scope. */
record CallSite(Evaluator evaluator, Scope scope) implements Caller {
    @Override
    public Planner planner() {
        return evaluator.planner();
    }

    @Override
    public ZoneId zone() {
        return evaluator.session().zone();
    }

    @Override
    public @Nullable Groups frame() {
        return scope.frame();
    }

    @Override
    public Value evaluate(Node node) {
        return evaluator.evaluate(node, scope);
    }

    @Override
    public Value evaluate(Node node, Value data) {
        Builder builder = evaluator.builder("", node.place());
        if (data instanceof Value.Rows(Table table)) {
            return evaluator.evaluate(node, Frame.of(scope.forQuery(), builder, table, Groups.single(table.rows())));
        }
        if (!(data instanceof Value.Items items)) {
            throw FurrowException.type("a table or a list is needed here, not " + data.describe());
        }
        if (items.rectangular()) {
            return evaluator.evaluate(node, Indexing.frame(builder, items, scope));
        }
        Locals locals = new Locals(scope.forQuery());
        for (int k = 0; k < items.names().size(); k++) {
            locals.values().putIfAbsent(items.names().get(k), items.values().get(k));
        }
        return evaluator.evaluate(node, locals);
    }

    @Override
    public Value call(Value function, List<Argument> arguments, Place place) {
        return evaluator.read(evaluator.calls().apply(function, arguments, place, scope), place);
    }

    @Override
    public void replace(Node variable, Table before, Table after) {
        String name = Update.variableOf(variable);
        if (name != null
                && (scope.findVariable(name) instanceof Deferred || scope.findVariable(name) instanceof Value.Items)) {
            rebind(variable, new Value.Rows(after), scope);
        } else if (name != null) {
            scope.replace(name, before, after);
        }
    }

    /** Makes the variable that a changed table was written as, if any, hold another value. */
    static void rebind(Node target, Value value, Scope scope) {
        String name = Update.variableOf(target);
        Scope home = scope;
        while (name != null && home instanceof Locals locals && !locals.values().containsKey(name)) {
            home = locals.outer();
        }
        home = home.forQuery();
        if (name != null) {
            home.assign(home instanceof Globals globals ? globals.resolve(name) : name, value);
        }
    }

    @Override
    public boolean isTrial() {
        return evaluator.trial() != null;
    }

    @Override
    public void requireKnown(Value value) {
        evaluator.requireKnown(value);
    }

    @Override
    public Value sql(Place text) {
        return new SqlRunner(evaluator, scope).run(text);
    }

    @Override
    public void print(Table table) {
        evaluator.session().print(table);
    }

    @Override
    public Table read(Path file, ImportOptions options) {
        return evaluator.session().read(file, options, evaluator.job());
    }

    @Override
    public FilesAndDatabases filesAndDatabases() {
        return evaluator.session();
    }

    @Override
    public Random random() {
        // A trial must not use up the numbers that follow a seed.
        return isTrial() ? new Random(0) : evaluator.session().random();
    }

    @Override
    public Instant now() {
        return evaluator.session().now();
    }
}
