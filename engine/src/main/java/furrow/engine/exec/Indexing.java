package furrow.engine.exec;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Casts;
import furrow.engine.function.Columnwise;
import furrow.engine.function.Nesting;
import furrow.engine.function.Values;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.stream.Stream;

/** Brackets after a value. After a table they are a {@link Query}. */
final class Indexing {
    private Indexing() {}

    /** Applies them to a value that is computed. */
    static Value apply(Evaluator evaluator, Node.Index index, Value given, Scope scope) {
        Value target = given;
        Builder builder = evaluator.builder("", index.place());
        if (target instanceof Value.Items items && items.rectangular()) {
            if (Values.groups(builder, items).count() != 1) {
                return inGroups(evaluator, index, items, scope);
            }
            target = new Value.Rows(Values.table(builder, items));
        }
        if (target instanceof Value.Rows(Table table)) {
            long groups = groupsUsed(index, table, scope.forQuery());
            if (groups == 1) {
                return new Query(evaluator, index, table, scope.forQuery()).run();
            }
            Vector rows = Subset.forEachGroup(builder, Vector.of(new SequenceColumn(0, table.rows())), groups);
            Value copies =
                    Values.subset(builder, Values.items(target), new Subset(builder.column(rows), rows.groups()));
            return inGroups(evaluator, index, (Value.Items) copies, scope);
        }
        if (target instanceof Value.Callable && index.target() instanceof Node.Name name) {
            throw new QueryException(
                    FurrowException.Category.NAME,
                    "no table named " + Spelling.quote(name.name()) + ". Functions are called with ( ).",
                    name.place());
        }
        Node which = index.arguments().size() == 1
                        && index.arguments().getFirst().name().isEmpty()
                ? index.arguments().getFirst().value()
                : null;
        if (which == null) {
            throw FurrowException.type(
                    "this is " + target.describe() + ", not a table, so it takes one index, as in x[1]");
        }
        if (target instanceof Value.Items items) {
            return items.select(positions(builder, items, Values.vector("", evaluator.evaluateKnown(which, scope))));
        }
        Vector x = Values.vector("", target);
        Vector chosen = Values.vector("", evaluator.evaluate(which, scope));
        boolean known = evaluator.isKnown(x) && evaluator.isKnown(chosen);
        if (chosen.type().isText() && x.names().isEmpty()) {
            evaluator.requireKnown(x);
        } else if (chosen.type().isText()) {
            chosen = (Vector) evaluator
                    .calls()
                    .builtin("match", index.place(), scope, chosen, Vector.of(ArrayColumn.ofTexts(x.names())));
        }
        if (x.groups().count() == 1 && chosen.type().equals(DataType.LOGICAL)) {
            x = Subset.forEachGroup(builder, x, chosen.groups().count());
        }
        return evaluator.classify(Subset.of(builder, x.groups(), chosen, true).of(builder, x), known);
    }

    /** {@code x[[k]]} and {@code x$name}. */
    static Value element(Evaluator evaluator, Node.Call call, Scope scope) {
        if (call.arguments().size() != 2 || call.arguments().stream().anyMatch(argument -> argument.value() == null)) {
            throw FurrowException.type("[[ ]] takes one name or number");
        }
        Builder builder = evaluator.builder("", call.place());
        Value target = evaluator.evaluateTableFirst(call.operand(0), scope);
        Vector which = Values.vector("", evaluator.evaluateKnown(call.operand(1), scope));
        if (which.type().isText()) {
            evaluator.requireKnown(target);
        }
        if (!which.isScalar()
                || target instanceof Value.Callable
                || (target instanceof Vector x
                        && which.type().isText()
                        && x.names().isEmpty())) {
            throw FurrowException.type(
                    "$ and [[ ]] take one column from a table or a list, but this is " + target.describe());
        }
        return switch (target) {
            case Vector x -> {
                Vector position = which.type().isText()
                        ? Vector.of(1L
                                + Values.position(
                                        Values.header(x.names()),
                                        builder.scalar(which).text()))
                        : which;
                Vector element = Subset.of(builder, x.groups(), position, true).of(builder, x);
                yield evaluator.classify(new Vector(element.expression(), element.groups()), evaluator.isKnown(x));
            }
            case Value.Rows(Table table) ->
                evaluator.classify(
                        Vector.of(
                                which.type().isText() && !builder.scalar(which).missing()
                                        ? Nesting.column(
                                                builder,
                                                table,
                                                builder.scalar(which).text())
                                        : table.column(Values.positions(builder, table, which)
                                                .getFirst())),
                        false);
            default -> {
                Value.Items items = Values.items(target);
                Vector key = call.head().text().equals("$") && !items.rectangular()
                        ? completed(builder.scalar(which).text(), items.names())
                        : which;
                List<Integer> chosen = positions(builder, items, key);
                if (chosen.size() != 1) {
                    throw FurrowException.value("[[ ]] takes one item, but this picks " + chosen.size());
                }
                yield items.values().get(chosen.getFirst());
            }
        };
    }

