package furrow.engine.exec;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.function.Nesting;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Token;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a statement changes or drops rows that it names by where they stand, as {@code t[2, px := 0]} and
 * {@code t <- t[-7]} do. Positions that come from the rows themselves, such as {@code which.max(px)}, do not count.
 */
final class Positions {
    private static final String[] UPDATES = {":=", "let"};
    private static final String[] LISTS = {".", "list", "J", "data.table", "CJ"};
    private static final String[] COMPARISONS = {
        "==", "!=", "<", "<=", ">", ">=", "%in%", "%notin%", "%between%", "between"
    };

    private final Function<String, @Nullable Value> variables;

    /** The names whose values are not known afterwards, and so may have been row numbers. */
    private final Set<String> locals = new HashSet<>();

    private Positions(Function<String, @Nullable Value> variables) {
        this.variables = variables;
    }

    static boolean areEditedBy(Node statement, Function<String, @Nullable Value> variables) {
        Positions positions = new Positions(variables);
        List<Node> code = positions.withFunctions(statement);
        return code.stream()
                        .anyMatch(node -> node.calls("setcells")
                                || (node instanceof Node.Call call && positions.setsByNumber(call))
                                || (node instanceof Node.Index index && positions.updates(index)))
                || statement.parts().stream().anyMatch(positions::drops);
    }

