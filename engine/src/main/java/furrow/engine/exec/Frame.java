package furrow.engine.exec;

import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Nesting;
import furrow.engine.function.Registry;
import furrow.engine.group.Groups;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scope inside a query: its columns and its symbols such as {@code .N}, which hide variables. */
final class Frame implements Scope {
    private final Scope outer;
    private final Builder builder;
    private final Groups groups;
    private final List<String> columnNames;
    private final Function<String, @Nullable Value> columns;
    private final Map<String, Supplier<Value>> symbols = new HashMap<>();
    private final Set<String> readFromOutside = new HashSet<>();

    Frame(
            Scope outer,
            Builder builder,
            Groups groups,
            List<String> columnNames,
            Function<String, @Nullable Value> columns) {
        this.outer = outer;
        this.builder = builder;
        this.groups = groups;
        this.columnNames = columnNames;
        this.columns = columns;
        define(".N", () -> builder.sizes(groups));
        define(".I", () -> Vector.of(RelabelledColumn.plus(groups.ranks(builder.job()), 1), groups));
        define(".GRP", () -> Vector.of(new SequenceColumn(1, groups.count()), Groups.each(groups.count())));
        define(".NGRP", () -> Vector.of(groups.count()));
    }

    static Frame of(Scope outer, Builder builder, Table table, Groups groups) {
        return new Frame(
                outer,
                builder,
                groups,
                table.names(),
                name -> table.position(name) < 0 ? null : Vector.of(table.column(table.position(name)), groups));
    }

    /** The same frame for evaluating i, where {@code .I} and {@code .GRP} are those of an enclosing query. */
    Frame forI() {
        if (outer.frame() != null) {
            symbols.keySet().removeAll(Set.of(".I", ".GRP", ".NGRP"));
        }
        return this;
    }

    /** Many variables and functions have a point in their names. Unlike a column, a field does not hide them. */
    static boolean mayBeField(String name, Scope scope) {
        return name.indexOf('.') > 0
                && Registry.function(name) == null
                && !Registry.constants().containsKey(name)
                && scope.findVariable(name) == null;
    }

    /** Adds a name that hides any column. */
    void define(String name, Supplier<Value> value) {
        symbols.put(name, value);
    }

    @Override
    public @Nullable Value find(String name) {
        Supplier<Value> symbol = symbols.get(name);
        Value own = symbol != null ? symbol.get() : columns.apply(name);
        if (own == null && mayBeField(name, outer)) {
            own = Nesting.named(builder, name, columns);
        }
        if (own != null) {
            return own;
        }
        Value found = name.startsWith("..") ? outer.findVariable(name.substring(2)) : outer.find(name);
        if (found != null) {
            readFromOutside.add(name);
        }
        return found;
    }

    @Override
    public @Nullable Value findVariable(String name) {
        return outer.findVariable(name);
    }

    @Override
    public void assign(String name, Value value) {
        // In data.table the next group would read the new value, but here all groups run at once.
        if (groups.count() > 1 && readFromOutside.contains(name)) {
            throw FurrowException.value(
                    Spelling.quote(name)
                            + " cannot carry a value from one group to the next. Assign to another name, or use cumsum or shift on the result.");
        }
        define(name, () -> value);
    }

    @Override
    public void replace(String name, Table before, Table after) {
        if (name.equals(".SD")) {
            throw FurrowException.type(".SD cannot be changed. Use := in the query itself.");
        }
        outer.replace(name, before, after);
    }

    @Override
    public Stream<String> names() {
        Stream<String> fields = columnNames.stream()
                .flatMap(name -> columns.apply(name) instanceof Vector column
                        ? Nesting.names(name, column.type())
                        : Stream.empty());
        return Stream.of(columnNames.stream(), fields, outer.names()).flatMap(names -> names);
    }

    @Override
    public Groups frame() {
        return groups;
    }
}
