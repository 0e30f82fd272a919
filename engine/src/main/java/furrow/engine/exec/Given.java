package furrow.engine.exec;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Constant;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The variables that were given from outside a script and that it has not read yet. What it assigns to one of them
 * until then is only a default, which lends its type to the given text.
 */
final class Given {
    private final Map<String, Optional<String>> unread;

    /** Each name has the text that it was given, or none if it was given a table. */
    Given(Map<String, Optional<String>> given) {
        unread = new HashMap<>(given);
    }

    Given copy() {
        return new Given(unread);
    }

    void noteRead(String name) {
        unread.remove(name);
    }

    void requireRead(String name) {
        if (unread.containsKey(name)) {
            throw FurrowException.value(Spelling.quote(name)
                    + " was given on the command line, but gets another value here before it is used."
                    + " Assign its default in a statement of its own, or leave it out of the command.");
        }
    }

    boolean isAssignedBy(Node statement) {
        return statement instanceof Node.Assign assign
                && !assign.changesPart()
                && unread.containsKey(assign.target().name());
    }

    Value assign(Evaluator evaluator, Node.Assign statement) {
        Globals globals = evaluator.globals();
        String name = statement.target().name();
        Optional<String> text = unread.getOrDefault(name, Optional.empty());
        // The default of a table is not read: its file may be large, or gone.
        Value value = text.isEmpty() && statement.value().calls("fread")
                ? Value.Nothing.NULL
                : evaluator.statement(statement.value());
        if (!unread.containsKey(name)) {
            return evaluator.assign(statement.target(), value, globals);
        }
        Value given = globals.find(name);
        if (text.isPresent() && value instanceof Vector standard && !standard.isUntypedMissing()) {
            given = converted(evaluator, statement, text.get(), standard);
        }
        Value assigned = evaluator.assign(statement.target(), given == null ? value : given, globals);
        unread.put(name, text);
        return assigned;
    }

    private static Value converted(Evaluator evaluator, Node.Assign statement, String text, Vector standard) {
        DataType type = standard.type();
        Vector literal = Literals.read(text);
        if (literal.type().equals(type) || type.isText()) {
            return evaluator.classify(type.isText() ? Vector.of(text) : literal, true);
        }
        String quoted = Lexer.quoteText(text);
        String reading = switch (type.kind()) {
            case LOGICAL -> "as.logical(" + (literal.type().isNumber() ? text : quoted) + ")";
            case DATE -> "as.Date(" + quoted + ")";
            case TIME -> "as.ITime(" + quoted + ")";
            case INSTANT, CLOCK -> "as.POSIXct(" + quoted + ")";
            case DURATION -> "as.numeric(" + quoted + ") * SECOND";
            case DECIMAL -> "as.decimal(" + quoted + ", " + Math.max(type.scale(), placesOf(text)) + ")";
            default -> (!type.isDouble() && text.matches("[-+]?\\d+") ? "as.integer(" : "as.numeric(") + quoted + ")";
        };
        QueryException refusal = new QueryException(
                FurrowException.Category.VALUE,
                Spelling.quote(statement.target().name()) + " is " + standard.describe() + ", but was given " + quoted
                        + ", which does not read as one",
                statement.place());
        if (isCutShort(type, literal, text)) {
            throw refusal;
        }
        try {
            Vector value = (Vector) evaluator.statement(Parser.parse(reading).getFirst());
            Constant read = evaluator.builder("", statement.place()).scalar(value);
            if (!read.missing() || text.equals("NA")) {
                return value;
            }
        } catch (FurrowException failure) {
            refusal.addSuppressed(failure);
        }
        throw refusal;
    }

    /** A conversion would drop the time of day from a date, and take any number for TRUE. */
    private static boolean isCutShort(DataType type, Vector literal, String text) {
        return switch (type.kind()) {
            case DATE -> text.contains(":");
            case LOGICAL -> literal.type().isNumber() && !text.matches("[01]");
            default -> false;
        };
    }

    private static int placesOf(String number) {
        return number.contains(".") ? number.length() - number.indexOf('.') - 1 : 0;
    }
}
