package furrow.engine.database;

import furrow.engine.disk.NativeLibraries;
import furrow.engine.error.Addresses;
import furrow.engine.error.FurrowException;
import furrow.engine.io.FileErrors;
import furrow.engine.task.Job;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * A database that has been reached once. It holds no connection: each piece of work opens its own, read-only, and
 * rolls it back.
 */
public final class Database {
    private static final int SQL_SERVER_LOGIN_FAILED = 18_456;

    private final String url;
    private final Product product;
    private final Driver driver;
    private final Properties properties = new Properties();

    /** Asks the user. */
    @FunctionalInterface
    public interface PasswordPrompt {
        /** Null if there is no one to ask, or the user declines. */
        @Nullable
        String ask(String url, String user);
    }

    private Database(String url, Driver driver) {
        this.url = url;
        this.driver = driver;
        product = Product.of(url);
        properties.putAll(product.properties);
    }

    /** Prompts only if there is no password and the server wants one. An empty user is left to the driver. */
    public static Database connect(
            String url,
            String user,
            @Nullable String password,
            @Nullable Path driverJar,
            PasswordPrompt prompt,
            Job job) {
        if (!Addresses.passwordIn(url).isEmpty()) {
            throw FurrowException.value("take the password out of the address, where it would be stored with the query."
                    + " Furrow asks for it, or reads the environment variable that password.env names.");
        }
        Database database = new Database(url, driverFor(url, driverJar));
        if (!user.isEmpty()) {
            database.properties.put("user", user);
        }
        try (Job.Step _ = job.step("connect")) {
            try {
                database.reach(password, job.monitor());
            } catch (SQLException e) {
                String typed = password == null && wantsPassword(e) ? prompt.ask(url, user) : null;
                if (typed == null) {
                    throw e;
                }
                database.reach(typed, job.monitor());
            }
        } catch (SQLException e) {
            job.monitor().checkCancelled();
            String advice = password == null && wantsPassword(e)
                    ? " Name an environment variable that holds the password with password.env."
                    : "";
            throw database.failure("cannot connect to " + url, e, advice);
        }
        return database;
    }

    public String url() {
        return url;
    }

    public Product product() {
        return product;
    }

    /** Whether both reach one server as one user. */
    public boolean isSame(Database other) {
        return url.equals(other.url) && properties.equals(other.properties);
    }

    /** The tables and views, with the names that SQL knows them by. */
    public List<String> tables(Job job) {
        try (Job.Step _ = job.step("list tables");
                Line line = new Line(this, job.monitor())) {
            return line.use(connection -> {
                List<String> names = new ArrayList<>();
                try (ResultSet rows = connection
                        .getMetaData()
                        .getTables(connection.getCatalog(), null, "%", new String[] {
                            "TABLE", "BASE TABLE", "PARTITIONED TABLE", "VIEW", "MATERIALIZED VIEW", "FOREIGN TABLE"
                        })) {
                    while (rows.next()) {
                        String catalog =
                                connection.getCatalog() == null && product == Product.TRINO ? rows.getString(1) : null;
                        if (!"information_schema".equalsIgnoreCase(rows.getString(2))) {
                            names.add(TableName.join(catalog, rows.getString(2), rows.getString(3)));
                        }
                    }
                }
                return names;
            });
        } catch (SQLException e) {
            throw failure("cannot list the tables of " + url, e, "");
        }
    }

    Connection open() throws SQLException {
        Connection connection = driver.connect(url, properties);
        try {
            ReadOnly.begin(connection, product);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    FurrowException failure(String action, SQLException cause, String advice) {
        String message = String.valueOf(cause.getMessage()).strip();
        String password = properties.getProperty("password", "");
        // The cause is left out, since a driver may quote the password.
        return new FurrowException(
                FurrowException.Category.FILE,
                action + ": " + (password.isEmpty() ? message : message.replace(password, "…")) + advice);
    }

    private void reach(@Nullable String password, Monitor monitor) throws SQLException {
        if (password != null) {
            properties.put("password", password);
        }
        try (Line line = new Line(this, monitor)) {
            // Trino's driver calls no one until there is a statement.
            line.use(connection -> connection.getMetaData().getDatabaseProductVersion());
            String warning = line.use(connection -> ReadOnly.warning(connection, product));
            if (!warning.isEmpty()) {
                monitor.losses().warn(warning);
            }
        }
    }

    private static boolean wantsPassword(SQLException failure) {
        return String.valueOf(failure.getSQLState()).startsWith("28")
                || failure.getErrorCode() == SQL_SERVER_LOGIN_FAILED
                || String.valueOf(failure.getMessage()).matches("(?is).*(password|authentication failed).*");
    }

    private static Driver driverFor(String url, @Nullable Path jar) {
        Product.of(url);
        NativeLibraries.confine();
        try {
            ClassLoader loader = Database.class.getClassLoader();
            if (jar != null) {
                loader = new URLClassLoader(new URL[] {jar.toRealPath().toUri().toURL()}, loader);
            }
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(url)) {
                    return driver;
                }
            }
        } catch (IOException e) {
            // What is not named like a jar may be a password in the wrong place.
            throw FileErrors.failed(
                    "read " + (String.valueOf(jar).endsWith(".jar") ? jar : "the driver's jar file"), e);
        } catch (SQLException e) {
            throw FurrowException.value(url + " is not a valid address: " + e.getMessage());
        }
        throw FurrowException.value(
                "no driver takes the address " + url + ". Check it, or give the driver's jar file as driver.");
    }
}
