package furrow.engine.function;

import furrow.engine.syntax.Node;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The function through which a script runs SQL. */
public final class SqlCall {
    public static final String NAME = "sql";

    private SqlCall() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Builtin.Nature.QUOTING,
                NAME + "(text)",
                "Runs SQL on the variables, and gives the table of its last statement.",
                call -> call.caller()
                        .sql(placeOf(call.text("text"), call.argument("text").node())));
    }

    /** A statement of SQL as one of the bracket language. */
    public static Node of(Place statement) {
        Node text = new Node.Literal(new Token(Token.Kind.STRING, statement.text(), statement), statement);
        return new Node.Call(NAME, List.of(new Node.Argument("", text, statement)), statement, statement);
    }

    /** Mistakes can be shown in the script itself if the SQL stands there as it is. */
    private static Place placeOf(String sql, @Nullable Node written) {
        int at = written instanceof Node.Literal ? written.place().text().indexOf(sql) : -1;
        if (written == null || at < 0) {
            return new Place(sql, 0, sql.length());
        }
        int start = written.place().start() + at;
        return new Place(written.place().script(), start, start + sql.length());
    }
}
