package furrow.app.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.app.journal.Step;
import furrow.app.workspace.Home;
import furrow.engine.io.AtomicFile;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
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
        String time = LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd_HH.mm.ss.SSSSSS", Locale.ROOT));
        Path file = home.file("pasted." + time + ".txt");
        AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
        // One column from a spreadsheet has no tab, and the commas in its cells separate nothing.
        boolean cells = text.contains("\t") || html.toLowerCase(Locale.ROOT).contains("<table");
        return new Step.Source(
                "", file.toString(), cells ? Map.of(Setting.SEPARATOR.argument, List.of("\t")) : Map.of());
    }
}
