package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import furrow.engine.api.Api;
import java.io.IOException;
import java.io.StringWriter;

/** The text of nested values, laid out anew. No number is read, so none can change. */
@Api
public final class JsonText {
    private JsonText() {}

    /** An object or a list with a line for each of its parts. Any other text stays as it is. */
    public static String indented(String value) {
        if (!value.startsWith("{") && !value.startsWith("[")) {
            return value;
        }
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        StringWriter text = new StringWriter();
        try (JsonParser parser = Json.FACTORY.createParser(value);
                JsonGenerator out = Json.FACTORY.createGenerator(text)) {
            out.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(lines)
                    .withArrayIndenter(lines));
            copy(parser, out);
        } catch (IOException e) {
            return value;
        }
        return text.toString();
    }

    static void copy(JsonParser parser, JsonGenerator out) throws IOException {
        for (JsonToken token; (token = parser.nextToken()) != null; ) {
            if (token.isNumeric()) {
                out.writeNumber(parser.getText());
            } else {
                out.copyCurrentEvent(parser);
            }
        }
    }
}
