package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import furrow.engine.task.Monitor;
import furrow.engine.time.IsoReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one pass shows of a value in a document: where it lies, and what it is made of. Its size is bounded. */
final class Outline {
    /** Of so many members of an object the keys are compared. */
    private static final int SAMPLED = 50;

    /** So many members of an object are remembered, if they are objects or lists. */
    private static final int MOST_MEMBERS = 5000;

    private static final int MOST_PARTS = 200_000;
    private static final int DEEPEST = 6;

    final JsonToken token;
    final long start;
    long end;

    /** How many members or items it has, and how many of them are objects, lists and null. */
    long count;

    long objects;
    long lists;
    long nulls;

    /** The first members of an object. */
    final Map<String, Outline> members = new LinkedHashMap<>();

    /** Equal for objects with the same keys in the same order. */
    long keysHash;

    /** Whether its keys are all numbers or dates, as those of rows are and those of columns are not. */
    boolean hasRowKeys = true;

    /** Whether its keys, or its items, are 0, 1, 2 and so on, which says nothing that the rows' order does not. */
    boolean counts = true;

    /** A bit for each sort of value in it, numbers being one. */
    int sorts;

    private Outline(JsonToken token, long start) {
        this.token = token;
        this.start = start;
    }

    /** Goes through the value whose first token a parser is at. {@code wanted} is a path that must be in the outline. */
    static Outline of(JsonParser parser, String wanted, Monitor monitor) throws IOException {
        return new Pass(parser, wanted + ".", monitor).value("", 0);
    }

    private static final class Pass {
        final JsonParser parser;
        final String wanted;
        final Monitor monitor;
        int parts;

        Pass(JsonParser parser, String wanted, Monitor monitor) {
            this.parser = parser;
            this.wanted = wanted;
            this.monitor = monitor;
        }

        Outline value(String path, int depth) throws IOException {
            JsonToken first = parser.currentToken();
            Outline outline = new Outline(first, first.isStructStart() ? Json.startOf(parser) : 0);
            boolean object = outline.isObject();
            while (first.isStructStart() && !parser.nextToken().isStructEnd()) {
                String key = object ? parser.currentName() : "";
                JsonToken token = object ? parser.nextToken() : parser.currentToken();
                outline.note(object ? key : outline.counts && token.isNumeric() ? parser.getText() : "", token);
                boolean hasRoom = outline.count <= (token.isStructStart() ? MOST_MEMBERS : SAMPLED)
                        && depth < DEEPEST
                        && (depth == 0 || parts < MOST_PARTS);
                if (object && (hasRoom || (wanted.startsWith(key + ".", path.length()) && wanted.startsWith(path)))) {
                    parts++;
                    if (outline.members.putIfAbsent(key, value(path + key + ".", depth + 1)) != null && depth == 0) {
                        throw Json.repeated(parser, key);
                    }
                } else {
                    parser.skipChildren();
                }
                monitor.checkCancelled();
            }
            outline.end = first.isStructStart() ? Json.endOf(parser) : 0;
            return outline;
        }
    }

    private void note(String label, JsonToken value) {
        counts = counts && label.equals(Long.toString(count));
        if (isObject()) {
            keysHash = (keysHash + label.hashCode()) * 0x9E3779B97F4A7C15L + 1;
            hasRowKeys = hasRowKeys && (isWholeNumber(label) || new IsoReader().read(label) != IsoReader.Form.INVALID);
        }
        count++;
        objects += value == JsonToken.START_OBJECT ? 1 : 0;
        lists += value == JsonToken.START_ARRAY ? 1 : 0;
        nulls += value == JsonToken.VALUE_NULL ? 1 : 0;
        sorts |= value.isNumeric()
                ? 1
                : value.isBoolean() ? 2 : value == JsonToken.VALUE_STRING ? 4 : value.isStructStart() ? 8 : 0;
    }

    /** Whether a text is a number that would be written just so. */
    static boolean isWholeNumber(String text) {
        return !text.isEmpty()
                && text.length() < 19
                && (text.length() == 1 || text.charAt(0) != '0')
                && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    boolean isObject() {
        return token == JsonToken.START_OBJECT;
    }

    boolean isList() {
        return token == JsonToken.START_ARRAY;
    }

    long bytes() {
        return end - start;
    }

    List<Outline> sample() {
        return members.values().stream().limit(SAMPLED).toList();
    }

    /** The part at a path of keys with points between them, or null. A key may have points of its own. */
    @Nullable
    Outline at(String path) {
        Outline found = path.isEmpty() ? this : members.get(path);
        for (int point = path.indexOf('.'); found == null && point >= 0; point = path.indexOf('.', point + 1)) {
            Outline member = members.get(path.substring(0, point));
            found = member == null ? null : member.at(path.substring(point + 1));
        }
        return found;
    }
}
