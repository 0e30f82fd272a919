package furrow.app.tables;

import furrow.app.filter.Filter;
import furrow.app.grid.Arrangement;
import furrow.app.grid.GridModel;
import furrow.app.grid.SortOrder;
import furrow.app.look.Controls;
import furrow.app.look.LanguageSwitch;
import furrow.app.pivot.Pivot;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.syntax.Language;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ScrollPane.ScrollBarPolicy;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A chip for each thing that clicks have done to a table, to take it back, and then the query that they wrote. It scrolls when they are many. */
final class QueryBar extends ScrollPane {
    private static final int LONGEST_CHIP = 36;
    private static final int LONGEST_QUERY = 1000;

    /** The padding, and room for a scroll bar. */
    private static final int MARGINS = 32;

    private final OpenTable table;
    private final FlowPane flow = Controls.styled(new FlowPane(), "steps");
    private final Button query;
    private final Node languages;
    private final Label obstacle = Controls.label("", "hint");
    private List<String> hidden = List.of();

    QueryBar(OpenTable table, Runnable edit) {
        this.table = table;
        getStyleClass().add("query-bar");
        query = Controls.button("", Feather.CODE, edit, "query");
        query.setMinWidth(0);
        ObjectProperty<Language> language = table.shownQuery().language();
        languages = new LanguageSwitch("is shown for what was clicked", language, language::set);
        obstacle.setGraphic(new FontIcon(Feather.INFO));
        widthProperty().subscribe((_, _) -> fitQuery());
        // A flow is otherwise never narrower than its widest child, and the query is as wide as the bar.
        flow.setMinWidth(0);
        setContent(flow);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setMinSize(0, 0);
        prefHeightProperty().bind(flow.heightProperty().add(1));
        table.shownQuery().wording().subscribe(_ -> refresh());
        table.shown().subscribe((_, _) -> refresh());
        table.grid().onChange(() -> {
            if (!table.grid().arrangement().hidden().equals(hidden)) {
                refresh();
            }
        });
    }

    private void refresh() {
        RowQuery shown = table.shown().get();
        GridModel grid = table.grid();
        hidden = grid.arrangement().hidden();
        flow.getChildren().clear();
        for (Filter filter : shown.filters()) {
            chip(filter, now -> now.withFilters(without(now.filters(), filter)));
        }
        if (shown.pivot().groups()) {
            chip(
                    Feather.LAYERS,
                    shown.pivot().columns().isEmpty() ? "grouped" : "pivoted",
                    now -> now.withPivot(Pivot.NONE));
        }
        for (Filter filter : shown.groupFilters()) {
            chip(filter, now -> now.withShownFilters(without(now.shownFilters(), filter)));
        }
        for (SortOrder key : shown.sort()) {
            chip(
                    key.descending() ? Feather.ARROW_DOWN : Feather.ARROW_UP,
                    key.column(),
                    now -> now.withSort(without(now.sort(), key)));
        }
        if (!hidden.isEmpty()) {
            Arrangement arrangement = grid.arrangement();
            addChip(
                    Feather.EYE_OFF,
                    Figures.count(hidden.size()) + " hidden",
                    () -> grid.arrange(grid.arrangement().withHidden(arrangement.hidden(), false)));
        }
        if (!flow.getChildren().isEmpty()) {
            addQuery(table.shownQuery().wording().get());
        }
        Controls.show(this, !flow.getChildren().isEmpty());
        fitQuery();
    }

    private void addQuery(ShownQuery.Wording wording) {
        flow.getChildren().add(languages);
        if (!wording.obstacle().isEmpty()) {
            String why = Visible.of(wording.obstacle());
            obstacle.setText(Visible.cut(why, 2 * LONGEST_CHIP));
            obstacle.setTooltip(Controls.tooltip(why + ", so the query is shown in data.table's language."));
            flow.getChildren().add(obstacle);
        }
        List<String> lines = Visible.cut(wording.code().text(), LONGEST_QUERY)
                .lines()
                .map(Visible::of)
                .toList();
        if (!lines.isEmpty()) {
            query.setText(lines.stream().map(String::strip).collect(Collectors.joining(" ")));
            query.setAccessibleText("Add to the editor: " + query.getText());
            query.setTooltip(Controls.tooltip(String.join("\n", lines) + "\n\nClick to add this query to the editor."));
            flow.getChildren().add(query);
        }
    }

    /** A query that a whole line would not hold either is cut to fit beside a few chips, which leaves the grid a line. */
    private void fitQuery() {
        applyCss();
        double line = Math.max(0, getWidth() - MARGINS);
        double chips = flow.getChildren().stream()
                .filter(child -> !child.equals(query))
                .mapToDouble(chip -> Math.ceil(chip.prefWidth(-1)) + flow.getHgap())
                .sum();
        query.setMaxWidth(query.prefWidth(-1) > line && chips < line / 2 ? line - chips : line);
    }

    private void chip(Filter filter, UnaryOperator<RowQuery> removal) {
        String text = filter.typed().isEmpty() ? filter.condition() : (filter.column() + " " + filter.typed()).strip();
        chip(filter.searches() ? Feather.SEARCH : Feather.FILTER, text, removal);
    }

    private void chip(Feather icon, String text, UnaryOperator<RowQuery> removal) {
        addChip(icon, text, () -> table.ask(removal.apply(table.asked().get()), false));
    }

    private void addChip(Feather icon, String text, Runnable remove) {
        String whole = Visible.of(Visible.cut(text, LONGEST_QUERY));
        Label label = new Label(Visible.cut(whole, LONGEST_CHIP), new FontIcon(icon));
        label.setTooltip(Controls.tooltip(whole));
        Button close = Controls.iconButton("Remove " + label.getText(), Feather.X, remove);
        close.setFocusTraversable(true);
        flow.getChildren().add(Controls.styled(new HBox(label, close), "chip"));
    }

    private static <T> List<T> without(List<T> list, T item) {
        return list.stream().filter(each -> !each.equals(item)).toList();
    }
}
