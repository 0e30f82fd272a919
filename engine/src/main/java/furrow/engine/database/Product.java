package furrow.engine.database;

import furrow.engine.error.FurrowException;
import java.util.Map;
import java.util.stream.Stream;

/** What Furrow knows about a kind of database. */
public enum Product {
    POSTGRESQL(
            "jdbc:postgresql:",
            65_535,
            // From a statement's sixth run the driver would fetch in binary, and spell arrays and times otherwise.
            // It would also keep the statement on the server, where a pooler's next client would meet it.
            Map.of("ApplicationName", "Furrow", "prepareThreshold", "0")),
    TRINO("jdbc:trino:", 10_000, Map.of()),
    SQL_SERVER("jdbc:sqlserver:", 2_000, Map.of("applicationIntent", "ReadOnly", "sendTimeAsDatetime", "false")),
    SQLITE("jdbc:sqlite:", 32_766, Map.of("open_mode", "1")),
    OTHER("jdbc:", 1_000, Map.of());

    /** How many parameters a statement may have. */
    final int mostParameters;

    @SuppressWarnings("ImmutableEnumChecker") // Map.of makes it immutable.
    final Map<String, String> properties;

    private final String prefix;

    Product(String prefix, int mostParameters, Map<String, String> properties) {
        this.prefix = prefix;
        this.mostParameters = mostParameters;
        this.properties = properties;
    }

    /** Whether Furrow can translate queries for it. */
    public boolean runsQueries() {
        return this == POSTGRESQL || this == TRINO;
    }

    static Product of(String url) {
        return Stream.of(values())
                .filter(product -> url.startsWith(product.prefix))
                .findFirst()
                .orElseThrow(() -> FurrowException.value(
                        "a database's address starts with jdbc:, as in jdbc:postgresql://host/name"));
    }
}
