package furrow.engine;

import furrow.engine.column.Column;
import furrow.engine.io.Imported;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** Which column of which import each column is that is just as it was imported. */
final class Origins {
    private final Map<Column, Origin> known = Collections.synchronizedMap(new WeakHashMap<>());

    private record Origin(String fingerprint, int position) {}

    Imported note(Imported imported) {
        for (int position = 0; position < imported.table().width(); position++) {
            known.put(imported.table().column(position), new Origin(imported.fingerprint(), position));
        }
        return imported;
    }

    Optional<String> describe(Column column) {
        return Optional.ofNullable(known.get(column)).map(origin -> origin.position + " " + origin.fingerprint);
    }

    /** -1 if the column is none of that import's. */
    int positionIn(Column column, Imported imported) {
        Origin origin = known.get(column);
        return origin != null && origin.fingerprint.equals(imported.fingerprint()) ? origin.position : -1;
    }
}
