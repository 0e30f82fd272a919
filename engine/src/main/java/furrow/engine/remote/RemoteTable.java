package furrow.engine.remote;

import static java.util.Objects.requireNonNull;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.database.ColumnKind;
import furrow.engine.database.Database;
import furrow.engine.database.Fetch;
import furrow.engine.database.Product;
import furrow.engine.database.TableName;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Deferred;
import furrow.engine.store.Cache;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Rows on a server, and the query that would fetch them. */
public final class RemoteTable extends Deferred {
    /** The most rows that are fetched without being asked for. */
    public static final long MOST_PULLED = 1_000_000;

    static {
        // jOOQ would print a banner and a tip.
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
    }

    private final Database database;
    private final Cache cache;
    private final List<String> names;
    private final Relation relation;

    private RemoteTable(Database database, Cache cache, List<String> names, Relation relation) {
        this.database = database;
        this.cache = cache;
        this.names = names;
        this.relation = relation;
    }

    public static RemoteTable open(Database database, String name, Cache cache, Job job) {
        if (!database.product().runsQueries()) {
            throw FurrowException.value(
                    "dbTable works with PostgreSQL and Trino. For other databases, use dbGetQuery.");
        }
        org.jooq.Table<?> source = DSL.table(DSL.name(TableName.parts(name))).as("t");
        List<ColumnKind> kinds = fetch(
                        database, DSL.select(DSL.asterisk()).from(source).where(DSL.falseCondition()))
                .columns(job);
        Relation relation =
                new Relation(kinds.stream().map(RemoteTable::column).toList(), source, DSL.noCondition(), List.of());
        return new RemoteTable(
                database, cache, kinds.stream().map(ColumnKind::name).toList(), relation);
    }

    /** CHAR and REAL are cast, so that the server computes with just the values that it would send. */
    private static Sql column(ColumnKind kind) {
        Sql raw = new Sql(DSL.field(DSL.name("t", kind.name())), requireNonNull(kind.type()), false);
        if (kind.sqlType().matches("bpchar|char(\\(.*)?")) {
            return Sql.of(raw.type(), "cast({0} as varchar)", raw);
        }
        if (kind.sqlType().matches("float4|real")) {
            return Sql.of(raw.type(), "cast({0} as varchar)", raw).as(DataType.DOUBLE);
        }
        return new Sql(
                raw.field(), raw.type(), raw.type().isText() && !kind.sqlType().matches("text|name|varchar(\\(.*)?"));
    }

    public Database database() {
        return database;
    }

    public Relation relation() {
        return relation;
    }

    public RemoteTable with(List<String> newNames, Relation newRelation) {
        return new RemoteTable(database, cache, newNames, newRelation);
    }

    public RemoteTable head(long rows) {
        return with(names, relation.limit(rows));
    }

    /** The names and types, without rows. */
    public Table header() {
        return new Table(
                names,
                relation.columns().stream()
                        .<Column>map(
                                column -> ConstantColumn.missing(column.type()).repeated(0))
                        .toList());
    }

    public long count(Job job) {
        return fetch(database, DSL.selectCount().from(relation.source()).where(relation.where()))
                .number(job);
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public Table load(Job job, @Nullable String reason) {
        try (Job.Step step = job.step("fetch")) {
            if (reason != null) {
                step.note(reason);
                requireFew(job, reason);
            }
            return new Table(
                    names, fetch(database, relation.select()).rows(cache, job).columns());
        }
    }

    private void requireFew(Job job, String reason) {
        Relation unordered =
                new Relation(List.of(Sql.of(DataType.INTEGER, "1")), relation.source(), relation.where(), List.of());
        if (with(List.of(""), unordered).head(MOST_PULLED + 1).count(job) > MOST_PULLED) {
            throw FurrowException.limit(reason + ", so more than 1,000,000 rows would have to be fetched."
                    + " Filter or aggregate on the server first, or fetch them all with copy().");
        }
    }

    @Override
    protected Table first(int rows, Job job) {
        return head(rows).load(job, null);
    }

    @Override
    public String describe() {
        return "a remote table";
    }

    private static Fetch fetch(Database database, Select<?> query) {
        DSLContext dialect = DSL.using(database.product() == Product.TRINO ? SQLDialect.TRINO : SQLDialect.POSTGRES);
        return new Fetch(database, dialect.render(query), dialect.extractBindValues(query));
    }
}
