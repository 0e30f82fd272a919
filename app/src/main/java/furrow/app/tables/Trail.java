package furrow.app.tables;

import furrow.engine.Snapshot;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The answers that a tab has shown, for Back and Forward. A step is a query, and is run again when it is returned to. */
final class Trail implements AutoCloseable {
    private static final int MOST_STEPS = 100;
    private static final int MOST_RESULTS = 8;

    private final Executor background;
    private final List<Step> steps = new ArrayList<>();
    private int at = -1;

    /** In the Result tab a step also holds the result that its query is about, since no variable does. */
    record Step(RowQuery query, @Nullable Snapshot result) {
        @Nullable
        Table table() {
            return result == null ? null : result.table();
        }
    }

    Trail(Executor background) {
        this.background = background;
    }

    /** Adds a step after the present one, or in its place, and forgets those that lay ahead. */
    void add(RowQuery query, @Nullable Table result, boolean replacing) {
        if (peek(0).filter(step -> step.query().equals(query) && Objects.equals(step.table(), result))
                .isPresent()) {
            return;
        }
        Step step = new Step(query, result == null ? null : new Snapshot(result));
        drop(replacing && at > 0 ? at : at + 1, steps.size());
        steps.add(step);
        while (steps.size() > MOST_STEPS
                || steps.stream().map(Step::table).distinct().count() > MOST_RESULTS) {
            drop(0, 1);
        }
        at = steps.size() - 1;
    }

    void rewrite(UnaryOperator<RowQuery> change) {
        steps.replaceAll(step -> new Step(change.apply(step.query()), step.result()));
    }

    /** The step so far from the present one. */
    Optional<Step> peek(int distance) {
        int place = at + distance;
        return place >= 0 && place < steps.size() ? Optional.of(steps.get(place)) : Optional.empty();
    }

    void move(int distance) {
        at += distance;
    }

    @Override
    public void close() {
        drop(0, steps.size());
    }

    private void drop(int from, int to) {
        List<Step> dropped = steps.subList(from, to);
        dropped.stream().map(Step::result).filter(Objects::nonNull).forEach(held -> background.execute(held::close));
        dropped.clear();
    }
}
