package furrow.engine.io.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import furrow.engine.io.Malformed;
import furrow.engine.io.typed.ColumnCells;

/** How JSON is parsed. */
final class Json {
    static final int DEEPEST = 200;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST)
                    .maxStringLength(ColumnCells.LONGEST)
                    .build())
            .build();

    private Json() {}

    /** A parser's failure in the user's words. */
    static Malformed refusal(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return new Malformed(
                    e.getOriginalMessage().contains("nesting")
                            ? "it is nested more than " + DEEPEST + " deep, which is the limit"
                            : e.getOriginalMessage().startsWith("String")
                                    ? Tape.TOO_LONG
                                    : "a key or a number is past the limit on its length");
        }
        String subject =
                e.getLocation() == null ? "it" : "line " + e.getLocation().getLineNr();
        return new Malformed(
                subject + " is not valid JSON: " + e.getOriginalMessage().replaceAll("(?s) \\(start marker.*", ""));
    }

    static JsonParseException repeated(JsonParser parser, String key) {
        return new JsonParseException(parser, "the key \"" + key + "\" appears twice in one object");
    }

    /** Where the object or the list starts whose first token a parser has just given. */
    static long startOf(JsonParser parser) {
        return endOf(parser) - 1;
    }

    /** Where the object or the list ends whose last token a parser has just given. */
    static long endOf(JsonParser parser) {
        return parser.currentLocation().getByteOffset();
    }
}
