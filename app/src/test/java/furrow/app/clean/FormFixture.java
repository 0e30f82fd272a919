package furrow.app.clean;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.grid.CellRange;
import furrow.app.steps.Edit;
import furrow.app.tables.RowQuery;
import furrow.app.text.TextRows;
import furrow.app.work.Activities;
import furrow.app.work.Notices;
import furrow.engine.Result;
import furrow.engine.Session;
import furrow.engine.Settings;
import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Forms without a window, on a table named {@code t}. The test's thread stands for the window's. */
abstract class FormFixture {
    final List<Edit> applied = new ArrayList<>();
    Session session;
    FormModel model;

    @TempDir
    private Path folder;

    private final BlockingQueue<Runnable> deliveries = new LinkedBlockingQueue<>();
    private final Activities activities = new Activities(deliveries::add);
    private final Notices notices = new Notices();
    private final List<Snapshot> sheets = new ArrayList<>();
    private int files;

    @BeforeEach
    void start() {
        session = new Session(
                Settings.defaults().withCacheFolder(folder.resolve("cache")).withZone(ZoneOffset.UTC));
    }

    @AfterEach
    void stop() {
        activities.close();
        sheets.forEach(Snapshot::close);
        session.close();
        assertThat(notices.errors()).isEmpty();
        assertThat(session.liveRegions()).isZero();
    }

    void load(String name, String text) throws IOException {
        Path file = Files.writeString(folder.resolve(files++ + ".csv"), text);
        session.open(file, name, new Monitor("open"), Snapshot::close)
                .snapshot()
                .close();
    }

    Subject on(String... columns) {
        return on(RowQuery.NONE, 0, 1, columns);
    }

    /** With the rows of a view selected, from one up to another. */
    Subject on(RowQuery view, long firstRow, long endRow, String... columns) {
        try (Snapshot whole = session.snapshot("t").orElseThrow()) {
            Table table = whole.table();
            Snapshot shown = requireNonNull(session.run(view.script("t", table)).snapshot());
            sheets.add(shown);
            return new Subject(
                    "t",
                    table,
                    List.of(columns),
                    table.position(columns[0]),
                    view,
                    shown.table().rows(),
                    () -> new Snapshot(shown.table()),
                    new CellRange(firstRow, endRow, 0, 1),
                    session.variables().stream()
                            .filter(other -> !other.name().equals("t"))
                            .toList());
        }
    }

    void open(Form form) {
        model = new FormModel(form, session, activities, notices, this::apply);
    }

    void apply(Edit edit) {
        applied.add(edit);
        session.runReadOnly(edit.statement(), new Monitor("apply")).close();
    }

    /** Answers the first question with this label. An option is given by the start of its text. */
    void answer(String label, Object answer) {
        switch (field(label)) {
            case Field.Text text -> text.set((String) answer);
            case Field.Formula formula -> formula.set((String) answer);
            case Field.Flag flag -> flag.set((Boolean) answer);
            case Field.Names names ->
                names.set(((List<?>) answer).stream().map(Object::toString).toList());
            case Field.Choice<?> choice -> choose(choice, (String) answer);
        }
    }

    Field<?> field(String label) {
        return model.fields().stream()
                .filter(field -> field.label().equals(label))
                .findFirst()
                .orElseThrow();
    }

    /** Waits for the outcome of the present answers, and gives its remarks. */
    String remarks() {
        await(() -> model.progress().get().isEmpty());
        return model.outcome().get().remarks().stream()
                .map(Outcome.Remark::text)
                .collect(Collectors.joining("\n"));
    }

    List<String> sample() {
        remarks();
        return lines(model.outcome().get().sample());
    }

    /** Applies the form once it has been tried, and gives the statement. */
    String apply() {
        String remarks = remarks();
        assertThat(model.outcome().get().edit()).as(remarks).isNotNull();
        model.apply();
        return applied.getLast().statement();
    }

    void await(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                requireNonNull(deliveries.poll(30, TimeUnit.SECONDS), "nothing more came")
                        .run();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** The names and then the rows of {@code t}. */
    List<String> table() {
        try (Result result = session.run("t")) {
            return lines(TextRows.of(requireNonNull(result.snapshot()), 100, ZoneOffset.UTC));
        }
    }

    private static List<String> lines(TextRows rows) {
        return Stream.concat(
                        Stream.of(String.join("|", rows.names())),
                        rows.cells().stream()
                                .map(row -> Stream.of(row)
                                        .map(cell -> cell == null ? "NA" : cell)
                                        .collect(Collectors.joining("|"))))
                .toList();
    }

    private static <T> void choose(Field.Choice<T> choice, String start) {
        choice.set(choice.options().getValue().stream()
                .filter(option -> option.toString().startsWith(start))
                .findFirst()
                .orElseThrow());
    }
}
