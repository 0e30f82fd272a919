package furrow.engine.exec;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Columnwise;
import furrow.engine.function.Undecided;
import furrow.engine.function.Values;
import furrow.engine.join.Condition.Operator;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Token;
import furrow.engine.table.Table;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One condition of a join, by the positions of its two columns. */
record On(int x, Operator operator, int i) {
    private record Names(String x, Operator operator, String i) {}

    /**
     * Reads {@code on}, or without it, pairs the key with the key or the first columns of i.
     *
     * @param byPosition whether the columns of i have no names of their own, as in {@code .("a", 1)}
     */
    static List<On> of(Query query, Table i, boolean byPosition) {
        Node written = query.clauses.get("on");
        Table x = query.table;
        if (written == null) {
            List<String> iKey = i.key().isEmpty() ? i.names() : i.key();
            if (x.key().isEmpty() && byPosition && i.width() == 1 && x.position(Columnwise.LABELS) >= 0) {
                return List.of(new On(x.position(Columnwise.LABELS), Operator.EQUAL, 0));
            }
            // Which rows were chosen decides whether a table kept its key, so a trial may be wrong about it.
            if (query.evaluator.trial() != null
                    && (x.key().isEmpty() ? x.rows() > 0 : !i.key().isEmpty())) {
                throw new Undecided();
            }
            if (x.key().isEmpty() || iKey.isEmpty()) {
                throw FurrowException.type(
                        "say which columns to join on, as in on = \"sym\", or call setkey first. To filter, write a condition.");
            }
            return IntStream.range(0, Math.min(x.key().size(), iKey.size()))
                    .mapToObj(k -> new On(x.position(x.key().get(k)), Operator.EQUAL, i.position(iKey.get(k))))
                    .toList();
        }
        try {
            List<On> conditions = new ArrayList<>();
            for (Names names : names(query, written, i)) {
                boolean next = byPosition
                        && (names.i.equals(names.x) || i.position(names.i) < 0)
                        && conditions.size() < i.width();
                conditions.add(new On(
                        Values.position(x, names.x),
                        names.operator,
                        next ? conditions.size() : Values.position(i, names.i)));
            }
            if (conditions.isEmpty()) {
                throw FurrowException.type("on needs at least one column");
            }
            return conditions;
        } catch (FurrowException e) {
            throw QueryException.at(written.place(), e);
        }
    }

    private static List<Names> names(Query query, Node written, Table i) {
        if (written instanceof Node.Call list && list.calls(".", "list")) {
            return list.arguments().stream()
                    .map(argument -> read(argument.name(), argument.value()))
                    .toList();
        }
        if (written instanceof Node.Name name && name.name().equals(".NATURAL")) {
            return query.table.names().stream()
                    .filter(shared -> i.position(shared) >= 0)
                    .map(shared -> new Names(shared, Operator.EQUAL, shared))
                    .toList();
        }
        Vector given = Values.vector("on", query.evaluator.evaluateKnown(written, query.scope));
        List<String> texts = Values.texts(query.builder, given);
        return IntStream.range(0, texts.size())
                .mapToObj(k -> read(given.names().isEmpty() ? "" : given.names().get(k), texts.get(k), query.table))
                .toList();
    }

    private static Names read(String xName, @Nullable Node node) {
        String iName = nameOf(node);
        if (iName != null) {
            return new Names(xName.isEmpty() ? iName : xName, Operator.EQUAL, iName);
        }
        if (xName.isEmpty()
                && node instanceof Node.Call call
                && Operator.of(call.function()) != null
                && call.arguments().size() == 2) {
            String left = nameOf(call.arguments().get(0).value());
            String right = nameOf(call.arguments().get(1).value());
            if (left != null && right != null) {
                return new Names(left, requireNonNull(Operator.of(call.function())), right);
            }
        }
        throw FurrowException.type("each part of on is a column, or two with one of == < <= > >= between them");
    }

    private static Names read(String xName, String text, Table x) {
        for (String symbol :
                xName.isEmpty() && x.position(text) < 0 ? List.of("==", "<=", ">=", "<", ">") : List.<String>of()) {
            int at = text.indexOf(symbol);
            if (at >= 0) {
                return new Names(
                        text.substring(0, at).strip(),
                        requireNonNull(Operator.of(symbol)),
                        text.substring(at + symbol.length()).strip());
            }
        }
        return new Names(xName.isEmpty() ? text : xName, Operator.EQUAL, text);
    }

    private static @Nullable String nameOf(@Nullable Node node) {
        return node instanceof Node.Name name
                ? name.name()
                : node instanceof Node.Literal text && text.token().kind() == Token.Kind.STRING
                        ? text.token().value()
                        : null;
    }
}
