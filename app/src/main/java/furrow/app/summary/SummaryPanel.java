package furrow.app.summary;

import atlantafx.base.theme.Styles;
import furrow.app.actions.Action;
import furrow.app.actions.Actions;
import furrow.app.look.Controls;
import furrow.app.summary.SummaryModel.Choice;
import furrow.app.tables.OpenTable;
import furrow.app.work.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** The panel beside the grid that describes the focused column. A click on a bar or a value keeps its rows. */
public final class SummaryPanel extends ScrollPane {
    private static final double HISTOGRAM_HEIGHT = 56;

    private final SummaryModel model;
    private final VBox lines = Controls.styled(new VBox(), "sections");
    private final Runnable close;

    public SummaryPanel(OpenTable table, Summaries summaries, Notices notices) {
        model = new SummaryModel(table, summaries, notices);
        close = () -> summaries.detailed().set(false);
        getStyleClass().add("summary");
        setAccessibleText("Column summary");
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setContent(lines);
        sceneProperty().subscribe(scene -> model.setShown(scene != null));
        model.page()
                .subscribe(page -> lines.getChildren()
                        .setAll(page.map(this::sections)
                                .orElseGet(() -> List.of(
                                        heading("Column summary"), note("It appears when all rows are read.")))));
    }

    /** Lets the user show and hide the panels. */
    public static void install(Actions actions, BooleanProperty shown, Summaries summaries) {
        summaries.detailed().bindBidirectional(shown);
        actions.add(
                "summary.toggle", "Column Summary", Action.Menu.COLUMN, "Shortcut+I", () -> shown.set(!shown.get()));
    }

    private List<Node> sections(SummaryModel.Page page) {
        List<Node> sections =
                new ArrayList<>(List.of(heading(page.name()), Controls.label(page.type(), "detail", "inset")));
        if (!page.bins().isEmpty()) {
            sections.add(histogram(page));
        }
        page.missing().ifPresent(missing -> sections.add(row(missing, page.rows(), "missing")));
        page.facts().forEach(fact -> sections.add(fact(fact)));
        if (!page.commonest().isEmpty()) {
            sections.add(Controls.label("Most common", "section", "inset"));
            page.commonest().forEach(choice -> sections.add(row(choice, page.rows(), "value")));
        }
        if (!page.note().isEmpty()) {
            sections.add(2, note(page.note()));
        }
        if (page.offered()) {
            sections.add(Controls.styled(
                    new HBox(Controls.button("Summarise", Feather.BAR_CHART_2, model::summarise, Styles.SMALL)),
                    "inset"));
        }
        return sections;
    }

    private Node heading(String name) {
        Label title = Controls.label(name, "name");
        title.setTooltip(Controls.tooltip(name));
        return Controls.styled(
                new HBox(title, Controls.spacer(), Controls.iconButton("Close the summary", Feather.X, close)),
                "heading");
    }

    private static Node note(String text) {
        Label note = Controls.label(text, "detail", "inset", "note");
        note.setWrapText(true);
        note.setMinHeight(USE_PREF_SIZE);
        return note;
    }

    private Node histogram(SummaryModel.Page page) {
        long tallest = page.bins().stream().mapToLong(Choice::rows).max().orElse(0);
        HBox bars = Controls.styled(new HBox(), "bins");
        for (Choice bin : page.bins()) {
            Region bar = Controls.styled(new Region(), "fill");
            bar.setMaxHeight(bin.rows() == 0 ? 0 : Math.max(2, HISTOGRAM_HEIGHT * bin.rows() / tallest));
            StackPane cell = new StackPane(button(bin, "bin"), bar);
            bar.setMouseTransparent(true);
            cell.setPrefSize(0, HISTOGRAM_HEIGHT);
            HBox.setHgrow(cell, Priority.ALWAYS);
            bars.getChildren().add(cell);
        }
        HBox ends = new HBox(
                Controls.label(page.ends().getFirst(), "detail"),
                Controls.spacer(),
                Controls.label(page.ends().getLast(), "detail"));
        return Controls.styled(new VBox(bars, ends), "histogram", "inset");
    }

    private static Node fact(SummaryModel.Fact fact) {
        Label name = Controls.label(fact.name(), "hint");
        name.setMinWidth(USE_PREF_SIZE);
        // A long number goes on to the next line: cut short, it would look like another.
        Label value = Controls.label(fact.text(), "figure");
        value.setWrapText(true);
        value.setMinHeight(USE_PREF_SIZE);
        value.setTooltip(Controls.tooltip(fact.whole()));
        value.setAccessibleText(fact.name() + " " + fact.text());
        return Controls.styled(new HBox(name, Controls.spacer(), value), "fact", "inset");
    }

    /** A value and its count, over a bar as long as its share of the rows. */
    private Node row(Choice choice, long rows, String styleClass) {
        Label count = Controls.label(choice.count(), "figure");
        Label percent = Controls.label(choice.percent(), "percent");
        Stream.of(count, percent).forEach(label -> label.setMinWidth(USE_PREF_SIZE));
        HBox words =
                Controls.styled(new HBox(Controls.label(choice.label()), Controls.spacer(), count, percent), "words");
        Region bar = Controls.styled(new Region(), "fill");
        StackPane row =
                Controls.styled(new StackPane(button(choice, styleClass), bar, words), "tally", styleClass + "-tally");
        bar.maxWidthProperty()
                .bind(row.widthProperty().subtract(12).multiply((double) choice.rows() / Math.max(1, rows)));
        Stream.of(bar, words).forEach(node -> node.setMouseTransparent(true));
        return row;
    }

    private Button button(Choice choice, String styleClass) {
        Button button = new Button();
        button.getStyleClass().setAll("pick", styleClass);
        button.setMinSize(0, 0);
        button.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        String text = choice.label() + ": " + choice.count() + " (" + choice.percent() + ")";
        button.setAccessibleText(text);
        button.setAccessibleHelp("Keeps only these rows");
        Tooltip tooltip = Controls.tooltip(text + "\nClick to keep only these rows");
        tooltip.setShowDelay(Duration.millis(styleClass.equals("bin") ? 50 : 600));
        button.setTooltip(tooltip);
        button.setDisable(choice.count().equals("0"));
        button.setOnAction(_ -> model.keep(choice));
        return button;
    }
}
