package furrow.engine.sql.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a chain of filters, groups, pivots and sorts as one SELECT. Whatever else it meets is refused by name. */
public final class QueryWriter {
    private final Oracle oracle;
    private final List<String> steps = new ArrayList<>();
    private final Map<String, Input> inputs = new HashMap<>();

    private QueryWriter(Oracle oracle) {
        this.oracle = oracle;
    }

    /** Of the query's columns, it gives the wanted ones in their order, or all if none is. */
    public static String write(String query, List<String> wanted, Oracle oracle) {
        QueryWriter writer = new QueryWriter(oracle);
        Node root = Parser.parse(query).getFirst();
        Select select = writer.select(root);
        Input answer = writer.inputOf(root);
        List<String> shown = wanted.stream().filter(answer::has).toList();
        if (!shown.isEmpty() && !shown.equals(answer.table().names())) {
            select = select.open();
            select.pick(columns(answer.table().names(), shown));
        }
        return select.text();
    }

    private static List<String> columns(List<String> all, List<String> shown) {
        if (Set.copyOf(all).size() < all.size()) {
            throw FurrowException.value("SQL cannot choose among columns that have the same name");
        }
        Map<Boolean, List<String>> parts = all.stream().collect(Collectors.partitioningBy(Set.copyOf(shown)::contains));
        List<String> hidden = requireNonNull(parts.get(false));
        return shown.equals(parts.get(true)) && hidden.size() < shown.size()
                ? List.of(
                        "* EXCLUDE (" + Sql.list(hidden.stream().map(Sql::name).toList()) + ")")
                : shown.stream().map(name -> Sql.name(name).text()).toList();
    }

    private Select select(Node node) {
        return switch (node) {
            case Node.Name(String table, Place _) -> new Select(table, steps);
            case Node.Index index
            when index.arguments().stream().allMatch(part -> part.value() == null) -> select(index.target());
            case Node.Index index -> bracket(index);
            case Node.Call call when call.calls("cbind") -> beside(call);
            case Node.Call call
            when call.calls("dcast") && call.arguments().size() > 2 -> {
                Select select = select(call.operand(0)).open();
                Spread spread = new Spread(oracle, call, inputOf(call.operand(0)));
                spread.applyTo(select);
                yield keyed(select, spread.keys(), inputOf(call));
            }
            default -> throw Sql.none(node);
        };
    }

    private Select bracket(Node.Index index) {
        Select select = select(index.target());
        Input input = inputOf(index.target());
        Node rows = index.arguments().getFirst().value();
        if (index.arguments().size() > 1
                && index.arguments().get(1).value() instanceof Node.Call call
                && call.calls(":=")) {
            // On anything but groups it would change a variable.
            if (rows != null || unfiltered(index.target()) instanceof Node.Name) {
                throw Sql.none(index);
            }
            return assigned(select.open(), index, call, input);
        }
        if (rows instanceof Node.Call call && call.calls("order")) {
            select = sorted(select, call, input);
        } else if (rows != null) {
            select = select.open();
            select.filter(new Conditions(input).of(rows, true));
        }
        return index.arguments().size() == 1 ? select : grouped(select.open(), index, input);
    }

    private Select grouped(Select select, Node.Index index, Input input) {
        List<Node.Argument> arguments = index.arguments();
        boolean keyed = arguments.size() == 3 && arguments.getLast().name().equals("keyby");
        if (select.isSorted() || (arguments.size() > 2 && !keyed)) {
            throw Sql.none(index);
        }
        Values values = new Values(input);
        Aggregates aggregates = new Aggregates(input, inputOf(index), keyed);
        Map<String, Sql> keys = keyed ? listed(arguments.getLast(), (key, _) -> values.of(key)) : Map.of();
        select.group(keys, listed(arguments.get(1), aggregates::of));
        return keyed(select, List.copyOf(keys.keySet()), inputOf(index));
    }

