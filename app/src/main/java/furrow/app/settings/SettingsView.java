package furrow.app.settings;

import atlantafx.base.theme.Styles;
import furrow.app.look.Controls;
import furrow.app.look.LanguageSwitch;
import furrow.app.look.Theme;
import furrow.engine.syntax.Language;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.StringConverter;
import org.kordamp.ikonli.feather.Feather;

/** The form of the settings. Each change takes effect at once. */
public final class SettingsView extends GridPane {
    private static final String SYSTEM = "Like the desktop";
    private static final int MOST_GIGABYTES = 100_000;

    private final SettingsModel model;

    public SettingsView(SettingsModel model, Consumer<ZoneId> setZone, Runnable close) {
        this.model = model;
        getStyleClass().addAll("sheet", "settings");
        Preferences now = model.preferences().get();
        add(Controls.label("Settings", "headline"), 0, 0, 3, 1);
        row("Theme", theme(now), new Label());
        Spinner<Integer> font = spinner(Preferences.SMALLEST_FONT, Preferences.LARGEST_FONT, now.fontSize());
        font.valueProperty().subscribe((_, size) -> model.change(old -> old.withFontSize(size)));
        row("Font size", font, hint("pixels"));
        row("Time zone", zone(setZone), hint("of this workspace, and of new ones"));
        Spinner<Integer> threads = spinner(0, Preferences.MOST_THREADS, now.threads());
        Spinner<Integer> memory = spinner(0, MOST_GIGABYTES, now.memoryGigabytes());
        Spinner<Integer> cache = spinner(0, MOST_GIGABYTES, now.cacheGigabytes());
        Stream.of(threads, memory, cache)
                .forEach(limit -> limit.valueProperty().subscribe((_, _) -> {
                    int threadCount = threads.getValue();
                    int memoryLimit = memory.getValue();
                    int cacheLimit = cache.getValue();
                    model.change(old -> old.withLimits(threadCount, memoryLimit, cacheLimit));
                }));
        row("Threads", threads, hint("0 uses all " + model.defaults().threads()));
        row("Memory, GB", memory, hint("for results; 0 is half of the machine's"));
        row(
                "Cache, GB",
                cache,
                hint("for imported files; 0 is " + (model.defaults().cacheBytes() >> 30)));
        Label use = hint("");
        use.textProperty().bind(model.cacheUse());
        model.measureCache();
        addRow(getRowCount(), new Label(), Controls.button("Clear the cache", Feather.TRASH_2, model::clearCache), use);
        row("Language", language(), hint("of new queries, and of the query under the grid"));
        add(
                new HBox(Controls.spacer(), Controls.button("Done", Feather.CHECK, close, Styles.ACCENT)),
                0,
                getRowCount(),
                3,
                1);
    }

    @Override
    public void requestFocus() {
        getChildren().stream().filter(Node::isFocusTraversable).findFirst().ifPresent(Node::requestFocus);
    }

    private ComboBox<String> theme(Preferences now) {
        ComboBox<String> box = new ComboBox<>();
        box.getItems().add(SYSTEM);
        Stream.of(Theme.values()).forEach(theme -> box.getItems().add(theme.label()));
        box.setValue(now.chosenTheme().map(Theme::label).orElse(SYSTEM));
        box.getSelectionModel()
                .selectedIndexProperty()
                .subscribe((_, index) -> model.change(
                        old -> old.withTheme(index.intValue() < 1 ? "" : Theme.values()[index.intValue() - 1].name())));
        return box;
    }

    private ComboBox<String> language() {
        ComboBox<String> box = new ComboBox<>();
        Stream.of(Language.values()).forEach(language -> box.getItems().add(LanguageSwitch.nameOf(language)));
        box.getSelectionModel().select(model.language().getValue().ordinal());
        box.getSelectionModel()
                .selectedIndexProperty()
                .subscribe((_, index) -> model.setLanguage(Language.values()[index.intValue()]));
        return box;
    }

    private TextField zone(Consumer<ZoneId> setZone) {
        TextField field = new TextField(model.zone().getId());
        Runnable take = () -> {
            Optional<ZoneId> zone = zoneNamed(field.getText());
            field.pseudoClassStateChanged(Styles.STATE_DANGER, zone.isEmpty());
            zone.filter(id -> !id.equals(model.zone())).ifPresent(id -> {
                field.setText(id.getId());
                model.change(old -> old.withZone(id));
                setZone.accept(id);
            });
        };
        field.setTooltip(new Tooltip("A zone or its city, such as UTC, America/New_York or Tokyo"));
        field.setOnAction(_ -> take.run());
        field.focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                take.run();
            }
        });
        return field;
    }

    private Optional<ZoneId> zoneNamed(String typed) {
        String name = "/" + typed.strip().replace(' ', '_').toLowerCase(Locale.ROOT);
        return Stream.concat(Stream.of(model.zone().getId()), ZoneId.getAvailableZoneIds().stream())
                .filter(id -> ("/" + id.toLowerCase(Locale.ROOT)).endsWith(name))
                .min(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .map(ZoneId::of);
    }

    private static Spinner<Integer> spinner(int least, int most, int value) {
        Spinner<Integer> spinner = new Spinner<>(least, most, value);
        spinner.setEditable(true);
        spinner.getValueFactory().setConverter(new StringConverter<>() {
            @Override
            public String toString(Integer number) {
                return number.toString();
            }

            @Override
            public Integer fromString(String text) {
                return text.strip().matches("\\d{1,9}")
                        ? Math.clamp(Long.parseLong(text.strip()), least, most)
                        : spinner.getValue();
            }
        });
        return spinner;
    }

    private static Label hint(String text) {
        return Controls.label(text, "hint");
    }

    private void row(String name, Region control, Label hint) {
        Label label = new Label(name);
        label.setLabelFor(control);
        control.setAccessibleText(name);
        addRow(getRowCount(), label, Controls.styled(control, "setting"), hint);
    }
}
