package furrow.app.importer;

import furrow.app.journal.Step;
import furrow.app.text.Failures;
import furrow.app.work.Activities;
import furrow.engine.Opened;
import furrow.engine.Settings;
import furrow.engine.io.Parts;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The import settings of one source while they are being changed, and the preview that follows them. */
public final class ImportModel implements AutoCloseable {
    private static final int TYPING_MILLIS = 150;

    private final Step.Source original;
    private final Settings settings;
    private final Activities activities;
    private final Map<String, List<String>> options;
    private final ObjectProperty<Preview> preview;
    private final BooleanProperty reading = new SimpleBooleanProperty();
    private final StringProperty call = new SimpleStringProperty("");
    private Classes classes;
    private Monitor monitor = new Monitor("preview");

    /** {@code found} is what the last import detected, if there was one. */
    ImportModel(Step.Source source, Map<String, String> found, Settings settings, Activities activities) {
        this.original = source;
        this.settings = settings;
        this.activities = activities;
        options = new TreeMap<>(source.options());
        classes = Classes.of(options.getOrDefault(Classes.ARGUMENT, List.of()));
        options.remove(Classes.ARGUMENT);
        preview = new SimpleObjectProperty<>(
                Preview.empty(found.containsKey("format") ? Family.of(found) : Family.ofName(source.file())));
        read(0);
    }

    /** The source with the settings as they now stand. */
    Step.Source source() {
        Map<String, List<String>> all = new TreeMap<>(options);
        List<String> types = columns().isEmpty()
                ? original.options().getOrDefault(Classes.ARGUMENT, List.of())
                : classes.entries(columns());
        if (!types.isEmpty()) {
            all.put(Classes.ARGUMENT, types);
        }
        return Step.Source.of(original.table(), original.file(), all);
    }

    ReadOnlyObjectProperty<Preview> preview() {
        return preview;
    }

    /** Whether the preview is behind the settings. */
    ReadOnlyBooleanProperty reading() {
        return reading;
    }

    /** The call of {@code fread} that does the same. */
    ReadOnlyStringProperty call() {
        return call;
    }

    boolean offers(Setting setting) {
        return preview.get().family().takes(setting)
                || options.containsKey(setting.argument)
                || (setting == Setting.HEADER
                        && preview.get().found().containsKey(setting.reportedAs)
                        && preview.get().family() == Family.JSON)
                || (setting == Setting.SHEET && isArchive());
    }

    /** Whether {@code sheet} stands for a file of an archive. */
    boolean isArchive() {
        return original.file().matches("(?is).*\\.(zip|tgz|tar(\\.\\w+)?)");
    }

    List<String> sheets() {
        Map<String, String> found = preview.get().found();
        List<String> files = new Parts(found)
                .all().stream()
                        .filter(part -> !part.isSheet())
                        .map(Parts.Part::name)
                        .toList();
        return files.isEmpty() ? found.getOrDefault(Opened.SHEETS, "").lines().toList() : files;
    }

    /** What a setting's list offers, which for the records of JSON includes the places that the file has. */
    List<String> choices(Setting setting) {
        Stream<String> found = setting == Setting.RECORDS
                ? preview.get().found().getOrDefault(Opened.PATHS, "").lines()
                : Stream.empty();
        return Stream.of(
                        Stream.of(Setting.DETECT),
                        found,
                        setting.choices().stream().map(Map.Entry::getKey))
                .flatMap(Function.identity())
                .toList();
    }

    String text(Setting setting) {
        return setting.textOf(options.getOrDefault(setting.argument, List.of()));
    }

    /** What was detected for a setting that is left to detection, or empty. */
    String detected(Setting setting) {
        return options.containsKey(setting.argument)
                ? ""
                : preview.get().found().getOrDefault(setting.reportedAs, "");
    }

    void set(Setting setting, String text) {
        List<String> values = setting.valuesOf(text);
        if (!values.equals(options.getOrDefault(setting.argument, List.of()))) {
            options.compute(setting.argument, (_, _) -> values.isEmpty() ? null : values);
            read(TYPING_MILLIS);
        }
    }

    List<String> columns() {
        return Preview.ownColumns(preview.get().rows().first().names(), options);
    }

    boolean isTyped(String column) {
        return !classes.classOf(column).isEmpty();
    }

    void setType(List<String> chosen, ColumnType type) {
        classes = classes.with(chosen, type, columns());
        read(0);
    }

    @Override
    public void close() {
        monitor.cancel();
    }

    private void read(int delayMillis) {
        monitor.cancel();
        Monitor mine = new Monitor("preview");
        monitor = mine;
        reading.set(true);
        call.set(FreadCall.of(source()));
        Step.Source untyped = Step.Source.of(original.table(), original.file(), Map.copyOf(options));
        Classes types = classes;
        Preview last = preview.get();
        CompletableFuture.delayedExecutor(delayMillis, TimeUnit.MILLISECONDS, activities::quietly)
                .execute(() -> {
                    try {
                        mine.checkCancelled();
                        deliver(last.next(untyped, types, settings, mine), mine);
                    } catch (RuntimeException | Error failure) {
                        deliver(
                                new Preview(
                                        last.family(),
                                        last.found(),
                                        last.lines(),
                                        Preview.Rows.NONE,
                                        Failures.message(failure)),
                                mine);
                    }
                });
    }

    private void deliver(Preview next, Monitor asked) {
        activities.window().execute(() -> {
            if (!asked.isCancelled()) {
                preview.set(next);
                call.set(FreadCall.of(source()));
                reading.set(false);
            }
        });
    }
}
