package furrow.engine.io.xlsx;

import static java.util.stream.Collectors.joining;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Parts;
import furrow.engine.io.Problems;
import furrow.engine.io.xlsx.Book.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Which sheet of a workbook is read: the one that is asked for, or else the first visible one that holds a table. */
final class SheetChoice {
    private static final int LOOKED_AT_ROWS = 30;
    private static final int WORDS_OF_A_SENTENCE = 6;

    /** These often list their notes or the other sheets in two columns. */
    private static final Pattern FRONT_MATTER =
            Pattern.compile("(?i)\\W*(cover( ?(sheet|page))?|(table of )?contents|read ?me|instructions|about|metadata"
                    + "|deckblatt|titelblatt|inhalt(sverzeichnis)?|sommaire|page de garde|portada|表紙|目次)\\W*");

    final Sheet sheet;

    private final boolean asked;
    private final List<Look> filled = new ArrayList<>();

    private record Look(Sheet sheet, boolean table) {}

    SheetChoice(Book book, ImportOptions options) throws IOException, XMLStreamException {
        for (Sheet one : book.sheets) {
            try (SheetRows rows = book.rows(one)) {
                List<List<Cell>> first = rows.filled(0, LOOKED_AT_ROWS);
                if (!first.isEmpty() || rows.lost.hasUnsavedFormulas()) {
                    filled.add(new Look(one, holdsTable(first)));
                }
            }
        }
        asked = options.choosesPart();
        if (asked) {
            sheet = book.sheets.get(
                    options.part(book.sheets.stream().map(Sheet::name).toList(), "sheet"));
        } else {
            sheet = filled.stream()
                    .filter(_ -> options.findsSheet())
                    .sorted(Comparator.comparing((Look look) -> look.sheet.hidden())
                            .thenComparing(look -> !look.table)
                            .thenComparing(look ->
                                    FRONT_MATTER.matcher(look.sheet.name()).matches()))
                    .map(Look::sheet)
                    .findFirst()
                    .orElseGet(book.sheets::getFirst);
        }
    }

    /** Lists the sheets that have cells. Where no one has chosen among them, a problem tells that some were left out. */
    void report(Map<String, String> settings, Problems problems) {
        List<Sheet> sheets = filled.stream().map(Look::sheet).toList();
        settings.put(Parts.SHEET, sheet.name());
        settings.put(Parts.SHEETS, sheets.stream().map(Sheet::name).collect(joining("\n")));
        if (sheets.stream().anyMatch(Sheet::hidden)) {
            settings.put(
                    Parts.HIDDEN_SHEETS,
                    sheets.stream().filter(Sheet::hidden).map(Sheet::name).collect(joining("\n")));
        }
        if (!asked && sheets.size() > 1) {
            problems.add(
                    0,
                    "",
                    sheets.stream().map(Sheet::name).collect(joining(", ")),
                    "only the sheet " + sheet.name() + " of " + sheets.size() + Parts.ONLY_ONE_READ);
        }
    }

    /** Below any titles, a table has rows of several cells, or one unbroken column that is not prose. */
    private static boolean holdsTable(List<List<Cell>> rows) {
        List<List<Cell>> body = rows.stream().dropWhile(row -> row.size() == 1).toList();
        long wide = body.stream().filter(row -> row.size() > 1).count();
        if (wide > 0) {
            // A header alone is an export that happens to have no rows.
            return wide > 1
                    || rows.size() == 1
                    || (body.size() == 1 && body.getFirst().size() > 2);
        }
        List<Cell> column = rows.stream().map(List::getFirst).toList();
        long values = column.stream().filter(cell -> !cell.isText()).count();
        long sentences = column.stream()
                .filter(cell -> cell.text().split(" ", WORDS_OF_A_SENTENCE).length == WORDS_OF_A_SENTENCE)
                .count();
        return column.size() > 1
                && (2 * values >= column.size()
                        || column.size() == LOOKED_AT_ROWS
                        || (sentences == 0
                                && column.getLast().line() - column.getFirst().line() < column.size()));
    }
}
