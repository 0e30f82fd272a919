package furrow.engine.function;

import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query that a built-in writes, so that it means just what those brackets would. Values go in as variables. */
final class Brackets {
    private final Invocation call;
    private final List<String> names = new ArrayList<>();
    private final List<Value> values = new ArrayList<>();

    Brackets(Invocation call) {
        this.call = call;
    }

    /** A name for a value, which no column is likely to hide. */
    Node.Name variable(Value value) {
        names.add("*value " + names.size() + "*");
        values.add(value);
        return new Node.Name(names.getLast(), call.place());
    }

    /** The {@code j} that chooses these columns. */
    Node columns(Value which) {
        return new Node.Name(".." + variable(which).name(), call.place());
    }

    /** An argument as it is written, so that the query's columns are in reach. */
    Node written(Argument argument) {
        return argument.node() == null ? variable(argument.value()) : argument.node();
    }

    Node.Argument clause(String name, @Nullable Node node) {
        return new Node.Argument(name, node, call.place());
    }

    Node call(String function, List<Node.Argument> arguments) {
        return new Node.Call(function, arguments, call.place(), call.place());
    }

    Node parenthesized(Node node) {
        return call("(", List.of(clause("", node)));
    }

    Value query(Value target, @Nullable Node i, @Nullable Node j, Node.Argument... further) {
        List<Node.Argument> clauses = new ArrayList<>(List.of(clause("", i), clause("", j)));
        Collections.addAll(clauses, further);
        return evaluate(new Node.Index(variable(target), clauses, call.place()));
    }

    /** {@code table[rows, (columns) := value]}, in which NULL stands for all rows. The table's variable stays as it is. */
    Table update(Table table, Value rows, Value columns, Value value) {
        Node change = call(":=", List.of(clause("", parenthesized(variable(columns))), clause("", variable(value))));
        return Values.table(
                call, query(new Value.Rows(table), rows == Value.Nothing.NULL ? null : variable(rows), change));
    }

    Value evaluate(Node node) {
        return call.caller().evaluate(node, new Value.Items(names, values, false));
    }
}
