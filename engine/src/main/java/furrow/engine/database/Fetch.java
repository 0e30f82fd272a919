package furrow.engine.database;

import furrow.engine.cache.Cache;
import furrow.engine.io.FileErrors;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Runs one query, and streams its rows into the column store. */
public record Fetch(Database database, String sql, List<?> parameters) {
    public Table rows(Cache cache, Job job) {
        return named(List.of(), cache, job);
    }

    /** The rows, with names in place of the server's for the first columns. */
    public Table named(List<String> names, Cache cache, Job job) {
        try (Spool spool = new Spool(cache, 1)) {
            Spool.Part part = run(
                    job,
                    rows -> spool.add(
                            rows, ColumnKind.of(rows.getMetaData(), names, database.product()), job.monitor()));
            return spool.table(List.of(part), cache, job);
        } catch (IOException e) {
            throw FileErrors.failed("keep the rows of " + database.url() + " in " + cache.folder(), e);
        }
    }

    public List<ColumnKind> columns(Job job) {
        return run(job, rows -> ColumnKind.of(rows.getMetaData(), List.of(), database.product()));
    }

    /** The first value of the first row. */
    public long number(Job job) {
        return run(job, rows -> rows.next() ? rows.getLong(1) : 0L);
    }

    private <T> T run(Job job, Line.Work<ResultSet, T> reader) {
        try (Job.Step step = job.step("remote query");
                Line line = new Line(database, job.monitor())) {
            step.note(sql);
            T result = line.query(sql, parameters, reader);
            step.rows(0, result instanceof Spool.Part part ? part.rows() : 0);
            return result;
        } catch (SQLException e) {
            throw database.failure("the database refused the query", e, "");
        }
    }
}
