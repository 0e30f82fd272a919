package furrow.engine.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A piece of a parsed script. Operators are calls, named by their symbol. */
public sealed interface Node {
    Place place();

    /** A number, a string, or a constant such as {@code TRUE}. */
    record Literal(Token token, Place place) implements Node {}

    /** A column, a variable or a function. */
    record Name(String name, Place place) implements Node {}

    /** A call. {@code head} is where the function is named. */
    record Call(String function, List<Argument> arguments, Place head, Place place) implements Node {
        public Node operand(int index) {
            return requireNonNull(arguments.get(index).value());
        }
    }

    /** {@code target[arguments]}. */
    record Index(Node target, List<Argument> arguments, Place place) implements Node {}

    /** {@code name <- value}; the operator may also be {@code =} or {@code ->}. */
    record Assign(Name target, String operator, Node value, Place place) implements Node {
        static final String OF_PART = "[<-";

        /** Whether it was written as {@code x$a <- value} or the like, so that its value is a changed copy of x. */
        public boolean changesPart() {
            return operator.equals(OF_PART);
        }
    }

    /** Statements between braces. */
    record Block(List<Node> statements, Place place) implements Node {}

    /** {@code if}, with or without {@code else}. */
    record If(Node condition, Node then, @Nullable Node otherwise, Place place) implements Node {}

    /** {@code for (variable in values) body}. */
    record For(Name variable, Node values, Node body, Place place) implements Node {}

    /** {@code break} or {@code next}. */
    record Jump(boolean leavesLoop, Place place) implements Node {}

    /** A function definition. Each parameter has a name, and its default as the value. */
    record Lambda(List<Argument> parameters, Node body, Place place) implements Node {}

    /** What stands between two commas: the name is empty if there is none, and the value may be left out. */
    record Argument(String name, @Nullable Node value, Place place) {}

    /** Whether this is a call of one of these functions. */
    default boolean calls(String... functions) {
        return this instanceof Call call && Arrays.asList(functions).contains(call.function());
    }

    /** The only argument, if this is a call of one of these functions with just one; else null. */
    default @Nullable Node operandOf(String... functions) {
        return this instanceof Call call && calls(functions) && call.arguments().size() == 1
                ? call.arguments().getFirst().value()
                : null;
    }

    /** The names in this node from left to right, with or without those of called functions. */
    default List<String> names(boolean withFunctions) {
        List<String> names = new ArrayList<>();
        walk(this, node -> {
            if (node instanceof Name name) {
                names.add(name.name());
            } else if (withFunctions && node instanceof Call call) {
                names.add(call.function());
            }
        });
        return names;
    }

    /** All nodes in this one, itself first, from left to right. */
    default List<Node> parts() {
        List<Node> found = new ArrayList<>();
        walk(this, found::add);
        return found;
    }

    /** Whether anything in this node is followed by brackets. */
    default boolean hasQuery() {
        return parts().stream().anyMatch(Index.class::isInstance);
    }

    /** The names that anything in this node assigns to. */
    default Set<String> assigned() {
        Set<String> targets = new HashSet<>();
        walk(
                this,
                node -> targets.add(
                        node instanceof Assign assign
                                ? assign.target().name()
                                : node instanceof For loop ? loop.variable().name() : ""));
        targets.remove("");
        return targets;
    }

    private static void walk(@Nullable Node node, Consumer<Node> visitor) {
        if (node == null) {
            return;
        }
        visitor.accept(node);
        List<@Nullable Node> parts = new ArrayList<>();
        switch (node) {
            case Literal _, Name _, Jump _ -> {}
            case Call call -> call.arguments().forEach(argument -> parts.add(argument.value()));
            case Index index -> {
                parts.add(index.target());
                index.arguments().forEach(argument -> parts.add(argument.value()));
            }
            case Assign assign -> Collections.addAll(parts, assign.target(), assign.value());
            case Block block -> parts.addAll(block.statements());
            case If choice -> Collections.addAll(parts, choice.condition(), choice.then(), choice.otherwise());
            case For loop -> Collections.addAll(parts, loop.variable(), loop.values(), loop.body());
            case Lambda lambda -> parts.add(lambda.body());
        }
        for (Node part : parts) {
            walk(part, visitor);
        }
    }
}
