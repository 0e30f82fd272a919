package furrow.engine.sql;

import furrow.engine.function.Values;
import furrow.engine.plan.Formula;
import furrow.engine.sql.Relation.Field;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The items of a {@code SELECT} with its stars written out, and what its columns are called. */
final class SelectList {
    private final Relation relation;
    private final List<Query.Item> items = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    /** The columns that stars stand for, by the position of their items. Their names may be ambiguous. */
    private final Map<Integer, Field> starred = new HashMap<>();

    SelectList(Relation relation, List<Query.Item> written) {
        this.relation = relation;
        for (Query.Item item : written) {
            if (!(item.value() instanceof Term.Star star)) {
                add(item, nameOf(item));
            } else if (item.alias().isEmpty()) {
                expand(star);
            } else {
                throw TermBinder.misplaced("* cannot have an alias", star);
            }
        }
        Values.checkWidth(items.size());
        if (items.isEmpty()) {
            throw Names.error("this selects no column", written.getFirst().place());
        }
    }

    List<Query.Item> items() {
        return items;
    }

    List<String> names() {
        return names;
    }

    /** The formula of an item, if a star stands for it. */
    Optional<Formula> starred(int position, TermBinder binder) {
        return Optional.ofNullable(starred.get(position))
                .map(field ->
                        binder.column(field, (Term.Name) items.get(position).value()));
    }

    /** The item that a number, counted from 1, stands for; -1 for any other term. */
    int numbered(Term term) {
        boolean negative = term instanceof Term.Call call
                && call.function().equals("-")
                && call.arguments().size() == 1;
        Term digits = negative ? term.operands().findFirst().orElseThrow() : term;
        if (!(digits instanceof Term.Literal literal && literal.kind() == Term.Literal.Kind.NUMBER)) {
            return -1;
        }
        int number = !negative && literal.text().matches("\\d{1,9}") ? Integer.parseInt(literal.text()) : 0;
        if (number < 1 || number > items.size()) {
            throw Names.error("a number here is that of a column, and they go from 1 to " + items.size(), term.place());
        }
        return number - 1;
    }

    /** The item that a term of {@code ORDER BY} stands for by its number or its name; else -1. */
    int meant(Term term) {
        if (term instanceof Term.Name name && name.parts().size() == 1) {
            List<Integer> alike = Names.matching(
                    name.parts().getFirst(),
                    IntStream.range(0, names.size()).boxed().toList(),
                    names::get);
            return alike.stream()
                    .filter(position -> !items.get(position).alias().isEmpty())
                    .reduce((_, later) -> later)
                    .orElse(alike.size() == 1 ? alike.getFirst() : -1);
        }
        return numbered(term);
    }

    private String nameOf(Query.Item item) {
        if (!item.alias().isEmpty()) {
            return item.alias();
        }
        if (item.value() instanceof Term.Name name) {
            Field field = relation.find(name);
            return field == null ? name.parts().getLast() : field.name();
        }
        return item.place().text().replaceAll("\\s+", " ");
    }

    private void expand(Term.Star star) {
        List<Field> fields = relation.of(star.table());
        if (fields.isEmpty()) {
            throw star.table().isEmpty()
                    ? TermBinder.misplaced("* needs a table. Add FROM.", star)
                    : relation.unknownTable(star.table(), star.place());
        }
        Set<Field> excluded = new HashSet<>();
        star.excluded().forEach(name -> excluded.addAll(called(name, fields)));
        Map<Field, Query.Item> replaced = new HashMap<>();
        for (Query.Item item : star.replaced()) {
            for (Field field : called(new Term.Name(List.of(item.alias()), item.place()), fields)) {
                if (excluded.contains(field) || replaced.put(field, item) != null) {
                    throw Names.error("this column is already excluded or replaced", item.place());
                }
            }
        }
        for (Field field : fields) {
            if (replaced.containsKey(field)) {
                add(replaced.get(field), field.name());
            } else if (!excluded.contains(field)) {
                starred.put(items.size(), field);
                Term name = new Term.Name(List.of(field.table(), field.name()), star.place());
                add(new Query.Item(name, "", star.place()), field.name());
            }
        }
    }

    private List<Field> called(Term.Name name, List<Field> fields) {
        List<String> parts = name.parts();
        List<Field> found = Names.matching(
                parts.getLast(),
                fields.stream()
                        .filter(field ->
                                parts.size() == 1 || field.table().equalsIgnoreCase(parts.get(parts.size() - 2)))
                        .toList(),
                Field::name);
        if (found.isEmpty()) {
            throw relation.unknown(name, List.of());
        }
        return found;
    }

    private void add(Query.Item item, String name) {
        items.add(item);
        names.add(name);
    }
}
