package furrow.app.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value of a variable, known by how it was made: a step, and the values that the step used. Two are equal if the same
 * steps made them from the same versions of the same files.
 */
public final class Lineage {
    private final String variable;
    private final Step step;
    private final List<Lineage> inputs;
    private final UUID signature;

    public Lineage(String variable, Step step, List<Lineage> inputs) {
        this(variable, step, inputs, signatureOf(step, inputs));
    }

    private Lineage(String variable, Step step, List<Lineage> inputs, UUID signature) {
        this.variable = variable;
        this.step = step;
        this.inputs = List.copyOf(inputs);
        this.signature = signature;
    }

    private static UUID signatureOf(Step step, List<Lineage> inputs) {
        // Nothing says that two values are the same if their steps cannot be repeated.
        Object what = step instanceof Step.Run run && run.unrepeatable() ? System.identityHashCode(step) : step.bare();
        return UUID.nameUUIDFromBytes((what + " " + step.inputs() + inputs).getBytes(UTF_8));
    }

    public String variable() {
        return variable;
    }

    public Step step() {
        return step;
    }

    public List<Lineage> inputs() {
        return inputs;
    }

    /** The values of all the variables that its step makes, this one among them. */
    public List<Lineage> siblings() {
        return step.makes().stream()
                .map(name -> new Lineage(name, step, inputs, signature))
                .toList();
    }

    /** The value that its step changed; nothing if the step began the variable afresh. */
    public Optional<Lineage> previous() {
        return inputs.stream().filter(input -> input.variable.equals(variable)).findFirst();
    }

    /** The variable's values from its beginning up to this one: a table's steps. */
    public List<Lineage> chain() {
        return Stream.iterate(Optional.of(this), Optional::isPresent, link -> link.flatMap(Lineage::previous))
                .flatMap(Optional::stream)
                .toList()
                .reversed();
    }

    public Lineage withInputs(List<Lineage> others) {
        return others.equals(inputs)
                ? new Lineage(variable, step, others, signature)
                : new Lineage(variable, step, others);
    }

    public Lineage withStep(Step other) {
        return new Lineage(variable, other, inputs);
    }

    /** All that it comes from, each after its own inputs, and last itself. */
    public List<Lineage> ancestry() {
        return ancestry(_ -> false);
    }

    /** Like the other {@code ancestry}, but without the values that are given, and what only they come from. */
    public List<Lineage> ancestry(Predicate<Lineage> given) {
        List<Lineage> found = new ArrayList<>();
        Set<Lineage> done = new HashSet<>();
        // A table may have thousands of steps, which recursion would not survive.
        Deque<Lineage> path = new ArrayDeque<>(given.test(this) ? List.of() : List.of(this));
        while (!path.isEmpty()) {
            Optional<Lineage> next = path.getFirst().inputs.stream()
                    .filter(input -> !done.contains(input) && !given.test(input))
                    .findFirst();
            if (next.isPresent()) {
                path.push(next.get());
            } else {
                done.add(path.getFirst());
                found.add(path.pop());
            }
        }
        return found;
    }

    /**
     * The same steps on other values.
     *
     * @param replacement what is to stand in the place of a value, if anything
     * @param changed receives each value that comes out different, under the one that it was
     */
    public Lineage rewritten(Function<Lineage, Optional<Lineage>> replacement, Map<Lineage, Lineage> changed) {
        UnaryOperator<Lineage> now = old -> replacement.apply(old).orElseGet(() -> changed.getOrDefault(old, old));
        for (Lineage old : ancestry(value -> replacement.apply(value).isPresent())) {
            Lineage rebuilt = old.withInputs(old.inputs.stream().map(now).toList());
            if (!rebuilt.equals(old)) {
                changed.put(old, rebuilt);
            }
        }
        return now.apply(this);
    }

    /** The same steps, with one value in the place of another. */
    public Lineage replacing(Lineage old, Lineage other) {
        return rewritten(value -> Optional.of(other).filter(_ -> value.equals(old)), new HashMap<>());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Lineage same && signature.equals(same.signature) && variable.equals(same.variable);
    }

    @Override
    public int hashCode() {
        return Objects.hash(signature, variable);
    }

    @Override
    public String toString() {
        return variable + "@" + signature;
    }
}
