package furrow.engine.sql.parse;

import furrow.engine.error.FurrowException;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes out the sets that {@code ROLLUP}, {@code CUBE} and {@code GROUPING SETS} stand for. */
final class GroupingSets {
    private static final int MOST = 4096;

    private GroupingSets() {}

    /** Each way to take one set from each of the terms of a {@code GROUP BY}. */
    static List<List<Term>> of(List<Term> terms, Place place) {
        return product(terms.stream().map(GroupingSets::setsOf).toList(), place);
    }

    private static List<List<Term>> product(List<List<List<Term>>> choices, Place place) {
        List<List<Term>> sets = List.of(List.of());
        for (List<List<Term>> choice : choices) {
            if ((long) sets.size() * choice.size() > MOST) {
                throw new QueryException(
                        FurrowException.Category.LIMIT, "a query may have at most 4,096 grouping sets", place);
            }
            sets = sets.stream()
                    .flatMap(set -> choice.stream()
                            .map(more ->
                                    Stream.concat(set.stream(), more.stream()).toList()))
                    .toList();
        }
        return sets;
    }

    private static List<List<Term>> setsOf(Term term) {
        List<Term> parts = term.operands().toList();
        return switch (term instanceof Term.Call call ? call.function() : "") {
            case "grouping sets" ->
                parts.stream().flatMap(part -> setsOf(part).stream()).toList();
            case "rollup" ->
                IntStream.rangeClosed(0, parts.size())
                        .mapToObj(dropped -> parts.subList(0, parts.size() - dropped).stream()
                                .flatMap(part -> keysOf(part).stream())
                                .toList())
                        .toList();
            case "cube" ->
                product(
                        parts.stream()
                                .map(part -> List.of(keysOf(part), List.<Term>of()))
                                .toList(),
                        term.place());
            default -> List.of(keysOf(term));
        };
    }

    private static List<Term> keysOf(Term term) {
        return term instanceof Term.Row row ? row.values() : List.of(term);
    }
}
