package furrow.app.chart;

import furrow.app.look.Controls;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A table's chart, under its tools and beside its options. */
final class ChartView extends BorderPane {
    private static final PseudoClass ON = PseudoClass.getPseudoClass("on");

    private final ChartModel model;
    private final PlotPane plot;
    private final Button optionsButton =
            Controls.iconButton("Titles, panels and scales", Feather.SLIDERS, this::toggleOptions);
    private @Nullable ChartOptions options;

    ChartView(ChartModel model, Runnable copy, Runnable exportPng, Runnable exportSvg) {
        this.model = model;
        getStyleClass().add("chart-view");
        plot = new PlotPane(model, which -> showOptions().edit(which));
        Button showAll = Controls.iconButton("Show all", Feather.MAXIMIZE, model::showAll);
        ChartTools tools = new ChartTools(model);
        HBox.setHgrow(tools, Priority.ALWAYS);
        ContextMenu formats = new ContextMenu(
                Controls.item("Export as PNG…", "", exportPng), Controls.item("Export as SVG…", "", exportSvg));
        Button export = Controls.iconButton("Export Chart", Feather.DOWNLOAD, () -> {});
        export.setOnAction(_ -> formats.show(export, Side.BOTTOM, 0, 0));
        Label message = Controls.label("", "hint");
        message.textProperty().bind(model.message());
        message.setWrapText(true);
        message.setMouseTransparent(true);
        setTop(Controls.styled(
                new HBox(tools, showAll, optionsButton, Controls.iconButton("Copy Chart", Feather.COPY, copy), export),
                "tools"));
        setCenter(new StackPane(plot, message));
        setMinSize(0, 0);
        plot.setMinSize(0, 0);
        message.setMinHeight(0);
        model.request().subscribe(request -> {
            getTop().setVisible(request.isPresent());
            showAll.setVisible(request.filter(
                            shown -> shown.isZoomed() || !shown.state().hidden().isEmpty())
                    .isPresent());
        });
    }

    ChartModel model() {
        return model;
    }

    PlotPane plot() {
        return plot;
    }

    void toggleOptions() {
        if (getRight() == null) {
            showOptions().edit(Picture.CHART);
        } else {
            setRight(null);
            optionsButton.pseudoClassStateChanged(ON, false);
            plot.requestFocus();
        }
    }

    private ChartOptions showOptions() {
        if (options == null) {
            options = new ChartOptions(model);
        }
        setRight(options);
        // Its fields are not in the scene until it has a skin.
        options.applyCss();
        optionsButton.pseudoClassStateChanged(ON, true);
        return options;
    }
}
