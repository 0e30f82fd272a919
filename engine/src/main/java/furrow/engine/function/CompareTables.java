package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.compare.Reports;
import furrow.engine.compare.RowComparison;
import furrow.engine.compare.RowComparison.Versions;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Groups;
import furrow.engine.io.csv.TypedCell;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.ExactTexts;
import furrow.engine.syntax.Spelling;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code compareTables}: it matches the columns of two tables by name, and brings each pair to one type. */
final class CompareTables {
    private CompareTables() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.DATA_SHAPED,
                "compareTables(old, new, by = NULL, tolerance = 0, ignore = NULL, show = \"rows\", brief = FALSE)",
                "The rows that were added, removed or changed, matched by the key columns in by; without any, by all columns. Numbers at most tolerance apart are the same. show = \"cells\" lists each changed cell, and \"columns\" counts them. brief leaves out the old values of columns without a change.",
                CompareTables::compare);
    }

    private static Value compare(Invocation call) {
        String show = call.choice("show", "rows", "cells", "columns");
        boolean brief = call.flag("brief");
        call.option("tolerance");
        double tolerance = call.numbers("tolerance")[0];
        if (!(tolerance >= 0 && Double.isFinite(tolerance))) {
            throw FurrowException.value("the tolerance must be a number, 0 or more");
        }
        RowComparison comparison = new RowComparison(call.job(), versions(call), tolerance);
        return new Value.Rows(
                switch (show) {
                    case "rows" -> new Reports(call.job(), comparison).rows(brief);
                    case "cells" -> new Reports(call.job(), comparison).cells(call.zone());
                    default -> Reports.columns(comparison);
                });
    }

    private static List<Versions> versions(Invocation call) {
        Table old = withDistinctNames(call.table("old"));
        Table now = withDistinctNames(call.table("new"));
        List<String> given = call.isNull("by") ? List.of() : call.texts("by");
        for (String key : given) {
            requireKey(key, old, "old");
            requireKey(key, now, "new");
        }
        Set<String> names = new LinkedHashSet<>(given);
        names.addAll(now.names());
        names.addAll(old.names());
        for (String name : call.isNull("ignore") ? Set.<String>of() : new LinkedHashSet<>(call.texts("ignore"))) {
            if (given.contains(name)) {
                throw FurrowException.value(Spelling.quote(name) + " cannot be both a key and ignored");
            }
            if (!names.remove(name)) {
                throw FurrowException.name("neither table has a column " + Spelling.quote(name) + " to ignore."
                        + Spelling.suggest(name, names));
            }
        }
        List<Versions> all = new ArrayList<>();
        for (String name : names) {
            Column before = old.position(name) < 0 ? null : old.column(old.position(name));
            Column after = now.position(name) < 0 ? null : now.column(now.position(name));
            all.add(
                    before == null || after == null
                            ? new Versions(
                                    name,
                                    false,
                                    before == null ? null : before.type(),
                                    after == null ? null : after.type(),
                                    null)
                            : paired(call, name, given.isEmpty() || given.contains(name), before, after));
        }
        if (all.stream().noneMatch(Versions::isKey)) {
            throw FurrowException.name(
                    "the two tables have no column of the same name. Rename those that belong together.");
        }
        return all;
    }

    private static Table withDistinctNames(Table table) {
        return new Table(Values.distinctNames(table.names()), table.columns());
    }

    private static void requireKey(String key, Table table, String which) {
        if (table.position(key) < 0) {
            throw FurrowException.name("the " + which + " table has no column " + Spelling.quote(key)
                    + " to match rows by." + Spelling.suggest(key, table.names()));
        }
    }

    /** A column that a file left empty has no type of its own. */
    private static Versions paired(Invocation call, String name, boolean isKey, Column before, Column after) {
        Column old = isBlank(call, before, after)
                ? ConstantColumn.missing(after.type()).repeated(before.rows())
                : before;
        Column now =
                isBlank(call, after, old) ? ConstantColumn.missing(old.type()).repeated(after.rows()) : after;
        return new Versions(name, isKey, old.type(), now.type(), inOneType(call.quietly(), old, now));
    }

    private static boolean isBlank(Invocation call, Column column, Column other) {
        return !column.type().equals(other.type())
                && column.type().equals(DataType.LOGICAL)
                && Columns.exactBounds(call.job(), column).isEmpty();
    }

    private static Sides inOneType(Builder builder, Column old, Column now) {
        DataType left = old.type();
        DataType right = now.type();
        if (left.equals(right)) {
            return new Sides(old, now);
        }
        if (left.kind() == right.kind()
                || (left.isQuantity() && right.isQuantity())
                || (Casts.isMoment(left) && Casts.isMoment(right))) {
            try {
                List<Vector> both = Casts.unify(
                        builder,
                        List.of(Vector.of(old, Groups.single(old.rows())), Vector.of(now, Groups.single(now.rows()))));
                return new Sides(builder.column(both.getFirst()), builder.column(both.getLast()));
            } catch (FurrowException losesDigits) {
                if (losesDigits.category() != FurrowException.Category.VALUE) {
                    throw losesDigits;
                }
            }
        }
        return new Sides(asText(builder, old, right), asText(builder, now, left));
    }

    /** One odd cell makes a file's column text, and its 1.50 must then still be the other file's 1.5. */
    private static Column asText(Builder builder, Column column, DataType other) {
        if (!column.type().isText()) {
            return Columns.copy(builder.job(), ExactTexts.of(column, builder.zone()));
        }
        ThreadLocal<TypedCell> readers = ThreadLocal.withInitial(() -> new TypedCell("", other, builder.zone()));
        return builder.column(TextKernels.map(
                builder,
                Vector.of(column, Groups.single(column.rows())),
                text -> readers.get().respelled(text)));
    }
}
