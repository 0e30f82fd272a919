package furrow.engine;

import furrow.engine.column.ValueText;
import furrow.engine.function.Nesting;
import furrow.engine.syntax.Lexer;
import furrow.engine.table.Table;
import furrow.engine.value.Constant;
import furrow.engine.value.Deferred;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A variable, as lists and completions show it.
 *
 * @param description its size or value in a few words
 * @param rows -1 for a table that has not been read
 * @param columns its column names, if it is a table
 * @param fields the first fields of its nested columns, as in {@code user.age}
 */
public record Variable(String name, String description, long rows, List<String> columns, List<String> fields) {
    private static final int MOST_FIELDS = 2000;

    public Variable(String name, String description, long rows, List<String> columns) {
        this(name, description, rows, columns, List.of());
    }

    static Variable of(String name, Value value, ZoneId zone) {
        return switch (value) {
            case Value.Rows(Table table) ->
                new Variable(
                        name,
                        String.format(Locale.ROOT, "%,d × %,d table", table.rows(), table.width()),
                        table.rows(),
                        table.names(),
                        IntStream.range(0, table.width())
                                .filter(k -> table.column(k).type().shape() != null)
                                .boxed()
                                .flatMap(k -> Nesting.names(
                                        table.names().get(k), table.column(k).type()))
                                .limit(MOST_FIELDS)
                                .toList());
            case Vector vector
            when vector.expression() instanceof Constant constant -> {
                String text = constant.missing()
                        ? "NA"
                        : constant.type().isText()
                                ? Lexer.quoteText(constant.text())
                                : ValueText.of(constant.type(), constant.bits(), zone);
                yield new Variable(name, text, 1, List.of());
            }
            case Vector vector ->
                new Variable(
                        name,
                        String.format(Locale.ROOT, "%,d %s values", vector.rows(), vector.type()),
                        vector.rows(),
                        List.of());
            case Deferred deferred -> new Variable(name, deferred.describe(), -1, deferred.names());
            default -> new Variable(name, value.describe(), 0, List.of());
        };
    }
}
