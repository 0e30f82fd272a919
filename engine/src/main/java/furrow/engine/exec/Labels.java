package furrow.engine.exec;

import furrow.engine.function.Matching;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that a result's columns get from how a query is written. */
final class Labels {
    private static final Set<String> SYMBOLS = Set.of(".N", ".I", ".GRP", ".NGRP");
    private static final Set<String> UNSPACED = Set.of("/", "^", ":", "%%", "%/%");

    private Labels() {}

    /** The name of a column made from a bare name, else empty. */
    static String of(@Nullable Node node) {
        if (node instanceof Node.Block block && block.statements().size() == 1) {
            return of(block.statements().getFirst());
        }
        String name = node instanceof Node.Name bare ? bare.name() : "";
        if (name.equals(".SD") || name.equals(Matching.REST)) {
            return "";
        }
        return SYMBOLS.contains(name) ? name.substring(1) : name;
    }

    /** A {@code j} in which the list that it ends with names its bare items. No other list does. */
    static Node inJ(Node j, boolean grouped) {
        return switch (j) {
            case Node.Call list when list.calls(".", "list") -> labelled(list, _ -> true);
            case Node.Call joined
            when grouped && joined.calls("c") && joined.names(false).contains(".SD") ->
                labelled(
                        joined,
                        item -> item instanceof Node.Name name && name.name().equals(".N"));
            case Node.Block(List<Node> statements, Place place)
            when !statements.isEmpty() -> {
                List<Node> named = new ArrayList<>(statements);
                named.add(inJ(named.removeLast(), grouped));
                yield new Node.Block(named, place);
            }
            case Node.If choice ->
                new Node.If(
                        choice.condition(),
                        inJ(choice.then(), grouped),
                        choice.otherwise() == null ? null : inJ(choice.otherwise(), grouped),
                        choice.place());
            default -> j;
        };
    }

    /** As in data.table: the first word of the expression, or all of it if j uses that word too. */
    static String ofKey(Node key, @Nullable Node j) {
        if (key instanceof Node.Name) {
            return of(key);
        }
        return key.names(true).stream()
                .filter(name -> name.matches("[\\p{L}.].*"))
                .findFirst()
                .filter(word -> j == null || !j.names(false).contains(word))
                .orElseGet(() -> spelled(key));
    }

    private static Node labelled(Node.Call call, Predicate<Node> wanted) {
        List<Node.Argument> arguments = call.arguments().stream()
                .map(argument -> argument.name().isEmpty()
                                && argument.value() instanceof Node.Name
                                && wanted.test(argument.value())
                        ? new Node.Argument(of(argument.value()), argument.value(), argument.place())
                        : argument)
                .toList();
        return new Node.Call(call.function(), arguments, call.head(), call.place());
    }

    /** A formula spaced as R writes it, so that a name does not depend on how it was typed. */
    private static String spelled(Node node) {
        if (!(node instanceof Node.Call call) || call.calls("[[")) {
            return node.place().text();
        }
        String function = call.function();
        List<String> operands = call.arguments().stream()
                .map(argument -> (argument.name().isEmpty() ? "" : argument.name() + " = ")
                        + (argument.value() == null ? "" : spelled(argument.value())))
                .toList();
        if (call.calls("(") || function.matches("[\\p{L}.].*")) {
            return function.replace("(", "") + "(" + String.join(", ", operands) + ")";
        }
        return operands.size() == 1
                ? function + operands.getFirst()
                : String.join(UNSPACED.contains(function) ? function : " " + function + " ", operands);
    }
}
