package furrow.engine.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import furrow.engine.column.DataType;
import furrow.engine.io.lines.LineBuffer;
import furrow.engine.io.lines.LineStyle;
import furrow.engine.io.lines.LineWriter;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        List<Integer> quotes = quotesWithin(text, from, to);
        if (quotes == null) {
            text(text, from, to, line);
            return;
        }
        int done = from;
        for (int quote : quotes) {
            line.append(text, done, quote);
            line.append("\"");
            done = quote;
        }
        line.append(text, done, to);
    }

    /**
     * Where quotes must go around the NaN and infinities that Python leaves bare. Null unless the text is one object or
     * list on one line, which a plain or an edited value need not be.
     */
    private static @Nullable List<Integer> quotesWithin(byte[] text, int from, int to) {
        if (from == to || (text[from] != '{' && text[from] != '[')) {
            return null;
        }
        List<Integer> quotes = new ArrayList<>();
        try (JsonParser parser = Json.FACTORY.createParser(text, from, to - from)) {
            do {
                if (parser.nextToken() == JsonToken.VALUE_NUMBER_FLOAT && parser.isNaN()) {
                    int start = from + (int) parser.currentTokenLocation().getByteOffset();
                    quotes.addAll(List.of(start, start + parser.getTextLength()));
                }
            } while (!parser.getParsingContext().inRoot());
            return parser.nextToken() == null && parser.currentLocation().getLineNr() == 1 ? quotes : null;
        } catch (IOException e) {
            return null;
        }
    }
}
