package furrow.engine.sql.parse;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import furrow.engine.sql.tree.Term.Literal;
import furrow.engine.syntax.Junctions;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AllValue;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnyComparisonExpression;
import net.sf.jsqlparser.expression.AnyType;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.TimezoneExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.expression.operators.relational.RegExpMatchOperator;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.create.table.ColDataType;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Reads expressions. */
final class TermReader {
    /** The operators by how tightly they bind, in which JSqlParser differs from DuckDB. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("||", "&", "|", "<<", ">>"), List.of("+", "-"), List.of("*", "/", "DIV", "%"), List.of("^"));

    private static final Map<String, String> OPPOSITES =
            Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

    private static final Set<String> CLOCKS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    private final Words words;
    private final Respelling respelling;
    private final QueryReader queries;
    private final CallReader calls;
    private int depth;

    TermReader(Words words, Respelling respelling, QueryReader queries) {
        this.words = words;
        this.respelling = respelling;
        this.queries = queries;
        calls = new CallReader(words, respelling, this);
    }

    CallReader calls() {
        return calls;
    }

    @Nullable
    Term optional(@Nullable Expression node) {
        return node == null ? null : read(node);
    }

    List<Term> all(@Nullable Collection<? extends Expression> nodes) {
        return nodes == null ? List.of() : nodes.stream().map(this::read).toList();
    }

    Term read(Expression node) {
        Words.limitChain(++depth, words.whole());
        Term term = switch (node) {
            case LongValue number -> leaf(number.getStringValue());
            case Column column -> column(column);
            case ParenthesedExpressionList<?> list -> list.size() == 1 ? read(list.getFirst()) : row(list, all(list));
            case Select query -> new Term.Scalar(queries.read(query), placeOf(node));
            case ExistsExpression exists
            when unwrapped(exists.getRightExpression()) instanceof Select query ->
                negated(exists.isNot(), new Term.Exists(queries.read(query), placeOf(query)));
            case AllColumns star -> star(star);
            case AllValue _ -> new Term.Star("", List.of(), List.of(), placeOf(node));
            case CaseExpression choice -> choice(choice);
            case CastExpression cast -> cast(cast);
            case Function call -> calls.read(call);
            case AnalyticExpression call -> calls.read(call);
            case TrimFunction trim -> calls.read(trim);
            case SignedExpression signed
            when signed.getSign() == '~' ->
                throw Words.error("~ before a number is not supported. Write xor(x, -1).", placeOf(node));
            case SignedExpression signed -> call(String.valueOf(signed.getSign()), node, signed.getExpression());
            case NotExpression not -> call("not", node, not.getExpression());
            case TimezoneExpression zone -> inZones(read(zone.getLeftExpression()), zone);
            default -> test(node);
        };
        depth--;
        return term;
    }

    private Term test(Expression node) {
        return switch (node) {
            case IsNullExpression test -> negated(test.isNot(), call("is null", node, test.getLeftExpression()));
            case IsBooleanExpression test ->
                negated(test.isNot(), call("is " + test.isTrue(), node, test.getLeftExpression()));
            case Between test
            when !test.isUsingSymmetric() ->
                negated(
                        test.isNot(),
                        call(
                                "between",
                                node,
                                test.getLeftExpression(),
                                test.getBetweenExpressionStart(),
                                test.getBetweenExpressionEnd()));
            case InExpression test -> negated(test.isNot(), in(test));
            case IsDistinctExpression test -> negated(test.isNot(), binary("is distinct from", test));
            case LikeExpression test -> negated(test.isNot(), like(test));
            case RegExpMatchOperator test ->
                negated(
                        test.getStringExpression().startsWith("!"),
                        binary(test.getStringExpression().replace("!", ""), test));
            case AndExpression both -> junction("and", chained(both));
            case OrExpression either -> junction("or", chained(either));
            case ComparisonOperator test -> comparison(test);
            case BinaryExpression chain when levelOf(chain.getStringExpression()) >= 0 -> arithmetic(chain);
            default -> throw Words.unsupported("`" + placeOf(node).summary() + "`", placeOf(node));
        };
    }

    private Term leaf(String standIn) {
        String word = words.word(words.indexOf(standIn));
        Token token = words.take(standIn);
        return switch (token.kind()) {
            case STRING -> new Literal(Literal.Kind.TEXT, token.value(), token.place());
            case NUMBER -> new Literal(Literal.Kind.NUMBER, token.value(), token.place());
            case CONSTANT ->
                new Literal(token.is("null") ? Literal.Kind.NULL : Literal.Kind.LOGICAL, token.value(), token.place());
            default ->
                word.startsWith("$")
                        ? new Term.Parameter(token.value().substring(1), token.place())
                        : CLOCKS.contains(word) ? new Term.Call(word, token.place()) : words.name(standIn);
        };
    }

    private Term column(Column column) {
        return column.getTable() == null ? leaf(column.getColumnName()) : name(column);
    }

    Term.Name name(Column column) {
        return name(column.getFullyQualifiedName());
    }

    /** A name of one or more stand-ins, with points between them. */
    Term.Name name(String standIns) {
        List<Term.Name> parts =
                Stream.of(standIns.split("\\.", -1)).map(words::name).toList();
        return new Term.Name(
                parts.stream().map(part -> part.parts().getFirst()).toList(),
                parts.getFirst().place().to(parts.getLast().place()));
    }

