package furrow.app.importer;

import furrow.app.journal.Step;
import furrow.app.workspace.KeptFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Text from the clipboard. It has no other copy, so it is kept with the workspace and not in the cache.
 *
 * @param html the same as HTML, or empty
 */
public record PastedCells(String text, String html) {
    /** Writes the text to a file of its own. */
    public Step.Source keep(KeptFiles files) {
        Path file = files.addPasted(text);
        // One column from a spreadsheet has no tab, and the commas in its cells separate nothing.
        boolean cells = text.contains("\t") || html.toLowerCase(Locale.ROOT).contains("<table");
        return Step.Source.of(
                "", file.toString(), cells ? Map.of(Setting.SEPARATOR.argument, List.of("\t")) : Map.of());
    }
}
