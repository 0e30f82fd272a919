package furrow.app.importer;

import furrow.app.journal.Step;
import furrow.app.workspace.Home;
import furrow.app.workspace.PastedFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Text from the clipboard. It has no other copy, so it is kept with the settings and not in the cache.
 *
 * @param html the same as HTML, or empty
 */
public record PastedCells(String text, String html) {
    /** Writes the text to a file of its own. Only the home's thread may call this. */
    public Step.Source keep(Home home) {
        Path file = new PastedFiles(home).add(text);
        // One column from a spreadsheet has no tab, and the commas in its cells separate nothing.
        boolean cells = text.contains("\t") || html.toLowerCase(Locale.ROOT).contains("<table");
        return new Step.Source(
                "", file.toString(), cells ? Map.of(Setting.SEPARATOR.argument, List.of("\t")) : Map.of());
    }
}
