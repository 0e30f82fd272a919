package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.engine.error.FurrowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns whose values a server treats in a way of its own, and the checks that Furrow's answers do not show it. */
record AwkwardColumns(List<Column> columns) {
    private static final int ROWS = 24;

    /** {@code A} and {@code B} are two columns of one type, and {@code V} is a fixed value. */
    private static final List<String> QUERIES = List.of(
            "t[A == V, .(id)]",
            "t[!(V >= A), .(id)]",
            "t[A %in% c(V, NA), .(id)]",
            "t[, .(id, A != V, A %between% c(V, V), fcoalesce(A, V), fifelse(id > 9, V, A))]",
            "t[, .(id, A == B, A < B, is.na(A), fifelse(id > 9, A, B))]",
            "t[order(-A, id), .(id, rank = seq_len(.N))]",
            "t[, .N, by = A]",
            "t[, .(min(A), max(A), uniqueN(A), min(A, na.rm = TRUE), max(A, na.rm = TRUE)), by = .(id %% 3)]",
            "t[, .(id, A)][t[, .(other = id, A = B)], .(id, other), on = 'A', allow.cartesian = TRUE]");

    /** The values are the server's texts, and the fixed ones are as a script has them. */
    record Column(String name, String type, String values, String fixed, String formulas) {
        List<String> cells() {
            return Stream.concat(Stream.of(values.split("\\|", -1)).map(value -> "'" + value + "'"), Stream.of("null"))
                    .map(value -> "cast(" + value + " as " + type.replaceFirst(" collate.*", "") + ")")
                    .toList();
        }
    }

    /** A table with an id, and two columns of each type. The first has every value. */
    List<String> statements(String table) {
        Random random = new Random(13);
        return List.of(
                "CREATE TABLE " + table + " (id int, "
                        + columns.stream()
                                .map(column -> "%1$s %2$s, %1$s2 %2$s".formatted(column.name, column.type))
                                .collect(Collectors.joining(", "))
                        + ")",
                "INSERT INTO " + table + " VALUES "
                        + IntStream.range(0, ROWS)
                                .mapToObj(row -> columns.stream()
                                        .map(Column::cells)
                                        .map(cells -> cells.get(row % cells.size()) + ", "
                                                + cells.get(random.nextInt(cells.size())))
                                        .collect(Collectors.joining(", ", "(" + row + ", ", ")")))
                                .collect(Collectors.joining(", ")));
    }

    /** A remote table has the rows of a plain query, and gives its copy's answers wherever that gives one. */
    void compareWithCopy(Session session, String table) {
        session.run("remote <- dbTable(db, '" + table + "'); local <- copy(remote)")
                .close();
        assertThat(sorted(session, "local"))
                .isEqualTo(sorted(session, "dbGetQuery(db, 'SELECT * FROM " + table + "')"));
        List<String> faults = new ArrayList<>();
        for (Column column : columns) {
            Stream.concat(
                            QUERIES.stream(),
                            Stream.of(column.formulas.split(";", 0)).filter(query -> !query.isEmpty()))
                    .flatMap(query -> Stream.of(column.fixed.split("\\|", 0)).map(value -> query.replace("V", value)))
                    .distinct()
                    .map(query -> query.replaceAll("\\bA\\b", column.name).replaceAll("\\bB\\b", column.name + "2"))
                    .forEach(query -> compare(session, query, faults));
        }
        assertThat(faults).isEmpty();
    }

    /** A column's own values, as keys one by one, bring each row that has a value once. */
    void fetchByOwnKeys(Session session, String table) {
        session.run("whole <- dbGetQuery(db, 'SELECT * FROM " + table + "')").close();
        assertThat(columns)
                .allSatisfy(column -> assertThat(sorted(
                                session,
                                "dbFetchByKeys(db, 'SELECT * FROM %s WHERE %2$s IN (?)', whole[!is.na(%2$s), %2$s], 1, 1)[, .(id)]"
                                        .formatted(table, column.name)))
                        .as(column.name)
                        .isEqualTo(sorted(session, "whole[!is.na(" + column.name + "), .(id)]")));
    }

    private static void compare(Session session, String query, List<String> faults) {
        String expected = outcome(session, "t <- local; " + query);
        String actual = outcome(session, "t <- remote; " + query);
        try {
            if (!expected.startsWith("refused") || !actual.startsWith("refused")) {
                Sessions.assertSameCsv(actual, expected, query);
            }
        } catch (AssertionError e) {
            faults.add(query + "\n  lacks " + only(expected, actual) + "\n  and has " + only(actual, expected) + "\n");
        }
    }

    private static List<String> only(String these, String those) {
        return these.lines()
                .filter(line -> those.lines().noneMatch(line::equals))
                .limit(2)
                .toList();
    }

    private static String outcome(Session session, String script) {
        try {
            // A decimal without declared places shows as many as the fetched rows need.
            return sorted(session, script).replaceAll("(?m)(\\.\\d*[1-9])0+(?=,|$)|\\.0+(?=,|$)", "$1");
        } catch (FurrowException e) {
            return "refused: " + e.getMessage();
        }
    }

    private static String sorted(Session session, String script) {
        return Sessions.csv(session, script).lines().sorted().collect(Collectors.joining("\n"));
    }
}
