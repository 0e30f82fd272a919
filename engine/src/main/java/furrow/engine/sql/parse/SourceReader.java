package furrow.engine.sql.parse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Source;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.PostgresNamedFunctionParameter;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.TableFunction;
import org.jspecify.annotations.Nullable;

/** Reads what stands in {@code FROM}. */
final class SourceReader {
    private final Words words;
    private final Respelling respelling;
    private final QueryReader queries;

    SourceReader(Words words, Respelling respelling, QueryReader queries) {
        this.words = words;
        this.respelling = respelling;
        this.queries = queries;
    }

    /** A comma binds less tightly than {@code JOIN}. */
    Source read(FromItem first, @Nullable List<Join> joins) {
        List<Source> listed = new ArrayList<>(List.of(read(first)));
        // In a JOIN b JOIN c ON x ON y, the parser gives both conditions to the last join, and the first waits for y.
        Deque<Join> waiting = new ArrayDeque<>();
        for (Join join : requireNonNullElse(joins, List.<Join>of())) {
            if (join.isSimple() && !waiting.isEmpty()) {
                break;
            }
            listed.add(read(join.getFromItem()));
            Words.limitChain(requireNonNull(joins).size(), listed.getLast().place());
            List<Expression> conditions = List.copyOf(join.getOnExpressions());
            if (join.isCross() || join.isNatural() || !join.getUsingColumns().isEmpty()) {
                joinLast(listed, join, conditions);
            } else if (!join.isSimple()) {
                waiting.push(join);
                for (int k = 0; k < conditions.size() && !waiting.isEmpty(); k++) {
                    joinLast(
                            listed,
                            waiting.pop(),
                            conditions.subList(k, waiting.isEmpty() ? conditions.size() : k + 1));
                }
            }
        }
        waiting.forEach(join -> joinLast(listed, join, List.of()));
        return listed.stream().reduce(SourceReader::crossed).orElseThrow();
    }

    private void joinLast(List<Source> listed, Join join, List<Expression> conditions) {
        Source right = listed.removeLast();
        listed.add(joined(listed.removeLast(), join, right, conditions));
    }

    static Source crossed(Source left, Source right) {
        return new Source.Join(left, Source.Kind.INNER, false, right, null, List.of(), false, right.place());
    }

    Source read(FromItem item) {
        Place place = respelling.placeOf(item, List.of());
        Source source = switch (item) {
            case Table table -> named(table);
            case TableFunction call ->
                new Source.Call(
                        words.take(call.getFunction().getName()).value().toLowerCase(Locale.ROOT),
                        Stream.ofNullable(call.getFunction().getParameters())
                                .<Expression>flatMap(List::stream)
                                .map(this::argument)
                                .toList(),
                        place);
            case ParenthesedFromItem nested -> read(nested.getFromItem(), nested.getJoins());
            case ParenthesedSelect nested -> new Source.Derived(queries.read(nested.getSelect()), place);
            case Select query -> new Source.Derived(queries.read(query), place);
            default -> throw Words.unsupported("`" + place.summary() + "` in FROM", place);
        };
        Alias alias = item.getAlias();
        return alias == null
                ? source
                : new Source.Aliased(
                        source,
                        words.name(alias.getName()).parts().getFirst(),
                        Stream.ofNullable(alias.getAliasColumns())
                                .flatMap(List::stream)
                                .map(column -> words.name(column.name).parts().getFirst())
                                .toList(),
                        place);
    }

    private Source named(Table table) {
        Term.Name name = queries.terms().name(table.getFullyQualifiedName());
        return new Source.Named(name.parts(), words.take(table.getName()).kind() == Token.Kind.STRING, name.place());
    }

    private Query.Item argument(Expression argument) {
        String name = "";
        Expression value = argument;
        if (argument instanceof PostgresNamedFunctionParameter named) {
            name = words.take(named.getName()).value();
            value = named.getExpression();
        } else if (argument instanceof EqualsTo named && named.getLeftExpression() instanceof Column option) {
            name = words.take(option.getColumnName()).value();
            value = named.getRightExpression();
        }
        Term term = queries.terms().read(value);
        return new Query.Item(term, name, term.place());
    }

    private Source joined(Source left, Join join, Source right, List<Expression> conditions) {
        Place place = respelling.placeOf(join, List.of(right.place()));
        int first = words.at(place.start());
        int keyword = words.find(first, "join");
        Place keywords = words.get(first).place().to(words.get(keyword).place());
        if (join.isAny() || join.isAll() || (join.isSemi() && join.isRight())) {
            throw Words.unsupported(keywords.summary(), keywords);
        }
        Source.Kind kind = join.isSemi()
                ? words.is(keyword - 1, "anti") ? Source.Kind.ANTI : Source.Kind.SEMI
                : join.isLeft()
                        ? Source.Kind.LEFT
                        : join.isRight() ? Source.Kind.RIGHT : join.isFull() ? Source.Kind.FULL : Source.Kind.INNER;
        if (join.isOuter() && kind == Source.Kind.INNER) {
            throw Words.error("an outer join is LEFT, RIGHT or FULL", keywords);
        }
        List<Term> on = queries.terms().all(conditions);
        List<Term.Name> using =
                join.getUsingColumns().stream().map(queries.terms()::name).toList();
        if (on.size() + (using.isEmpty() ? 0 : 1) + (join.isNatural() ? 1 : 0) + (join.isCross() ? 1 : 0) != 1) {
            throw Words.error(
                    join.isNatural() || join.isCross()
                            ? "this kind of join takes no condition"
                            : "one ON or USING must follow this join",
                    keywords);
        }
        return new Source.Join(
                left, kind, join.isAsOf(), right, on.isEmpty() ? null : on.getFirst(), using, join.isNatural(), place);
    }
}
