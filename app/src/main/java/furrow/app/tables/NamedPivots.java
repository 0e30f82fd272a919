package furrow.app.tables;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The pivots that a table keeps under names, each as it was last shown, with its filters and its sort. */
final class NamedPivots {
    private final ObservableList<RowQuery> all = FXCollections.observableArrayList();

    /** In the order in which they were named. */
    ObservableList<RowQuery> all() {
        return all;
    }

    Optional<RowQuery> find(String name) {
        return all.stream().filter(kept -> kept.pivot().name().equals(name)).findFirst();
    }

    /** Keeps a query, if it is a pivot with a name. */
    void note(RowQuery query) {
        if (isKept(query)) {
            find(query.pivot().name()).ifPresentOrElse(old -> all.set(all.indexOf(old), query), () -> all.add(query));
        }
    }

    /** Changes each, and lets go of those that are then no pivot or have no name. */
    void rewrite(UnaryOperator<RowQuery> change) {
        List<RowQuery> changed =
                all.stream().map(change).filter(NamedPivots::isKept).toList();
        if (!changed.equals(all)) {
            all.setAll(changed);
        }
    }

    String freeName() {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> "Pivot " + number)
                .filter(name -> find(name).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private static boolean isKept(RowQuery query) {
        return query.pivot().groups() && !query.pivot().name().isEmpty();
    }
}
