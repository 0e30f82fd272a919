package furrow.app.steps;

import furrow.app.journal.Lineage;
import furrow.app.journal.Step;
import furrow.app.tables.OpenTable;
import furrow.app.tables.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Subscription;

/** The steps of the selected table, and which of them the grid shows. */
public final class StepsModel {
    private final Steps steps;
    private final Tables tables;
    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<Line>> viewed = new SimpleObjectProperty<>(Optional.empty());
    private Optional<Line> wanted = Optional.empty();
    private Subscription toTab = Subscription.EMPTY;

    /**
     * A step in the list.
     *
     * @param number its place, from 1
     * @param effect what it changed, or empty if that is not known
     */
    public record Line(int number, Lineage value, String effect) {
        public String words() {
            return StepText.words(value);
        }

        public String code() {
            return StepText.code(value.step());
        }

        /** Why it left the table as it was, or empty. */
        public String skipped() {
            return value.step() instanceof Step.Run run ? run.skipped() : "";
        }

        public boolean canRunAnyway() {
            return value.step() instanceof Step.Run run && run.metOtherRows();
        }

        boolean hasText() {
            return value.step() instanceof Step.Run run && !run.unrepeatable();
        }
    }

    public StepsModel(Steps steps, Tables tables) {
        this.steps = steps;
        this.tables = tables;
        steps.onChange(this::update);
        tables.selected().subscribe((before, now) -> {
            toTab.unsubscribe();
            before.filter(tables.open()::contains).ifPresent(OpenTable::showPresent);
            forgetView();
            toTab = now.map(tab -> tab.earlier().subscribe((_, earlier) -> {
                        if (!earlier) {
                            viewed.set(Optional.empty());
                        }
                    }))
                    .orElse(Subscription.EMPTY);
            update();
        });
    }

    public ObservableList<Line> lines() {
        return lines;
    }

    /** The step after which the grid shows the table, unless that is the last. */
    public ReadOnlyObjectProperty<Optional<Line>> viewed() {
        return viewed;
    }

    /** Shows the table as it was after a step. */
    public void view(Line line) {
        Optional<OpenTable> tab =
                tables.selected().get().filter(shown -> !shown.importing().get());
        if (line.number() == lines.size()) {
            viewPresent();
        } else if (tab.isPresent()) {
            wanted = Optional.of(line);
            steps.reviser().recall(line.value(), sheet -> {
                if (wanted.equals(Optional.of(line))) {
                    tab.get().showEarlier(sheet);
                    viewed.set(wanted);
                } else {
                    sheet.close();
                }
            });
        }
    }

    public void viewPresent() {
        forgetView();
        tables.selected().get().ifPresent(OpenTable::showPresent);
    }

    /** A table must begin somehow. */
    public boolean canDelete(Line line) {
        return line.number() > 1;
    }

    public void delete(Line line) {
        steps.reviser().delete(line.value());
    }

    public boolean canMove(Line line, int places) {
        return line.number() > 1 && line.number() + places > 1 && line.number() + places <= lines.size();
    }

    /** Moves a step by so many places; up, for a negative number. */
    public void move(Line line, int places) {
        steps.reviser().move(line.value(), places);
    }

    /** Puts other code in a step's place. If that fails, nothing changes. */
    public void edit(Line line, String code, Runnable done, Consumer<Throwable> failed) {
        if (code.equals(line.code())) {
            done.run();
        } else {
            steps.reviser()
                    .edit(
                            line.value(),
                            StepText.statement((Step.Run) line.value().step(), code),
                            done,
                            failed);
        }
    }

    public void runAnyway(Line line) {
        steps.reviser().runAnyway(line.value());
    }

    private void forgetView() {
        wanted = Optional.empty();
        viewed.set(wanted);
    }

    private void update() {
        List<Lineage> chain = tables.selected()
                .get()
                .map(tab -> tables.journal().lineages().get(tab.name()))
                .map(Lineage::chain)
                .orElse(List.of());
        List<Line> now = IntStream.range(0, chain.size())
                .mapToObj(at -> new Line(at + 1, chain.get(at), steps.effectOf(chain.get(at))))
                .toList();
        // Most changes are at the end, and the list then need not draw the other lines again.
        int same = Arrays.mismatch(now.toArray(), lines.toArray());
        if (same == 0) {
            lines.setAll(now);
        } else if (same > 0) {
            lines.remove(same, lines.size());
            lines.addAll(now.subList(same, now.size()));
        }
    }
}
