package furrow.app.journal;

import furrow.engine.Session;
import furrow.engine.Statement;
import furrow.engine.Statement.Repetition;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import furrow.engine.task.Monitor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes what a step says. */
public final class Rewording {
    private Rewording() {}

    /** Runs another text for a table's step, in a session that has its inputs, and gives it as a step. */
    public static Step.Run edited(Step.Run step, String text, String table, Session session, Monitor monitor) {
        List<Statement> statements = new ArrayList<>();
        Session.Listener listener = new Session.Listener() {
            @Override
            public void statementEnded(Statement statement) {
                statements.add(statement);
            }
        };
        String current = step.on().isEmpty() ? table : step.on();
        session.repeat(
                        Repeater.statementOf(text, current, step.seed(), step.moment(), step.folder()),
                        ImportOptions.of(step.options()),
                        monitor,
                        listener)
                .close();
        if (statements.size() != 1) {
            throw FurrowException.value("a step is one statement. Put several between { and }.");
        }
        Statement statement = statements.getFirst();
        if (statement.repetition() != Repetition.SOUND && statement.repetition() != Repetition.BY_POSITION) {
            throw FurrowException.value("a step cannot use a database. Run this in the editor.");
        }
        Step.Run run = Step.Run.of(statement, session, monitor).with(fields -> fields.options = step.options());
        if (table.equals(Step.RESULT) && run.makes().isEmpty()) {
            return (Step.Run) run.asResult().repeat(session, monitor, new Session.Listener() {});
        }
        if (!run.makes().contains(table)) {
            String name = Lexer.quoteName(table);
            throw FurrowException.value(
                    "this does not change " + name + ". Use := in it, or begin it with " + name + " <-");
        }
        return run;
    }

    /** The same statement on another file; nothing unless it reads just one, which it names in quotes. */
    public static Optional<Step> reading(Step.Run step, Path file) {
        StringBuilder text = new StringBuilder(step.text());
        for (Token token : Lexer.tokens(step.text()).reversed()) {
            if (token.kind() == Token.Kind.STRING && step.reads().keySet().equals(Set.of(token.value()))) {
                text.replace(token.place().start(), token.place().end(), Lexer.quoteText(file.toString()));
            }
        }
        return text.toString().equals(step.text())
                ? Optional.empty()
                : Optional.of(step.with(run -> {
                    run.setText(text.toString());
                    run.reads.clear();
                    run.digests.clear();
                }));
    }

    /** The same step for a variable that has another name. A statement keeps its text, in which that may be a column's too. */
    static Step renamed(Step step, String from, String to) {
        if (!step.uses().contains(from) && !step.makes().contains(from)) {
            return step;
        }
        UnaryOperator<String> name = old -> old.equals(from) ? to : old;
        return switch (step) {
            case Step.Source old ->
                new Step.Source(
                        to, old.file(), old.options(), old.version(), old.kept(), old.keptFor(), old.followed());
            case Step.Setting old -> new Step.Setting(to, old.value());
            case Step.Kept old -> new Step.Kept(to, old.files(), old.form(), old.lines(), old.from());
            case Step.Copy old -> new Step.Copy(name.apply(old.variable()), name.apply(old.from()));
            case Step.Run old ->
                old.with(run -> {
                    run.on = name.apply(old.on());
                    run.uses = old.uses().stream().map(name).toList();
                    run.makes = old.makes().stream().map(name).toList();
                    run.aliases.putIfAbsent(from, from);
                    Stream.of(run.digests, run.spares, run.aliases)
                            .forEach(byVariable -> Optional.ofNullable(byVariable.remove(from))
                                    .ifPresent(value -> byVariable.put(to, value)));
                    run.aliases.remove(to, to);
                });
        };
    }
}
