package furrow.app.tables;

import furrow.app.filter.FilterText;
import furrow.app.grid.Sheet;
import furrow.app.look.Controls;
import furrow.app.text.Visible;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A table's pane above that of its details, which keep the rows that match its selected ones. */
final class DetailSplit extends SplitPane {
    private final TablePane leader;
    private final TablePane details;
    private final ViewState.Detail link;
    private final SelectedRows selection;
    private final Subscription subscriptions;

    /** {@code focused} hears of the table that gets the keys, so that the menus act on that one. */
    DetailSplit(TablePane leader, TablePane details, ViewState.Detail link, Consumer<OpenTable> focused) {
        this.leader = leader;
        this.details = details;
        this.link = link;
        selection = leader.selectedRows();
        Label title = Controls.label(details.table().title() + " whose " + Visible.of(link.key()) + " is the selected "
                + Visible.of(link.column()));
        Button close = Controls.iconButton(
                "Stop showing details", Feather.X, () -> leader.table().detail().set(Optional.empty()));
        BorderPane lower = new BorderPane(details);
        lower.setTop(Controls.styled(new HBox(title, Controls.spacer(), close), "detail-bar"));
        Stream.of(leader, lower).forEach(half -> half.setMinHeight(0));
        setOrientation(Orientation.VERTICAL);
        getItems().addAll(leader, lower);
        selection.watch(List.of(link.column()));
        subscriptions = Subscription.combine(
                selection.rows().subscribe(_ -> follow()),
                details.table().importing().subscribe((_, _) -> follow()),
                onFocus(leader, focused),
                onFocus(details, focused));
    }

    boolean shows(TablePane upper, TablePane lower, ViewState.Detail wanted) {
        return leader.equals(upper) && details.equals(lower) && link.equals(wanted);
    }

    OpenTable leader() {
        return leader.table();
    }

    OpenTable details() {
        return details.table();
    }

    /** Lets go of both panes. Details that no longer follow get all their rows back. */
    void close() {
        subscriptions.unsubscribe();
        selection.watch(List.of());
        getItems().clear();
        if (leader().detail()
                        .get()
                        .filter(now ->
                                now.table().equals(link.table()) && now.key().equals(link.key()))
                        .isEmpty()
                && details().grid().sheet().isPresent()) {
            details().pivots().filter(link.key(), "", false);
        }
    }

    private void follow() {
        List<Map<String, @Nullable String>> rows = selection.rows().get();
        leader().grid().sheet().map(Sheet::table).filter(_ -> !rows.isEmpty()).ifPresent(table -> {
            // A row of totals has no key, and stands for all.
            boolean keyed = rows.stream().allMatch(row -> row.containsKey(link.column()));
            int position = table.position(link.column());
            List<String> terms = !keyed || position < 0
                    ? List.of()
                    : rows.stream()
                            .map(row -> FilterText.term(table.column(position).type(), row.get(link.column())))
                            .distinct()
                            .toList();
            details()
                    .pivots()
                    .filter(link.key(), terms.isEmpty() ? "" : new FilterText(false, true, terms).typed(), true);
        });
    }

    private static Subscription onFocus(TablePane pane, Consumer<OpenTable> focused) {
        return pane.focusWithinProperty().subscribe((_, within) -> {
            if (within) {
                focused.accept(pane.table());
            }
        });
    }
}
