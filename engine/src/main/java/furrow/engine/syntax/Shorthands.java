package furrow.engine.syntax;

import furrow.engine.syntax.Node.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes pipes, and assignments to a part of a variable, as the calls that they stand for. */
final class Shorthands {
    private Shorthands() {}

    /** The right side, with the left where its placeholder stands, or else as its first argument. */
    static Node pipe(Node left, Token operator, Node right) {
        String placeholder = operator.is("|>") ? "_" : ".";
        Place place = left.place().to(right.place());
        if (right instanceof Node.Name function && !operator.is("|>")) {
            return new Node.Call(function.name(), List.of(argument("", left)), function.place(), place);
        }
        Node extracted = right instanceof Node.Name ? null : extraction(right, placeholder, left);
        if (extracted != null) {
            return extracted;
        }
        if (!(right instanceof Node.Call call)) {
            throw Tokens.error(
                    "a call must follow a pipe, or a query such as " + placeholder + "[price > 100]", right.place());
        }
        List<Argument> arguments = new ArrayList<>(call.arguments());
        int at = IntStream.range(0, arguments.size())
                .filter(k -> arguments.get(k).value() instanceof Node.Name name
                        && name.name().equals(placeholder))
                .findFirst()
                .orElse(-1);
        arguments.add(
                Math.max(0, at), argument(at < 0 ? "" : arguments.remove(at).name(), left));
        return new Node.Call(call.function(), arguments, call.head(), place);
    }

    /** A chain such as {@code _[i]$name} on a value; null if the node is no such chain. */
    private static @Nullable Node extraction(Node node, String placeholder, Node value) {
        Place place = value.place().to(node.place());
        if (node instanceof Node.Index index) {
            Node target = extraction(index.target(), placeholder, value);
            return target == null ? null : new Node.Index(target, index.arguments(), place);
        }
        if (node instanceof Node.Call call && call.calls("[[") && hasOwner(call)) {
            Node target = extraction(call.operand(0), placeholder, value);
            if (target == null) {
                return null;
            }
            List<Argument> arguments = new ArrayList<>(call.arguments());
            arguments.set(0, argument("", target));
            return new Node.Call(call.function(), arguments, call.head(), place);
        }
        return node instanceof Node.Name name && name.name().equals(placeholder) ? value : null;
    }

    /** As in R, {@code names(x)[2] <- v} assigns to x what {@code names<-} makes of x and of what {@code [<-} gives. */
    static Node assignment(Node target, String operator, Node value, Place place) {
        if (target instanceof Node.Name name) {
            return new Node.Assign(name, operator, value, place);
        }
        List<Argument> arguments = new ArrayList<>();
        String function;
        Node whole;
        if (target instanceof Node.Index index
                && index.arguments().size() <= 2
                && index.arguments().stream()
                        .allMatch(argument -> argument.name().isEmpty())) {
            function = "[<-";
            whole = index.target();
            for (int k = 0; k < index.arguments().size(); k++) {
                Node given = index.arguments().get(k).value();
                if (given != null) {
                    arguments.add(argument(k == 0 ? "i" : "j", given));
                }
            }
        } else if (target instanceof Node.Call call && call.calls("[[", "names", "colnames") && hasOwner(call)) {
            function = call.calls("[[") ? "[[<-" : "names<-";
            whole = call.operand(0);
            arguments.addAll(call.arguments().subList(1, call.arguments().size()));
        } else {
            throw Tokens.error(
                    "only a name, x$name, x[i] or names(x) can be assigned to. Compare with ==, or change a column with DT[, column := value].",
                    target.place());
        }
        arguments.addFirst(argument("", whole));
        arguments.add(argument("value", value));
        return assignment(whole, Node.Assign.OF_PART, new Node.Call(function, arguments, target.place(), place), place);
    }

    private static boolean hasOwner(Node.Call call) {
        return !call.arguments().isEmpty() && call.arguments().getFirst().value() != null;
    }

    private static Argument argument(String name, Node value) {
        return new Argument(name, value, value.place());
    }
}
