package furrow.engine.compare;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.Mark;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.column.TextPool;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.ExactTexts;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lays a comparison out as a table. Its rows come in the order of their keys. */
public final class Reports {
    private static final List<Mark> VERDICTS = List.of(Mark.CHANGED, Mark.REMOVED, Mark.ADDED);

    private final Job job;
    private final RowComparison comparison;

    /** The rows that differ stand as changed ones, then removed ones, then added ones, until they are sorted. */
    private final long changed;

    private final Column verdicts;
    private final List<String> keyNames = new ArrayList<>();
    private final List<Column> keys = new ArrayList<>();

    public Reports(Job job, RowComparison comparison) {
        this.job = job;
        this.comparison = comparison;
        changed = comparison.changed.rows();
        verdicts = Columns.stack(
                job,
                List.of(
                        constant(0, changed),
                        constant(1, comparison.removed.rows()),
                        constant(2, comparison.added.rows())));
        for (RowComparison.Versions column : comparison.columns) {
            if (column.isKey()) {
                keyNames.add(column.name());
                keys.add(latest(requireNonNull(column.both())));
            }
        }
    }

    /**
     * A row for each that differs, with the latest value of each column after its old one.
     *
     * @param brief whether to leave out the old values of the columns that have not changed
     */
    public Table rows(boolean brief) {
        Column order = Sort.order(job, SortKey.ascending(keys));
        Layout layout = new Layout();
        Column wholeRows = marks(constant(0, changed), Mark.CHANGED, null);
        layout.addOwn("change", verdictTexts(verdicts, order));
        for (int k = 0; k < keys.size(); k++) {
            layout.add(keyNames.get(k), marked(keys.get(k), wholeRows, order));
        }
        for (int k = 0; k < comparison.columns.size(); k++) {
            RowComparison.Versions column = comparison.columns.get(k);
            Column differs = comparison.cells.get(column.name());
            if (differs == null) {
                continue;
            }
            Sides both = requireNonNull(column.both());
            if (!brief || comparison.found.columns().get(k).cells() > 0) {
                Column old = Columns.copy(job, GatheredColumn.of(both.x(), comparison.changedOld));
                layout.addOwn(
                        column.name() + ".old", marked(ofChanged(old), marks(differs, Mark.REMOVED, Mark.SAME), order));
            }
            layout.add(column.name(), marked(latest(both), marks(differs, Mark.CHANGED, null), order));
        }
        return layout.table();
    }

    /** A row for each changed cell, with both values as text, and one for each row that was added or removed. */
    public Table cells(ZoneId zone) {
        long whole = verdicts.rows() - changed;
        Column none = ConstantColumn.missing(DataType.TEXT).repeated(whole);
        List<Column> rows = new ArrayList<>(List.of(new SequenceColumn(changed, whole)));
        List<Column> names = new ArrayList<>(List.of(none));
        List<Column> before = new ArrayList<>(List.of(none));
        List<Column> after = new ArrayList<>(List.of(none));
        for (RowComparison.Versions column : comparison.columns) {
            Column differs = comparison.cells.get(column.name());
            if (differs != null) {
                Sides both = requireNonNull(column.both());
                Column own = RowSet.where(job, differs);
                rows.add(own);
                names.add(new ConstantColumn(DataType.TEXT, 0, false, TextPool.of(List.of(column.name())), own.rows()));
                before.add(ExactTexts.of(
                        GatheredColumn.of(GatheredColumn.of(both.x(), comparison.changedOld), own), zone));
                after.add(ExactTexts.of(GatheredColumn.of(GatheredColumn.of(both.i(), comparison.changed), own), zone));
            }
        }
        Column rowOfCell = Columns.stack(job, rows);
        Column places = RowNumbers.invert(job, Sort.order(job, SortKey.ascending(keys)), verdicts.rows());
        Column order = Sort.order(job, SortKey.ascending(List.of(GatheredColumn.of(places, rowOfCell))));
        Column sorted = Columns.flatten(job, GatheredColumn.of(rowOfCell, order));
        Layout layout = new Layout();
        layout.addOwn("change", verdictTexts(verdicts, sorted));
        for (int k = 0; k < keys.size(); k++) {
            layout.add(keyNames.get(k), GatheredColumn.of(keys.get(k), sorted));
        }
        layout.addOwn("column", GatheredColumn.of(Columns.stack(job, names), order));
        layout.addOwn("old", GatheredColumn.of(Columns.stack(job, before), order));
        layout.addOwn("new", GatheredColumn.of(Columns.stack(job, after), order));
        return layout.table();
    }

