package furrow.app.shell;

import atlantafx.base.theme.Styles;
import furrow.app.grid.CellRange;
import furrow.app.grid.GridModel;
import furrow.app.look.Controls;
import furrow.app.tables.OpenTable;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.app.work.Activity;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar at the foot of the window: the table's size, the last news, the selection, the zone and the progress. */
final class StatusLine extends StatusBar {
    private final Workbench bench;
    private final Label size = Controls.label("", "size");
    private final Label selection = new Label();
    private final Button cancel;
    private final Set<OpenTable> watched = Collections.newSetFromMap(new WeakHashMap<>());

    StatusLine(Workbench bench) {
        this.bench = bench;
        cancel = Controls.button("Cancel", Feather.X, bench.activities()::cancelNewest, Styles.FLAT, Styles.SMALL);
        Label zone = new Label(bench.session().settings().zone().getId(), new FontIcon(Feather.GLOBE));
        bench.restoring()
                .subscribe(
                        (_, _) -> zone.setText(bench.session().settings().zone().getId()));
        zone.setTooltip(new Tooltip("Timestamps with an offset are shown in this time zone"));
        getLeftItems().add(size);
        getRightItems().addAll(cancel, selection, zone);

        bench.tables().selected().subscribe(table -> {
            table.filter(watched::add).ifPresent(tab -> {
                tab.grid().onChange(this::showTable);
                tab.readings().totals().subscribe(this::showTable);
            });
            showTable();
        });
        bench.notices().status().subscribe((_, _) -> showWork());
        Controls.whileRunning(bench.activities(), this::showWork);
    }

    private void showTable() {
        Optional<GridModel> grid = bench.tables().selected().get().map(OpenTable::grid);
        size.setText(
                grid.map(shown -> Figures.size(shown.rows(), shown.columns())).orElse(""));
        Controls.show(size, grid.isPresent());
        selection.setText(bench.tables()
                .selected()
                .get()
                .map(tab -> tab.readings().totals().get())
                .filter(totals -> !totals.isEmpty())
                .or(() -> grid.filter(shown -> shown.rows() > 0).map(StatusLine::describe))
                .orElse(""));
    }

    private static String describe(GridModel grid) {
        CellRange range = grid.selection().range();
        return range.rows() == 1 && range.columns() == 1
                ? "Row " + Figures.count(range.endRow()) + ", column " + Figures.count(range.endColumn())
                : Figures.size(range.rows(), range.columns()) + " selected";
    }

    private void showWork() {
        List<Activity> running =
                bench.activities().running().stream().filter(Activity::isListed).toList();
        Controls.show(cancel, !running.isEmpty());
        if (running.isEmpty()) {
            setText(bench.notices().status().get());
            setProgress(0);
        } else {
            Activity newest = running.getLast();
            setText(Visible.cut(Visible.of(newest.title()), 60) + " · " + Figures.time(newest.nanos()));
            // No endless animation for unknown progress: it would redraw the window while the cores are needed.
            setProgress(Math.max(0, newest.monitor().progress()));
        }
    }
}
