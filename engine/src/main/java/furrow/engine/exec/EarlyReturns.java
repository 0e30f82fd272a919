package furrow.engine.exec;

import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Rewrites {@code if (test) return(a); rest} as {@code if (test) a else rest}, which each group can decide for itself. */
final class EarlyReturns {
    private EarlyReturns() {}

    /** The same as a node whose value is the function's result. */
    static Node remove(Node body) {
        return switch (body) {
            case Node.If(Node test, Node then, Node otherwise, Place place) ->
                new Node.If(test, remove(then), otherwise == null ? null : remove(otherwise), place);
            case Node.Block block -> inBlock(block.statements(), block.place());
            default -> Objects.requireNonNullElse(body.operandOf("return"), body);
        };
    }

    private static Node inBlock(List<Node> statements, Place place) {
        List<Node> kept = new ArrayList<>();
        for (Node statement : statements) {
            List<Node> rest = statements.subList(kept.size() + 1, statements.size());
            if (statement instanceof Node.If guard && guard.otherwise() == null && returns(guard.then())) {
                kept.add(new Node.If(guard.condition(), remove(guard.then()), inBlock(rest, place), guard.place()));
                break;
            }
            kept.add(rest.isEmpty() ? remove(statement) : statement);
        }
        return new Node.Block(kept, place);
    }

    private static boolean returns(Node node) {
        return node instanceof Node.Block block
                ? !block.statements().isEmpty() && returns(block.statements().getLast())
                : node.operandOf("return") != null;
    }
}