    /** All that is in a statement, and in the user's functions that it can reach. */
    private List<Node> withFunctions(Node statement) {
        List<Node> code = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Deque<Node> waiting = new ArrayDeque<>(List.of(statement)); !waiting.isEmpty(); ) {
            Node next = waiting.pop();
            code.addAll(next.parts());
            for (String name : next.names(true)) {
                if (seen.add(name) && variables.apply(name) instanceof Closure closure) {
                    waiting.add(closure.definition());
                }
            }
        }
        for (Node node : code) {
            if (node instanceof Node.Lambda lambda) {
                lambda.parameters().forEach(parameter -> locals.add(parameter.name()));
                locals.addAll(lambda.assigned());
            }
        }
        return code;
    }

    private boolean updates(Node.Index index) {
        return values(index.arguments())
                .filter(argument -> argument.calls(UPDATES))
                .anyMatch(update -> picksByNumber(index)
                        || picksNthValue(index)
                        || comparesRowNumbers(index)
                        || newValues((Node.Call) update).anyMatch(this::isOneForEachRow));
    }

    /** As in {@code set(t, 2, "px", 0)}, {@code t$px[2] <- 0} and {@code t$checked <- c(TRUE, FALSE)}. */
    private boolean setsByNumber(Node.Call call) {
        List<Node.Argument> arguments = call.arguments();
        Node target = call.calls("set", "[<-", "[[<-") && arguments.size() >= 3
                ? arguments.getFirst().value()
                : null;
        if (target == null) {
            return false;
        }
        if (target.calls("names", "colnames")
                || target.names(false).stream()
                        .noneMatch(name -> locals.contains(name) || variables.apply(name) instanceof Value.Rows)) {
            return false;
        }
        List<Node.Argument> rows = call.calls("[[<-")
                ? List.of()
                : arguments.stream()
                        .filter(argument -> argument.name().equals("i")
                                || (argument.name().isEmpty() && argument.equals(arguments.get(1))))
                        .filter(argument -> !argument.place().text().endsWith("NULL"))
                        .toList();
        return values(List.of(arguments.getLast())).anyMatch(this::isOneForEachRow)
                || (values(rows)
                                .allMatch(chosen -> chosen.parts().stream()
                                        .noneMatch(
                                                part -> part.calls("[[", "which", "is.na") || part.calls(COMPARISONS)))
                        && picksByNumber(new Node.Index(target, rows, call.place())));
    }

    private boolean drops(Node node) {
        if (node instanceof Node.Assign assign) {
            return assign.value().parts().stream()
                    .anyMatch(part -> slices(part, assign.target().name()));
        }
        return node instanceof Node.Index index
                && isStoredOrder(index.target())
                && picksByNumber(index)
                && rowsOf(index) instanceof Node.Call rows
                && rows.operandOf("-", "!") != null;
    }

    /** Whether it takes some rows of the named table, as {@code t[1:2]} and {@code head(t, -1)} do. */
    private boolean slices(Node node, String table) {
        Node whole = node instanceof Node.Index index && (picksByNumber(index) || comparesRowNumbers(index))
                ? index.target()
                : node.calls("head", "tail")
                        ? values(((Node.Call) node).arguments()).findFirst().orElse(null)
                        : null;
        return whole != null && isStoredOrder(whole) && whole.names(false).contains(table);
    }

    /** Whether it is a table whose rows nothing has chosen or sorted. */
    private boolean isStoredOrder(Node table) {
        return table instanceof Node.Name name
                ? isTable(name)
                : table.calls("fread")
                        || (table.calls("copy")
                                && values(((Node.Call) table).arguments()).allMatch(this::isStoredOrder));
    }

    /** As in {@code t[id == id[2], …]} and {@code t[which(px > 0)[2], …]}, but not the first of each group. */
    private boolean picksNthValue(Node.Index update) {
        Node rows = rowsOf(update);
        if (rows == null) {
            return false;
        }
        List<Node.Index> picks = rows.parts().stream()
                .filter(Node.Index.class::isInstance)
                .map(Node.Index.class::cast)
                .toList();
        return picks.stream()
                        .flatMap(pick -> pick.arguments().stream())
                        .noneMatch(argument -> argument.name().endsWith("by"))
                && picks.stream()
                        .anyMatch(pick -> !pick.target().calls("order")
                                && !(pick.target() instanceof Node.Index)
                                && picksByNumber(pick));
    }

    private boolean isTable(Node.Name name) {
        return variables.apply(name.name()) instanceof Value.Rows;
    }

    private boolean picksByNumber(Node.Index index) {
        Node rows = rowsOf(index);
        if (rows == null
                || index.arguments().stream()
                        .anyMatch(argument -> argument.name().equals("on"))) {
            return false;
        }
        Node plain = requireNonNullElse(rows.operandOf("!"), rows);
        return !plain.calls(LISTS)
                && !(plain instanceof Node.Name name && isTable(name))
                && !(plain instanceof Node.Index)
                && plain.parts().stream().allMatch(this::isFreeOfCells)
                && (plain instanceof Node.Name || !usesColumnOf(index.target(), plain));
    }

    /** A column hides a variable of its name, as in {@code sales[sales > 0]}. */
    private boolean usesColumnOf(Node target, Node rows) {
        return target instanceof Node.Name name
                && variables.apply(name.name()) instanceof Value.Rows table
                && rows.names(false).stream().anyMatch(column -> Nesting.isIn(column, table.table()));
    }

    private boolean isFreeOfCells(Node node) {
        return switch (node) {
            case Node.Literal literal -> literal.token().kind() != Token.Kind.STRING;
            case Node.Name name -> isNoColumn(name.name());
            default -> true;
        };
    }

    private boolean isNoColumn(String name) {
        Value value = variables.apply(name.replaceFirst("^\\.\\.", ""));
        return name.equals(".N")
                || name.equals(".I")
                || locals.contains(name)
                || (value != null
                        && !(value instanceof Vector vector && vector.type().isText()));
    }

    /** As in {@code fifelse(.I == 2, 0, px)}. */
    private static boolean comparesRowNumbers(Node.Index index) {
        return index.parts().stream()
                .filter(node -> node.calls(COMPARISONS))
                .flatMap(comparison -> values(((Node.Call) comparison).arguments()))
                .anyMatch(side -> (side instanceof Node.Name name && name.name().equals(".I"))
                        || (side.calls("seq_len", "seq_along", "seq", ":")
                                && (side.names(false).contains(".N") || side.calls("seq_along"))));
    }

    /** As in {@code checked := c(TRUE, FALSE, TRUE)}. */
    private boolean isOneForEachRow(Node value) {
        if (value instanceof Node.Name name) {
            return variables.apply(name.name()) instanceof Vector vector && vector.rows() > 1;
        }
        if (!(value instanceof Node.Call call)) {
            return false;
        }
        return call.calls("c")
                ? call.arguments().size() > 1 && call.names(false).isEmpty()
                : call.calls(LISTS) && values(call.arguments()).anyMatch(this::isOneForEachRow);
    }

    private static Stream<Node> newValues(Node.Call update) {
        return values(update.arguments())
                .skip(update.arguments().stream()
                        .limit(1)
                        .filter(first -> first.name().isEmpty())
                        .count());
    }

    private static @Nullable Node rowsOf(Node.Index index) {
        return values(index.arguments().stream()
                        .filter(argument -> argument.name().equals("i")
                                || (argument.name().isEmpty()
                                        && argument.equals(index.arguments().getFirst())))
                        .toList())
                .findFirst()
                .orElse(null);
    }

    private static Stream<Node> values(List<Node.Argument> arguments) {
        return arguments.stream().flatMap(argument -> Stream.ofNullable(argument.value()));
    }
}
