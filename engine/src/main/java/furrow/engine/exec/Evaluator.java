package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.Shape;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Nesting;
import furrow.engine.function.Registry;
import furrow.engine.function.Undecided;
import furrow.engine.function.Values;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.plan.Composer;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Deferred;
import furrow.engine.value.Expression;
import furrow.engine.value.Planner;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks the syntax tree. It builds vectors; rows are touched only when something needs their values. */
final class Evaluator {
    private static final int DEEPEST = 1000;

    private final Job job;
    private final Globals globals;
    private final ScriptSession session;
    private final Calls calls = new Calls(this);
    private Planner planner;
    private @Nullable Evaluator typist;
    private int depth;

    Evaluator(Job job, Globals globals, ScriptSession session) {
        this.job = job;
        this.globals = globals;
        this.session = session;
        this.planner = new Planner(job);
    }

    Job job() {
        return job;
    }

    Globals globals() {
        return globals;
    }

    ScriptSession session() {
        return session;
    }

    Planner planner() {
        return planner;
    }

    Calls calls() {
        return calls;
    }

    /** An evaluator for calls on no rows, which give types. It leaves no trace in the profile. */
    Evaluator typist() {
        if (typist == null) {
            // A trial would take the fixed values of a formula for stand-ins.
            typist = trial() == null
                    ? new Evaluator(job.unprofiled(), globals, session)
                    : new Evaluator(job, new Globals(globals.variables(), job, session.currentTable()), session);
        }
        return typist;
    }

    Composer composer(Scope scope) {
        return new Composer(new CallSite(typist(), scope));
    }

    @Nullable
    Trial trial() {
        return globals instanceof Trial trial ? trial : null;
    }

    Builder builder(String name, Place place) {
        return new Builder(planner, session.zone(), name, place, 0);
    }

    /** Runs an action that keeps nothing but variables, and frees all else that it made. */
    void isolated(Runnable action) {
        if (trial() != null) {
            action.run();
            return;
        }
        Planner outer = planner;
        planner = new Planner(job);
        calls.forget();
        try {
            job.scoped(action);
        } finally {
            planner = outer;
            if (typist != null) {
                typist.job.close();
                typist = null;
            }
            calls.forget();
        }
    }

    Value statement(Node node) {
        return evaluateDeferring(node, globals);
    }

    Value evaluate(Node node, Scope scope) {
        return read(evaluateDeferring(node, scope), node.place());
    }

