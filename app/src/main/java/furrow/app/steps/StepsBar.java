package furrow.app.steps;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.steps.StepsModel.Line;
import furrow.app.tables.OpenTable;
import furrow.app.tables.TableTabs;
import furrow.app.tables.Tables;
import furrow.app.text.Figures;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import org.kordamp.ikonli.feather.Feather;

/** The bar above the selected table while it is shown as it was, is out of date, or has steps that were skipped. */
public final class StepsBar extends HBox {
    private final StepsModel model;
    private final Steps steps;
    private final Tables tables;
    private final BooleanProperty listed;

    private StepsBar(StepsModel model, Steps steps, Tables tables, BooleanProperty listed) {
        this.model = model;
        this.steps = steps;
        this.tables = tables;
        this.listed = listed;
        getStyleClass().add("source-bar");
        Stream.of(model.lines(), model.viewed(), tables.stale(), tables.selected(), listed)
                .forEach(source -> source.subscribe(this::refresh));
        refresh();
    }

    /** {@code listed} says whether the panel of steps is open. */
    public static void install(TableTabs tabs, StepsModel model, Steps steps, Tables tables, BooleanProperty listed) {
        StepsBar bar = new StepsBar(model, steps, tables, listed);
        bar.visibleProperty().subscribe(() -> bar.follow(tabs));
        tables.selected().subscribe((_, _) -> bar.follow(tabs));
    }

    private void follow(TableTabs tabs) {
        if (getParent() instanceof Pane holder) {
            holder.getChildren().remove(this);
        }
        tabs.pane().filter(_ -> isVisible()).ifPresent(pane -> pane.addBar(this));
    }

    private void refresh() {
        String table = tables.selected().get().map(OpenTable::name).orElse("");
        long skipped =
                model.lines().stream().filter(line -> !line.skipped().isEmpty()).count();
        Optional<Line> viewed = model.viewed().get();
        pseudoClassStateChanged(Styles.STATE_ACCENT, viewed.isPresent());
        getChildren().clear();
        if (viewed.isPresent()) {
            say("As it was after step " + viewed.get().number() + " of "
                    + model.lines().size() + ": " + viewed.get().words());
            offer("Back to the Last Step", Feather.SKIP_FORWARD, model::viewPresent);
        } else if (tables.stale().containsKey(table)) {
            say(tables.stale().get(table));
            offer("Refresh", Feather.REFRESH_CW, () -> steps.refresh(table));
        } else if (skipped > 0) {
            say(Figures.count(skipped, "step") + " of this table " + (skipped == 1 ? "is" : "are") + " skipped.");
            if (!listed.get()) {
                offer("Show the Steps", Feather.GIT_COMMIT, () -> listed.set(true));
            }
        }
        Controls.show(this, !getChildren().isEmpty());
    }

    private void say(String news) {
        Label label = new Label(news);
        label.setTooltip(Controls.tooltip(news));
        getChildren().add(label);
    }

    private void offer(String text, Feather icon, Runnable action) {
        getChildren().add(Controls.button(text, icon, action, Styles.SMALL));
    }
}
