package furrow.engine.exec;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code DT[...]} by name, as they are written. */
final class Clauses {
    private static final List<String> NAMES = List.of(
            "i",
            "j",
            "by",
            "keyby",
            "with",
            "nomatch",
            "mult",
            "roll",
            "rollends",
            "which",
            ".SDcols",
            "allow.cartesian",
            "on");
    private static final int POSITIONAL = 3;

    private final Map<String, Node> nodes = new HashMap<>();

    Clauses(Node.Index index) {
        int position = 0;
        for (Node.Argument argument : index.arguments()) {
            String name = argument.name();
            if (name.isEmpty()) {
                while (position < POSITIONAL && nodes.containsKey(NAMES.get(position))) {
                    position++;
                }
                name = position < POSITIONAL ? NAMES.get(position++) : "";
            }
            if (argument.value() != null && (!NAMES.contains(name) || nodes.put(name, argument.value()) != null)) {
                throw new QueryException(
                        FurrowException.Category.SYNTAX,
                        complaint(name, index.arguments().indexOf(argument)),
                        argument.place());
            }
        }
        Node on = get("on");
        if (on != null && get("i") == null) {
            readValuesIn(on);
        }
    }

    /** Without an i, {@code on = .(sym = "A")} holds both the columns and the values to look up. */
    private void readValuesIn(Node on) {
        if (!(on instanceof Node.Call list && list.calls(".", "list"))
                || list.arguments().stream()
                        .anyMatch(argument -> argument.name().isEmpty())) {
            throw new QueryException(
                    FurrowException.Category.SYNTAX,
                    "on needs a table in i, or values of its own, as in on = .(sym = \"A\")",
                    on.place());
        }
        List<Node.Argument> columns = list.arguments().stream()
                .map(argument ->
                        new Node.Argument("", new Node.Name(argument.name(), argument.place()), argument.place()))
                .toList();
        nodes.put("i", list);
        nodes.put("on", new Node.Call(list.function(), columns, list.head(), list.place()));
    }

    /** The name that stands alone in i, or after a {@code !} there, if it is a variable. No column hides such a one. */
    Node.@Nullable Name variableInI(Scope scope) {
        Node i = get("i");
        if (i == null
                || !(Objects.requireNonNullElse(i.operandOf("!"), i) instanceof Node.Name name)
                || name.name().equals(".N")) {
            return null;
        }
        Value value = scope.find(name.name());
        return value == null || value instanceof Value.Callable ? null : name;
    }

    /** The same query with another i. */
    Node.Index withI(Node.Index query, Node other) {
        return new Node.Index(
                query.target(),
                query.arguments().stream()
                        .map(argument -> Objects.equals(argument.value(), get("i"))
                                ? new Node.Argument(argument.name(), other, argument.place())
                                : argument)
                        .toList(),
                query.place());
    }

    /** The items of {@code .(...)}, or any other node alone. */
    static List<Node> items(Node node) {
        return node instanceof Node.Call list && list.calls(".", "list")
                ? list.arguments().stream()
                        .map(argument -> Objects.requireNonNullElse(argument.value(), node))
                        .toList()
                : List.of(node);
    }

    @Nullable
    Node get(String name) {
        return nodes.get(name);
    }

    /** What the groups are made by, in {@code by} or {@code keyby}. */
    @Nullable
    Node grouping() {
        return nodes.getOrDefault("by", nodes.get("keyby"));
    }

    boolean isEachI() {
        return grouping() instanceof Node.Name name && name.name().equals(".EACHI");
    }

    boolean isUpdate() {
        return get("j") instanceof Node.Call j && j.calls(":=", "let");
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    private static String complaint(String name, int position) {
        if (name.isEmpty()) {
            return "DT[i, j, by] takes three arguments without a name. Put several columns in .( ), and join conditions with &.";
        }
        if (NAMES.contains(name)) {
            return "`" + name + "` is given twice";
        }
        if (name.equals("env")) {
            return "there is no `env`. For a column whose name is in a variable, write get(name); to assign to it, (name) := value.";
        }
        String advice = position == 0
                ? " Write == to compare."
                : position == 1
                        ? " Write .(name = value) for a result, or name := value to add a column."
                        : Spelling.suggest(name, NAMES);
        return "DT[i, j, by] has no argument " + Spelling.quote(name) + "." + advice;
    }
}
