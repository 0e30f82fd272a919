package furrow.app.workspace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furrow.app.text.Code;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Token;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes the JSON of an earlier workspace, so that it gives the tables and views that it gave. */
final class Upgrades {
    private static final Pattern READS = Pattern.compile("\\b(fread|sql|readAs)\\b");

    private Upgrades() {}

    static void apply(JsonNode tree, int version) {
        if (version < 2) {
            tree.findParents("condition").forEach(Upgrades::keepPartsOfSeconds);
        }
        if (version < 3) {
            tree.findParents("bin").forEach(Upgrades::keepTypeOfKey);
        }
        if (version < 5) {
            EarlierReading reading = version < 4 ? EarlierReading.LITERAL : EarlierReading.WHOLE_DOCUMENTS;
            tree.findValues("steps").forEach(steps -> keepReadings(steps, reading));
            tree.findValues("queries")
                    .forEach(queries -> queries.forEach(query -> keepReadingsOfQuery(query, reading)));
        }
    }

    /** In a filter of version 1, {@code as.ITime} kept them without being asked. */
    private static void keepPartsOfSeconds(JsonNode filter) {
        if (filter.get("condition").isTextual()) {
            StringBuilder condition = new StringBuilder(filter.get("condition").textValue());
            for (Token token : Lexer.tokens(condition.toString()).reversed()) {
                int end = token.place().end();
                if (condition.substring(token.place().start()).startsWith("as.ITime(")) {
                    condition.insert(end + 1, "ms = \"keep\", ");
                }
            }
            ((ObjectNode) filter).put("condition", condition.toString());
        }
    }

    /** Before version 3 a pivot's month was text and its year a number, which its filters, layout and chart rely on. */
    private static void keepTypeOfKey(JsonNode key) {
        switch (key.get("bin").asText().strip().toLowerCase(Locale.ROOT)) {
            case "month" -> ((ObjectNode) key).put("bin", "month as text");
            case "year" -> ((ObjectNode) key).put("bin", "year number");
            default -> {}
        }
    }

    /**
     * A statement can read through a function that an earlier one made, so the settings pass on to each step that uses
     * what such a step made.
     */
    private static void keepReadings(JsonNode steps, EarlierReading reading) {
        Set<JsonNode> readers = new HashSet<>();
        for (JsonNode step : steps) {
            String kind = step.path("do").asText();
            boolean reads = READS.matcher(step.path("lines")
                                            .valueStream()
                                            .map(JsonNode::asText)
                                            .toList()
                                    + step.path("form").asText())
                            .find()
                    || readers.contains(step.path("from"))
                    || step.path("uses").valueStream().anyMatch(readers::contains);
            if (reads) {
                step.path("makes").forEach(readers::add);
                step.optional("variable").ifPresent(readers::add);
            }
            if (kind.equals("open") || (reads && kind.equals("run"))) {
                pin((ObjectNode) step, reading);
            }
        }
    }

    /** A query is the user's to edit, so its settings stand in its text. */
    private static void keepReadingsOfQuery(JsonNode query, EarlierReading reading) {
        if (query.get("lines") instanceof ArrayNode lines
                && !lines.isEmpty()
                && lines.valueStream().allMatch(JsonNode::isTextual)) {
            String text = lines.valueStream().map(JsonNode::asText).collect(Collectors.joining("\n"));
            lines.removeAll();
            Stream.of(LiteralReads.in(Code.stored(query.path("sql").asBoolean(), text), reading)
                            .split("\n", -1))
                    .forEach(lines::add);
        }
    }

    private static void pin(ObjectNode step, EarlierReading reading) {
        if (!step.hasNonNull("options")) {
            step.putObject("options");
        }
        if (step.get("options") instanceof ObjectNode options) {
            reading.options().forEach((name, values) -> {
                if (!options.has(name)) {
                    values.forEach(options.putArray(name)::add);
                }
            });
        }
    }
}
