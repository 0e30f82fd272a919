package furrow.engine.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import furrow.engine.column.DataType;
import furrow.engine.io.lines.LineBuffer;
import furrow.engine.io.lines.LineStyle;
import furrow.engine.io.lines.LineWriter;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a table as one JSON object a line, or as an array of those. JSON has no Inf or NaN, so those are text. */
public final class JsonOutput implements LineStyle {
    private static final byte[][] ESCAPES = LineBuffer.escapes(c -> escape(Character.toString(c)));

    private final List<String> names;
    private final boolean array;

    private JsonOutput(List<String> names, boolean array) {
        this.names = names;
        this.array = array;
    }

    public static void write(Table table, OutputStream out, Job job, boolean array) throws IOException {
        out.write((array ? "[\n" : "").getBytes(UTF_8));
        LineWriter.write(table, new JsonOutput(table.names(), array), out, job);
        out.write((array ? "]\n" : "").getBytes(UTF_8));
    }

    private static String escape(String text) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(text));
    }

    @Override
    public String before(int column) {
        return (column == 0 ? "{\"" : ",\"") + escape(names.get(column)) + "\":";
    }

    @Override
    public String lineEnd(boolean last) {
        return array && !last ? "},\n" : "}\n";
    }

    @Override
    public String missing() {
        return "null";
    }

    @Override
    public boolean isSafe(DataType type) {
        return true;
    }

    @Override
    public boolean isQuoted(DataType type) {
        return !type.isQuantity() && !type.is(DataType.Kind.DURATION);
    }

    @Override
    public void value(DataType type, String exact, LineBuffer line) {
        if (type.is(DataType.Kind.LOGICAL)) {
            line.append(exact.equals("TRUE") ? "true" : "false");
        } else {
            line.append(
                    isQuoted(type) || !Character.isDigit(exact.charAt(exact.length() - 1)) ? '"' + exact + '"' : exact);
        }
    }

    @Override
    public void text(byte[] text, int from, int to, LineBuffer line) {
        line.quote(text, from, to, '\\', ESCAPES);
    }

    @Override
    public void nested(byte[] text, int from, int to, LineBuffer line) {
        if (isStructure(text, from, to)) {
            line.append(text, from, to);
        } else {
            text(text, from, to, line);
        }
    }

    /** Whether it is one valid object or list on one line, which a plain or an edited value need not be. */
    private static boolean isStructure(byte[] text, int from, int to) {
        if (from == to || (text[from] != '{' && text[from] != '[')) {
            return false;
        }
        try (JsonParser parser = Json.FACTORY.createParser(text, from, to - from)) {
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() == null && parser.currentLocation().getLineNr() == 1;
        } catch (IOException e) {
            return false;
        }
    }
}
