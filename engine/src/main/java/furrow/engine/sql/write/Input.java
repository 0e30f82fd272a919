package furrow.engine.sql.write;

import furrow.engine.column.DataType;
import furrow.engine.syntax.Lexer;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.table.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table that a part of a query works on. The languages disagree about NaN and about groups without values, and what
 * the table holds decides whether the SQL must be longer to make up for that.
 */
final class Input {
    /** A longer store is not searched, but taken to hold anything. */
    private static final long MOST_SEARCHED = 50_000_000;

    private final Oracle oracle;
    private final String script;
    private final Map<String, Boolean> answers = new HashMap<>();
    private @Nullable Table table;

    /** The table is the value of the script, which is run only if something is asked. */
    Input(Oracle oracle, String script) {
        this.oracle = oracle;
        this.script = script;
    }

    Table table() {
        if (table == null) {
            table = oracle.run(script);
        }
        return table;
    }

    /** Whether it has all its rows, rather than the first ones of a remote table. */
    boolean isWhole() {
        return table().previewOf() == null || table().rows() < Table.PREVIEW_ROWS;
    }

    boolean has(String column) {
        return table().position(column) >= 0;
    }

    DataType typeOf(Node formula) {
        return formula instanceof Node.Name name && has(name.name())
                ? table().column(table().position(name.name())).type()
                : ask("DT[0][, list(" + formula.place().text() + ")]").column(0).type();
    }

    boolean mayLack(Node formula) {
        return mayHave("is.na(" + formula.place().text() + ")");
    }

    boolean mayHaveNan(Node formula) {
        return typeOf(formula).isDouble() && mayHave("is.nan(" + formula.place().text() + ")");
    }

    boolean mayLack(String column) {
        return mayLack(named(column));
    }

    boolean mayHaveNan(String column) {
        return mayHaveNan(named(column));
    }

    /** Whether some row may meet a bracket condition. */
    boolean mayHave(String condition) {
        return !isWhole()
                || (table().store() != null && table().rows() > MOST_SEARCHED)
                || answers.computeIfAbsent(
                        condition, _ -> ask("head(DT[(" + condition + ")], 1)").rows() > 0);
    }

    /** The value of a script in which this table is {@code DT}. */
    Table ask(String question) {
        return oracle.ask(table(), question);
    }

    private static Node named(String column) {
        return Parser.parse(Lexer.quoteName(column)).getFirst();
    }
}
