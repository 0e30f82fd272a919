package furrow.engine.io.xlsx;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import furrow.engine.task.Monitor;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet, from the top. A row or a cell that gives no address follows the one before it. */
final class SheetRows implements Closeable {
    private static final int LETTERS = 26;
    private static final int MOST_COLUMNS = 16_384;

    final LostValues lost = new LostValues();

    private final Book book;
    private final @Nullable XmlPart part;
    private final Monitor monitor;
    private int line;

    SheetRows(Book book, @Nullable XmlPart part, Monitor monitor) {
        this.book = book;
        this.part = part;
        this.monitor = monitor;
    }

    /** The cells of the next row that have values, which may be none. Null after the last row. */
    @Nullable
    List<Cell> next() throws XMLStreamException, IOException {
        while (part != null && part.next()) {
            if (part.is("row")) {
                monitor.checkCancelled();
                return row(part);
            }
        }
        return null;
    }

    /** The number of the row that was given last. */
    int line() {
        return line;
    }

    /** At most so many of the rows below a line that have any value. */
    List<List<Cell>> filled(long below, int most) throws XMLStreamException, IOException {
        List<List<Cell>> rows = new ArrayList<>();
        for (List<Cell> row; rows.size() < most && (row = next()) != null; ) {
            if (line > below && !row.isEmpty()) {
                rows.add(row);
            }
        }
        return rows;
    }

    private List<Cell> row(XmlPart xml) throws XMLStreamException, IOException {
        String number = xml.attribute("r");
        line = number.isEmpty() ? line + 1 : Integer.parseInt(number);
        List<Cell> cells = new ArrayList<>();
        for (int column = -1; xml.nextWithin("row"); ) {
            if (xml.is("c")) {
                String address = xml.attribute("r");
                column = address.isEmpty() ? column + 1 : columnOf(address);
                Object value = cell(xml, column);
                if (value != null) {
                    cells.add(new Cell(line, column, value));
                }
            }
        }
        return cells;
    }

    private static int columnOf(String address) throws IOException {
        int column = 0;
        for (int at = 0; at < address.length() && !Character.isDigit(address.charAt(at)); at++) {
            char letter = Character.toUpperCase(address.charAt(at));
            column = letter == '$' ? column : column * LETTERS + letter - 'A' + 1;
            if (column < 0 || column > MOST_COLUMNS) {
                break;
            }
        }
        if (column < 1 || column > MOST_COLUMNS) {
            throw new IOException("no cell has the address " + address);
        }
        return column - 1;
    }

    private @Nullable Object cell(XmlPart xml, int column) throws XMLStreamException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String formula = null;
        String saved = null;
        Object value = null;
        while (xml.nextWithin("c")) {
            if (xml.is("v")) {
                saved = xml.content();
            } else if (xml.is("is")) {
                value = xml.richText();
            } else if (xml.is("f")) {
                formula = xml.content();
            }
        }
        value = value == null && saved != null ? value(saved, type, book.format(style)) : value;
        if (value == null && saved != null && !saved.isBlank()) {
            lost.addUnreadable(new Cell(line, column, saved));
        } else if (formula != null) {
            // A formula may well give an empty text.
            boolean hasValue = value != null || (saved != null && type.equals("str"));
            lost.addFormula(new Cell(line, column, "=" + formula), hasValue, book.uncalculated && "0".equals(saved));
        }
        return value;
    }

    private @Nullable Object value(String saved, String type, NumberFormat format) {
        if (type.equals("str") || type.equals("inlineStr")) {
            return saved.isEmpty() ? null : Escapes.unescape(saved);
        }
        String bare = saved.strip();
        if (bare.isEmpty()) {
            return type.equals("s") ? "" : null;
        }
        return switch (type) {
            case "s" -> book.text(Integer.parseInt(bare));
            case "b" -> XmlPart.isTrue(bare);
            case "d" -> format.value(bare);
            case "e" -> bare;
            default -> number(bare, format);
        };
    }

    private @Nullable Object number(String saved, NumberFormat format) {
        try {
            double number = JavaDoubleParser.parseDouble(saved);
            return Double.isFinite(number) ? format.value(number, book.countsFrom1904()) : null;
        } catch (NumberFormatException _) {
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        if (part != null) {
            part.close();
        }
    }
}
