package furrow.engine.function;

import furrow.engine.cache.Cache;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.GatheredColumn;
import furrow.engine.database.Database;
import furrow.engine.database.Fetch;
import furrow.engine.database.KeyedFetch;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Grouping;
import furrow.engine.kernel.Tables;
import furrow.engine.remote.RemoteTable;
import furrow.engine.table.Table;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reading from databases. */
final class DatabaseFunctions {
    private DatabaseFunctions() {}

    static void register(Registry.Topic topic) {
        topic.add(
                Nature.DATA_SHAPED,
                "dbConnect(url, user = \"\", password.env = NULL, driver = NULL)",
                "A database, by its JDBC address. The password is asked for, or read from the environment variable that password.env names. driver is the jar file of another driver.",
                DatabaseFunctions::connect);
        topic.add(
                Nature.DATA_SHAPED,
                "dbListTables(db)",
                "The names of a database's tables and views.",
                call -> Vector.of(ArrayColumn.ofTexts(database(call).tables(call.job()))));
        topic.add(
                Nature.DATA_SHAPED,
                "dbGetQuery(db, sql)",
                "The rows of an SQL query.",
                call -> new Value.Rows(
                        new Fetch(database(call), call.text("sql"), List.of()).rows(cache(call), call.job())));
        topic.add(
                Nature.DATA_SHAPED,
                "dbFetchByKeys(db, sql, keys, batchSize = 1000, connections = 4, each = NULL)",
                "Runs a query with IN (?) for batches of the different keys, on several connections, and stacks the rows. each is a function that reduces one batch's rows.",
                DatabaseFunctions::fetchByKeys);
        topic.add(
                Nature.DATA_SHAPED,
                "dbTable(db, name)",
                "A table of PostgreSQL or Trino, on which queries run at the server.",
                call -> RemoteTable.open(database(call), call.text("name"), cache(call), call.job()));
    }

    private static Value connect(Invocation call) {
        FilesAndDatabases outside = call.caller().filesAndDatabases();
        outside.connecting();
        String password = call.isNull("password.env") ? null : System.getenv(call.text("password.env"));
        if (password == null && !call.isNull("password.env")) {
            throw FurrowException.value(
                    "password.env must be the name of an environment variable, and there is none of this name");
        }
        Path driver = call.isNull("driver") ? null : outside.locate(FileFunctions.path(call.text("driver")));
        return new Value.Link(Database.connect(
                located(call.text("url"), outside),
                call.text("user"),
                password,
                driver,
                outside::askPassword,
                call.job()));
    }

    /** SQLite's address is the path of a file, unless it names a URI or a database in memory. */
    private static String located(String url, FilesAndDatabases outside) {
        Matcher file = Pattern.compile("jdbc:sqlite:(?!file:|:)([^?]+)").matcher(url);
        return file.lookingAt()
                ? "jdbc:sqlite:" + outside.locate(FileFunctions.path(file.group(1))) + url.substring(file.end())
                : url;
    }

    private static Value fetchByKeys(Invocation call) {
        long connections = call.integer("connections");
        if (call.integer("batchSize") < 1 || connections < 1 || connections > KeyedFetch.MOST_CONNECTIONS) {
            throw FurrowException.value(
                    "batchSize must be at least 1, and connections from 1 to " + KeyedFetch.MOST_CONNECTIONS);
        }
        Column keys = call.column(call.vector("keys"));
        Column distinct =
                GatheredColumn.of(keys, Grouping.of(call.job(), List.of(keys)).firstRows(call.job()));
        UnaryOperator<Table> each = call.isNull("each") ? null : part -> reduce(call, part);
        List<Table> tables = new KeyedFetch(
                        database(call), call.text("sql"), distinct, call.integer("batchSize"), call.zone(), call.job())
                .run((int) connections, each, cache(call));
        return new Value.Rows(tables.size() == 1 ? tables.getFirst() : Stacking.stack(call, tables, true, false));
    }

    private static Table reduce(Invocation call, Table part) {
        Value reduced =
                call.caller().call(call.value("each"), List.of(Argument.of(new Value.Rows(part))), call.place());
        return Tables.copy(call.job(), Values.table(call, reduced));
    }

    private static Database database(Invocation call) {
        if (call.value("db") instanceof Value.Link(Database database)) {
            return database;
        }
        throw FurrowException.type(call.name() + " needs a database from dbConnect as `db`, not "
                + call.value("db").describe());
    }

    private static Cache cache(Invocation call) {
        return call.caller().filesAndDatabases().importer().cache();
    }
}