    private Term row(Expression node, List<Term> values) {
        return new Term.Row(values, placeOf(node, values));
    }

    private Term star(AllColumns star) {
        return new Term.Star(
                star instanceof AllTableColumns own
                        ? name(own.getTable().getFullyQualifiedName()).parts().getLast()
                        : "",
                Stream.ofNullable(star.getExceptColumns())
                        .flatMap(List::stream)
                        .map(this::name)
                        .toList(),
                queries.items(requireNonNullElse(star.getReplaceExpressions(), List.of())),
                placeOf(star));
    }

    private Term choice(CaseExpression choice) {
        Words.limitChain(choice.getWhenClauses().size(), placeOf(choice));
        Term subject = optional(choice.getSwitchExpression());
        List<Term> parts = new ArrayList<>();
        for (WhenClause clause : choice.getWhenClauses()) {
            Term test = read(clause.getWhenExpression());
            parts.add(subject == null ? test : new Term.Call("=", test.place(), subject, test));
            parts.add(read(clause.getThenExpression()));
        }
        Term otherwise = optional(choice.getElseExpression());
        parts.add(requireNonNullElse(
                otherwise,
                new Literal(Literal.Kind.NULL, "null", parts.getLast().place())));
        return new Term.Case(parts, placeOf(choice, parts));
    }

    private Term cast(CastExpression cast) {
        Term value = read(cast.getLeftExpression());
        return cast(value, cast.getColDataType(), "try_cast".equals(cast.keyword), placeOf(cast, List.of(value)));
    }

    Term cast(Term value, ColDataType type, boolean lenient, Place place) {
        Token name = words.take(type.getDataType());
        String sizes = type.getArgumentsStringList() == null
                ? ""
                : type.getArgumentsStringList().stream()
                        .map(size -> words.take(size).value())
                        .collect(Collectors.joining(",", "(", ")"));
        return new Term.Cast(
                value,
                name.value().toLowerCase(Locale.ROOT) + sizes,
                lenient,
                words.around(List.of(place, name.place())));
    }

    /** JSqlParser takes all that follows the first zone for a part of it. */
    private Term inZones(Term time, TimezoneExpression node) {
        Term moved = time;
        for (Expression zone : node.getTimezoneExpressions()) {
            Term name = read(zone instanceof TimezoneExpression more ? more.getLeftExpression() : zone);
            moved = new Term.Call("at time zone", moved.place().to(name.place()), moved, name);
            moved = zone instanceof TimezoneExpression more ? inZones(moved, more) : moved;
        }
        return moved;
    }

    private Term in(InExpression test) {
        Term value = read(test.getLeftExpression());
        Expression set = unwrapped(test.getRightExpression());

        if (set instanceof Select query) {
            Query rows = queries.read(query);
            return new Term.Any(value, "=", rows, respelling.placeOf(test, List.of(value.place(), rows.place())));
        }
        if (!(set instanceof ParenthesedExpressionList<?> list) || list.isEmpty()) {
            throw Words.error("IN needs values or a query, between parentheses", placeOf(test, List.of(value)));
        }
        List<Term> operands =
                Stream.concat(Stream.of(value), all(list).stream()).toList();
        return new Term.Call("in", operands, Term.Options.NONE, placeOf(test, operands));
    }

