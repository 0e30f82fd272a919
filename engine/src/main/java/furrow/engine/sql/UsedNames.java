package furrow.engine.sql;

import furrow.engine.sql.parse.SqlParser;
import furrow.engine.sql.tree.Command;
import furrow.engine.sql.tree.Ordering;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Source;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.SqlLexer;
import furrow.engine.syntax.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from SQL alone, before a table is read, which of its columns can be used. */
public final class UsedNames {
    private UsedNames() {}

    /** Words among which are the names of all columns that are used, in some case; null if any column may be. */
    public static @Nullable Set<String> in(String sql) {
        try {
            boolean spelledOut = SqlParser.statements(new Place(sql, 0, sql.length())).stream()
                    .allMatch(statement ->
                            SqlParser.parse(statement) instanceof Command.Show show && spellsOut(show.query()));
            return spelledOut ? SqlLexer.tokens(sql).stream().map(Token::value).collect(Collectors.toSet()) : null;
        } catch (QueryException e) {
            // The run reports it.
            return null;
        }
    }

    private static boolean spellsOut(Query query) {
        return query.with().stream().map(Query.With::query).allMatch(UsedNames::spellsOut)
                && Stream.of(
                                query.order().stream().map(Ordering::value),
                                Stream.ofNullable(query.limit()),
                                Stream.ofNullable(query.offset()))
                        .flatMap(terms -> terms)
                        .allMatch(term -> term instanceof Term.Star || spellsOut(term))
                && switch (query.body()) {
                    case Query.Select select -> spellsOut(select);
                    case Query.Values values ->
                        values.rows().stream().flatMap(List::stream).allMatch(UsedNames::spellsOut);
                    case Query.Combination both -> spellsOut(both.left()) && spellsOut(both.right());
                    case Query.Nested nested -> spellsOut(nested.query());
                };
    }

    private static boolean spellsOut(Query.Select select) {
        return (select.from() == null || spellsOut(select.from()))
                && Stream.of(
                                select.items().stream().map(Query.Item::value),
                                Stream.ofNullable(select.distinct()).flatMap(List::stream),
                                select.groups().stream()
                                        .flatMap(List::stream)
                                        .filter(key -> !(key instanceof Term.Star)),
                                Stream.ofNullable(select.where()),
                                Stream.ofNullable(select.having()),
                                Stream.ofNullable(select.qualify()))
                        .flatMap(terms -> terms)
                        .allMatch(UsedNames::spellsOut);
    }

    private static boolean spellsOut(Source source) {
        return switch (source) {
            case Source.Named _ -> true;
            case Source.Call call ->
                call.arguments().stream().map(Query.Item::value).allMatch(UsedNames::spellsOut);
            case Source.Derived derived -> spellsOut(derived.query());
            case Source.Aliased aliased -> aliased.columns().isEmpty() && spellsOut(aliased.source());
            case Source.Join join ->
                !join.natural()
                        && spellsOut(join.left())
                        && spellsOut(join.right())
                        && (join.on() == null || spellsOut(join.on()));
        };
    }

    private static boolean spellsOut(Term term) {
        return switch (term) {
                    case Term.Star _ -> false;
                    case Term.Scalar scalar -> spellsOut(scalar.query());
                    case Term.Exists exists -> spellsOut(exists.query());
                    case Term.Any any -> spellsOut(any.query());
                    default -> true;
                }
                && term.operands().allMatch(UsedNames::spellsOut);
    }
}
