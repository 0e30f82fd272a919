package furrow.app.actions;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.input.KeyCombination;

/** The window's actions. Each feature adds its own; no two have the same shortcut. */
public final class Actions {
    private final List<Action> all = new ArrayList<>();

    public void add(Action action) {
        for (Action known : all) {
            if (known.id().equals(action.id()) || shareKeys(known, action)) {
                throw new IllegalArgumentException(action.id() + " has the id or the shortcut of " + known.id());
            }
        }
        all.add(action);
    }

    private static boolean shareKeys(Action one, Action other) {
        return !one.shortcut().isEmpty()
                && !other.shortcut().isEmpty()
                && KeyCombination.valueOf(one.shortcut()).equals(KeyCombination.valueOf(other.shortcut()));
    }

    public void add(String id, String title, Action.Menu menu, String shortcut, Runnable run) {
        add(new Action(id, title, menu, shortcut, () -> true, run));
    }

    /** Adds an action on something, such as the selected table, that is disabled while there is no such thing. */
    public <T> void add(
            String id, String title, Action.Menu menu, String shortcut, Supplier<Optional<T>> target, Consumer<T> run) {
        BooleanSupplier enabled = () -> target.get().isPresent();
        add(new Action(id, title, menu, shortcut, enabled, () -> target.get().ifPresent(run)));
    }

    public Action get(String id) {
        return all.stream().filter(action -> action.id().equals(id)).findFirst().orElseThrow();
    }

    public List<Action> all() {
        return List.copyOf(all);
    }
}
