package furrow.engine.io.xlsx;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLEventReader;
import javax.xml.stream.XMLEventWriter;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.Attribute;
import javax.xml.stream.events.StartElement;
import javax.xml.stream.events.XMLEvent;
import org.dhatim.fastexcel.reader.CellAddress;

/**
 * A row or a cell of a sheet may leave out its address when it follows the one before. The library then misplaces it,
 * so such a sheet is first given all its addresses.
 */
public final class Addresses {
    private static final QName ADDRESS = new QName("r");
    private static final int ROW = 'r' << 16 | 'o' << 8 | 'w';

    /** The last bytes of the name that is being read, or -1 outside a tag's name. */
    private int name = -1;

    /** The last bytes of a tag whose address is still to come, or -1. */
    private int attributes = -1;

    private boolean lacking;

    /** Takes the next bytes of a sheet. */
    public void see(byte[] bytes, int count) {
        for (int at = 0; at < count; at++) {
            int next = bytes[at] & 0xFF;
            if (next == '<') {
                name = 0;
            } else if (name >= 0 && (next <= ' ' || next == '>' || next == '/')) {
                boolean placed = name == 'c' || name == ROW;
                lacking |= placed && next > ' ';
                attributes = placed && next <= ' ' ? ' ' : -1;
                name = -1;
            } else if (name >= 0) {
                name = next == ':' ? 0 : (name << 8 | next) & Integer.MAX_VALUE;
            } else if (attributes >= 0) {
                lacking |= next == '>';
                attributes = next == '>' || (next == '=' && attributes == (' ' << 8 | 'r'))
                        ? -1
                        : (attributes << 8 | Math.max(next, ' ')) & 0xFFFF;
            }
        }
    }

    /** Whether some row or cell so far had no address. */
    public boolean areLacking() {
        return lacking;
    }

    /** Copies a sheet, with an address for each row and cell. */
    public static void complete(InputStream sheet, OutputStream copy) throws IOException {
        XMLInputFactory readers = XMLInputFactory.newFactory();
        readers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLEventFactory events = XMLEventFactory.newFactory();
        try {
            XMLEventReader in = readers.createXMLEventReader(sheet);
            XMLEventWriter out = XMLOutputFactory.newFactory().createXMLEventWriter(copy, "UTF-8");
            int row = 0;
            int column = -1;
            while (in.hasNext()) {
                XMLEvent event = in.nextEvent();
                out.add(event.isStartDocument() ? events.createStartDocument("UTF-8") : event);
                if (event instanceof StartElement element && event.isStartElement()) {
                    Attribute given = element.getAttributeByName(ADDRESS);
                    String address = null;
                    if (element.getName().getLocalPart().equals("row")) {
                        row = given == null ? row + 1 : Integer.parseInt(given.getValue());
                        column = -1;
                        address = Integer.toString(row);
                    } else if (element.getName().getLocalPart().equals("c")) {
                        column = given == null ? column + 1 : new CellAddress(given.getValue()).getColumn();
                        address = new CellAddress(row - 1, column).toString();
                    }
                    if (given == null && address != null) {
                        out.add(events.createAttribute(ADDRESS, address));
                    }
                }
            }
            out.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }
}
