package furrow.engine.sql.parse;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.sql.tree.Ordering;
import furrow.engine.sql.tree.Over;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import furrow.engine.window.Frame.Exclusion;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.AnalyticType;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import org.jspecify.annotations.Nullable;

/** Reads calls of functions, with their windows. */
final class CallReader {
    private final Words words;
    private final Respelling respelling;
    private final TermReader terms;

    /** Those of the {@code WINDOW} clause of the present query, by their names in small letters. */
    private Map<String, Over> windows = new HashMap<>();

    CallReader(Words words, Respelling respelling, TermReader terms) {
        this.words = words;
        this.respelling = respelling;
        this.terms = terms;
    }

    /** Reads a query in which these windows are named. */
    <T> T within(List<WindowDefinition> definitions, Supplier<T> query) {
        Map<String, Over> outer = windows;
        windows = new HashMap<>();
        for (WindowDefinition definition : definitions) {
            Token name = words.take(definition.getWindowName());
            if (windows.put(name.value().toLowerCase(Locale.ROOT), window(definition)) != null) {
                throw Words.error("two windows are named " + Spelling.quote(name.value()), name.place());
            }
        }
        T read = query.get();
        windows = outer;
        return read;
    }

    Term read(Function call) {
        if (call.getMultipartName().size() > 1 || call.getLimit() != null || call.getHavingClause() != null) {
            Place place = respelling.placeOf(call, List.of());
            throw Words.unsupported("this form of a call", place);
        }
        List<Term> arguments = terms.all(call.getParameters());
        boolean row = call.getParameters() instanceof ParenthesedExpressionList<?> && arguments.size() > 1;
        return call(
                call.getName(),
                call,
                row ? List.of(new Term.Row(arguments, terms.placeOf(call, arguments))) : arguments,
                new Term.Options(
                        call.isDistinct(), order(call.getOrderByElements()), null, call.isIgnoreNulls(), null));
    }

    Term read(AnalyticExpression call) {
        WindowDefinition window = call.getWindowDefinition();
        boolean within = call.getType() == AnalyticType.WITHIN_GROUP;
        if (call.getType() == AnalyticType.WITHIN_GROUP_OVER) {
            throw Words.unsupported("WITHIN GROUP with OVER", respelling.placeOf(call, List.of()));
        }
        Over over = call.getType() != AnalyticType.OVER
                ? null
                : call.getWindowName() == null ? window(window) : named(call.getWindowName());
        return call(
                call.getName(),
                call,
                terms.all(Stream.of(call.getExpression(), call.getOffset(), call.getDefaultValue())
                        .filter(Objects::nonNull)
                        .toList()),
                new Term.Options(
                        call.isDistinct(),
                        order(within ? window.getOrderByElements() : call.getFuncOrderBy()),
                        terms.optional(call.getFilterExpression()),
                        call.isIgnoreNulls() || call.isIgnoreNullsOutside(),
                        over));
    }

    Term read(TrimFunction trim) {
        List<Term> arguments = terms.all(Stream.of(trim.getExpression(), trim.getFromExpression())
                .filter(Objects::nonNull)
                .toList());
        String side = switch (trim.getTrimSpecification()) {
            case LEADING -> "l";
            case TRAILING -> "r";
            case null, default -> "";
        };
        return new Term.Call(
                side + "trim",
                trim.isUsingFromKeyword() ? arguments.reversed() : arguments,
                Term.Options.NONE,
                terms.placeOf(trim, arguments));
    }

    List<Ordering> order(@Nullable List<OrderByElement> elements) {
        return Objects.requireNonNullElse(elements, List.<OrderByElement>of()).stream()
                .map(element -> new Ordering(
                        terms.read(element.getExpression()),
                        !element.isAsc(),
                        element.getNullOrdering() == OrderByElement.NullOrdering.NULLS_FIRST))
                .toList();
    }

