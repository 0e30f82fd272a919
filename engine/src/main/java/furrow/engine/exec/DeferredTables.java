package furrow.engine.exec;

import furrow.engine.function.Argument;
import furrow.engine.function.Builtin;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Constant;
import furrow.engine.plan.Deferred;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.remote.RemoteTable;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The few functions that take a table without reading all of it. For any other, it is read first. */
final class DeferredTables {
    private static final Set<String> FUNCTIONS =
            Set.of("head", "nrow", "names", "colnames", "ncol", "copy", "fwrite", "replacePartition");

    private DeferredTables() {}

    static boolean areTakenBy(Value function) {
        return function instanceof Closure
                || (function instanceof Builtin builtin && FUNCTIONS.contains(builtin.name()));
    }

    /** Calls one of those functions, given how to call it with ordinary tables. */
    static Value call(
            Builtin function, List<Argument> arguments, Builder builder, Function<List<Argument>, Value> ordinary) {
        Job job = builder.job();
        if (!arguments.isEmpty() && arguments.getFirst().value() instanceof RemoteTable remote) {
            Constant count =
                    arguments.size() == 2 && arguments.getLast().value() instanceof Vector n ? n.constant() : null;
            if (function.name().equals("head")
                    && (arguments.size() == 1
                            || (count != null
                                    && count.type().isNumber()
                                    && count.number() >= 0
                                    && count.number() % 1 == 0))) {
                return remote.head(count == null ? TopRows.HEAD_ROWS : (long) count.number());
            }
            if (function.name().equals("nrow")) {
                return Vector.of(remote.count(job));
            }
        }
        return ordinary.apply(arguments.stream()
                .map(argument -> argument.value() instanceof Deferred deferred
                        ? read(function, argument, deferred, job)
                        : new Argument(argument.name(), argument.node(), () -> Stores.fixed(argument.value())))
                .toList());
    }

    private static Argument read(Builtin function, Argument argument, Deferred deferred, Job job) {
        Table table = function.nature() == Builtin.Nature.SCHEMA && deferred instanceof RemoteTable remote
                ? remote.header()
                : deferred.load(job, function.name().equals("head") ? "this head cannot run on the server" : null);
        return new Argument(argument.name(), argument.node(), () -> new Value.Rows(table));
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
}
