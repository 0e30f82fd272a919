package furrow.app.pivot;

import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One group along an edge of a pivot, by the values of its keys, the outermost first. The grand total has none. */
record Group(List<Value> keys) {
    /** {@code exact} is null for a missing value. */
    record Value(DataType type, @Nullable String exact) {}

    int depth() {
        return keys.size();
    }

    /** The group with so many keys that holds this one. */
    Group at(int depth) {
        return new Group(keys.subList(0, depth));
    }

    /** The conditions that its rows meet, given the query text of each key. */
    List<String> conditions(IntFunction<String> key) {
        return IntStream.range(0, depth())
                .mapToObj(level -> QueryText.equalTo(
                        key.apply(level),
                        keys.get(level).type(),
                        keys.get(level).exact()))
                .toList();
    }

    Fold fold(boolean across) {
        return new Fold(across, depth(), QueryText.all(conditions(Fold::key)));
    }
}
