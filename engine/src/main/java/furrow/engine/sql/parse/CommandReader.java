package furrow.engine.sql.parse;

import static java.util.Objects.requireNonNullElse;

import furrow.engine.sql.tree.Command;
import furrow.engine.sql.tree.Query;
import furrow.engine.sql.tree.Source;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.create.table.ColumnDefinition;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.view.CreateView;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.drop.Drop;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.WithItem;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.jspecify.annotations.Nullable;

/** Reads whole statements. */
record CommandReader(Words words, QueryReader queries) {
    Command read(Statement statement) {
        return switch (statement) {
            case Select query -> new Command.Show(queries.read(query));
            case CreateTable create
            when isPlain() ->
                new Command.Create(
                        name(create.getTable()),
                        false,
                        ifExists(create.isOrReplace(), create.isIfNotExists()),
                        Stream.ofNullable(create.getColumns())
                                .flatMap(List::stream)
                                .map(column -> words.take(column).value())
                                .toList(),
                        create.getSelect() == null ? empty(create) : queries.read(create.getSelect()));
            case CreateView create
            when isPlain() ->
                new Command.Create(
                        name(create.getView()),
                        true,
                        ifExists(create.isOrReplace(), create.isIfNotExists()),
                        names(create.getColumnNames()).stream()
                                .map(column -> column.parts().getLast())
                                .toList(),
                        queries.read(create.getSelect()));
            case Drop drop
            when isPlain() ->
                new Command.Drop(drop.getNames().stream().map(this::name).toList(), drop.isIfExists());
            case Insert insert when insert.getSelect() != null -> insert(insert);
            case Update update -> update(update);
            case Delete delete
            when delete.getTable() != null ->
                new Command.Delete(target(
                        delete.getWithItemsList(),
                        delete.getTable(),
                        Stream.ofNullable(delete.getUsingFromItemList())
                                .flatMap(List::stream)
                                .map(queries.sources()::read)
                                .reduce(SourceReader::crossed)
                                .orElse(null),
                        delete.getWhere()));
            default -> {
                Place start = words.get(0).place().to(words.get(1).place());
                throw Words.unsupported(start.summary().toUpperCase(Locale.ROOT), start);
            }
        };
    }

    /** Whether only the words that have a meaning here come before {@code TABLE} or {@code VIEW}. */
    private boolean isPlain() {
        return IntStream.range(1, words.find(1, "table", "view"))
                .allMatch(at -> words.is(at, "or", "replace", "temp", "temporary"));
    }

    private static Command.IfExists ifExists(boolean replace, boolean keep) {
        return replace ? Command.IfExists.REPLACE : keep ? Command.IfExists.KEEP : Command.IfExists.FAIL;
    }

    /** A query without rows that has the declared columns. */
    private Query empty(CreateTable create) {
        Place place = words.whole();
        List<Query.Item> items = new ArrayList<>();
        for (ColumnDefinition column : requireNonNullElse(create.getColumnDefinitions(), List.<ColumnDefinition>of())) {
            Token name = words.take(column.getColumnName());
            if (column.getColumnSpecs() != null && !column.getColumnSpecs().isEmpty()) {
                throw Words.error("a constraint on a column is not supported", name.place());
            }
            Term nothing = new Term.Literal(Term.Literal.Kind.NULL, "null", name.place());
            items.add(new Query.Item(
                    queries.terms().cast(nothing, column.getColDataType(), false, name.place()),
                    name.value(),
                    name.place()));
        }
        if (items.isEmpty()) {
            throw Words.error("a table needs columns, or AS and a query", place);
        }
        Term never = new Term.Literal(Term.Literal.Kind.LOGICAL, "false", place);
        return new Query(new Query.Select(null, items, null, never, List.of(), null, null), place);
    }

    private Command insert(Insert insert) {
        Query rows = queries.read(insert.getSelect());
        return new Command.Insert(
                name(insert.getTable()),
                names(insert.getColumns()),
                words.startsWith(words.indexOf(insert.getTable().getName()) + 1, List.of("by", "name")),
                new Query(
                        queries.with(insert.getWithItemsList()),
                        new Query.Nested(rows),
                        List.of(),
                        null,
                        null,
                        rows.place()));
    }

    private Command update(Update update) {
        List<Term.Name> columns = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (UpdateSet set : update.getUpdateSets()) {
            columns.addAll(names(set.getColumns()));
            values.addAll(queries.terms().all(set.getValues()));
            if (columns.size() != values.size()) {
                throw Words.error(
                        "each column needs one value", columns.getLast().place());
            }
        }
        Source other =
                update.getFromItem() == null ? null : queries.sources().read(update.getFromItem(), update.getJoins());
        return new Command.Update(
                target(update.getWithItemsList(), update.getTable(), other, update.getWhere()), columns, values);
    }

    private Command.Target target(
            @Nullable List<WithItem<?>> with, Table table, @Nullable Source other, @Nullable Expression where) {
        Term.Name name = name(table);
        return new Command.Target(
                queries.with(with),
                name,
                table.getAlias() == null
                        ? name.parts().getLast()
                        : words.take(table.getAlias().getName()).value(),
                other,
                queries.terms().optional(where));
    }

    private List<Term.Name> names(@Nullable List<Column> columns) {
        return columns == null
                ? List.of()
                : columns.stream().map(queries.terms()::name).toList();
    }

    private Term.Name name(Table table) {
        Term.Name name = queries.terms().name(table.getFullyQualifiedName());
        if (name.parts().size() > 1 || words.take(table.getName()).kind() == Token.Kind.STRING) {
            throw Words.error(
                    "only a variable can be made or changed here, and never a file or a schema", name.place());
        }
        return name;
    }
}