    /** {@code [, x := "text"]}, or the share {@code [, x := x / sum(x), by = .(keys)]}. */
    private static Select assigned(Select select, Node.Index index, Node.Call assignment, Input input) {
        Values values = new Values(input);
        Node formula = assignment.operand(1);
        Sql value;
        if (formula instanceof Node.Call share
                && share.calls("/")
                && share.operand(1).operandOf("sum") != null) {
            Node whole = ((Node.Call) share.operand(1)).operand(0);
            Collection<Sql> keys = index.arguments().size() > 2
                    ? listed(index.arguments().getLast(), (key, _) -> values.of(key))
                            .values()
                    : List.of();
            String window = keys.isEmpty() ? "" : "PARTITION BY " + Sql.list(List.copyOf(keys));
            value = values.of(share.operand(0))
                    .arithmetic("/", Sql.atom(Sql.call("sum", values.of(whole)).text() + " OVER (" + window + ")"));
        } else {
            value = values.of(formula);
        }
        Map<String, Sql> columns = new LinkedHashMap<>();
        input.table().names().forEach(name -> columns.put(name, Sql.name(name)));
        columns.put(assignment.operand(0).names(false).getFirst(), value);
        select.pick(columns.entrySet().stream()
                .map(column -> column.getValue().as(column.getKey()))
                .toList());
        return select;
    }

    /** A pivot with its columns of totals: wide tables with the same row keys, which all but the first leave out. */
    private Select beside(Node.Call call) {
        Node first = call.operand(0);
        Select select = select(first);
        for (Node.Argument argument :
                call.arguments().subList(1, call.arguments().size())) {
            if (!first.calls("dcast")
                    || !(argument.value() instanceof Node.Index block)
                    || !block.target().calls("dcast")) {
                throw Sql.none(call);
            }
            Select totals = select(block.target());
            int width = inputOf(block).table().width();
            List<String> names = inputOf(block.target()).table().names();
            select = select.joined(
                    totals, names.subList(0, names.size() - width), names.subList(names.size() - width, names.size()));
        }
        return select;
    }

    /** The items of {@code .(a, b = f(x))}, by their names. */
    private static Map<String, Sql> listed(Node.Argument argument, BiFunction<Node, String, Sql> write) {
        if (!(argument.value() instanceof Node.Call list) || !list.calls(".", "list")) {
            throw Sql.none(argument.place());
        }
        Map<String, Sql> items = new LinkedHashMap<>();
        for (Node.Argument item : list.arguments()) {
            Node value = requireNonNull(item.value());
            String name = item.name().isEmpty() && value instanceof Node.Name(String own, Place _)
                    ? own.replaceFirst("^\\.N$", "N")
                    : item.name();
            items.put(name, write.apply(value, name));
        }
        return items;
    }

    /** Keys put missing values first, and then NaN. */
    private static Select keyed(Select select, List<String> keys, Input output) {
        boolean plain = keys.stream().noneMatch(output::mayHaveNan);
        Select sorted = plain ? select : select.open();
        sorted.sort(keys.stream()
                .flatMap(key -> {
                    String name = Sql.name(key).text();
                    return output.mayHaveNan(key)
                            ? Stream.of("isnan(" + name + ") DESC NULLS FIRST", name)
                            : Stream.of(name + (output.mayLack(key) ? " NULLS FIRST" : ""));
                })
                .toList());
        return sorted;
    }

    /** In either direction, a sort ends with NaN and then the missing values. */
    private static Select sorted(Select select, Node.Call order, Input input) {
        Select sorted = select;
        List<String> terms = new ArrayList<>();
        for (Node.Argument argument : order.arguments()) {
            Node key = requireNonNull(argument.value());
            Node negated = key.operandOf("-");
            if (!argument.name().isEmpty()
                    || !(requireNonNullElse(negated, key) instanceof Node.Name(String column, Place _))) {
                throw Sql.none(order);
            }
            if (negated != null && input.mayHaveNan(column)) {
                sorted = sorted.open();
                terms.add(Sql.call("isnan", Sql.name(column)).text());
            }
            terms.add(Sql.name(column).text() + (negated == null ? "" : " DESC"));
        }
        sorted.sort(terms);
        return sorted;
    }

    /** A filter or a sort changes no type and adds no value, so the table before it can answer for it. */
    private Input inputOf(Node table) {
        Node base = unfiltered(table);
        return inputs.computeIfAbsent(
                base.place().text() + (base instanceof Node.Index ? "[]" : ""), script -> new Input(oracle, script));
    }

    private static Node unfiltered(Node table) {
        return table instanceof Node.Index index && index.arguments().size() <= 1 ? unfiltered(index.target()) : table;
    }
}