    /** A query without any further parentheses around it. */
    private static Expression unwrapped(Expression node) {
        return node instanceof ParenthesedExpressionList<?> list
                        && list.size() == 1
                        && unwrapped(list.getFirst()) instanceof Select query
                ? query
                : node;
    }

    private Term like(LikeExpression test) {
        String name = test.getLikeKeyWord().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        Term value = read(test.getLeftExpression());
        Term pattern = read(test.getRightExpression());
        List<Term> arguments = pattern instanceof Term.Call both
                        && both.function().equals("||")
                        && both.arguments().getLast() instanceof Term.Call escape
                        && escape.function().equals("escape")
                ? List.of(value, both.arguments().getFirst(), escape.arguments().getFirst())
                : List.of(value, pattern);
        return new Term.Call(name, arguments, Term.Options.NONE, placeOf(test, arguments));
    }

    private Term comparison(ComparisonOperator test) {
        String symbol = test.getStringExpression().replace("!=", "<>");
        String opposite = OPPOSITES.get(symbol);
        if (opposite == null || test.getOldOracleJoinSyntax() != 0) {
            throw Words.unsupported("`" + placeOf(test).summary() + "`", placeOf(test));
        }
        if (!(test.getRightExpression() instanceof AnyComparisonExpression any)) {
            return binary(symbol, test);
        }
        boolean all = any.getAnyType() == AnyType.ALL;
        Term value = read(test.getLeftExpression());
        Query query = queries.read(any.getSelect());
        Place place = words.around(List.of(value.place(), query.place()));
        return negated(all, new Term.Any(value, all ? opposite : symbol, query, place));
    }

    /** The operands of a chain of one operator, which the parser nests to the left. */
    private static List<Expression> chained(BinaryExpression chain) {
        List<Expression> operands = new ArrayList<>();
        Expression rest = chain;
        while (rest instanceof BinaryExpression link && link.getClass() == chain.getClass()) {
            operands.add(link.getRightExpression());
            rest = link.getLeftExpression();
        }
        operands.add(rest);
        return operands.reversed();
    }

    private Term junction(String function, List<Expression> operands) {
        return Junctions.of(
                all(operands),
                (left, right) ->
                        new Term.Call(function, words.around(List.of(left.place(), right.place())), left, right));
    }

    private Term arithmetic(BinaryExpression chain) {
        Deque<String> operators = new ArrayDeque<>();
        Deque<Expression> operands = new ArrayDeque<>();
        flatten(chain, operators, operands);
        return climb(0, operators, operands);
    }

    private void flatten(Expression node, Deque<String> operators, Deque<Expression> operands) {
        if (node instanceof BinaryExpression both && levelOf(both.getStringExpression()) >= 0) {
            Words.limitChain(++depth, words.whole());
            flatten(both.getLeftExpression(), operators, operands);
            operators.add(both.getStringExpression());
            flatten(both.getRightExpression(), operators, operands);
            depth--;
        } else {
            operands.add(node);
        }
    }

    private Term climb(int loosest, Deque<String> operators, Deque<Expression> operands) {
        Term left = read(operands.remove());
        while (!operators.isEmpty() && levelOf(operators.element()) >= loosest) {
            String operator = operators.remove();
            Term right = climb(levelOf(operator) + 1, operators, operands);
            Place place = words.around(List.of(left.place(), right.place()));
            left = new Term.Call(operator.replace("DIV", "//"), place, left, right);
        }
        return left;
    }

    private static int levelOf(String operator) {
        return IntStream.range(0, LEVELS.size())
                .filter(level -> LEVELS.get(level).contains(operator))
                .findFirst()
                .orElse(-1);
    }

    private Term binary(String function, BinaryExpression node) {
        return call(function, node, node.getLeftExpression(), node.getRightExpression());
    }

    private Term call(String function, Expression node, Expression... operands) {
        List<Term> arguments = all(List.of(operands));
        return new Term.Call(function, arguments, Term.Options.NONE, placeOf(node, arguments));
    }

    private static Term negated(boolean not, Term test) {
        return not ? new Term.Call("not", test.place(), test) : test;
    }

    private Place placeOf(Expression node) {
        return respelling.placeOf(node, List.of());
    }

    Place placeOf(Expression node, List<Term> parts) {
        return respelling.placeOf(node, parts.stream().map(Term::place).toList());
    }
}