    private Term call(String standIn, Expression node, List<Term> arguments, Term.Options options) {
        Token name = words.take(standIn);
        String function = name.value().toLowerCase(Locale.ROOT);
        Place place = respelling.placeOf(
                node,
                List.of(name.place(), words.get(words.indexOf(standIn) + 1).place()));
        if (name.place().text().startsWith("\"")
                && !SqlLexer.quoteName(function).equals(function)
                && !function.matches("left|right")) {
            throw Words.unsupported("an operator or a keyword as the name of a function", name.place());
        }
        boolean two = arguments.size() == 2;
        if (function.equals("interval") && !arguments.isEmpty()) {
            Term last = arguments.getLast();
            String unit = two ? last.place().text().toLowerCase(Locale.ROOT) : "";
            return new Term.Interval(arguments.getFirst(), unit, words.around(List.of(place, last.place())));
        }
        if (function.equals("extract") && two) {
            Term part = arguments.getFirst() instanceof Term.Name(List<String> parts, Place at)
                    ? new Term.Literal(Term.Literal.Kind.TEXT, parts.getLast(), at)
                    : arguments.getFirst();
            return new Term.Call("date_part", List.of(part, arguments.getLast()), options, place);
        }
        if (function.equals("position") && two) {
            boolean in = words.is(words.find(words.indexOf(standIn) + 2, "in"), "in");
            return new Term.Call("strpos", in ? arguments.reversed() : arguments, options, place);
        }
        boolean countsRows = function.equals("count")
                && arguments.size() == 1
                && arguments.getFirst() instanceof Term.Star star
                && star.table().isEmpty()
                && !options.distinct();
        return new Term.Call(function, countsRows ? List.of() : arguments, options, place);
    }

    private Over named(String standIn) {
        Token name = words.take(standIn);
        Over known = windows.get(name.value().toLowerCase(Locale.ROOT));
        if (known == null) {
            throw new QueryException(
                    FurrowException.Category.NAME,
                    "no window named " + Spelling.quote(name.value()) + "."
                            + Spelling.suggest(name.value(), windows.keySet()),
                    name.place());
        }
        return known;
    }

    private Over window(WindowDefinition definition) {
        List<Expression> partition = definition.getPartitionBy().stream()
                .filter(term ->
                        !(term instanceof Column name && name.getColumnName().equals(Respelling.PADDING)))
                .toList();
        List<Ordering> order = order(definition.getOrderByElements());
        Over.Frame frame = definition.getWindowElement() == null ? null : frame(definition.getWindowElement());
        if (partition.isEmpty()
                || !(partition.getFirst() instanceof Column first
                        && first.getColumnName().startsWith("w"))) {
            return new Over(terms.all(partition), order, frame);
        }
        Over base = named(first.getColumnName());
        if ((!order.isEmpty() && !base.order().isEmpty())
                || (base.frame() != null && (frame != null || !order.isEmpty()))) {
            throw Words.error(
                    "this window already has its order or its frame",
                    words.take(first.getColumnName()).place());
        }
        return new Over(base.partition(), order.isEmpty() ? base.order() : order, frame == null ? base.frame() : frame);
    }

    private Over.Frame frame(WindowElement element) {
        boolean both = element.getRange() != null;
        return new Over.Frame(
                Over.Unit.valueOf(element.getType().name()),
                edge(both ? element.getRange().getStart() : element.getOffset()),
                both ? edge(element.getRange().getEnd()) : new Over.Edge(Over.Direction.CURRENT, null),
                element.getExclusion() == null
                        ? Exclusion.NO_OTHERS
                        : Exclusion.valueOf(element.getExclusion().name()));
    }

    private Over.Edge edge(WindowOffset offset) {
        Term distance = terms.optional(offset.getExpression());
        if (offset.getType() == WindowOffset.Type.EXPR) {
            throw Words.error(
                    "PRECEDING or FOLLOWING must follow this",
                    requireNonNull(distance).place());
        }
        return new Over.Edge(Over.Direction.valueOf(offset.getType().name()), distance);
    }
}
