package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.filter.FilterText;
import furrow.app.grid.SortOrder;
import furrow.app.text.QueryText;
import furrow.engine.column.Column;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import furrow.engine.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a step has done to a table's columns, so that what clicks have made of them can follow. */
final class ColumnChanges {
    private final Table before;
    private final Table after;
    private final Map<String, String> renamed = new HashMap<>();

    /** It reads no row of either table. */
    ColumnChanges(Table before, Table after) {
        this.before = before;
        this.after = after;
        Map<Column, String> newcomers = new HashMap<>();
        for (int position = 0; position < after.width(); position++) {
            if (before.position(after.names().get(position)) < 0) {
                newcomers.putIfAbsent(after.column(position), after.names().get(position));
            }
        }
        for (int position = 0; position < before.width(); position++) {
            String name = before.names().get(position);
            if (isRenamedInPlace(position)) {
                renamed.put(name, after.names().get(position));
            } else if (after.position(name) < 0 && newcomers.containsKey(before.column(position))) {
                renamed.put(name, newcomers.get(before.column(position)));
            }
        }
    }

    /** Steps that have run again give other columns, which are then known only by their place and type. */
    private boolean isRenamedInPlace(int position) {
        if (before.width() != after.width()) {
            return false;
        }
        String old = before.names().get(position);
        String now = after.names().get(position);
        return !old.equals(now)
                && (before.column(position).equals(after.column(position))
                        || (after.position(old) < 0
                                && before.position(now) < 0
                                && before.column(position)
                                        .type()
                                        .equals(after.column(position).type())));
    }

    boolean renamesAny() {
        return !renamed.isEmpty();
    }

    String nameOf(String old) {
        return renamed.getOrDefault(old, old);
    }

    /** The same query of the new table, without the parts that are about columns which are gone. */
    RowQuery follow(RowQuery rows) {
        RowQuery filtered = rows.withFilters(rows.filters().stream()
                .flatMap(filter -> follow(filter).stream())
                .toList());
        if (rows.pivot().groups()) {
            return filtered.withPivot(rows.pivot().withColumns(this::successor));
        }
        return filtered.withSort(rows.sort().stream()
                .flatMap(key -> successor(key.column()).map(name -> new SortOrder(name, key.descending())).stream())
                .toList());
    }

    /** Nothing for a column that is gone. A name that was never a column stays. */
    private Optional<String> successor(String old) {
        return Optional.of(nameOf(old)).filter(name -> before.position(old) < 0 || after.position(name) >= 0);
    }

    private Optional<Filter> follow(Filter filter) {
        if (filter.searches()) {
            return Optional.of(new Filter("", filter.typed(), FilterText.search(after, filter.typed())));
        }
        int old = before.position(filter.column());
        int position = after.position(nameOf(filter.column()));
        if (!filter.typed().isEmpty()
                && old >= 0
                && position >= 0
                && !before.column(old).type().equals(after.column(position).type())) {
            return retyped(filter, position);
        }
        StringBuilder condition = new StringBuilder(filter.condition());
        List<Token> tokens = Lexer.tokens(filter.condition());
        for (int at = tokens.size() - 2; at >= 0; at--) {
            Token token = tokens.get(at);
            if (token.kind() == Token.Kind.NAME
                    && !tokens.get(at + 1).is("(")
                    && !tokens.get(at + 1).is("=")) {
                Optional<String> name = successor(token.value());
                if (name.isEmpty()) {
                    return Optional.empty();
                }
                if (!name.get().equals(token.value())) {
                    condition.replace(token.place().start(), token.place().end(), QueryText.name(name.get()));
                }
            }
        }
        return Optional.of(new Filter(nameOf(filter.column()), filter.typed(), condition.toString()));
    }

    /** What was typed may mean nothing for the column's new type. */
    private Optional<Filter> retyped(Filter filter, int position) {
        String name = after.names().get(position);
        try {
            return Optional.of(new Filter(
                    name,
                    filter.typed(),
                    FilterText.read(filter.typed())
                            .condition(name, after.column(position).type())));
        } catch (FurrowException _) {
            return Optional.empty();
        }
    }
}
