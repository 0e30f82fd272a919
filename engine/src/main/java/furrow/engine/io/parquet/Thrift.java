package furrow.engine.io.parquet;

import dev.hardwood.internal.thrift.ThriftCompactConstants.ElementType;
import dev.hardwood.internal.thrift.ThriftCompactConstants.FieldType;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves parts of a footer as bytes. The library's own records would drop an annotation that it does not know, and
 * change a note that is not UTF-8.
 */
final class Thrift {
    static final int SCHEMA = 2;
    static final int NOTES = 5;
    private static final int GROUPS = 4;

    private Thrift() {}

    private record Span(int from, int to) {}

    /** The value of a field of a footer, which is empty if there is none. */
    static byte[] field(byte[] footer, int id) {
        Span span = find(footer, id);
        return Arrays.copyOfRange(footer, span.from, span.to);
    }

    /** The footer with another value for a field that it has. */
    static byte[] replace(byte[] footer, int id, byte[] value) {
        return replace(footer, find(footer, id), value);
    }

    /** The footer with no row group. Those that it had are added to a list. */
    static byte[] takeGroups(byte[] footer, List<Group> groups) {
        Skimmer in = new Skimmer(footer, 0);
        if (!in.find(GROUPS, 0)) {
            return footer;
        }
        int from = in.position();
        for (int left = in.enterList(); left > 0; left--) {
            groups.add(Group.read(footer, in));
        }
        return replace(footer, new Span(from, in.position()), list(List.of()));
    }

    private static byte[] replace(byte[] footer, Span span, byte[] value) {
        return ByteBuffer.allocate(footer.length - (span.to - span.from) + value.length)
                .put(footer, 0, span.from)
                .put(value)
                .put(footer, span.to, footer.length - span.to)
                .array();
    }

    /** Each note of a footer, by its name. */
    static Map<String, byte[]> notes(byte[] footer) {
        byte[] list = field(footer, NOTES);
        ThriftCompactReader in = reader(list);
        Map<String, byte[]> notes = new LinkedHashMap<>();
        for (int left = list.length == 0 ? 0 : ThriftCompactReader.listSize(in.readListHeader()); left > 0; left--) {
            int from = in.getBytesRead();
            in.skipStruct();
            byte[] note = Arrays.copyOfRange(list, from, in.getBytesRead());
            notes.put(reader(field(note, 1)).readString(), note);
        }
        return notes;
    }

    static byte[] note(String name, String text) {
        ThriftCompactWriter out = new ThriftCompactWriter();
        out.writeFieldBegin(1, FieldType.BINARY);
        out.writeString(name);
        out.writeFieldBegin(2, FieldType.BINARY);
        out.writeString(text);
        out.writeFieldStop();
        return out.toByteArray();
    }

    static byte[] list(Collection<byte[]> notes) {
        ThriftCompactWriter header = new ThriftCompactWriter();
        header.writeListBegin(notes.size(), ElementType.STRUCT);
        ByteArrayOutputStream list = new ByteArrayOutputStream();
        list.writeBytes(header.toByteArray());
        notes.forEach(list::writeBytes);
        return list.toByteArray();
    }

    private static Span find(byte[] struct, int id) {
        ThriftCompactReader in = reader(struct);
        for (int header; (header = in.readFieldHeader()) != ThriftCompactReader.STOP_FIELD; ) {
            int from = in.getBytesRead();
            in.skipField(ThriftCompactReader.fieldType(header));
            if (ThriftCompactReader.fieldId(header) == id) {
                return new Span(from, in.getBytesRead());
            }
        }
        return new Span(0, 0);
    }

    private static ThriftCompactReader reader(byte[] bytes) {
        return new ThriftCompactReader(ByteBuffer.wrap(bytes));
    }
}
