package furrow.engine.io.xlsx;

import furrow.engine.io.FileErrors;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Zips;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A workbook's sheets, and the texts and formats that their cells refer to. */
final class Book {
    final List<Sheet> sheets = new ArrayList<>();

    /** Whether Furrow saved it last, so that its texts and empty rows are just what they should be. */
    boolean ours;

    /** Whether it asks to have all its formulas worked out when it is opened. */
    boolean uncalculated;

    private final ImportRequest request;
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<String> texts = new ArrayList<>();
    private final List<NumberFormat> formats = new ArrayList<>();
    private boolean from1904;

    /** The part is null for a sheet that has no cells, such as a chart. */
    record Sheet(String name, boolean hidden, @Nullable String part) {}

    /** What one part says of another. The type is the last word of its address. */
    private record Link(String type, String part) {}

    Book(ImportRequest request, ZipFile zip) throws IOException, XMLStreamException {
        this.request = request;
        this.zip = zip;
        Collections.list(zip.getEntries()).forEach(entry -> parts.put(entry.getName(), entry));
        requireHeap();
        String main = partOf("officeDocument", linksOf(""), "xl/workbook.xml");
        if (main.endsWith(".bin")) {
            throw new Malformed("it is a binary .xlsb workbook. Save it as .xlsx.");
        }
        Map<String, Link> links = linksOf(main);
        readSheets(main, links);
        readTexts(partOf("sharedStrings", links, "xl/sharedStrings.xml"));
        readFormats(partOf("styles", links, "xl/styles.xml"));
        forEachTag(
                "docProps/app.xml",
                xml -> ours |= xml.is("Application") && xml.content().equals(XlsxOutput.MAKER));
    }

    SheetRows rows(Sheet sheet) throws IOException, XMLStreamException {
        return new SheetRows(
                this,
                sheet.part == null ? null : open(sheet.part),
                request.job().monitor());
    }

    String text(int index) {
        return texts.get(index);
    }

    /** The format of the style that a cell names, if it names one. */
    NumberFormat format(String style) {
        int index = style.isEmpty() ? formats.size() : Integer.parseInt(style);
        return index < formats.size() ? formats.get(index) : NumberFormat.NUMBER;
    }

    boolean countsFrom1904() {
        return from1904;
    }

    private void requireHeap() {
        long needed = parts.values().stream()
                .filter(part -> part.getName().endsWith("sharedStrings.xml"))
                .mapToLong(ZipArchiveEntry::getSize)
                .sum();
        long heap = Runtime.getRuntime().maxMemory();
        if (needed > heap) {
            throw FileErrors.pastLimit(
                    request.file(),
                    "this workbook needs about " + (needed >> 20) + " MB of Java's heap, which has " + (heap >> 20)
                            + " MB. Save the sheet as CSV, or raise -Xmx in FURROW_JAVA_OPTS.");
        }
    }

    /** The parts that one leads to, by their ids. The empty name stands for the whole file. */
    private Map<String, Link> linksOf(String part) throws IOException, XMLStreamException {
        String folder = FilenameUtils.getPath(part);
        Map<String, Link> links = new LinkedHashMap<>();
        forEachTag(folder + "_rels/" + FilenameUtils.getName(part) + ".rels", xml -> {
            if (xml.is("Relationship") && !xml.attribute("TargetMode").equals("External")) {
                String target = xml.attribute("Target");
                String whole =
                        FilenameUtils.normalize(target.startsWith("/") ? target.substring(1) : folder + target, true);
                links.put(
                        xml.attribute("Id"),
                        new Link(FilenameUtils.getName(xml.attribute("Type")), String.valueOf(whole)));
            }
        });
        return links;
    }

    private static String partOf(String type, Map<String, Link> links, String usual) {
        return links.values().stream()
                .filter(link -> link.type.equals(type))
                .map(Link::part)
                .findFirst()
                .orElse(usual);
    }

    private void readSheets(String main, Map<String, Link> links) throws IOException, XMLStreamException {
        try (XmlPart xml = open(main)) {
            if (xml.next() && !xml.is("workbook")) {
                throw new Malformed("it is an Office document, but not a workbook");
            }
            while (xml.next()) {
                if (xml.is("sheet")) {
                    Link link = links.get(xml.attribute("id"));
                    if (link == null && !xml.attribute("id").isEmpty()) {
                        throw new IOException("the sheet " + xml.attribute("name") + " leads nowhere");
                    }
                    sheets.add(new Sheet(
                            Escapes.unescape(xml.attribute("name")),
                            xml.attribute("state").matches("hidden|veryHidden"),
                            link != null && link.type.equals("worksheet") ? link.part : null));
                } else if (xml.is("workbookPr")) {
                    from1904 |= XmlPart.isTrue(xml.attribute("date1904"));
                } else if (xml.is("calcPr")) {
                    uncalculated = XmlPart.isTrue(xml.attribute("fullCalcOnLoad"));
                }
            }
        }
    }

    private void readTexts(String part) throws IOException, XMLStreamException {
        forEachTag(part, xml -> {
            if (xml.is("si")) {
                request.job().monitor().checkCancelled();
                texts.add(xml.richText());
            }
        });
    }

    private void readFormats(String part) throws IOException, XMLStreamException {
        boolean regional = request.options().regionalDates();
        Map<String, NumberFormat> own = new HashMap<>();
        forEachTag(part, xml -> {
            if (xml.is("numFmts")) {
                while (xml.nextWithin("numFmts")) {
                    own.put(xml.attribute("numFmtId"), NumberFormat.of(xml.attribute("formatCode"), regional));
                }
            } else if (xml.is("cellXfs")) {
                while (xml.nextWithin("cellXfs")) {
                    String id = xml.attribute("numFmtId");
                    if (xml.is("xf")) {
                        formats.add(own.getOrDefault(
                                id, NumberFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id), regional)));
                    }
                }
            }
        });
    }

    @FunctionalInterface
    private interface TagReader {
        void read(XmlPart xml) throws XMLStreamException;
    }

    /** Reads a part that a workbook need not have. */
    private void forEachTag(String part, TagReader reader) throws IOException, XMLStreamException {
        if (parts.containsKey(part)) {
            try (XmlPart xml = open(part)) {
                while (xml.next()) {
                    reader.read(xml);
                }
            }
        }
    }

    private XmlPart open(String part) throws IOException, XMLStreamException {
        ZipArchiveEntry entry = parts.get(part);
        if (entry == null) {
            throw new IOException("it lacks " + part);
        }
        return new XmlPart(Zips.read(zip, entry));
    }
}
