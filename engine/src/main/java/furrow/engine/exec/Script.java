package furrow.engine.exec;

import furrow.engine.error.FurrowException;
import furrow.engine.function.SqlCall;
import furrow.engine.function.Undecided;
import furrow.engine.sql.parse.SqlParser;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Deferred;
import furrow.engine.value.Value;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a script statement by statement, after a trial run has looked for mistakes. */
public final class Script {
    private final List<Node> statements;
    private final Variables variables;
    private final ScriptSession session;
    private final Given given;

    /** Receives the outcome of each statement. The table is alive only during the call. */
    public interface Observer {
        void done(Place statement, long nanos, @Nullable Table value, @Nullable String variable);

        /** Follows each statement that began, even if it failed. */
        void touched(Place statement, Footprint footprint);
    }

    /**
     * The variables that a statement read and changed.
     *
     * @param byPosition whether it edits rows that it names by where they stand
     */
    public record Footprint(
            List<String> used, List<String> changed, boolean usedDatabase, boolean finished, boolean byPosition) {}

    public Script(Language language, String text, Variables variables, ScriptSession session) {
        this.statements = language == Language.BRACKETS
                ? Parser.parse(text)
                : SqlParser.statements(new Place(text, 0, text.length())).stream()
                        .map(SqlCall::of)
                        .toList();
        this.variables = variables;
        this.session = session;
        given = new Given(session.given());
    }

    /** Whether the script may use a variable. Any name that is none may be a column of the current table, or DT. */
    public boolean mayUse(String variable, boolean isCurrent) {
        List<String> names = statements.stream()
                .flatMap(statement -> statement.names(false).stream())
                .toList();
        return names.contains(variable)
                || mayNameInSql(variable)
                || (isCurrent && (!names.stream().allMatch(variables::has) || mayNameInSql(Variables.ALIAS)));
    }

    private boolean mayNameInSql(String variable) {
        return statements.stream()
                .flatMap(statement -> statement.parts().stream())
                .filter(part -> part.calls(SqlCall.NAME))
                .anyMatch(call -> !(call.operandOf(SqlCall.NAME) instanceof Node.Literal sql)
                        || SqlLexer.tokens(sql.token().value()).stream()
                                .anyMatch(word -> word.value().equalsIgnoreCase(variable)));
    }

    /** Throws the first mistake that can be found without reading a row. */
    public void check(Job job) {
        check(job, statements);
    }

    public void run(Job job, Observer observer) {
        Set<Node> unchecked =
                statements.size() == 1 && bindsFirst(statements.getFirst()) ? Set.of() : check(job, statements);
        Globals globals = new Globals(variables, job, session.currentTable());
        globals.setGiven(given);
        Evaluator evaluator = new Evaluator(job, globals, session);
        globals.setRefresher((name, view) -> new SqlRunner(evaluator, globals).refresh(name, view));
        for (Node statement : statements) {
            long start = System.nanoTime();
            if (unchecked.contains(statement) && !statement.equals(statements.getFirst()) && !bindsFirst(statement)) {
                check(job, List.of(statement));
            }
            boolean finished = false;
            job.locate(statement.place().inProfile());
            try (Job.Step step = job.step(statement.place().summary())) {
                evaluator.isolated(() -> {
                    Value value = evaluate(evaluator, statement);
                    String changed = globals.takeLastChanged();
                    boolean shown = statement instanceof Node.Assign
                            || (changed != null && value.equals(globals.find(changed)));
                    boolean last = statement.equals(statements.getLast());
                    Table table = !(value instanceof Deferred deferred)
                            ? evaluator.display(value, statement.place())
                            : last ? evaluator.display(deferred, !shown, statement.place()) : null;
                    step.rows(0, table == null ? 0 : table.rows());
                    observer.done(statement.place(), System.nanoTime() - start, table, shown ? changed : null);
                });
                finished = true;
            } finally {
                boolean ended = finished;
                job.scoped(() -> observer.touched(statement.place(), globals.takeFootprint(statement, ended)));
            }
        }
    }

    /** One statement of SQL is bound before it reads a row, which is all that its trial would do. */
    private static boolean bindsFirst(Node statement) {
        Node inner =
                statement instanceof Node.Assign assign && assign.operator().equals("<-")
                        ? assign.value()
                        : statement.operandOf("copy");
        return inner != null
                ? bindsFirst(inner)
                : statement.operandOf(SqlCall.NAME) instanceof Node.Literal sql
                        && !sql.token().value().contains(";");
    }

    /** Returns the statements that the trial could not follow to their end. */
    private Set<Node> check(Job job, List<Node> some) {
        Set<Node> undecided = Collections.newSetFromMap(new IdentityHashMap<>());
        try (Job unprofiled = job.unprofiled()) {
            Trial trial = new Trial(variables, unprofiled, session.currentTable());
            trial.setGiven(given.copy());
            Evaluator evaluator = new Evaluator(unprofiled, trial, session);
            boolean follows = true;
            for (Node statement : some) {
                if (!follows || !follow(evaluator, statement)) {
                    undecided.add(statement);
                    follows &= trial.giveUpOn(statement);
                }
            }
        }
        return undecided;
    }

    private boolean follow(Evaluator trial, Node statement) {
        try {
            evaluate(trial, statement);
            return true;
        } catch (Undecided e) {
            return false;
        } catch (FurrowException e) {
            return switch (e.category()) {
                case SYNTAX, NAME, TYPE, CANCELLED -> throw e;
                case VALUE, LIMIT, FILE -> false;
            };
        }
    }

    private Value evaluate(Evaluator evaluator, Node statement) {
        try {
            Given unread = evaluator.globals().given();
            return unread.isAssignedBy(statement)
                    ? unread.assign(evaluator, (Node.Assign) statement)
                    : BareExpression.evaluate(evaluator, statement, statements.size() == 1 && !session.isRepeating());
        } catch (Flow.Exit exit) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX,
                    "break and next belong in a loop, and return in a function",
                    exit.place);
        } catch (StackOverflowError e) {
            throw new QueryException(FurrowException.Category.LIMIT, "this nests too deeply to run", statement.place());
        }
    }
}
