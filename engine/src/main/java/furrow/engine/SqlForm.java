package furrow.engine;

import static java.util.Objects.requireNonNull;

import furrow.engine.sql.write.Oracle;
import furrow.engine.sql.write.QueryWriter;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says in SQL what a bracket query of filters, groups, pivots and sorts says. */
public final class SqlForm {
    private SqlForm() {}

    /**
     * SQL that gives the same rows of the tables as they are now. It may read them, and changes nothing. A query without
     * such a form fails with a {@link furrow.engine.error.FurrowException} that names the part in the way.
     *
     * @param shown the columns that the SQL is to give, in their order; none for all. Any that the query lacks is left out
     */
    public static String of(String query, List<String> shown, Session session, Monitor monitor) {
        try (Answers answers = new Answers(session, monitor)) {
            return QueryWriter.write(query, shown, answers);
        }
    }

    private static final class Answers implements Oracle, AutoCloseable {
        private final Session session;
        private final Monitor monitor;
        private final Map<Table, Snapshot> held = new HashMap<>();

        Answers(Session session, Monitor monitor) {
            this.session = session;
            this.monitor = monitor;
        }

        @Override
        public Table run(String script) {
            return hold(requireNonNull(session.runReadOnly(script, monitor).snapshot()));
        }

        @Override
        public Table ask(Table table, String script) {
            return hold(session.ask(table, script, monitor));
        }

        @Override
        public @Nullable String cell(Table table, int column, long row) {
            return requireNonNull(held.get(table))
                    .cells(column, row, 1, session.settings().zone())[0];
        }

        @Override
        public void close() {
            held.values().forEach(Snapshot::close);
        }

        private Table hold(Snapshot snapshot) {
            if (held.putIfAbsent(snapshot.table(), snapshot) != null) {
                snapshot.close();
            }
            return snapshot.table();
        }
    }
}
