package furrow.app.tables;

import static java.util.Objects.requireNonNull;

import furrow.app.look.Controls;
import furrow.app.text.DifferenceText;
import furrow.app.text.Figures;
import furrow.app.text.Visible;
import furrow.engine.compare.Differences;
import furrow.engine.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The counts above the result of a comparison. A count of rows shows just those, and a column's count goes there. */
public final class ComparisonBar extends VBox {
    private static final int MOST_COLUMNS = 12;

    private final OpenTable tab;
    private @Nullable Table described;

    public ComparisonBar(OpenTable tab) {
        this.tab = tab;
        getStyleClass().add("comparison-bar");
        Controls.show(this, false);
        tab.grid().onChange(() -> {
            Table table = tab.source().orElse(null);
            if (!Objects.equals(table, described)) {
                described = table;
                Optional<Differences> found = Optional.ofNullable(table).flatMap(Differences::of);
                Controls.show(this, found.isPresent());
                found.ifPresent(counts -> show(counts, requireNonNull(table)));
            }
        });
    }

    private void show(Differences found, Table table) {
        FlowPane counts = Controls.styled(new FlowPane(), "counts");
        counts.getChildren()
                .addAll(
                        rows("changed", found.changed(), table),
                        rows("added", found.added(), table),
                        rows("removed", found.removed(), table),
                        Controls.label(Figures.count(found.same()) + " the same", "hint"));
        List<Differences.Field> changed =
                found.columns().stream().filter(field -> field.cells() > 0).toList();
        if (!changed.isEmpty()) {
            counts.getChildren().add(Controls.label("Changed cells:", "hint", "cells"));
        }
        for (Differences.Field field : changed.subList(0, Math.min(MOST_COLUMNS, changed.size()))) {
            counts.getChildren()
                    .add(button(
                            Visible.of(Visible.cut(field.name(), 30)) + "  " + Figures.count(field.cells()),
                            "column",
                            () -> goTo(field.name())));
        }
        if (changed.size() > MOST_COLUMNS) {
            counts.getChildren()
                    .add(Controls.label(
                            "and in " + Figures.count(changed.size() - MOST_COLUMNS, "more column"), "hint"));
        }
        getChildren().setAll(counts);
        List<String> cautions = DifferenceText.cautions(found);
        if (!cautions.isEmpty()) {
            Label line = Controls.label(String.join(" ", cautions), "cautions");
            line.setGraphic(new FontIcon(Feather.ALERT_TRIANGLE));
            line.setTooltip(Controls.tooltip(String.join("\n", cautions)));
            getChildren().add(line);
        }
    }

    private Button rows(String change, long count, Table table) {
        String column = table.names().getFirst();
        String only = "=" + change;
        Button button = button(Figures.count(count) + " " + change, change, () -> {
            if (!tab.shown().get().pivot().groups()) {
                tab.clicks()
                        .filter(column, only.equals(tab.grid().marks().typed().get(column)) ? "" : only, false);
            }
        });
        button.setDisable(count == 0);
        return button;
    }

    private void goTo(String column) {
        tab.grid()
                .sheet()
                .map(sheet -> sheet.table().position(column))
                .filter(at -> at >= 0)
                .ifPresent(tab.grid()::goToPosition);
    }

    private static Button button(String text, String styleClass, Runnable action) {
        Button button = Controls.styled(new Button(text), styleClass);
        button.setMnemonicParsing(false);
        button.setOnAction(_ -> action.run());
        return button;
    }
}