    /** As in R, the start of a name is enough after a list's $, as in {@code fit$coef}. */
    private static Vector completed(String start, List<String> names) {
        List<String> whole =
                names.stream().filter(name -> name.startsWith(start)).toList();
        return Vector.of(ArrayColumn.ofTexts(whole.size() == 1 ? whole : List.of(start)));
    }

    static boolean runsForEachGroup(Node.Index index, Table table, Scope scope) {
        return groupsUsed(index, table, scope) != 1;
    }

    /** How many groups of an enclosing query need their own answer, because this one uses their values. */
    private static long groupsUsed(Node.Index index, Table table, Scope scope) {
        Clauses clauses = new Clauses(index);
        Node i = clauses.get("i");
        if (scope instanceof Globals || clauses.get("on") != null) {
            return 1;
        }
        Stream<String> symbols =
                i == null ? Stream.empty() : i.names(false).stream().filter(name -> name.matches("\\.(I|GRP|BY)"));
        Stream<String> outsiders = index.arguments().stream()
                .flatMap(argument -> Stream.ofNullable(argument.value()))
                .flatMap(node -> node.names(false).stream())
                .filter(name -> !Nesting.isIn(name, table) && !name.startsWith("."));
        Node.Name variable = clauses.variableInI(scope);
        Stream<String> alone = variable == null ? Stream.empty() : Stream.of(variable.name());
        return Stream.concat(Stream.concat(symbols, outsiders), alone)
                .flatMap(name -> Stream.ofNullable(scope.find(name)))
                .flatMap(value -> value instanceof Value.Items items ? items.values().stream() : Stream.of(value))
                .mapToLong(value ->
                        value instanceof Vector vector ? vector.groups().count() : 1)
                .filter(count -> count != 1)
                .findFirst()
                .orElse(1);
    }

    private static List<Integer> positions(Builder builder, Value.Items items, Vector which) {
        return ColumnChoice.positions(builder, Values.header(items), which);
    }

    /** {@code .SD[i]} or {@code .SD[i, j]}, for all groups at once. */
    private static Value inGroups(Evaluator evaluator, Node.Index index, Value.Items table, Scope scope) {
        List<Node.Argument> arguments = index.arguments();
        if (arguments.size() > 2
                || arguments.stream().anyMatch(argument -> !argument.name().isEmpty())) {
            throw FurrowException.type(
                    "a query that runs for each group of another takes only i and j. Add its keys to the outer by, or join the tables.");
        }
        Builder builder = evaluator.builder("", index.place());
        Value.Items rows = table;
        Node i = arguments.isEmpty() ? null : arguments.getFirst().value();
        if (i != null) {
            Node negated = i.operandOf("!");
            Vector chosen = Values.vector(
                    "i",
                    evaluator.evaluate(
                            negated == null ? i : negated,
                            new Clauses(index).variableInI(scope) != null
                                    ? scope
                                    : frame(builder, table, scope).forI()));
            int labels = table.names().indexOf(Columnwise.LABELS);
            if (chosen.type().isText() && labels >= 0) {
                chosen = (Vector) evaluator
                        .calls()
                        .builtin(
                                "match",
                                i.place(),
                                scope,
                                chosen,
                                table.values().get(labels));
            }
            if (negated != null) {
                chosen = (Vector)
                        evaluator.calls().builtin(chosen.type().isNumber() ? "-" : "!", i.place(), scope, chosen);
            }
            rows = (Value.Items)
                    Values.subset(builder, table, Subset.of(builder, Values.groups(builder, table), chosen, false));
        }
        Node j = arguments.size() < 2 ? null : arguments.get(1).value();
        if (j == null) {
            return rows;
        }
        Table header = Values.header(rows);
        if (ColumnChoice.isSelection(j, header)) {
            return rows.select(ColumnChoice.of(evaluator, j, header, scope));
        }
        Value value = evaluator.evaluate(Labels.inJ(j, false), frame(builder, rows, scope));
        // As in any query, a list computed from no chosen rows has no rows.
        return i != null && value instanceof Value.Items
                ? Flow.keep(builder, value, Casts.logical(builder, builder.sizes(Values.groups(builder, rows))))
                : value;
    }

    static Frame frame(Builder builder, Value.Items table, Scope scope) {
        Frame frame = new Frame(
                scope,
                builder,
                Values.groups(builder, table),
                table.names(),
                name -> table.names().contains(name)
                        ? table.values().get(table.names().indexOf(name))
                        : null);
        frame.define(".SD", () -> table);
        return frame;
    }
}
