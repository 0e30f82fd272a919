package furrow.engine.sql.parse;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.sql.tree.Ordering;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.statement.select.Distinct;
import net.sf.jsqlparser.statement.select.ExceptOp;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Reads queries. */
final class QueryReader {
    private final Words words;
    private final Respelling respelling;
    private final TermReader terms;
    private final SourceReader sources;

    QueryReader(Words words, Respelling respelling) {
        this.words = words;
        this.respelling = respelling;
        terms = new TermReader(words, respelling, this);
        sources = new SourceReader(words, respelling, this);
    }

    TermReader terms() {
        return terms;
    }

    SourceReader sources() {
        return sources;
    }

    Query read(Select select) {
        return terms.calls()
                .within(
                        select instanceof PlainSelect plain
                                ? requireNonNullElse(plain.getWindowDefinitions(), List.of())
                                : List.of(),
                        () -> withClauses(select));
    }

    private Query withClauses(Select select) {
        Place place = respelling.placeOf(select, List.of());
        Query inner = select instanceof SetOperationList list
                ? combination(list, place)
                : new Query(body(select, place), place);
        List<Ordering> order = terms.calls().order(select.getOrderByElements());
        Term limit = limit(select);
        Term offset = select.getOffset() == null
                ? inner.offset()
                : terms.read(select.getOffset().getOffset());
        return new Query(
                with(select.getWithItemsList()),
                inner.body(),
                order.isEmpty() ? inner.order() : order,
                limit == null ? inner.limit() : limit,
                offset,
                place);
    }

    private @Nullable Term limit(Select select) {
        if (select.getFetch() != null && select.getLimit() == null) {
            Expression rows = select.getFetch().getExpression();
            return rows == null ? new Term.Literal(Term.Literal.Kind.NUMBER, "1", words.whole()) : terms.read(rows);
        }
        return select.getLimit() == null || select.getLimit().getRowCount() instanceof AllValue
                ? null
                : terms.read(select.getLimit().getRowCount());
    }

    List<Query.With> with(@Nullable List<WithItem<?>> items) {
        List<Query.With> named = new ArrayList<>();
        for (WithItem<?> item : requireNonNullElse(items, List.<WithItem<?>>of())) {
            Token name = words.take(item.getAliasName());
            if (!(item.getParenthesedStatement() instanceof ParenthesedSelect query)) {
                throw Words.error("WITH can only name a query", name.place());
            }
            List<String> columns = Stream.ofNullable(item.getWithItemList())
                    .flatMap(List::stream)
                    .map(column -> words.take(column.toString()).value())
                    .toList();
            boolean recursive = item.isRecursive() || named.stream().anyMatch(Query.With::recursive);
            named.add(new Query.With(name.value(), columns, read(query.getSelect()), recursive, name.place()));
        }
        return named;
    }

    private Query.Body body(Select select, Place place) {
        return switch (select) {
            case ParenthesedSelect nested -> new Query.Nested(read(nested.getSelect()));
            case Values values ->
                new Query.Values(
                        values.getExpressions() instanceof ParenthesedExpressionList<?> row
                                ? List.of(terms.all(row))
                                : values.getExpressions().stream()
                                        .map(row -> row instanceof ParenthesedExpressionList<?> list
                                                ? terms.all(list)
                                                : List.of(terms.read(row)))
                                        .toList());
            case PlainSelect plain
            when plain.getIntoTables() != null ->
                throw Words.error("SELECT INTO is not supported. Write CREATE TABLE name AS SELECT …", place);
            case PlainSelect plain ->
                new Query.Select(
                        distinct(plain.getDistinct()),
                        items(plain.getSelectItems()),
                        plain.getFromItem() == null ? null : sources.read(plain.getFromItem(), plain.getJoins()),
                        terms.optional(plain.getWhere()),
                        plain.getGroupBy() == null
                                ? List.of()
                                : GroupingSets.of(terms.all(plain.getGroupBy().getGroupByExpressionList()), place),
                        terms.optional(plain.getHaving()),
                        terms.optional(plain.getQualify()));
            default -> throw Words.unsupported("this form of a query", place);
        };
    }

    private @Nullable List<Term> distinct(@Nullable Distinct distinct) {
        return distinct == null
                ? null
                : items(requireNonNullElse(distinct.getOnSelectItems(), List.of())).stream()
                        .map(Query.Item::value)
                        .toList();
    }

    List<Query.Item> items(List<SelectItem<?>> items) {
        return items.stream()
                .map(item -> {
                    Term value = terms.read(item.getExpression());
                    return new Query.Item(
                            value,
                            item.getAlias() == null
                                    ? ""
                                    : words.name(item.getAlias().getName())
                                            .parts()
                                            .getFirst(),
                            respelling.placeOf(item, List.of(value.place())));
                })
                .toList();
    }

    /** {@code INTERSECT} binds more tightly than the others, and the clauses after the last query are those of all. */
    private Query combination(SetOperationList list, Place place) {
        Words.limitChain(list.getSelects().size(), place);
        List<Query> parts =
                new ArrayList<>(list.getSelects().stream().map(this::read).toList());
        Query last = parts.removeLast();
        for (Query part : parts) {
            if (!part.order().isEmpty() || part.limit() != null || part.offset() != null) {
                throw Words.error("to be ordered or limited here, a query needs parentheses", part.place());
            }
        }
        parts.add(new Query(last.with(), last.body(), List.of(), null, null, last.place()));
        List<SetOperation> operations = new ArrayList<>(list.getOperations());
        for (boolean tight : List.of(true, false)) {
            for (int k = 0; k < operations.size(); ) {
                if (tight && !(operations.get(k) instanceof IntersectOp)) {
                    k++;
                } else {
                    Query right = parts.remove(k + 1);
                    parts.set(k, combined(parts.get(k), operations.remove(k), right));
                }
            }
        }
        return new Query(List.of(), parts.getFirst().body(), last.order(), last.limit(), last.offset(), place);
    }

    private Query combined(Query left, SetOperation written, Query right) {
        String modifier = requireNonNullElse(written.getModifier(), "").toLowerCase(Locale.ROOT);
        Query.Operation operation = written instanceof IntersectOp
                ? Query.Operation.INTERSECT
                : written instanceof ExceptOp ? Query.Operation.EXCEPT : Query.Operation.UNION;
        return new Query(
                new Query.Combination(left, operation, modifier.contains("all"), modifier.contains("name"), right),
                words.around(List.of(left.place(), right.place())));
    }
}
