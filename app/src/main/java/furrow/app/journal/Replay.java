package furrow.app.journal;

import furrow.app.text.Failures;
import furrow.engine.Session;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes variables again. One that cannot be made is left out, with all that come from it, rather than left half made. */
public final class Replay {
    private Replay() {}

    /** A variable that could not be made, the step at the root of that, and why it failed. */
    public record Loss(String variable, Step cause, String reason) {}

    /**
     * Repeats the steps, and leaves only the wanted variables.
     *
     * @param given variables that have their value already, which no step may change
     */
    public static List<Loss> run(
            Session session, List<Step> steps, Collection<String> wanted, Set<String> given, Monitor monitor) {
        Map<String, Loss> losses = new LinkedHashMap<>();
        for (Step step : steps) {
            if (given.containsAll(step.makes())) {
                continue;
            }
            Optional<Loss> loss = step.uses().stream()
                    .filter(losses::containsKey)
                    .map(losses::get)
                    .findFirst()
                    .or(() -> attempt(step, session, given, monitor));
            for (String name : step.makes()) {
                losses.remove(name);
                if (loss.isPresent() && !given.contains(name)) {
                    losses.put(
                            name, new Loss(name, loss.get().cause(), loss.get().reason()));
                    session.remove(name);
                }
            }
        }
        steps.stream()
                .flatMap(step -> step.makes().stream())
                .filter(name -> !wanted.contains(name) && !given.contains(name))
                .forEach(session::remove);
        return losses.values().stream()
                .filter(loss -> wanted.contains(loss.variable()))
                .toList();
    }

    /** The variables that a script may need: those that it names, and those that their functions name in turn. */
    public static Set<String> namedBy(String script, List<Step> steps) {
        Set<String> names = new HashSet<>(words(script));
        for (int known = 0; known < names.size(); ) {
            known = names.size();
            for (Step step : steps) {
                if (step instanceof Step.Run run && !Collections.disjoint(names, run.makes())) {
                    names.addAll(words(run.text()));
                }
            }
        }
        return names;
    }

    private static List<String> words(String script) {
        return Lexer.tokens(script).stream()
                .map(token -> token.value().replaceFirst("^\\.\\.(?=.)", ""))
                .toList();
    }

    private static Optional<Loss> attempt(Step step, Session session, Set<String> given, Monitor monitor) {
        try {
            monitor.checkCancelled();
            Optional<String> clash =
                    step.makes().stream().filter(given::contains).findFirst();
            if (clash.isPresent()) {
                throw FurrowException.value(
                        "the statement that makes it also changes " + clash.get() + ", which was given another value");
            }
            step.repeat(session, monitor);
            return Optional.empty();
        } catch (FurrowException failure) {
            return Optional.of(new Loss("", step, Failures.message(failure)));
        }
    }
}
