package furrow.app.profiler;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import furrow.app.look.Controls;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.profile.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import javafx.scene.control.TreeTableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The tree of a run's calls. */
final class CallTree extends TreeTableView<Call> {
    private static final double USUAL_FONT_SIZE = 12;

    private final DoubleProperty fontSize = new SimpleDoubleProperty(USUAL_FONT_SIZE);
    private final TreeTableColumn<Call, String> change;
    private boolean filling;

    CallTree(Consumer<List<Excerpt>> highlight) {
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setId("calls");
        setAccessibleText("Calls of the chosen run");
        setPlaceholder(Controls.label("Every import and query shows its costs here.", "hint"));
        widthProperty().subscribe(this::fitColumns);
        fontSize.subscribe(this::fitColumns);
        words("Call", 260, Call::name).getStyleClass().add("call");
        number("Total", 72, call -> shown(call.nanos(), Figures::time)).setCellFactory(_ -> {
            ShareCell cell = new ShareCell();
            cell.fontProperty()
                    .subscribe((_, _) -> Platform.runLater(() -> fontSize.set(
                            cell.getScene() == null
                                    ? fontSize.get()
                                    : cell.getFont().getSize())));
            return cell;
        });
        change = number("Change", 64, Call::change);
        number("Self", 68, call -> shown(call.selfNanos(), Figures::time));
        number("CPU", 68, call -> shown(call.cpuNanos(), Figures::time));
        number("Rows in", 96, call -> shown(call.rowsIn(), Figures::count));
        number("Rows out", 96, call -> call.rowsIn() + call.rowsOut() == 0 ? "" : Figures.count(call.rowsOut()));
        number("Bytes", 68, call -> shown(call.bytes(), Figures::bytes));
        number("Calls", 96, call -> shown(call.calls(), Figures::count));
        TreeTableColumn<Call, String> notes = words("Note", 180, Call::note);
        notes.getStyleClass().add("note");
        notes.setCellFactory(_ -> new NoteCell());
        getSelectionModel().selectedItemProperty().subscribe((_, item) -> {
            if (!filling) {
                highlight.accept(item == null ? List.of() : item.getValue().excerpts());
            }
        });
    }

    void show(Call root, boolean compared) {
        filling = true;
        if (getRoot() == null) {
            setRoot(new TreeItem<>());
        }
        fill(getRoot(), root);
        change.setVisible(compared);
        fitColumns();
        filling = false;
    }

    /** Items are reused, so that a running query's tree keeps its scroll position and its closed branches. */
    private static void fill(TreeItem<Call> item, Call call) {
        if (item.getValue() == null || !item.getValue().name().equals(call.name())) {
            item.setExpanded(true);
        }
        item.setValue(call);
        List<TreeItem<Call>> children = item.getChildren();
        while (children.size() > call.children().size()) {
            children.removeLast();
        }
        for (int i = 0; i < call.children().size(); i++) {
            TreeItem<Call> child = i < children.size() ? children.get(i) : new TreeItem<>();
            fill(child, call.children().get(i));
            if (i == children.size()) {
                children.add(child);
            }
        }
    }

    private static String shown(long amount, Function<Long, String> text) {
        return amount == 0 ? "" : text.apply(amount);
    }

    /** The columns share the width, unless that would crush them; then the tree scrolls sideways. */
    private void fitColumns() {
        double least = getVisibleLeafColumns().stream()
                .mapToDouble(TreeTableColumn::getMinWidth)
                .sum();
        if (getWidth() > least) {
            setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        } else {
            setColumnResizePolicy(UNCONSTRAINED_RESIZE_POLICY);
        }
    }

    private TreeTableColumn<Call, String> words(String title, double width, Function<Call, String> text) {
        TreeTableColumn<Call, String> column = column(title, width, text);
        column.setMinWidth(width / 2);
        return column;
    }

    private TreeTableColumn<Call, String> number(String title, double width, Function<Call, String> text) {
        TreeTableColumn<Call, String> column = column(title, width, text);
        column.getStyleClass().addAll("figure", Tweaks.ALIGN_RIGHT);
        column.minWidthProperty().bind(fontSize.multiply(width / USUAL_FONT_SIZE));
        column.maxWidthProperty().bind(column.minWidthProperty().multiply(1.3));
        return column;
    }

    private TreeTableColumn<Call, String> column(String title, double width, Function<Call, String> value) {
        TreeTableColumn<Call, String> column = new TreeTableColumn<>(title);
        column.setCellValueFactory(cell -> cell.getValue().valueProperty().map(value));
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        getColumns().add(column);
        return column;
    }

    /** A note may be a long SQL query, so it can be read whole and copied. */
    private static final class NoteCell extends TreeTableCell<Call, String> {
        private final Tooltip whole = Controls.tooltip("");
        private final ContextMenu menu = new ContextMenu(Controls.item(
                "Copy the Note",
                "",
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, getItem()))));

        NoteCell() {
            whole.setShowDuration(Duration.INDEFINITE);
        }

        @Override
        protected void updateItem(@Nullable String note, boolean empty) {
            super.updateItem(note, empty);
            boolean blank = note == null || note.isEmpty();
            setText(note == null ? null : note.replace('\n', ' '));
            whole.setText(note == null ? null : Visible.cut(note, 4000));
            setTooltip(blank ? null : whole);
            setContextMenu(blank ? null : menu);
        }
    }

    /** A time, over a bar that shows its part of the whole. */
    private static final class ShareCell extends TreeTableCell<Call, String> {
        private final Region bar = Controls.styled(new Region(), "share");

        @Override
        protected void updateItem(@Nullable String time, boolean empty) {
            super.updateItem(time, empty);
            setText(time);
        }

        @Override
        protected void layoutChildren() {
            super.layoutChildren();
            Call call = isEmpty() ? null : getTableRow().getItem();
            if (bar.getParent() == null) {
                getChildren().addFirst(bar);
            }
            double width = call == null ? 0 : call.share() * (getWidth() - 4);
            bar.resizeRelocate(getWidth() - 2 - width, 3, width, getHeight() - 6);
        }
    }
}
