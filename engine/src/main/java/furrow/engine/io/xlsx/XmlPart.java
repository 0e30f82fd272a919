package furrow.engine.io.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML file of a workbook, tag by tag. Namespaces are ignored, since they are all that a strict workbook changes. */
final class XmlPart implements Closeable {
    private static final XMLInputFactory READERS = new InputFactoryImpl();

    static {
        READERS.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    }

    private final InputStream bytes;
    private final XMLStreamReader xml;

    XmlPart(InputStream bytes) throws XMLStreamException {
        this.bytes = bytes;
        xml = READERS.createXMLStreamReader(bytes);
    }

    /** Moves to the next opening tag. False at the closing tag of this name, or at the end. */
    boolean nextWithin(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && is(parent)) {
                return false;
            }
        }
        return false;
    }

    /** Moves to the next opening tag. False at the end, which is where the part's checksum is verified. */
    boolean next() throws XMLStreamException {
        return nextWithin("");
    }

    boolean is(String tag) {
        return xml.getLocalName().equals(tag);
    }

    /** Empty if the tag has no such attribute. */
    String attribute(String name) {
        for (int k = 0; k < xml.getAttributeCount(); k++) {
            if (xml.getAttributeLocalName(k).equals(name)) {
                return xml.getAttributeValue(k);
            }
        }
        return "";
    }

    static boolean isTrue(String flag) {
        return flag.equals("1") || flag.equalsIgnoreCase("true");
    }

    String content() throws XMLStreamException {
        return xml.getElementText();
    }

    /** The runs of the text that starts here, joined, without the readings that Japanese text carries along. */
    String richText() throws XMLStreamException {
        String parent = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        while (nextWithin(parent)) {
            if (is("t")) {
                text.append(content());
            } else if (is("rPh")) {
                while (nextWithin("rPh")) {
                    // The reading is not part of the text.
                }
            }
        }
        return Escapes.unescape(text.toString());
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
