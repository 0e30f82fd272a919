package furrow.engine;

import furrow.engine.database.Database;
import furrow.engine.database.TableName;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.util.List;

/** The database that a variable holds. */
public final class Connection {
    private final Session session;
    private final String variable;
    private final Database database;

    Connection(Session session, String variable, Database database) {
        this.session = session;
        this.variable = variable;
        this.database = database;
    }

    /** The names of its tables and views, with their schemas. */
    public List<String> tables(Monitor monitor) {
        return session.compute(monitor, database::tables);
    }

    /** Whether a table can stay on the server, which then runs the queries. */
    public boolean runsQueries() {
        return database.product().runsQueries();
    }

    /** The call that opens one of its tables. */
    public String opening(String table) {
        return (runsQueries() ? "dbTable(" : "dbGetQuery(") + Lexer.quoteName(variable) + ", "
                + Lexer.quoteText(runsQueries() ? table : "SELECT * FROM " + table) + ")";
    }

    /** A table's name without its schema. */
    public static String ownNameOf(String table) {
        return TableName.parts(table).getLast();
    }
}
