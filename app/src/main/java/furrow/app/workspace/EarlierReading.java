package furrow.app.workspace;

import furrow.engine.io.ImportOptions;
import java.util.List;
import java.util.Map;

/** How earlier releases read files, as the settings that still do so. */
enum EarlierReading {
    /** Before version 4 of the workspace. */
    LITERAL,
    /** Version 4 did not yet look for the records in JSON. */
    WHOLE_DOCUMENTS;

    Map<String, List<String>> options() {
        return this == LITERAL
                ? ImportOptions.LITERAL
                : Map.of(ImportOptions.RECORDS, List.of(ImportOptions.WHOLE_DOCUMENT));
    }

    /** The same as one argument of a call. */
    String argument(boolean sql) {
        return this == LITERAL
                ? ImportOptions.LITERALLY + (sql ? " = true" : " = TRUE")
                : ImportOptions.RECORDS + (sql ? " = '%s'" : " = \"%s\"").formatted(ImportOptions.WHOLE_DOCUMENT);
    }
}
