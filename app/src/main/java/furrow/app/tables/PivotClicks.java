package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.filter.ValuesModel;
import furrow.app.grid.GridModel;
import furrow.app.pivot.Area;
import furrow.app.pivot.Fold;
import furrow.app.pivot.Pivot;
import furrow.app.pivot.PivotOwner;
import furrow.app.pivot.Report;
import furrow.app.work.Notices;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the builder, and clicks on a pivot's groups and on its name, do to a tab's query. */
public final class PivotClicks implements PivotOwner {
    private final OpenTable table;
    private final GridModel grid;
    private final Questions questions;
    private final Notices notices;

    PivotClicks(OpenTable table, Questions questions, Notices notices) {
        this.table = table;
        this.grid = table.grid();
        this.questions = questions;
        this.notices = notices;
    }

    @Override
    public Optional<Table> source() {
        return table.source();
    }

    @Override
    public void change(Pivot pivot) {
        table.ask(asked().withPivot(pivot), false);
    }

    @Override
    public void rename(String name) {
        if (kept().find(name).isPresent()) {
            notices.report(
                    FurrowException.name(table.title() + " has a pivot named " + name + ". Choose another name."));
        } else {
            RowQuery now = asked();
            RowQuery renamed = now.withPivot(now.pivot().withName(name));
            questions.renamePivot(now.pivot().name(), name);
            kept().note(renamed);
            table.ask(renamed, true);
        }
    }

    @Override
    public void startAnother() {
        show("");
    }

    /** Shows a named pivot, or for an empty name the rows. A pivot without a name is first given one, or it would be lost. */
    public void show(String name) {
        RowQuery now = asked();
        if (now.pivot().groups() && now.pivot().name().isEmpty()) {
            questions.keepPivot(now.withPivot(now.pivot().withName(kept().freeName())));
        }
        table.ask(kept().find(name).orElse(RowQuery.NONE), false);
    }

    /** Lets go of a named pivot. If it is shown, Back still leads to it. */
    public void delete(String name) {
        questions.renamePivot(name, "");
        if (asked().pivot().name().equals(name)) {
            table.ask(RowQuery.NONE, false);
        }
    }

    @Override
    public void filter(String column, String typed) {
        filter(column, typed, false);
    }

    @Override
    public void dropFilter(Filter filter, Pivot pivot) {
        RowQuery now = asked().withPivot(pivot);
        table.ask(
                now.withFilters(now.filters().stream()
                        .filter(old -> !old.equals(filter))
                        .toList()),
                false);
    }

    @Override
    public Optional<ValuesModel> values(String column) {
        return source().flatMap(source -> table.clicks()
                .values(
                        RowQuery.NONE.withFilters(asked().filters()),
                        source,
                        column,
                        (typed, amending) -> filter(column, typed, amending)));
    }

    /** Shows the rows behind the focused cell. */
    public void drill() {
        List<Filter> filters = table.shown().get().filters();
        long row = grid.selection().row();
        int position = grid.focusedPosition();
        report().ifPresent(report -> table.clicks()
                .withSheet(
                        "Find the cell's rows",
                        sheet -> report.drill(sheet, row, position),
                        conditions -> table.ask(
                                RowQuery.NONE.withFilters(Stream.concat(
                                                filters.stream(),
                                                conditions.stream().map(Filter::of))
                                        .distinct()
                                        .toList()),
                                false)));
    }

    /** Folds or opens a row's group. */
    public void fold(long row) {
        report().ifPresent(report -> table.clicks()
                .withSheet(
                        "Fold the group", sheet -> report.foldOfRow(sheet, row), fold -> fold.ifPresent(this::turn)));
    }

    /** Folds or opens the group with at most so many keys that a column lies in. */
    public void foldColumns(int column, int depth) {
        report().flatMap(report -> report.foldOfColumn(grid.position(column), depth))
                .ifPresent(this::turn);
    }

    public void foldAll(boolean folded) {
        table.ask(asked().withPivot(asked().pivot().withAllFolded(folded)), true);
    }

    /** What a dragged header stands for: a column of the table, or a key or a measure of the pivot that the builder has. */
    Optional<Area.Item> itemOf(int column) {
        Pivot pivot = table.shown().get().pivot();
        if (column >= grid.columns() || !pivot.asksTheSameAs(asked().pivot())) {
            return Optional.empty();
        }
        if (!pivot.groups()) {
            return Optional.of(Area.Item.of(grid.name(column)));
        }
        int measure = grid.head(column).measure();
        return measure < 0
                ? Optional.of(Area.Item.of(pivot, Area.ROWS, grid.position(column)))
                : Optional.of(measure)
                        .filter(at -> at < pivot.measures().size())
                        .map(at -> Area.Item.of(pivot, Area.VALUES, at));
    }

    private void turn(Fold fold) {
        Pivot pivot = asked().pivot();
        if (pivot.asksTheSameAs(table.shown().get().pivot())) {
            table.ask(asked().withPivot(pivot.turned(fold)), true);
        }
    }

    void filter(String column, String typed, boolean amending) {
        try {
            source().ifPresent(source -> table.ask(
                    asked().withRowFilters(Clicks.typedInto(asked().filters(), source, column, typed), source),
                    amending));
        } catch (FurrowException unreadable) {
            notices.report(unreadable);
        }
    }

    private Optional<Report> report() {
        return grid.sheet().filter(_ -> grid.rows() > 0 && grid.columns() > 0).flatMap(Report::of);
    }

    NamedPivots kept() {
        return questions.pivots();
    }

    private RowQuery asked() {
        return table.asked().get();
    }
}