    /** A row for each column of either table, with its types and how many of its cells have changed. */
    public static Table columns(RowComparison comparison) {
        List<Differences.Field> fields = comparison.found.columns();
        Column verdicts = texts(fields, Reports::verdictOn);
        return new Table(
                List.of("change", "column", "old.type", "new.type", "cells"),
                List.of(
                        new MarkedColumn(
                                verdicts,
                                ConstantColumn.missing(DataType.INTEGER).repeated(fields.size()),
                                comparison.found),
                        texts(fields, Differences.Field::name),
                        texts(fields, field -> Objects.toString(field.oldType(), null)),
                        texts(fields, field -> Objects.toString(field.newType(), null)),
                        ArrayColumn.of(
                                DataType.INTEGER,
                                fields.stream()
                                        .mapToLong(Differences.Field::cells)
                                        .toArray())));
    }

    private static String verdictOn(Differences.Field field) {
        if (field.oldType() == null || field.newType() == null) {
            return field.oldType() == null ? "added" : "removed";
        }
        return field.isKey() ? "key" : field.cells() > 0 || field.isRetyped() ? "changed" : "same";
    }

    private static Column texts(List<Differences.Field> fields, Function<Differences.Field, @Nullable String> text) {
        return ArrayColumn.ofTexts(fields.stream().<@Nullable String>map(text).toList());
    }

    /** The new value of each row that differs; of a removed one, the old. */
    private Column latest(Sides both) {
        return Columns.stack(
                job,
                List.of(
                        GatheredColumn.of(both.i(), comparison.changed),
                        GatheredColumn.of(both.x(), comparison.removed),
                        GatheredColumn.of(both.i(), comparison.added)));
    }

    private Column verdictTexts(Column numbers, Column order) {
        TextPool words = TextPool.of(VERDICTS.stream()
                .map(mark -> mark.name().toLowerCase(Locale.ROOT))
                .toList());
        Column marks = ArrayColumn.of(
                DataType.INTEGER, VERDICTS.stream().mapToLong(Mark::ordinal).toArray());
        Column sorted = GatheredColumn.of(numbers, order);
        return new MarkedColumn(
                new RelabelledColumn(sorted, DataType.TEXT, words, 0),
                GatheredColumn.of(marks, sorted),
                comparison.found);
    }

    /** The marks of a column: in a changed row by whether it differs there, and else those of the whole row. */
    private Column marks(Column differs, Mark ifSo, @Nullable Mark ifNot) {
        Kernel.SeeingMissing choice = (in, out) -> {
            for (int i = 0; i < out.size; i++) {
                int verdict = in[0].isMissing(i) ? 0 : (int) in[0].values[i];
                Mark mark = verdict > 0 ? VERDICTS.get(verdict) : in[1].values[i] != 0 ? ifSo : ifNot;
                if (mark == null || in[0].isMissing(i)) {
                    out.setMissing(i);
                } else {
                    out.values[i] = mark.ordinal();
                }
            }
        };
        return DerivedColumn.of(DataType.INTEGER, choice, verdicts, ofChanged(differs));
    }

    /** Values of the changed rows, with none for the other rows that differ. */
    private Column ofChanged(Column values) {
        return GatheredColumn.of(values, RowNumbers.missingOutside(new SequenceColumn(0, verdicts.rows()), changed));
    }

    private static Column marked(Column values, Column marks, Column order) {
        return new MarkedColumn(GatheredColumn.of(values, order), GatheredColumn.of(marks, order), null);
    }

    private static Column constant(long value, long rows) {
        return ConstantColumn.of(DataType.INTEGER, value).repeated(rows);
    }

    /** Columns under their names. Those that the report adds give way to the tables' own. */
    private final class Layout {
        private final List<String> names = new ArrayList<>();
        private final List<Column> columns = new ArrayList<>();
        private final Set<String> taken = comparison.columns.stream()
                .map(RowComparison.Versions::name)
                .collect(Collectors.toCollection(HashSet::new));

        void add(String name, Column column) {
            names.add(name);
            columns.add(column);
        }

        void addOwn(String wanted, Column column) {
            String name = wanted;
            while (!taken.add(name)) {
                name = "." + name;
            }
            add(name, column);
        }

        Table table() {
            return new Table(names, columns);
        }
    }
}
