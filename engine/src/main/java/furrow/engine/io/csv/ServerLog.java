package furrow.engine.io.csv;

import furrow.engine.io.ImportOptions;
import java.util.Map;

/** The log of a web server. Most have no header, but names of their own. */
interface ServerLog extends LineCutter {

    @Override
    default void describe(Map<String, String> settings) {
        settings.put(ImportOptions.LAYOUT, "log");
    }

    @Override
    default Boolean header() {
        return names().isEmpty();
    }
}