    Value read(Value value, Place place) {
        try {
            return value instanceof Deferred deferred
                    ? new Value.Rows(deferred.load(job, "this use of the table cannot run on the server"))
                    : Stores.fixed(value);
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }

    /** A variable's value as it is now, which differs only for a store that has changed. */
    Value renewed(Value value) {
        return Stores.renewed(value, globals.variables(), session.importer(), job);
    }

    /** Like {@link #evaluate}, but it leaves a remote table unread, and a store as one. */
    Value evaluateDeferring(Node node, Scope scope) {
        job.monitor().checkCancelled();
        if (globals instanceof Trial trial) {
            trial.countStep();
        }
        depth++;
        try {
            if (depth > DEEPEST) {
                throw FurrowException.limit("this nests too deeply to run");
            }
            return switch (node) {
                case Node.Literal literal -> classify(Literals.valueOf(literal.token()), true);
                case Node.Name name -> lookUp(name.name(), scope);
                case Node.Call _, Node.Index _
                when Binder.takes(node, this, scope) -> new Binder(this, scope).evaluate(node);
                case Node.Call call -> calls.evaluate(call, scope);
                case Node.Index index ->
                    classify(Indexing.apply(this, index, evaluate(index.target(), scope), scope), false);
                case Node.Assign assign ->
                    assign(targetOf(assign, scope), evaluateDeferring(assign.value(), scope), scope);
                case Node.Lambda lambda -> new Closure(lambda, Map.of(), scope);
                case Node.Block block -> block(block, scope);
                case Node.If choice -> Flow.choose(this, choice, scope);
                case Node.For loop -> Flow.loop(this, loop, scope);
                case Node.Jump jump -> throw new Flow.Exit(jump.place(), jump.leavesLoop(), null);
            };
        } catch (FurrowException e) {
            throw QueryException.at(node.place(), e);
        } finally {
            depth--;
        }
    }

    /** Evaluates in a place where a table is expected, so that a column of the same name does not hide it. */
    Value evaluateTableFirst(Node node, Scope scope) {
        return node instanceof Node.Name name && scope.findVariable(name.name()) instanceof Value.Rows table
                ? read(renewed(table), node.place())
                : evaluate(node, scope);
    }

    /** Evaluates something whose value decides what happens next. */
    Value evaluateKnown(Node node, Scope scope) {
        Value value = evaluate(node, scope);
        requireKnown(value);
        return value;
    }

    void requireKnown(Value value) {
        if (!isKnown(value)) {
            throw new Undecided();
        }
    }

    boolean isKnown(Value value) {
        return !(globals instanceof Trial trial) || trial.isKnown(value);
    }

    /** Tells a trial run whether a value is the one that the real run will have. */
    Value classify(Value value, boolean real) {
        return globals instanceof Trial trial ? trial.classify(value, real) : value;
    }

    /** {@code DT$a <- 1} changes the table that DT stands for, where {@code DT <- x} makes a variable of that name. */
    private Node.Name targetOf(Node.Assign assign, Scope scope) {
        Node.Name target = assign.target();
        return assign.changesPart() && scope instanceof Globals
                ? new Node.Name(globals.resolve(target.name()), target.place())
                : target;
    }

    Value assign(Node.Name target, Value value, Scope scope) {
        Value stored =
                scope instanceof Globals ? classify(detach(builder("", target.place()), value), isKnown(value)) : value;
        scope.assign(target.name(), stored);
        return stored;
    }

    /** A table that has not been read, as a statement shows it: in part, whole if that is the script's answer, or not at all. */
    @Nullable
    Table display(Deferred deferred, boolean asked, Place place) {
        try {
            return session.showsPreviews() ? deferred.freshPreview(job) : asked ? deferred.load(job, null) : null;
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }

    /** A value as a table, or null if it has no such form. */
    @Nullable
    Table display(Value given, Place place) {
        Value value = given instanceof Value.Items list ? flattened(list) : given;
        boolean tabular = value instanceof Value.Items items
                ? items.values().stream().allMatch(Vector.class::isInstance)
                : value instanceof Vector || value instanceof Value.Rows;
        try {
            return tabular
                    ? Values.table(
                            builder("", place), value instanceof Value.Items items ? padded(items, place) : value)
                    : null;
        } catch (FurrowException e) {
            throw QueryException.at(place, e);
        }
    }

    /** A table among values, as in the summary of a fit, is shown by its columns. */
    private static Value.Items flattened(Value.Items list) {
        if (list.values().stream().filter(Values::isTable).count() != 1
                || list.values().size() == 1) {
            return list;
        }
        List<String> names = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (int k = 0; k < list.values().size(); k++) {
            Value.Items part = Values.isTable(list.values().get(k))
                    ? Values.items(list.values().get(k))
                    : list.select(List.of(k));
            names.addAll(part.names());
            values.addAll(part.values());
        }
        return new Value.Items(names, values, false);
    }

    /** A list may have items of any lengths, and is shown with the shorter ones filled up. */
    private Value padded(Value.Items items, Place place) {
        Builder builder = builder("", place);
        List<Vector> vectors = Values.vectors(items);
        long rows = vectors.stream().mapToLong(Vector::rows).max().orElse(0);
        Groups groups = Groups.single(rows);
        List<Value> columns = vectors.stream()
                .<Value>map(vector -> vector.rows() == rows
                        ? vector
                        : builder.gather(
                                vector, RowNumbers.missingOutside(new SequenceColumn(0, rows), vector.rows()), groups))
                .toList();
        return new Value.Items(items.names(), columns, true);
    }

    private Value block(Node.Block block, Scope scope) {
        Value last = Value.Nothing.NULL;
        for (Node statement : block.statements()) {
            last = evaluateDeferring(statement, scope);
        }
        return last;
    }

    private Value lookUp(String name, Scope scope) {
        Value value = scope.find(name);
        if (value != null) {
            return classify(renewed(value), false);
        }
        value = Registry.constants().get(name.startsWith("..") ? name.substring(2) : name);
        value = value == null ? Registry.function(name) : value;
        if (value != null) {
            return classify(value, true);
        }
        if (name.equals(Variables.ALIAS)) {
            throw FurrowException.name("there is no current table. Open a file, or write DT <- fread(\"file.csv\").");
        }
        String before = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        String advice = switch (name) {
            case "true", "false", "True", "False", "null", "na" -> " Write " + name.toUpperCase(Locale.ROOT) + ".";
            case String _
            when !before.isEmpty()
                    && scope.find(before) instanceof Vector values
                    && Shape.of(values.type()).items() != null -> " " + Nesting.aboutLists(before);
            default ->
                Spelling.suggest(
                        name,
                        Stream.concat(
                                        scope.names(),
                                        Registry.constants().keySet().stream().sorted())
                                .toList());
        };
        throw FurrowException.name("no column or variable named " + Spelling.quote(name) + "."
                + (advice.isEmpty() ? " If it is text, put it between quotes." : advice));
    }

    /** The value with nothing left to compute, so that it can outlive the statement. */
    private Value detach(Builder builder, Value value) {
        return switch (value) {
            case Vector vector
            when vector.isScalar() -> new Vector(builder.scalar(vector), Groups.single(1), vector.names());
            case Vector vector -> {
                Column column = builder.column(vector);
                // Views of views would otherwise grow deeper with each turn of a loop.
                boolean nested = column instanceof GatheredColumn view && view.source() instanceof GatheredColumn;
                yield new Vector(
                        new Expression.Data(nested ? Columns.copy(job, column) : column),
                        Groups.single(column.rows()),
                        vector.names());
            }
            case Value.Items items ->
                new Value.Items(
                        items.names(),
                        items.values().stream()
                                .map(item -> detach(builder, item))
                                .toList(),
                        items.rectangular());
            case Closure closure
            when closure.home() != null -> {
                Map<String, Value> captured = new HashMap<>(closure.captured());
                for (Scope scope = closure.home(); scope instanceof Locals locals; scope = locals.outer()) {
                    locals.values()
                            .forEach((name, local) -> captured.putIfAbsent(
                                    name,
                                    local instanceof Closure inner
                                            ? new Closure(inner.definition(), inner.captured(), null)
                                            : detach(builder, local)));
                }
                yield new Closure(closure.definition(), captured, null);
            }
            default -> value;
        };
    }
}
