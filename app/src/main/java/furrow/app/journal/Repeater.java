package furrow.app.journal;

import furrow.app.text.Failures;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.Statement;
import furrow.engine.Statement.Repetition;
import furrow.engine.Variable;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs a stored statement again in a session. It changes only the variables that it is known to make, or none if it fails. */
record Repeater(Session session, Monitor monitor, Session.Listener listener) {
    static final String OTHER_ROWS = "it edits rows by their positions, and the rows are no longer the same";
    private static final String ALIAS = "DT";
    private static final String ANY_LENGTH = "any";

    /** The step, with a record of what it met now. */
    Step.Run repeat(Step.Run step) {
        if (step.unrepeatable()) {
            throw FurrowException.value("its value was not kept, and its steps cannot make it. Run its query again.");
        }
        try {
            String met =
                    step.rows().isEmpty() ? "" : witness(session, step.makes().getFirst(), step.rows(), monitor);
            String witness = step.witness().startsWith(ANY_LENGTH) ? withoutLength(met) : met;
            if (!step.witness().isEmpty() && !step.witness().equals(witness)) {
                return step.skippedFor(OTHER_ROWS);
            }
            return runAside(step).with(run -> {
                run.witness = witness;
                run.skipped = "";
            });
        } catch (FurrowException failure) {
            if (step.skipped().isEmpty() || Failures.isCancellation(failure)) {
                throw failure;
            }
            return step.skippedFor(Failures.oneLine(failure));
        }
    }

    private Step.Run runAside(Step.Run step) {
        try (Session aside = session.scratch()) {
            // A variable named DT, which did not exist then, would take the place of the current table.
            session.variables().stream()
                    .map(Variable::name)
                    .filter(name -> !name.equals(ALIAS) && !step.makes().contains(name))
                    // Any variable might stand in for the column that a skipped step lacks.
                    .filter(_ -> step.skipped().isEmpty())
                    .forEach(name -> aside.adopt(name, session, name));
            step.uses().forEach(name -> aside.adopt(known(step, name), session, name));
            Statement statement =
                    statementOf(step.text(), known(step, step.on()), step.seed(), step.moment(), step.folder());
            try (Result result = aside.repeat(statement, ImportOptions.of(step.options()), monitor, listener)) {
                if (step.makes().contains(Step.RESULT) && result.snapshot() != null) {
                    aside.bind(Step.RESULT, result.snapshot().table());
                }
                Step.Run now = result.statement() == null ? step : withRecordOf(result.statement(), step, aside);
                if (!step.skipped().isEmpty() && now.differsFrom(step)) {
                    throw FurrowException.value(OTHER_ROWS);
                }
                step.makes().forEach(name -> session.adopt(name, aside, known(step, name)));
                return now;
            }
        }
    }

    private Step.Run withRecordOf(Statement statement, Step.Run step, Session aside) {
        Step.Run now = Step.Run.of(step.rows().isEmpty() ? statement : asSound(statement), aside, monitor);
        Map<String, String> digests = new TreeMap<>();
        step.makes()
                .forEach(name -> digests.compute(name, (_, _) -> now.digests().get(known(step, name))));
        return step.with(run -> {
            run.moment = now.moment();
            run.reads = now.reads();
            run.digests = digests;
            run.spares = digests.equals(step.digests()) ? step.spares() : Map.of();
        });
    }

    /** The name by which a step's text knows a variable. */
    private static String known(Step.Run step, String variable) {
        return step.aliases().getOrDefault(variable, variable);
    }

    /** A text that stays the same while a table has as many rows, and the same records in the numbered ones. */
    static String witness(Session session, String table, String rows, Monitor monitor) {
        try (Snapshot whole =
                        session.snapshot(table).orElseThrow(() -> FurrowException.name("there is no table " + table));
                Snapshot some = session.ask(whole.table(), ALIAS + "[" + rows + "]", monitor);
                Session scratch = session.scratch()) {
            scratch.bind(table, some.table());
            return whole.table().rows() + " "
                    + scratch.keeper().digest(table, monitor).orElseThrow();
        }
    }

    static String withoutLength(String witness) {
        return witness.replaceFirst("^\\d+", ANY_LENGTH);
    }

    static Statement statementOf(String text, String current, String seed, String moment, String folder) {
        return new Statement(
                text,
                current,
                List.of(),
                List.of(),
                seed.isEmpty() ? null : Long.valueOf(seed),
                moment.isEmpty() ? null : Instant.parse(moment),
                folder.isEmpty() ? null : Path.of(folder),
                List.of(),
                List.of(),
                List.of(),
                Repetition.SOUND);
    }

    /** A statement whose edits by position are guarded in another way. */
    static Statement asSound(Statement statement) {
        return statement.repetition() == Repetition.BY_POSITION
                ? statement.as(statement.text(), Repetition.SOUND)
                : statement;
    }
}
